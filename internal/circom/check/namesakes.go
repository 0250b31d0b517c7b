package check

// This file has the rules on two declarations of one name in a template.
//
// A variable may hide a variable, and two branches may each declare a signal of one name. But to circom the name of a
// signal or a component lasts beyond its block, to the end of the template, and it then mixes the two up:
//
//	if (n > 0) { signal a; } else { var a[2]; }      the second a is checked as if it were the first
//
// Whether both declarations run, which is always a mistake, is for the interpreter to find out.

import "github.com/llzkc/llzkc/internal/circom/syntax"

func (c *checker) checkNamesakes(o *outline) {
	if o.def.Kind != syntax.Template {
		return
	}
	latest := map[string]*syntax.Declaration{} // of a signal or a component, by its name
	for _, d := range o.declarations[len(o.def.Params):] {
		symbol := d.Symbol
		earlier, hidden := latest[symbol.Name], c.hides[symbol]
		switch {
		case hidden != nil && hidden.Kind == syntax.Variable && symbol.Kind != syntax.Variable:
			c.refuseNamesake(symbol, hidden)
		case earlier != nil && !canFollow(d, earlier, hidden == earlier.Symbol):
			c.refuseNamesake(symbol, earlier.Symbol)
		case symbol.Kind != syntax.Variable:
			latest[symbol.Name] = d
		case earlier != nil:
			c.isMistakenForSignal[symbol] = true
		}
	}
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
