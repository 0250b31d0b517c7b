// Package eval partially evaluates LLZK to scalar programs.
//
// One evaluator serves @compute and @constrain. Whatever is known at compile time it does at once:
// templates, counted loops, calls, and every access to an aggregate, which goes through bindings.
// Whatever depends on the witness it leaves behind as scalar nodes. A struct's functions are
// evaluated once for each instance, however many components there are of it.
package eval

import (
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// Semantics says how felts are compared and shifted.
type Semantics uint8

// The choices of Semantics.
const (
	ByLanguage Semantics = iota // Circom in a module whose llzk.lang is "circom", else LLZK
	Circom
	LLZK
)

// Options say what to evaluate. Limits must have its defaults filled in.
type Options struct {
	Main      *ir.StructType
	Field     *field.Field
	Semantics Semantics
	Limits    limits.Limits
	Revision  revision.Number
	// AsFirstReleased repeats three faults of the first release: folding may lose the restriction of an
	// op that can fail, a call of a derived function skips the written one, and lowering may leave out
	// the bound of a cast. The rows that result may be unsound, and must be compared with faithful ones
	// before they are used.
	AsFirstReleased bool
}

type evaluator struct {
	ctx context.Context
	Options
	pool   *field.Pool
	tables *scalar.Tables
	funcs  []*scalar.Func

	templates    *polymorphic.Monomorphizer
	functions    map[*ir.Op]*function
	structs      map[*polymorphic.Instance]*structure
	specialized  map[specializationKey]*specialization
	costs        map[callee]int64
	shapes       map[ir.Type]*shape
	facts        map[*shape]shapeFacts
	layouts      map[*shape]*layout
	globals      map[*ir.Op]*global
	written      map[*ir.Op]bool // the globals that some op writes
	constants    map[constant]scalar.Ref
	sites        map[*ir.Op]uint32
	flows        map[*ir.Block]*flow
	loopFlows    map[*ir.Op]*flow
	constrainsIn map[*ir.Block]bool // the results of hasConstraint

	*builder        // the scalar function under construction
	frame    *frame // the innermost call
	instr    *instr // the op being evaluated
	loops    []*staticLoop
	restart  *restart
	// uncertain counts the open regions that run, or run again, depending on the witness.
	uncertain int

	// spillFaults are the errors for a constraint that needs a spilled array. If one does, the circuit
	// is evaluated again with keepsConstrainedArrays, which forbids spilling in @constrain.
	spillFaults            map[*ir.Error]bool
	keepsConstrainedArrays bool

	objects, nesting int
	steps, nextPoll  int64
	// sparedSteps are those that remembering a result has saved. They still count towards the cost of a
	// function, which decides whether it is inlined, and so which rows it gives.
	sparedSteps int64
	codeSize    int
	signals     int // the leaves of the members of all instances so far
}

// bailout carries an error up to evaluate.
type bailout struct{ err error }

// Evaluate returns the scalar programs of the main component.
func Evaluate(ctx context.Context, module *ir.Op, opts Options) (*scalar.Circuit, error) {
	e := newEvaluator(ctx, module, opts)
	result, err := e.evaluate()
	if err != nil || !e.constraintNeedsSpilledArray(result) {
		return result, err
	}
	e = newEvaluator(ctx, module, opts)
	e.keepsConstrainedArrays = true
	return e.evaluate()
}

func newEvaluator(ctx context.Context, module *ir.Op, opts Options) *evaluator {
	pool := opts.Field.NewPool()
	e := &evaluator{
		ctx: ctx, Options: opts, pool: pool, tables: &scalar.Tables{Pool: pool},
		functions: map[*ir.Op]*function{}, structs: map[*polymorphic.Instance]*structure{},
		specialized: map[specializationKey]*specialization{}, costs: map[callee]int64{},
		shapes: map[ir.Type]*shape{}, facts: map[*shape]shapeFacts{}, layouts: map[*shape]*layout{},
		globals: map[*ir.Op]*global{}, written: writtenGlobals(module), constants: map[constant]scalar.Ref{},
		flows: map[*ir.Block]*flow{}, loopFlows: map[*ir.Op]*flow{}, constrainsIn: map[*ir.Block]bool{},
		spillFaults: map[*ir.Error]bool{},
		sites:       map[*ir.Op]uint32{}, builder: &builder{fn: &scalar.Func{}}, instr: &instr{op: module},
	}
	e.templates = polymorphic.New(e.templateExpression)
	e.templates.SetPrime(pool.Prime())
	return e
}

func (e *evaluator) evaluate() (result *scalar.Circuit, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			result, err = nil, r.err
		default:
			result, err = nil, e.errorf("internal error; please report it with this circuit: %v", r)
		}
	}()
	return e.main(), nil
}

// maxNotes bounds the chain of calls that an error shows.
const maxNotes = 12

// errorf returns an error at the current op, with the chain of calls that led there.
func (e *evaluator) errorf(format string, args ...any) *ir.Error {
	err := ir.Errorf(e.instr.op.Pos, format, args...)
	if source, known := e.instr.op.Source(); known {
		err.Notes = append(err.Notes, ir.Note{Pos: source, Msg: "compiled from here"})
	}
	for f := e.frame; f != nil && len(err.Notes) < maxNotes; f = f.caller {
		verb := "called"
		if f.caller == nil {
			verb = "defined"
		}
		err.Notes = append(err.Notes, ir.Note{Pos: f.site.op.Pos, Msg: fmt.Sprintf("in %s, %s here", f.callee, verb)})
	}
	return err
}

func (e *evaluator) failf(format string, args ...any) { panic(bailout{e.errorf(format, args...)}) }

// check fails at the current op if err is not nil.
func (e *evaluator) check(err error) {
	if err == nil {
		return
	}
	if located := (*ir.Error)(nil); errors.As(err, &located) {
		e.failf("%s", located.Msg)
	}
	e.failf("%v", err)
}

func (e *evaluator) exceeded(what string, limit int, name option.Name) {
	panic(bailout{&limits.Error{Located: e.errorf("%s", limits.Exceeded(what, limit, name))}})
}

const pollInterval = 1 << 14

// spend counts steps towards the limit.
func (e *evaluator) spend(steps int) {
	e.steps += int64(steps)
	if e.steps >= e.nextPoll {
		e.poll()
	}
}

func (e *evaluator) poll() {
	scale := limits.Scale(min(e.signals, e.Limits.ArraySize))
	e.nextPoll = e.steps + int64(min(pollInterval, e.Limits.Steps))
	if err := e.ctx.Err(); err != nil {
		panic(bailout{err})
	}
	switch {
	case e.steps/int64(scale) > int64(e.Limits.Steps):
		e.blameLongestLoop()
		e.exceeded("evaluation takes too many steps, as in a loop that never ends", e.Limits.Steps, option.Steps)
	case (e.codeSize+3*e.pool.Len())/scale > e.Limits.CodeSize:
		e.blameLongestLoop()
		e.exceeded("evaluation leaves too much code, as in a loop that never ends", e.Limits.CodeSize, option.CodeSize)
	case e.templates.Len() > e.Limits.Instances:
		e.exceeded("there are too many template instances", e.Limits.Instances, option.Instances)
	}
}

// checkRoomFor refuses so many more nodes before they are made.
func (e *evaluator) checkRoomFor(nodes int) {
	e.codeSize += nodes
	e.poll()
	e.codeSize -= nodes
}

// maxNesting leaves 8 KB a level of the 512 MB that a Go stack can reach.
const maxNesting = 1 << 16

// nest guards the Go stack against calls, regions and layouts that go too deep together.
func (e *evaluator) nest() {
	if e.nesting++; e.nesting > min(16*e.Limits.CallDepth, maxNesting) {
		e.exceeded("calls and regions are nested too deeply", e.Limits.CallDepth, option.CallDepth)
	}
}

type (
	shape = bindings.Shape
	path  = bindings.Path[value]
)
