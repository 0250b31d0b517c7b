package check

// This file ties each name to its declaration or definition.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A resolver goes through one definition, or through main.
type resolver struct {
	*checker
	symbols []*syntax.Symbol // all so far, by their numbers
	visible map[string]binding
	// hidden has, for each declaration in the open blocks, what its name meant before.
	hidden []hiddenBinding
	depth  int // of the current block
}

// A binding is what a name means, and the depth of the block that declares it.
type binding struct {
	symbol *syntax.Symbol
	depth  int
}

type hiddenBinding struct {
	name string
	binding
}

func (c *checker) resolveNames() {
	for _, def := range c.Definitions {
		r := &resolver{checker: c, visible: map[string]binding{}}
		for _, param := range def.Params {
			r.declare(param)
		}
		r.resolveAll(def.Body.Stmts) // which share their block with the parameters
		def.Symbols = len(r.symbols)
	}
	if c.Main != nil {
		r := &resolver{checker: c}
		r.resolveCall(c.Main.Call, "the main component", syntax.Template)
	}
}

func (r *resolver) resolveAll(stmts []syntax.Stmt) {
	for _, s := range stmts {
		syntax.Walk(s, r.visit)
	}
}

func (r *resolver) visit(n syntax.Node) (goesInside bool) {
	switch n := n.(type) {
	case *syntax.Block:
		r.resolveBlock(n)
	case *syntax.Declaration:
		if n.Bus != nil {
			r.resolveCall(n.Bus, "the type of a signal", syntax.Bus)
		}
		for _, size := range n.Dims {
			syntax.Walk(size, r.visit)
		}
		r.declare(n.Symbol)
	case *syntax.Call:
		r.resolveCall(n, "a value", syntax.Function, syntax.Template)
	case *syntax.Anonymous:
		r.resolveCall(n.Call, "an anonymous component", syntax.Template)
		for _, input := range n.Inputs {
			syntax.Walk(input.Value, r.visit)
		}
	case *syntax.Access:
		r.resolveAccess(n)
		return true
	default:
		return true
	}
	return false
}

func (r *resolver) resolveBlock(b *syntax.Block) {
	outside := len(r.hidden)
	r.depth++
	r.resolveAll(b.Stmts)
	r.depth--
	for _, h := range slices.Backward(r.hidden[outside:]) {
		if h.symbol == nil {
			delete(r.visible, h.name)
		} else {
			r.visible[h.name] = h.binding
		}
	}
	r.hidden = r.hidden[:outside]
}

func (r *resolver) declare(symbol *syntax.Symbol) {
	before := r.visible[symbol.Name]
	if before.symbol != nil && before.depth == r.depth {
		r.faults.Add(symbol.Pos, "%s is declared twice in one block; give one of them another name", symbol.Name).
			Note(before.symbol.Pos, "the first is here")
	}
	if before.symbol != nil {
		r.hides[symbol] = before.symbol
	}
	symbol.Number = len(r.symbols)
	r.symbols = append(r.symbols, symbol)
	r.hidden = append(r.hidden, hiddenBinding{name: symbol.Name, binding: before})
	r.visible[symbol.Name] = binding{symbol: symbol, depth: r.depth}
}

func (r *resolver) resolveAccess(e *syntax.Access) {
	e.Symbol = r.visible[e.Name].symbol
	if e.Symbol != nil || r.faults.IsFull() {
		return
	}
	earlier := slices.IndexFunc(r.symbols, func(s *syntax.Symbol) bool { return s.Name == e.Name })
	switch def := r.ByName[e.Name]; {
	case earlier >= 0:
		r.faults.Add(e.Pos, "%s is not visible here; declare it before the block that has it now", e.Name).
			Note(r.symbols[earlier].Pos, "this declaration lasts only to the end of its block")
	case def != nil:
		r.faults.Add(e.Pos, "%s is a %s, so it needs parentheses, as in %s", e.Name, def.Kind, def.Signature())
	case e.Name == "true" || e.Name == "false":
		r.faults.Add(e.Pos, "%s is not declared; write 1 for true and 0 for false", e.Name)
	case r.visible == nil:
		r.faults.Add(e.Pos, "%s is not declared; the arguments of main can have only numbers, arrays and calls", e.Name)
	default:
		r.faults.Add(e.Pos, "%s is not declared; %s", e.Name,
			usertext.DidYouMean(e.Name, maps.Keys(r.visible), "declare it before its first use"))
	}
}

// resolveCall resolves a call that must be of one of the given kinds. role names its place for the error.
func (r *resolver) resolveCall(call *syntax.Call, role string, kinds ...syntax.DefinitionKind) {
	def := r.ByName[call.Name]
	switch {
	case def == nil:
		r.refuseUndefined(call, kinds)
	case !slices.Contains(kinds, def.Kind):
		r.faults.Add(call.Pos, "%s is a %s, but %s needs a %s", call.Name, def.Kind, role, kinds[0]).
			Note(def.Pos, "it is defined here")
	case len(call.Args) != len(def.Params):
		r.faults.Add(call.Pos, "%s takes %s, but gets %d", def.Signature(),
			usertext.Count(len(def.Params), "argument"), len(call.Args)).Note(def.Pos, "it is defined here")
	}
	call.Definition = def
	for _, arg := range call.Args {
		syntax.Walk(arg, r.visit)
	}
}

func (r *resolver) refuseUndefined(call *syntax.Call, kinds []syntax.DefinitionKind) {
	if r.faults.IsFull() {
		return
	}
	var candidates []string
	for _, def := range r.Definitions {
		if slices.Contains(kinds, def.Kind) {
			candidates = append(candidates, def.Name)
		}
	}
	what := kinds[0].String()
	advice := "define it, or include the file that does"
	switch {
	case len(kinds) > 1:
		what = fmt.Sprintf("%s or %s", kinds[0], kinds[1])
	case kinds[0] == syntax.Bus: // any statement that starts with two names is taken for a declaration of a bus
		candidates = append(candidates, "signal", "var", "component", "return")
		advice = "a declaration starts with var, signal, component or the name of a bus"
	}
	r.faults.Add(call.Pos, "there is no %s %s; %s", what, call.Name,
		usertext.DidYouMean(call.Name, slices.Values(candidates), advice))
}
