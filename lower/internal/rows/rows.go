// Package rows turns the constraints of an evaluated circuit into rank-1 rows over wires.
package rows

import (
	"context"
	"fmt"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

type lowering struct {
	ctx     context.Context
	limits  limits.Limits
	pool    *field.Pool
	main    *scalar.Layout
	program *scalar.Sliced
	plans   []*plan
	// asFirstReleased repeats a fault of the first release: see checkBounds.
	asFirstReleased bool

	system *r1cs.System
	wiring *compiled.Wiring
	wireOf []r1cs.Wire // for each slot of main; 0 until a constraint reads it

	frame  *frame
	origin r1cs.Origin
	guard  *guard // the innermost branch on a wire

	// bits holds the canonical bits of the values that have them, whatever branch is taken.
	bits      map[string][]expr
	selectors map[string][]expr
	casts     []uncheckedCast

	sum
	arena           r1cs.Combination
	values          []expr
	steps, nextPoll int64
}

// bailout carries an error up to Lower.
type bailout struct{ err error }

// Options say which rows to make. Limits must have its defaults filled in.
type Options struct {
	Limits limits.Limits
	// AsFirstReleased repeats a fault of the first release, which could leave out the bound of a cast.
	AsFirstReleased bool
}

// Lower returns one row for each constraint, with those of the auxiliary wires that it needs, and
// says where each wire gets its value.
func Lower(
	ctx context.Context, circuit *scalar.Circuit, opts Options,
) (system *r1cs.System, wiring *compiled.Wiring, err error) {
	program, err := circuit.Constrain.Slice(scalar.Constraints)
	if err != nil {
		return nil, nil, err
	}
	l := &lowering{
		ctx: ctx, limits: opts.Limits, pool: program.Pool, main: circuit.Main, program: program, plans: make([]*plan, len(program.Funcs)),
		system: r1cs.NewSystem(r1cs.Header{}, program.Pool), wiring: &compiled.Wiring{}, wireOf: make([]r1cs.Wire, circuit.Main.Size),
		bits: map[string][]expr{}, selectors: map[string][]expr{}, asFirstReleased: opts.AsFirstReleased,
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			system, wiring, err = nil, nil, r.err
		default:
			system, wiring, err = nil, nil, l.errorf("internal error; please report it with this circuit: %v", r)
		}
	}()
	const typicalTerms = 5
	rows := l.plan(program.Entry).constraints
	l.system.Reserve(rows, typicalTerms*rows)
	l.call(program.Entry, l.interfaceWires(circuit))
	l.boundRemainingCasts()
	return l.system, l.wiring, nil
}

// interfaceWires makes the first wires, in circom's order, and returns the arguments of the entry.
func (l *lowering) interfaceWires(circuit *scalar.Circuit) []expr {
	l.newWire()
	for number, output := range circuit.Outputs {
		for i := range output.Len() {
			l.slotWire(circuit.OutputSlots[number] + i)
		}
		l.system.Outputs += output.Len()
	}
	next := map[bool]r1cs.Wire{}
	for _, public := range []bool{true, false} {
		next[public] = r1cs.Wire(l.system.Wires)
		for _, input := range circuit.Inputs {
			for i := 0; input.Public == public && i < input.Len(); i++ {
				l.newWire()
			}
		}
	}
	l.system.PublicInputs, l.system.PrivateInputs = int(next[false]-next[true]), l.system.Wires-int(next[false])
	args := append(make([]expr, 0, l.system.Wires-l.system.Outputs), addressOf(0))
	for _, input := range circuit.Inputs {
		for range input.Len() {
			args = append(args, l.wire(next[input.Public]))
			l.wiring.Inputs = append(l.wiring.Inputs, next[input.Public])
			next[input.Public]++
		}
	}
	return args
}

func (l *lowering) newWire() r1cs.Wire {
	l.wiring.Slots = append(grow.By(l.wiring.Slots, 1), compiled.NoSlot)
	l.system.Wires++
	return r1cs.Wire(l.system.Wires - 1)
}

func (l *lowering) slotWire(slot int) r1cs.Wire {
	if l.wireOf[slot] == 0 {
		l.wireOf[slot] = l.newWire()
		l.wiring.Slots[l.wireOf[slot]] = uint32(slot)
	}
	return l.wireOf[slot]
}

// addRow adds a*b = c, whatever branch is open.
func (l *lowering) addRow(a, b, c r1cs.Combination) {
	if l.system.Len() >= l.limits.Rows || int64(l.system.Nonzeros()) >= min(16*int64(l.limits.Rows), 1<<31) {
		l.tooManyRows()
	}
	l.system.Append(r1cs.Row{A: a, B: b, C: c}, l.origin)
}

func (l *lowering) tooManyRows() {
	l.exceeded("the circuit has too many rows, or terms in them", l.limits.Rows, option.Rows)
}

func (l *lowering) exceeded(what string, limit int, name option.Name) {
	panic(bailout{&limits.Error{Located: l.errorf("%s", limits.Exceeded(what, limit, name))}})
}

func (l *lowering) spend(steps int) {
	l.steps += int64(steps)
	if l.steps < l.nextPoll {
		return
	}
	l.nextPoll = l.steps + 1<<16
	if err := l.ctx.Err(); err != nil {
		panic(bailout{err})
	}
	if l.steps/int64(limits.Scale(l.main.Size)) > int64(l.limits.Steps) {
		l.exceeded("lowering takes too many steps", l.limits.Steps, option.Steps)
	}
}

// errorf returns an error at the current node, with the chain of calls that led there.
func (l *lowering) errorf(format string, args ...any) error {
	site := l.program.Sites[l.origin.Site]
	err := ir.Errorf(site.Pos, format, args...)
	if site.Source.Line > 0 {
		err.Notes = append(err.Notes, ir.Note{Pos: site.Source, Msg: "compiled from here"})
	}
	const maxNotes = 12
	for f := l.frame; f != nil && f.caller != nil && len(err.Notes) < maxNotes; f = f.caller {
		note := ir.Note{Pos: l.program.Sites[f.site].Pos, Msg: "called here"}
		if c := f.fn.Component; c != nil {
			note.Msg = fmt.Sprintf("in %s (%s), called here", l.main.AppendPath([]byte("main"), f.values[0].address(), c), c.Struct)
		}
		err.Notes = append(err.Notes, note)
	}
	return err
}

func (l *lowering) failf(format string, args ...any) { panic(bailout{l.errorf(format, args...)}) }
