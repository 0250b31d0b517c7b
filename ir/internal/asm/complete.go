package asm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// Complete adds to op what its source may leave out (a derived result, an empty block, an empty
// scf.yield), puts its attributes in canonical form, and checks its shape. Afterwards the operands,
// results, regions and attributes that its kind promises can be used without further tests.
func Complete(op *ir.Op) error {
	// A nil *ir.Error must not be returned as an error, which would then not be nil.
	if err := ops().complete(op); err != nil {
		return err
	}
	return nil
}

func (t *table) complete(op *ir.Op) *ir.Error {
	if err := t.completeShape(op); err != nil {
		return locate(op, err)
	}
	return nil
}

// locate puts err at op, unless it has a place already.
func locate(op *ir.Op, err error) *ir.Error {
	if located, ok := errors.AsType[*ir.Error](err); ok {
		return located
	}
	return ir.Errorf(op.Pos, "%s: %v", op.Name(), err)
}

func (t *table) completeShape(op *ir.Op) error {
	if err := distinctNames(op.Attrs); err != nil {
		return err
	}
	def := t.byKind[op.Kind]
	if def == nil {
		if op.Kind == ir.Specification {
			return t.checkSpecification(op)
		}
		return nil
	}
	if err := def.operands.check(len(op.Operands), "operand"); err != nil {
		return err
	}
	if err := def.regions.check(len(op.Regions), "region"); err != nil {
		return err
	}
	if err := t.completeRegions(def, op); err != nil {
		return err
	}
	if def.normalize != nil {
		if err := def.normalize(op); err != nil {
			return err
		}
	}
	if err := checkAttrs(def, op); err != nil {
		return err
	}
	return completeResults(def, op)
}

func checkAttrs(def *opDef, op *ir.Op) error {
	for _, attr := range def.attrs {
		switch value := op.Attrs.Get(attr.name); {
		case value == nil && !attr.optional:
			return fmt.Errorf("the attribute %s is missing", attr.name)
		case value != nil && !attr.valid(value):
			return fmt.Errorf("the attribute %s cannot be %.60s", attr.name, value)
		}
	}
	return nil
}

func completeResults(def *opDef, op *ir.Op) error {
	if def.derived {
		inferred, err := types.Infer(op)
		switch {
		case err != nil:
			return err
		case op.Results == nil:
			op.Results = []*ir.Value{{Type: inferred[0]}}
		case len(op.Results) == 1 && !ir.Equal(inferred[0], op.Results[0].Type):
			return fmt.Errorf("the result has type %s, not %s", inferred[0], op.Results[0].Type)
		}
	}
	return def.results.check(len(op.Results), "result")
}

func (t *table) completeRegions(def *opDef, op *ir.Op) error {
	for i, region := range op.Regions {
		if len(region.Blocks) > 1 {
			return errors.New("regions with several blocks are not supported")
		}
		if len(region.Blocks) == 0 {
			isElse := op.Kind == ir.ScfIf && i == 1
			if isElse || op.Kind == ir.FunctionDef { // only these may be absent
				continue
			}
			region.Blocks = []*ir.Block{{}}
		}
		if err := t.completeBlock(def, op, i); err != nil {
			return err
		}
	}
	return nil
}

// completeBlock demands that the block of a region ends with its terminator, and holds no other.
// It adds an scf.yield that is left out.
func (t *table) completeBlock(def *opDef, op *ir.Op, region int) error {
	block := op.Body(region)
	body := block.Ops // without the terminator
	if len(def.ends) > 0 {
		end := def.terminatorOf(region)
		last := len(body) - 1
		switch {
		case last >= 0 && body[last].Kind == end:
			body = body[:last]
		case end == ir.ScfYield:
			block.Ops = append(block.Ops, &ir.Op{Kind: ir.ScfYield, Pos: op.Pos})
		default:
			return fmt.Errorf("the body must end with %s", end)
		}
	}
	for _, inner := range body {
		if d := t.byKind[inner.Kind]; d != nil && d.terminator {
			return ir.Errorf(inner.Pos, "%s cannot stand here: it must be the last op of the body that it ends",
				inner.Name())
		}
	}
	return nil
}

func (a arity) check(n int, noun string) error {
	switch {
	case n == a.n || n > a.n && a.orMore:
		return nil
	case a.orMore:
		return fmt.Errorf("expected at least %s, found %d", usertext.Count(a.n, noun), n)
	}
	return fmt.Errorf("expected %s, found %d", usertext.Count(a.n, noun), n)
}

func terminatorOf(block *ir.Block) *ir.Op { return block.Ops[len(block.Ops)-1] }

func typesOf(values []*ir.Value) []ir.Type {
	list := make([]ir.Type, len(values))
	for i, v := range values {
		list[i] = v.Type
	}
	return list
}

// matching demands that values, which stand at the given op, are one for one of the wanted types.
func matching(at *ir.Op, what string, values []*ir.Value, want []ir.Type) error {
	if slices.EqualFunc(values, want, func(v *ir.Value, t ir.Type) bool { return ir.Equal(v.Type, t) }) {
		return nil
	}
	return ir.Errorf(at.Pos, "the %s of %s must be of types (%s), not (%s)",
		what, at.Name(), spellTypes(want), spellTypes(typesOf(values)))
}

// repeated returns a name that two of the items share, if there is one.
func repeated[T any](items []T, name func(T) string) (string, bool) {
	if len(items) < 2 {
		return "", false
	}
	names := make([]string, 0, 8) // a constant capacity keeps short lists on the stack
	for _, item := range items {
		names = append(names, name(item))
	}
	slices.Sort(names)
	for i := range names[1:] {
		if names[i] == names[i+1] {
			return names[i], true
		}
	}
	return "", false
}

func distinctNames(dict ir.DictAttr) error {
	if name, ok := repeated(dict, func(a ir.NamedAttr) string { return a.Name }); ok {
		return fmt.Errorf("the attribute %.60s is given twice", name)
	}
	return nil
}
