package eval

import (
	"context"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/budget"
	"github.com/llzkc/llzkc/lower/internal/eval/dataflow"
	"github.com/llzkc/llzkc/polymorphic"
)

// Semantics says how felts are compared and shifted.
type Semantics uint8

// The choices of Semantics.
const (
	ByLanguage Semantics = iota // Circom in a module whose llzk.lang is "circom", else LLZK
	Circom                      // comparison is signed, and shifts are circom's
	LLZK
)

// Options say what to evaluate. Limits must have its defaults filled in.
type Options struct {
	Main      *ir.StructType
	Field     *field.Field
	Semantics Semantics
	Limits    limits.Limits
	Revision  revision.Number
	// Without turns off workarounds that a circom module would get. With [AllWorkarounds], such a module gets
	// circom's arithmetic and nothing else.
	Without Workarounds
	// AsFirstReleased repeats the faults of the first release: those in firstrelease.go here, and one in the next
	// stage. The rows that result may be unsound, and must be compared with faithful ones before they are used.
	AsFirstReleased bool

	marksAssignments bool // see Marked
}

// Evaluate returns the scalar programs of the main component. The module must have been verified.
func Evaluate(ctx context.Context, module *ir.Op, opts Options) (*scalar.Circuit, error) {
	// Spilling an array in @constrain saves time, but is a mistake if a constraint turns out to need the array.
	// That is rare and shows only at the end, so the circuit is then evaluated again.
	spills := &spillPolicy{spillsForConstraints: true, faults: map[*ir.Error]bool{}}
	circuit, err := newCompilation(ctx, module, opts, spills).evaluate((*compilation).evaluateMain)
	if err != nil || !spills.wasMistaken(circuit) {
		return circuit, err
	}
	spills = &spillPolicy{faults: map[*ir.Error]bool{}}
	return newCompilation(ctx, module, opts, spills).evaluate((*compilation).evaluateMain)
}

// Marked returns the program of main's @compute with the marks of package assignments. It fills the same memory with
// the same values as the one from [Evaluate], and only takes longer.
func Marked(ctx context.Context, module *ir.Op, opts Options) (*scalar.Program, error) {
	opts.marksAssignments = true
	circuit, err := newCompilation(ctx, module, opts, &spillPolicy{}).evaluate((*compilation).evaluateWitnessSide)
	if err != nil {
		return nil, err
	}
	return circuit.Compute, nil
}

// basics are the parts that nearly every other part needs.
type basics struct {
	cursor *cursor
	budget *budget.Budget
	shapes *shapes
}

// A compilation holds the parts that last for the whole circuit.
type compilation struct {
	basics
	mainType  *ir.StructType
	oldFaults firstReleaseFaults

	program   *program
	templates *polymorphic.Monomorphizer
	library   *library
	structs   *structs
	layouts   *layouts
	flows     *dataflow.Analysis
	globals   *globals
	objectIDs *objectIDs
	spills    *spillPolicy

	specializations map[specializationKey]*specialization
	// inlineCosts says how many steps the last inlined call of each function took.
	inlineCosts map[callee]int64
}

func newCompilation(ctx context.Context, module *ir.Op, opts Options, spills *spillPolicy) *compilation {
	c := &compilation{
		mainType:        opts.Main,
		oldFaults:       faultsToRepeat(opts),
		program:         newProgram(opts.Field.NewPool()),
		globals:         newGlobals(module),
		objectIDs:       &objectIDs{},
		spills:          spills,
		specializations: map[specializationKey]*specialization{},
		inlineCosts:     map[callee]int64{},
	}
	c.cursor = &cursor{instr: &instr{op: module}}
	c.budget = budget.New(ctx, opts.Limits, budgetOwner{c})
	c.shapes = newShapes(c.cursor, c.budget)
	c.templates = polymorphic.New(c.evaluateExpression)
	c.templates.SetPrime(c.program.pool.Prime())
	c.flows = dataflow.New(c.budget)
	c.library = newLibrary(c.cursor, c.flows, opts)
	c.structs = newStructs(c.basics, c.templates, c.library, c.oldFaults)
	c.layouts = newLayouts(c.basics, c.structs, c.program, c.evaluateForLayout)
	return c
}

// A bailout is the panic that carries an error up to evaluate.
type bailout struct{ err error }

// evaluate does some work, and turns a bailout into its error.
func (c *compilation) evaluate(work func(*compilation) *scalar.Circuit) (circuit *scalar.Circuit, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			err = r.err
		default:
			err = c.cursor.errorf("internal error; please report it with this circuit: %v", r)
		}
	}()
	return work(c), nil
}

// budgetOwner shows a compilation to its budget.
type budgetOwner struct{ *compilation }

func (o budgetOwner) LargeFelts() int { return o.program.pool.Len() }
func (o budgetOwner) Instances() int  { return o.templates.Len() }
func (o budgetOwner) Stop(err error)  { panic(bailout{err}) }

func (o budgetOwner) ErrorHere(message string) *ir.Error { return o.cursor.errorf("%s", message) }

func (o budgetOwner) ErrorAtLongestLoop(message string) *ir.Error {
	return o.cursor.atLongestLoop().errorf("%s", message)
}
