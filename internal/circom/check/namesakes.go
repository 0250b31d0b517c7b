package check

// This file has the rules on two declarations of one name in a template.
//
// A variable may hide a variable, and two branches may each declare a signal of one name. But to circom the name of a
// signal or a component lasts beyond its block, to the end of the template, and it then mixes the two up:
//
//	if (n > 0) { signal a; } else { var a[2]; }      the second a is checked as if it were the first
//	{ signal a <== x; } var a = 7; y <== a;          y is tied to the signal, and not to 7
//
// Some builds of circom refuse the second program. Others compile it, but not to what it says. So a variable can have
// the name of an earlier signal or component only where both cannot run: in the other arm of an if. Whether two
// signals or components of one name both run is for the interpreter to find out.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// A namesakeSearch goes through one template in the order of the text.
type namesakeSearch struct {
	*checker
	// earlier has the declarations of signals and components so far, by their names.
	earlier map[string][]*syntax.Declaration
	// elses has the branches in whose else the current statement stands.
	elses []*syntax.If
}

func (c *checker) checkNamesakes(def *syntax.Definition) {
	if def.Kind == syntax.Template {
		s := &namesakeSearch{checker: c, earlier: map[string][]*syntax.Declaration{}}
		syntax.Walk(def.Body, s.visit)
	}
}

func (s *namesakeSearch) visit(n syntax.Node) (goesInside bool) {
	switch n := n.(type) {
	case *syntax.Block, *syntax.Loop:
		return true
	case *syntax.If:
		syntax.Walk(n.Then, s.visit)
		s.elses = append(s.elses, n)
		syntax.Walk(n.Else, s.visit)
		s.elses = s.elses[:len(s.elses)-1]
	case *syntax.Declaration:
		if clash := s.clashOf(n); clash != nil {
			s.refuseNamesake(n.Symbol, clash)
		}
		name := n.Symbol.Name
		if n.Symbol.Kind != syntax.Variable {
			s.earlier[name] = append(s.earlier[name], n)
		} else if len(s.earlier[name]) > 0 {
			s.isMistakenForSignal[n.Symbol] = true
		}
	}
	return false
}

// clashOf returns the earlier symbol because of which d is refused, or nil.
func (s *namesakeSearch) clashOf(d *syntax.Declaration) *syntax.Symbol {
	isVariable := d.Symbol.Kind == syntax.Variable
	hidden, earlier := s.hides[d.Symbol], s.earlier[d.Symbol.Name]
	if hidden != nil && hidden.Kind == syntax.Variable && !isVariable {
		return hidden
	}
	if len(earlier) == 0 {
		return nil
	}
	if latest := earlier[len(earlier)-1]; !canFollow(d, latest, hidden == latest.Symbol) {
		return latest.Symbol
	}
	if isVariable {
		if first := slices.IndexFunc(earlier, s.mayHaveRun); first >= 0 {
			return earlier[first].Symbol
		}
	}
	return nil
}

// mayHaveRun reports whether an earlier declaration is in none of the arms that the current statement rules out.
func (s *namesakeSearch) mayHaveRun(d *syntax.Declaration) bool {
	s.spend(1+len(s.elses), d.Pos)
	return !slices.ContainsFunc(s.elses, func(branch *syntax.If) bool {
		return branch.Offset < d.Offset && d.Offset < branch.Else.Start().Offset
	})
}

// canFollow reports whether circom can check the uses of d after the declaration of a signal or a component of the
// same name. hides says that this is still visible.
func canFollow(d, earlier *syntax.Declaration, hides bool) bool {
	kind, earlierKind := d.Symbol.Kind, earlier.Symbol.Kind
	wasBus, wasComponent := earlier.Bus != nil, earlierKind == syntax.Component
	switch {
	case kind == syntax.Variable:
		return len(d.Dims) == len(earlier.Dims)
	case kind == syntax.Component:
		return wasComponent
	case d.Bus != nil && !wasBus:
		return false
	case wasComponent, wasBus && d.Bus == nil, declaredType(d) == declaredType(earlier):
		return true
	}
	// These are two signals of different types. The later type wins, except over an input or an output of another kind.
	return !hides && (earlierKind == syntax.Intermediate || earlierKind == kind)
}

func (c *checker) refuseNamesake(symbol, earlier *syntax.Symbol) {
	c.faults.Add(symbol.Pos, "%s is the name of a %s of this template already; give this %s another name",
		symbol.Name, nounFor(earlier), nounFor(symbol)).Note(earlier.Pos, "the first is here")
}
