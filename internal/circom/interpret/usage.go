package interpret

import "github.com/llzkc/llzkc/internal/circom/syntax"

// A usage lists the variables from outside a branch or a loop that its text assigns, and that it indexes.
type usage struct{ assigned, indexed []*syntax.Symbol }

func (f *frame) usageOf(construct syntax.Node) *usage {
	if u := f.usages[construct]; u != nil {
		return u
	}
	u := &usage{}
	isInside := map[*syntax.Symbol]bool{}
	isAssigned := map[*syntax.Symbol]bool{}
	isIndexed := map[*syntax.Symbol]bool{}
	add := func(list *[]*syntax.Symbol, has map[*syntax.Symbol]bool, symbol *syntax.Symbol) {
		if symbol.Kind == syntax.Variable && !isInside[symbol] && !has[symbol] {
			has[symbol] = true
			*list = append(*list, symbol)
		}
	}
	syntax.Walk(construct, func(n syntax.Node) bool {
		f.spend(1)
		switch n := n.(type) {
		case *syntax.Declaration:
			isInside[n.Symbol] = true
		case *syntax.Assignment:
			for _, target := range targetsOf(n.Target) {
				if access, isAccess := target.(*syntax.Access); isAccess {
					add(&u.assigned, isAssigned, access.Symbol)
				}
			}
		case *syntax.Access:
			if len(n.Steps) > 0 {
				add(&u.indexed, isIndexed, n.Symbol)
			}
		}
		return true
	})
	f.usages[construct] = u
	return u
}

// flushFor comes before a construct under unknown control. A flush within it might not run, so this flushes every
// variable that could need one there: a variable that it assigns keeps its old value if the code does not run, and
// an index may be unknown.
func (f *frame) flushFor(construct syntax.Node) {
	u := f.usageOf(construct)
	for _, symbols := range [...][]*syntax.Symbol{u.assigned, u.indexed} {
		for _, symbol := range symbols {
			f.flush(f.bindings[symbol.Number].variable)
		}
	}
}
