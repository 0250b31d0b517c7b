package asm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

const maxFaults = 50

// errReported stands for a fault that only follows from one that has been reported.
var errReported = errors.New("reported before")

// verifier applies to each op what its table entry says.
type verifier struct {
	table  *table
	faults []error
	context
	outer []context // those to go back to, one for each open definition

	checked map[typeUse]bool // whether the type is valid
	scratch ir.Op            // the copy that shape completes, kept to save allocations
}

// context is what surrounds an op.
type context struct {
	template, structure *ir.Op // a poly.template and a struct.def, or nil
	body                *ir.Op // a function.def or poly.expr
	granted             permission
	defined             []*ir.Value // by ID, the values whose definitions the walk has passed
}

// Verify returns the faults of a linked module and its includes, joined in source order.
func Verify(module *ir.Op) error {
	if module == nil || module.Kind != ir.Module {
		return errors.New("only a module can be verified")
	}
	v := &verifier{table: ops(), checked: map[typeUse]bool{}}
	err := ir.Walk(module, ir.Visitor{Enter: v.enter, Define: v.define, Leave: v.leave, Includes: true})
	return errors.Join(append(v.faults, err)...)
}

func (v *verifier) enter(op *ir.Op) error {
	if op.Kind == ir.Specification {
		for _, result := range op.Results {
			_ = v.define(result)
		}
		return ir.ErrSkip
	}
	if isolated(op.Kind) {
		v.open(op)
	}
	err := v.op(op)
	switch {
	case err == nil, errors.Is(err, errReported):
	case len(v.faults) == maxFaults:
		return ir.Errorf(op.Pos, "too many errors; the rest is not checked")
	default:
		v.faults = append(v.faults, locate(op, err))
	}
	return nil
}

// open enters the context of a definition with a body.
func (v *verifier) open(op *ir.Op) {
	v.outer = append(v.outer, v.context)
	v.defined = make([]*ir.Value, op.NumValues())
	switch op.Kind {
	case ir.Module:
		v.context = context{defined: v.defined}
	case ir.PolyTemplate:
		v.template = op
	case ir.StructDef:
		v.structure = op
	case ir.PolyExpr:
		v.body = op
		v.granted = nonNative
	default:
		v.body = op
		v.granted = permissionsOf(op)
	}
}

func (v *verifier) define(value *ir.Value) error {
	if value != nil && value.ID() < len(v.defined) {
		v.defined[value.ID()] = value
	}
	return nil
}

func (v *verifier) leave(op *ir.Op) error {
	if isolated(op.Kind) {
		last := len(v.outer) - 1
		v.context = v.outer[last]
		v.outer = v.outer[:last]
	}
	return nil
}

// op returns the first fault of op. Each check relies on those before it.
func (v *verifier) op(op *ir.Op) error {
	def := v.table.byKind[op.Kind]
	if def == nil {
		return errors.New("this op is no part of LLZK, arith or scf, and skipping it could change the statement")
	}
	if err := v.values(op); err != nil {
		return err
	}
	if err := v.shape(def, op); err != nil {
		return err
	}
	if err := v.placement(def, op); err != nil {
		return err
	}
	if err := checkClasses(def, op); err != nil {
		return err
	}
	if def.verify != nil {
		if err := def.verify(v, op); err != nil {
			return err
		}
	}
	return inferredResults(op)
}

// values checks that the operands are in scope, and that they and the results have valid types.
func (v *verifier) values(op *ir.Op) error {
	for i, operand := range op.Operands {
		if !v.visible(operand, op) {
			return fmt.Errorf("operand %d is not defined here", i+1)
		}
		if err := v.valueType(operand); err != nil {
			return err
		}
	}
	for _, result := range op.Results {
		if err := v.valueType(result); err != nil {
			return err
		}
	}
	return nil
}

// visible reports whether value is defined before user, in its block or in one around that.
func (v *verifier) visible(value *ir.Value, user *ir.Op) bool {
	if value == nil || value.ID() >= len(v.defined) || v.defined[value.ID()] != value {
		return false
	}
	for user != nil && user.Block() != value.Block() {
		user = user.Parent()
	}
	return user != nil
}

// shape repeats what a reader has checked, since a pass may have built or changed the op.
func (v *verifier) shape(def *opDef, op *ir.Op) error {
	if err := def.results.check(len(op.Results), "result"); err != nil {
		return err
	}
	// Completing changes an op, so it is done to a copy.
	v.scratch = ir.Op{
		Kind: op.Kind, Pos: op.Pos, Operands: op.Operands, Results: op.Results,
		Attrs: append(v.scratch.Attrs[:0], op.Attrs...),
	}
	for _, region := range op.Regions {
		copied := &ir.Region{}
		for _, block := range region.Blocks {
			copied.Blocks = append(copied.Blocks, &ir.Block{Args: block.Args, Ops: slices.Clip(block.Ops)})
		}
		v.scratch.Regions = append(v.scratch.Regions, copied)
	}
	if err := v.table.completeShape(&v.scratch); err != nil {
		return err
	}
	for i := range op.Regions {
		original, completed := op.Body(i), v.scratch.Body(i)
		if completed != nil && (original == nil || len(original.Ops) != len(completed.Ops)) {
			return fmt.Errorf("region %d lacks its block or its terminator", i+1)
		}
	}
	if len(op.Attrs) < len(v.scratch.Attrs) {
		return errors.New("an attribute that the readers fill in is missing")
	}
	return checkAttrs(def, op)
}

// placement checks that op may stand where it does.
func (v *verifier) placement(def *opDef, op *ir.Op) error {
	parent := op.Parent()
	switch {
	case parent == nil:
		return nil
	case op.Kind != ir.Module && op.Attrs.Has("llzk.main"):
		return errors.New("llzk.main belongs on the module")
	case def.parents != nil && !slices.Contains(def.parents, parent.Kind):
		return fmt.Errorf("it must stand directly in one of: %s", commas(def.parents, ir.Kind.String))
	case def.parents == nil && (parent.Kind == ir.StructDef || parent.Kind == ir.PolyTemplate):
		return fmt.Errorf("it cannot stand directly in %s", parent.Name())
	case def.external && !readsConstant(op) && v.body != nil && v.body.Kind == ir.PolyExpr:
		return errors.New("it cannot stand in poly.expr, which depends only on its template's parameters " +
			"and on what global.read const gives")
	}
	return v.permitted(def.needs, "it")
}

// inferredResults compares the written types of the results with those that the dialect's rule gives.
func inferredResults(op *ir.Op) error {
	inferred, err := types.Infer(op)
	if err != nil {
		return err
	}
	return unifying("result", op.Results, inferred)
}

// unifying demands that values unify, one for one, with the wanted types.
func unifying(noun string, values []*ir.Value, want []ir.Type) error {
	if err := exactly(len(want)).check(len(values), noun); err != nil {
		return err
	}
	for i, value := range values {
		if !types.Unify(value.Type, want[i]) {
			return mismatch(fmt.Sprint(noun, " ", i+1), value.Type, want[i])
		}
	}
	return nil
}

func unify(what string, got, want ir.Type) error {
	if types.Unify(got, want) {
		return nil
	}
	return mismatch(what, got, want)
}

func mismatch(what string, got, want ir.Type) error {
	return fmt.Errorf("%s has type %.200s, but %.200s is expected", what, got, want)
}

// verifyAlike is for ops whose last two operands are of one type.
func verifyAlike(_ *verifier, op *ir.Op) error {
	if last := len(op.Operands) - 1; last > 0 {
		return unify("the last operand", op.Operands[last].Type, op.Operands[last-1].Type)
	}
	return nil
}

// verifyStore is for ops that write their last operand into a container.
func verifyStore(_ *verifier, op *ir.Op) error {
	part, err := types.Part(op)
	if err != nil {
		return err
	}
	return unify("the value", op.Operands[len(op.Operands)-1].Type, part)
}
