package check

// This file has the rules on what shapes a circuit: its signals, components, tags and constraints. They are the same
// for every input, so nothing that decides about them may be unknown.

import "github.com/llzkc/llzkc/internal/circom/syntax"

func (f *flow) visitDeclaration(d *syntax.Declaration) {
	for _, size := range d.Dims {
		f.requireKnown(size, "the size of an array", "use a parameter with the largest size that is needed")
	}
	if d.Bus != nil {
		f.requireKnown(d.Bus, "an argument of a bus", "use a parameter with the largest value that is needed")
	}
	if d.Symbol.Kind == syntax.Variable {
		f.declareVariable(d)
		return
	}
	f.requireKnownControl(d.Pos, "the declaration of a "+nounFor(d.Symbol), "move it out")
	if d.Symbol.Kind == syntax.Component {
		f.refuseIfCustom(d.Pos, "a component")
	}
}

func (f *flow) visitAssignment(s *syntax.Assignment) {
	// All anonymous components are made before anything is assigned.
	syntax.Walk(s.Value, func(n syntax.Node) bool {
		f.spend(1, n.Start())
		if anonymous, isAnonymous := n.(*syntax.Anonymous); isAnonymous {
			f.visitAnonymous(anonymous)
		}
		return true
	})
	for _, p := range f.partsOf(s) {
		f.followChoiceOfTemplate(p)
		switch {
		case s.Op == syntax.Constrain && p.target == nil:
			f.requireConstraint(s.Pos, p.value)
		case s.Op == syntax.Constrain:
			f.requireConstraint(s.Pos, p.target, p.value)
		case p.target == nil:
		case p.target.Symbol.Kind == syntax.Variable:
			f.assignVariable(p.target, p.value)
		case f.isTag[p.target]:
			f.requireKnownControl(s.Pos, "the assignment of a tag", "move it out")
			f.requireKnown(p.value, "the value of a tag", "compute it from parameters and other tags")
		case p.makesComponent():
			f.requireComponent(s.Pos, p.value)
			f.requireKnownIndices(p.target, "an index of a component that is made", "make each element in a loop")
		case p.target.Symbol.Kind == syntax.Component:
			f.requireKnownIndices(p.target, "an index on the way to a component's input",
				"compute all inputs in an array of variables, and then assign each")
		}
	}
}

// followChoiceOfTemplate is for "c = n > 0 ? T(1) : T(2)". circom then does not know the inputs of c, and takes an
// assignment to one of them for the making of a component, whose value must be known.
func (f *flow) followChoiceOfTemplate(p part) {
	if p.target == nil || p.target.Symbol.Kind != syntax.Component {
		return
	}
	name := p.target.Name
	isPlain, isMade := f.isMadePlainly[name]
	switch {
	case p.makesComponent():
		_, isCall := p.value.(*syntax.Call)
		f.isMadePlainly[name] = isPlain || isCall
	case isMade && !isPlain && f.unknownPart(p.value) != nil:
		f.faults.Add(p.target.Pos, "%s gets its template from a ?:, so its inputs cannot depend on signals; "+
			"choose the template with if and else", name)
	}
}

func (f *flow) visitAnonymous(e *syntax.Anonymous) {
	f.refuseIfCustom(e.Pos, "a component")
	f.requireComponent(e.Pos, e.Call)
	for _, input := range e.Inputs {
		f.requireConstraint(e.Pos, input.Value)
	}
}

// requireComponent checks the making of a component from a template and its arguments.
func (f *flow) requireComponent(at syntax.Pos, template syntax.Expr) {
	f.requireKnownControl(at, "a component", "make it in any case, and choose among the results by multiplying")
	f.requireKnown(template, "what a component is made from", "give that value to an input instead")
}

// requireConstraint checks a constraint with the given sides.
func (f *flow) requireConstraint(at syntax.Pos, sides ...syntax.Expr) {
	f.refuseIfCustom(at, "a constraint")
	f.requireKnownControl(at, "a constraint", "move it out, and multiply by a signal that is 0 or 1")
	for _, side := range sides {
		syntax.Walk(side, func(n syntax.Node) bool {
			f.spend(1, n.Start())
			switch n := n.(type) {
			case *syntax.Access:
				f.requireKnownIndices(n, "an index in a constraint",
					"choose the element with constraints, as a multiplexer does")
				return false
			case *syntax.Anonymous: // whose inputs are constraints of their own
				return false
			}
			return true
		})
	}
}

func (f *flow) refuseIfCustom(at syntax.Pos, what string) {
	if f.def.IsCustom {
		f.faults.Add(at, "%s cannot stand in a custom template, which only computes its outputs with <--", what)
	}
}

func (f *flow) requireKnownIndices(e *syntax.Access, what, advice string) {
	for _, step := range e.Steps {
		if step.Index != nil {
			f.requireKnown(step.Index, what, advice)
		}
	}
}

func (f *flow) requireKnown(e syntax.Expr, what, advice string) {
	if part := f.unknownAccess(e); part != nil {
		fault := f.faults.Add(part.Pos, "%s must be known at compile time, but %s; %s", what, whyUnknown(part), advice)
		f.noteCause(fault, part)
	}
}

// A shapingStatement is one that cannot stand under an unknown condition, with the words for the error.
type shapingStatement struct {
	at           syntax.Pos
	what, advice string
}

// requireKnownControl notes such a statement. Whether a loop's condition is known shows only after its body.
func (f *flow) requireKnownControl(at syntax.Pos, what, advice string) {
	f.shaping = append(f.shaping, shapingStatement{at: at, what: what, advice: advice})
}

func (f *flow) refuseUnderUnknown(s shapingStatement, culprit *syntax.Access) {
	fault := f.faults.Add(s.at, "%s cannot stand under a condition that depends on signals, since the circuit must be "+
		"the same for every input; %s", s.what, s.advice)
	fault.Note(culprit.Pos, "in this condition, %s", whyUnknown(culprit))
	f.noteCause(fault, culprit)
}

func whyUnknown(e *syntax.Access) string {
	if e.Symbol.Kind == syntax.Variable {
		return e.Name + " may depend on signals"
	}
	return spelled{e}.String() + " is a signal"
}

// noteCause shows where a variable has become unknown.
func (f *flow) noteCause(fault syntax.Fault, e *syntax.Access) {
	switch why, isVariable := f.causes[e.Symbol]; {
	case f.isMistakenForSignal[e.Symbol]:
		fault.Note(e.Symbol.Pos, "this variable has the name of an earlier signal or component, "+
			"and circom mistakes it for that; give it another name")
	case !isVariable:
	case why.isCondition:
		fault.Note(why.at, "a variable called %s is declared or assigned under this condition, "+
			"which depends on signals", e.Name)
	default:
		fault.Note(why.at, "%s gets a value that depends on signals here", e.Name)
	}
}
