package witness

import (
	"context"
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A Stop says that the program stopped because of the values it was given.
type Stop struct {
	Site   uint32
	Reason string
	// Component is the innermost one that was running.
	Component compiled.Component
}

func (s *Stop) Error() string { return s.Reason }

// A Machine runs scalar programs, and holds the memory of one witness.
type Machine struct {
	ctx    context.Context
	limits limits.Limits
	pool   *field.Pool
	tables *scalar.Tables
	funcs  []*scalar.Func // of the program that is running
	log    io.Writer      // for the lines of Log nodes, or nil

	onZeroDivisor func(site uint32, component compiled.Component) // or nil
	// passOver, unless it is nil, is told of each Stop, and the program then goes on.
	passOver func(*Stop)

	// stack holds the constants, and then a frame for each active call. A frame has a register for each node of
	// its function, and then the cells of the function's arrays. Where it starts is its base.
	stack []field.Value
	// memory holds main, from address 0, and then the components that are no member of anything.
	memory  []field.Value
	globals []field.Value
	ram     ram
	inputs  []field.Value
	presets []field.Value // kept from the pool's collector, even once memory no longer holds them
	results []field.Value // of the call that has just returned

	running compiled.Component // the innermost one that has an active call

	depth          int   // the number of active calls
	stepScale      int   // how many times the limit on steps a circuit of this size may take
	codeScale      int   // the same for the limit on code
	steps          int64 // the work so far
	nextPoll       int64 // the number of steps at which poll is next called
	nextCollection int   // the size of the pool at which its garbage is next collected
	mulIsSlow      bool  // so that on a curve, the commonest op need not ask for its cost
}

// NewMachine returns a machine with size slots for main. The pool is a scratch pool that knows the
// constants of tables and the inputs.
func NewMachine(
	ctx context.Context, tables *scalar.Tables, pool *field.Pool, size int, inputs []field.Value, l limits.Limits,
) *Machine {
	m := &Machine{
		ctx:            ctx,
		limits:         l,
		pool:           pool,
		tables:         tables,
		stack:          slices.Clone(tables.Constants),
		memory:         grow.Make[[]field.Value](size, size),
		inputs:         inputs,
		stepScale:      limits.WitnessScale(size),
		codeScale:      limits.Scale(size),
		nextCollection: pool.Len() + size + minGarbage,
		mulIsSlow:      pool.MulCost() > 1,
	}
	for _, first := range tables.Globals {
		m.globals = append(m.globals, tables.Constant(first))
	}
	return m
}

// Preset gives slots of main their first values, in place of 0.
func (m *Machine) Preset(slots map[int]field.Value) {
	for slot, v := range slots {
		m.memory[slot] = v
		m.presets = append(m.presets, v)
	}
}

// Memory returns the slots of main.
func (m *Machine) Memory() []field.Value { return m.memory }

// Run calls the entry of p on main and the inputs.
func (m *Machine) Run(p *scalar.Sliced) error {
	m.funcs = p.Funcs
	entry := p.Funcs[p.Entry]
	base := len(m.tables.Constants)
	m.reserve(entry, base)
	m.stack[base] = 0 // the address of main
	copy(m.stack[base+1:], m.inputs)
	return m.call(entry, base)
}

func frameSize(f *scalar.Func) int { return len(f.Nodes) + f.Cells }

// reserve makes room for a frame of f at base. That may move the stack.
func (m *Machine) reserve(f *scalar.Func, base int) {
	if missing := base + frameSize(f) - len(m.stack); missing > 0 {
		m.stack = grow.By(m.stack, missing)[:len(m.stack)+missing]
	}
}

// call runs f, whose arguments are in place at base.
func (m *Machine) call(f *scalar.Func, base int) error {
	caller := m.running
	if f.Component != nil {
		m.running = compiled.Component{Address: int(m.stack[base]), Layout: f.Component}
	}
	m.depth++
	err := m.execute(f, base)
	m.depth--
	m.running = caller
	return err
}

// stop returns the error for a node that fails on the values it was given, or nil if the program is to go on.
func (m *Machine) stop(n *scalar.Node, reason string) error {
	stop := &Stop{Site: n.Site, Reason: reason, Component: m.running}
	if m.passOver == nil {
		return stop
	}
	m.passOver(stop)
	return nil
}

const (
	// pollInterval is the number of steps between two calls of poll.
	pollInterval = 1 << 16
	// minGarbage is the least number of new elements that are worth a collection.
	minGarbage = 1 << 20
)

// poll does the chores that must not wait for the end of a long run: it collects the garbage of the pool, and looks
// at the limits and the context.
func (m *Machine) poll(site uint32) error {
	m.nextPoll = m.steps + int64(min(pollInterval, m.limits.Steps))
	if m.pool.Len() > m.nextCollection {
		m.pool.Collect(m.stack, m.memory, m.globals, m.inputs, m.presets, m.ram.near, m.ram.farValues())
		// A collection reads all of those, so the next waits until about as many elements have been made.
		m.nextCollection = 2*m.pool.Len() + len(m.memory) + len(m.stack) + minGarbage
	}
	switch {
	case m.steps/int64(m.stepScale) > int64(m.limits.Steps):
		return m.exceeded(site, "computing the witness takes too many steps", m.limits.Steps, option.Steps)
	case len(m.ram.far) > m.limits.ArraySize/farCellCost:
		return m.exceeded(site, "the witness uses too much RAM", m.limits.ArraySize, option.ArraySize)
	}
	return m.ctx.Err()
}

func (m *Machine) exceeded(site uint32, what string, limit int, name option.Name) error {
	return &ir.Error{Pos: m.tables.Sites[site].Pos, Msg: limits.Exceeded(what, limit, name)}
}
