package check

// This file finds the types of expressions.

import "github.com/llzkc/llzkc/internal/circom/syntax"

// A scope checks the types in one variant. That is nil for the arguments of main.
type scope struct {
	*typer
	variant *variant
}

// refuse reports a mistake of types. An argument may be the cause, so a note shows the call.
func (s *scope) refuse(at syntax.Pos, format string, args ...any) syntax.Fault {
	fault := s.faults.Add(at, format, args...)
	if v := s.variant; v != nil && len(v.ranks) > 0 {
		described := make([]string, len(v.ranks))
		for i, rank := range v.ranks {
			described[i] = v.def.Params[i].Name + " is " + valueType{rank: rank}.String()
		}
		fault.Note(v.call.Pos, "in this call of %s, where %s", v.def.Name, list(described))
	}
	return fault
}

func (s *scope) typeOf(e syntax.Expr) valueType {
	s.spend(1, e.Start())
	switch e := e.(type) {
	case *syntax.Access:
		return s.typeOfAccess(e)
	case *syntax.Unary:
		s.requireSingle(e.X, "an operand")
	case *syntax.Binary:
		s.requireSingle(e.X, "an operand")
		s.requireSingle(e.Y, "an operand")
	case *syntax.Conditional:
		return s.typeOfConditional(e)
	case *syntax.Array:
		return s.typeOfArray(e)
	case *syntax.Call:
		return s.typeOfCall(e)
	case *syntax.Anonymous:
		s.checkInputs(e)
		return s.typeOfOutput(e, s.outputsOf(e)[0])
	}
	return single
}

// requireSingle checks an expression that must give one felt. what names its role.
func (s *scope) requireSingle(e syntax.Expr, what string) {
	if t := s.typeOf(e); !t.fits(single) {
		s.refuse(e.Start(), "%s must be a single value, but this is %s; %s", what, t, adviceForPart(t))
	}
}

// adviceForPart says how to get single values from something else.
func adviceForPart(t valueType) string {
	switch {
	case t.is(syntax.Template):
		return "give it to a component, or give it its inputs, as in " + t.of.Name + "(...)(...)"
	case t.rank > 0:
		return "take one element at a time"
	}
	return "take one field at a time"
}

// typeOfValue is typeOf where a template cannot stand.
func (s *scope) typeOfValue(e syntax.Expr) valueType {
	t := s.typeOf(e)
	if t.is(syntax.Template) {
		s.refuse(e.Start(), "%s is a template, and has no value; %s", t.of.Name, adviceForPart(t))
		return faulty
	}
	return t
}

func (s *scope) typeOfConditional(e *syntax.Conditional) valueType {
	s.requireSingle(e.Cond, "a condition")
	then, otherwise := s.typeOf(e.Then), s.typeOf(e.Else)
	if then.isFaulty || otherwise.isFaulty {
		return faulty
	}
	// circom does not compare buses here. That shows only if the other arm is taken.
	hasTemplate := then.is(syntax.Template) || otherwise.is(syntax.Template)
	if then.rank != otherwise.rank || hasTemplate && then != otherwise {
		s.refuse(e.Else.Start(), "both arms of ?: must have one type, but the first is %s and this is %s",
			then, otherwise)
		return faulty
	}
	return then
}

func (s *scope) typeOfArray(e *syntax.Array) valueType {
	common := s.typeOfValue(e.Elements[0])
	for _, element := range e.Elements[1:] {
		if t := s.typeOfValue(element); !t.fits(common) {
			s.refuse(element.Start(), "all elements of an array must have one type, but the first is %s and this is %s",
				common, t)
			common = faulty
		}
	}
	common.rank++
	return common
}

func (s *scope) typeOfCall(call *syntax.Call) valueType {
	def := call.Definition
	if call.IsParallel && def.Kind != syntax.Template {
		s.refuse(call.Pos, "only a template can be parallel, but %s is a %s; delete the word", def.Name, def.Kind)
	}
	ranks, areRight := s.ranksOfArguments(call)
	if !areRight {
		return faulty
	}
	v := s.variantOf(call, ranks)
	s.reach(v)
	if def.Kind != syntax.Function {
		return valueType{of: def}
	}
	rank, isFound := s.resultRankOf(v)
	if !isFound {
		s.faults.Add(def.Pos, "every return of %s needs the result of this function; "+
			"add one that ends the recursion", def.Name)
		return faulty
	}
	return valueType{rank: rank}
}

func (s *scope) ranksOfArguments(call *syntax.Call) (ranks []int, areRight bool) {
	areRight = true
	for _, arg := range call.Args {
		t := s.typeOfValue(arg)
		if t.is(syntax.Bus) {
			s.refuse(arg.Start(), "a bus cannot be an argument; pass its fields, or give it to an input of a template")
		}
		ranks = append(ranks, t.rank)
		areRight = areRight && !t.isFaulty && t.of == nil
	}
	return ranks, areRight
}

// checkInputs checks the arguments and the inputs of an anonymous component.
func (s *scope) checkInputs(e *syntax.Anonymous) {
	s.typeOfCall(e.Call)
	p := s.portsOf(e.Call.Definition)
	for i, input := range e.Inputs {
		name := input.Name
		if name == "" {
			name = p.inputs[i].Symbol.Name
		}
		port := p.input(name)
		if wanted, given := declaredType(port), s.typeOfValue(input.Value); !given.fits(wanted) {
			s.refuse(input.Pos, "the input %s of %s is %s, but gets %s", name, e.Call.Name, wanted, given).
				Note(port.Symbol.Pos, "%s is declared here", name)
		}
	}
}

func (s *scope) typeOfOutput(e *syntax.Anonymous, output *syntax.Declaration) valueType {
	return declaredType(s.portsOf(e.Call.Definition).byName[output.Symbol.Name])
}
