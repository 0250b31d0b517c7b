package asm

// This file fills in what a program that builds ops may leave out, and a file may not.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// CompleteBuilt is [Complete] for an op that a program has built. If its Results are nil, they come
// from its dialect's type rule. That rule may look up a member, a global or a callee, so those must be
// defined already.
func CompleteBuilt(op *ir.Op) error {
	t := ops()
	if err := t.completeBuilt(op); err != nil {
		return locate(op, err)
	}
	return nil
}

func (t *table) completeBuilt(op *ir.Op) error {
	def := t.byKind[op.Kind]
	if def == nil {
		return errors.New("only ops of LLZK, arith and scf can be built")
	}
	// The type rules take the number of operands for granted.
	if err := def.operands.check(len(op.Operands), "operand"); err != nil {
		return err
	}
	if op.Results == nil && !def.derived && def.results != exactly(0) {
		if err := inferResults(def, op); err != nil {
			return err
		}
	}
	if op.Kind == ir.PodNew {
		nameAllRecords(op)
	}
	if err := t.completeShape(op); err != nil {
		return err
	}
	return checkPrintable(op)
}

func inferResults(def *opDef, op *ir.Op) error {
	inferred, err := types.Infer(op)
	if err != nil {
		return err
	}
	if len(inferred) < def.results.n {
		return errors.New("the type of its result does not follow from its operands, so it must be given")
	}
	op.Results = make([]*ir.Value, len(inferred))
	for i, t := range inferred {
		op.Results[i] = &ir.Value{Type: t}
	}
	return nil
}

// nameAllRecords lets a pod.new that has one value for each record leave out which is which.
func nameAllRecords(op *ir.Op) {
	if op.Attrs.Has("initializedRecords") || len(op.Results) != 1 {
		return
	}
	pod, isPod := op.Results[0].Type.(*ir.PodType)
	values, _ := op.SplitOperands()
	if !isPod || len(values) != len(pod.Records) {
		return
	}
	names := make(ir.ArrayAttr, len(pod.Records))
	for i, record := range pod.Records {
		names[i] = ir.StringAttr(record.Name)
	}
	set(op, "initializedRecords", names)
}

// checkPrintable refuses the ops that the verifier would accept, but whose text could not be read back.
// The text of these ops has one type for several operands, so it is not enough that their types unify,
// as !felt.type and !felt.type<"bn254"> do.
func checkPrintable(op *ir.Op) error {
	switch op.Kind {
	case ir.ArrayNew:
		if array, isArray := op.Results[0].Type.(*ir.ArrayType); isArray {
			elements, _ := op.SplitOperands()
			return allOfType("an element", elements, array.Elem)
		}
	case ir.ArithSelect:
		return allOfType("the last operand", op.Operands[2:], op.Operands[1].Type)
	case ir.BoolAssert:
		return allOfType("the condition", op.Operands, ir.BoolType{})
	}
	return nil
}

func allOfType(what string, values []*ir.Value, want ir.Type) error {
	for _, value := range values {
		if !ir.Equal(value.Type, want) {
			return mismatch(what, value.Type, want)
		}
	}
	return nil
}

// AddMapOperands puts the operands of affine maps after the plain operands of op, and sets the
// attributes that divide them. op must not have such attributes yet.
func AddMapOperands(op *ir.Op, groups []ir.MapOperands) error {
	for _, name := range []string{groupSizesAttr, numDimsAttr, segmentsAttr} {
		if op.Attrs.Has(name) {
			remove(op, groupSizesAttr, numDimsAttr, segmentsAttr)
			return locate(op, fmt.Errorf("the attribute %s follows from MapOperands, so leave it out", name))
		}
	}
	if len(groups) == 0 {
		return nil
	}
	def := ops().byKind[op.Kind]
	if def == nil || !def.hasAttr(groupSizesAttr) {
		return locate(op, errors.New("it takes no MapOperands"))
	}
	var sizes, numDims ir.DenseI32Attr
	for _, group := range groups {
		op.Operands = slices.Concat(op.Operands, group.Dims, group.Syms)
		sizes = append(sizes, int32(len(group.Dims)+len(group.Syms)))
		numDims = append(numDims, int32(len(group.Dims)))
	}
	set(op, groupSizesAttr, sizes)
	set(op, numDimsAttr, numDims)
	return nil
}

// Terminator returns the kind of op that ends a region of an op of the given kind. It reports false if
// none does, as in a struct.def.
func Terminator(kind ir.Kind, region int) (ir.Kind, bool) {
	def := ops().byKind[kind]
	if def == nil || len(def.ends) == 0 {
		return ir.Unknown, false
	}
	return def.terminatorOf(region), true
}

// GrantPermissions gives each function of a linked module the function.allow_* flags that its ops and
// its callees need.
//
// A function of a struct gets only the flag for non-native ops. Its role settles the other two, and a
// constraint in @compute is a mistake that the verifier must still find.
func GrantPermissions(module *ir.Op) {
	g := granting{table: ops(), callers: map[*ir.Op][]*ir.Op{}}
	g.visit(module, nil)
	// A function that gets a flag goes back on the list, which can happen once for each flag.
	for len(g.pending) > 0 {
		last := len(g.pending) - 1
		callee := g.pending[last]
		g.pending = g.pending[:last]
		needs := permissionsOf(callee)
		for _, caller := range g.callers[callee] {
			g.grant(caller, needs)
		}
	}
}

// granting is the state of GrantPermissions.
type granting struct {
	table   *table
	callers map[*ir.Op][]*ir.Op // of each function, once for each call
	pending []*ir.Op            // the functions whose callers may still lack their flags
}

// visit grants what op and the ops in it need by themselves, and notes their calls. function is the
// function.def around op, or nil.
func (g *granting) visit(op, function *ir.Op) {
	switch {
	case op.Kind == ir.FunctionDef:
		function = op
		g.pending = append(g.pending, op)
	case function == nil:
	case op.Kind == ir.FunctionCall:
		g.noteCall(op, function)
	default:
		g.grant(function, g.table.byKind[op.Kind].needs)
	}
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			for _, inner := range block.Ops {
				g.visit(inner, function)
			}
		}
	}
}

func (g *granting) noteCall(call, caller *ir.Op) {
	callee, err := types.Callee(call)
	switch {
	case err != nil: // the verifier reports it
	case callee == nil:
		ref := call.Attrs.Get("callee").(ir.SymbolRef)
		g.grant(caller, permissionThroughParameter(ref))
	default:
		g.callers[callee] = append(g.callers[callee], caller)
	}
}

func (g *granting) grant(function *ir.Op, needs permission) {
	if needs == 0 {
		return
	}
	if roleOf(function) != "" {
		needs &= nonNative
	}
	missing := needs &^ permissionsOf(function)
	if missing == 0 {
		return
	}
	for p := witness; p <= nonNative; p <<= 1 {
		if missing&p != 0 {
			set(function, p.flag(), ir.UnitAttr{})
		}
	}
	g.pending = append(g.pending, function)
}
