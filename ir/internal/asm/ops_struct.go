package asm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// The functions of a struct.
const (
	computeName   = "compute"
	constrainName = "constrain"
	productName   = "product"
)

func structOps() []opDef {
	definition := container(ir.StructDef).within(ir.Module, ir.PolyTemplate).checkedBy(verifyStruct)
	allocation := creation(ir.StructNew, structHead, aStruct).needing(witness).checkedBy(verifyStructNew)
	return []opDef{definition, allocation, {
		kind: ir.StructMember, attrs: []attrDef{symName(), required[ir.TypeAttr]("type")},
		parents: []ir.Kind{ir.StructDef}, verify: verifyMember,
		parse: func(p *parser, op *ir.Op) {
			p.definedName(op)
			p.expect(':')
			set(op, "type", ir.TypeAttr{Type: p.typ()})
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.definedName(op)
			p.write(" : ", op.DeclaredType().String())
			p.attributes(op)
		},
	}, {
		kind: ir.StructReadM, operands: atLeast(1), results: exactly(1),
		attrs: withMapOperands(flatSymbol("member_name")),
		takes: []class{aStruct, anIndex}, verify: verifyMemberRead,
		normalize: func(op *ir.Op) error {
			plain, err := normalizeMapOperands(op)
			if err != nil {
				return err
			}
			return exactly(1).check(plain, "operand")
		},
		parse: func(p *parser, op *ir.Op) {
			p.member(op)
			p.bracedMapGroups(op)
			p.loaded(op, structHead)
		},
		print: func(p *printer, op *ir.Op) {
			_, groups := op.SplitOperands()
			p.selected(op, "member_name")
			p.mapGroups(" {", groups, "}")
			p.loaded(op, structHead)
		},
	}, {
		kind: ir.StructWriteM, operands: exactly(2), attrs: []attrDef{flatSymbol("member_name")}, effect: true,
		takes: []class{aStruct, aValue}, needs: witness,
		verify: func(v *verifier, op *ir.Op) error {
			return cmp.Or(verifySelf(v.structure, "the struct written to", op.Operands[0].Type), verifyStore(v, op))
		},
		parse: func(p *parser, op *ir.Op) {
			p.member(op)
			p.stored(op, structHead)
		},
		print: func(p *printer, op *ir.Op) {
			p.selected(op, "member_name")
			p.stored(op, structHead, op.Operands[1])
		},
	}}
}

func (p *parser) member(op *ir.Op) {
	set(op, "member_name", ir.SymbolRef{Path: []string{p.selected(op)}, Root: p.root.module})
}

// roleOf returns the name of a struct's function, and "" for a free one.
func roleOf(function *ir.Op) string {
	if parent := function.Parent(); parent == nil || parent.Kind != ir.StructDef {
		return ""
	}
	return function.SymbolName()
}

// definitionOf returns the struct.def of a struct type, and nil for any other.
func definitionOf(t ir.Type) *ir.Op {
	if instance, ok := t.(*ir.StructType); ok {
		return instance.Name.Resolve()
	}
	return nil
}

func verifyStructNew(v *verifier, op *ir.Op) error {
	return verifySelf(v.structure, "the result", op.Results[0].Type)
}

// verifySelf demands that t is the type of structure as seen from inside it, such as @T::@S<[@N]>.
func verifySelf(structure *ir.Op, what string, t ir.Type) error {
	if structure == nil || definitionOf(t) != structure {
		return fmt.Errorf("%s must be of the enclosing struct's type, not %.200s", what, t)
	}
	names := func(arg ir.Attr, param *ir.Op) bool { return parameterNamed(arg) == param.SymbolName() }
	if !slices.EqualFunc(t.(*ir.StructType).Args, structure.TemplateParams(), names) {
		return fmt.Errorf("%s must have the template's own parameters as arguments, in order, unlike %.200s", what, t)
	}
	return nil
}

// verifyStruct demands that a struct has @compute and @constrain, or @product. It may have all three, if a
// tool has derived one side from the other and marked it so.
func verifyStruct(_ *verifier, op *ir.Op) error {
	compute := originOf(op.Child(computeName))
	constrain := originOf(op.Child(constrainName))
	product := originOf(op.Child(productName))
	switch {
	case compute != constrain, compute != handWritten && product != handWritten:
		return errors.New("a struct needs both @compute and @constrain, or @product, not marked llzk.derived")
	case compute == handWritten && product == handWritten:
		return errors.New("with all three functions, either @product or the other two must be marked llzk.derived")
	}
	return nil
}

// origin says where a function of a struct comes from.
type origin uint8

const (
	absent      origin = iota
	toolDerived        // marked llzk.derived
	handWritten        // or written by a frontend
)

func originOf(function *ir.Op) origin {
	switch {
	case function == nil || function.Kind != ir.FunctionDef:
		return absent
	case function.Attrs.Has("llzk.derived"):
		return toolDerived
	}
	return handWritten
}

func verifyStructFunction(op *ir.Op) error {
	signature := op.FunctionType()
	structure := op.Parent()
	switch role := roleOf(op); {
	case structure.Kind != ir.StructDef:
		return nil
	case role == computeName, role == productName:
		if len(signature.Results) != 1 {
			return fmt.Errorf("@%s must return its struct and nothing else", role)
		}
		return verifySelf(structure, "the result", signature.Results[0])
	case role != constrainName:
		return errors.New("a struct holds only @compute, @constrain and @product; move other functions to the module")
	case len(signature.Inputs) == 0 || len(signature.Results) != 0:
		return errors.New("@constrain must take its struct first and return nothing")
	}
	if err := verifySelf(structure, "the first argument", signature.Inputs[0]); err != nil {
		return err
	}
	compute := structure.Child(computeName)
	if compute == nil || compute.FunctionType() == nil || types.CheckSize(compute.FunctionType()) != nil {
		return errReported
	}
	if !slices.EqualFunc(signature.Inputs[1:], compute.FunctionType().Inputs, types.Unify) {
		return errors.New("after its struct, @constrain must take the same arguments as @compute")
	}
	return nil
}

func verifyMember(v *verifier, op *ir.Op) error {
	t := op.DeclaredType()
	if err := v.typeIn(aValue, "a member", t); err != nil {
		return err
	}
	switch {
	case definitionOf(t) == v.structure:
		return errors.New("a member cannot be of its own struct's type; a recursive struct holds an array of itself")
	case op.Attrs.Has("signal") && !leavesAre(aFelt|aVariable, t):
		return fmt.Errorf("a signal holds only felts, unlike %.200s", t)
	case op.Attrs.Has("column") && !leavesAre(aFelt|aVariable|aStruct, t):
		return fmt.Errorf("a column holds only felts and structs, unlike %.200s", t)
	}
	return nil
}

func verifyMemberRead(v *verifier, op *ir.Op) error {
	structure := definitionOf(op.Operands[0].Type)
	member := structure.Child(op.Attrs.Text("member_name"))
	if member == nil || member.Kind != ir.StructMember {
		return nil // the type rule says so
	}
	offset := op.Attrs.Get("tableOffset")
	offsetNumber := ir.Number(offset)
	readsOwnRow := offset == nil || offsetNumber != nil && offsetNumber.Sign() == 0
	name := ir.Symbol(member.SymbolName())
	switch {
	case structure != v.structure && !member.Attrs.Has("llzk.pub"):
		return fmt.Errorf("the member %s is private to %s; mark it llzk.pub", name, ir.Symbol(structure.SymbolName()))
	case !readsOwnRow && !member.Attrs.Has("column"):
		return fmt.Errorf("the member %s is not a column, so it has no tableOffset", name)
	}
	_, groups := op.SplitOperands()
	return verifyMapOperands(groups, affineMaps([]ir.Attr{offset}))
}
