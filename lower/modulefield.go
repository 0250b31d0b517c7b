package lower

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// moduleField returns the one field that the module's felts are in. If they name none it is the one
// that is asked for, or else BN254's.
func moduleField(module *ir.Op, asked string) (*field.Field, error) {
	s := &fieldSurvey{declared: map[string]*field.Field{}, seen: map[ir.Type]bool{}}
	if err := ir.Walk(module, ir.Visitor{Enter: s.visit, Includes: true}); err != nil {
		return nil, err
	}
	var chosen *field.Field
	chosenName := asked
	if asked != "" {
		var err error
		chosen, err = s.asked(asked)
		if err != nil {
			return nil, err
		}
	}
	for _, use := range s.uses {
		f, err := s.named(use.name)
		switch {
		case err != nil:
			return nil, ir.Errorf(use.pos, "%v; declare its prime in the module's llzk.fields", err)
		case chosen == nil:
			chosen, chosenName = f, use.name
		case f.Prime().Cmp(chosen.Prime()) != 0:
			return nil, ir.Errorf(use.pos, "this felt is in the field %q, but the circuit is over %q; "+
				"a circuit has one field", use.name, chosenName)
		}
	}
	if chosen == nil {
		return field.Named("bn128")
	}
	return chosen, nil
}

// A fieldSurvey collects the fields that a module declares and uses.
type fieldSurvey struct {
	declared map[string]*field.Field
	uses     []fieldUse
	seen     map[ir.Type]bool
	err      error
}

type fieldUse struct {
	name string
	pos  ir.Position
}

// asked returns the field that an option gives by name or by prime.
func (s *fieldSurvey) asked(option string) (*field.Field, error) {
	if f := s.declared[option]; f != nil {
		return f, nil
	}
	return field.Parse(option)
}

func (s *fieldSurvey) named(name string) (*field.Field, error) {
	if f := s.declared[name]; f != nil {
		return f, nil
	}
	return field.Named(name)
}

func (s *fieldSurvey) visit(op *ir.Op) error {
	if op.Kind == ir.Specification {
		return ir.ErrSkip
	}
	for _, attr := range op.Attrs {
		s.attribute(attr.Value, op.Pos)
	}
	for _, result := range op.Results {
		s.typ(result.Type, op.Pos)
	}
	return s.err
}

func (s *fieldSurvey) attribute(a ir.Attr, pos ir.Position) {
	switch a := a.(type) {
	case ir.TypeAttr:
		s.typ(a.Type, pos)
	case ir.FeltAttr:
		s.typ(ir.FeltType{Field: a.Field}, pos)
	case ir.ArrayAttr:
		for _, element := range a {
			s.attribute(element, pos)
		}
	case ir.FieldAttr:
		f, err := field.New(a.Prime)
		if old, unknown := s.named(a.Name); err == nil && unknown == nil && old.Prime().Cmp(a.Prime) != 0 {
			err = fmt.Errorf("it already has the prime %s", old.Prime())
		}
		if err != nil && s.err == nil {
			s.err = ir.Errorf(pos, "cannot declare the field %q: %v", a.Name, err)
		}
		s.declared[a.Name] = f
	}
}

func (s *fieldSurvey) typ(t ir.Type, pos ir.Position) {
	if s.seen[t] {
		return
	}
	s.seen[t] = true
	switch t := t.(type) {
	case ir.FeltType:
		if t.Field != "" {
			s.uses = append(s.uses, fieldUse{t.Field, pos})
		}
	case *ir.ArrayType:
		s.typ(t.Elem, pos)
	case *ir.StructType:
		s.attribute(ir.ArrayAttr(t.Args), pos)
	case *ir.PodType:
		for _, r := range t.Records {
			s.typ(r.Type, pos)
		}
	case *ir.FunctionType:
		for _, list := range [][]ir.Type{t.Inputs, t.Results} {
			for _, part := range list {
				s.typ(part, pos)
			}
		}
	}
}
