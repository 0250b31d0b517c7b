package check

// This file finds the rank of a function's result. That must be known before its body is checked, since the body may
// call it. It is the rank of the first return that tells without a call of the variant itself:
//
//	function last(n) { if (n > 0) return last(n - 1); return [1, 2]; }      the second return tells

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/limits"
)

// A resultSearch keeps the search short.
type resultSearch struct {
	// era grows with each new search and each result that is found. Within one era, trying a variant again is no use.
	era   int
	depth int
}

// resultRankOf returns the rank of what a variant of a function returns.
func (t *typer) resultRankOf(v *variant) (rank int, isFound bool) {
	t.search.era++
	return t.tryResult(v)
}

func (t *typer) tryResult(v *variant) (rank int, isFound bool) {
	if v.hasResult || v.isOpen || v.triedAt == t.search.era {
		return v.resultRank, v.hasResult
	}
	v.isOpen = true
	for _, s := range v.returns {
		v.resultRank, v.hasResult = t.tryRank(s.Value, v)
		if v.hasResult {
			t.search.era++
			break
		}
	}
	v.isOpen = false
	v.triedAt = t.search.era
	return v.resultRank, v.hasResult
}

// tryRank returns the rank of an expression in a function, supposing that its types are right.
func (t *typer) tryRank(e syntax.Expr, in *variant) (rank int, isFound bool) {
	const deepest = 10 * limits.MaxDepth
	t.spend(1, e.Start())
	t.search.depth++
	defer func() { t.search.depth-- }()
	if t.search.depth > deepest {
		t.faults.Add(e.Start(), "calls and expressions are nested too deeply here")
		panic(stop{t.faults.Err()})
	}
	switch e := e.(type) {
	case *syntax.Access:
		return max(in.typeOfSymbol(e.Symbol).rank-len(e.Steps), 0), true
	case *syntax.Array:
		rank, isFound = t.tryRank(e.Elements[0], in)
		return rank + 1, isFound
	case *syntax.Conditional:
		rank, isFound = t.tryRank(e.Then, in)
		if isFound {
			return rank, true
		}
		return t.tryRank(e.Else, in)
	case *syntax.Call:
		ranks := make([]int, len(e.Args))
		for i, arg := range e.Args {
			ranks[i], isFound = t.tryRank(arg, in)
			if !isFound {
				return 0, false
			}
		}
		return t.tryResult(t.variantOf(e, ranks))
	}
	return 0, true
}
