package ir

import (
	"cmp"
	"errors"
	"slices"
)

// A Rewriter says what [Rewrite] does. Any function may be nil.
type Rewriter struct {
	// Enter may return [ErrSkip] to keep an op and everything in it.
	Enter func(op *Op) error
	// Use returns the value to put in place of an operand, or nil to keep it.
	Use func(user *Op, operand int) (*Value, error)
	// Leave is called once the op's operands and regions are rewritten. It returns nil to keep the op.
	Leave func(op *Op) (*Replacement, error)
}

// A Replacement takes the place of an op. The zero value deletes an op whose results are unused.
type Replacement struct {
	// Ops stand where the op stood, and may include it. They are not visited.
	Ops []*Op
	// Results stand for the op's results in all later uses. If the op stays they may be left out.
	Results []*Value
}

// Rewrite visits the ops inside root in the order of [Walk], and replaces those that r says to.
// Included files are left alone. Parent links are right at every call of r, and the whole tree is
// linked again before Rewrite returns.
//
// The first error other than [ErrSkip] ends the calls of r and is returned as it is. The
// replacements made until then are carried through, so the tree stays whole.
func Rewrite(root *Op, r Rewriter) error {
	w := rewriting{replaced: map[*Value]*Value{}}
	w.contents(root, &r)
	for root.Parent() != nil {
		root = root.Parent()
	}
	if err := root.Link(); w.err == nil {
		return err
	}
	return w.err
}

type rewriting struct {
	replaced map[*Value]*Value // holds nil for the result of a deleted op
	err      error
}

func (w *rewriting) fail(err error) {
	if w.err == nil {
		w.err = unlessSkip(err)
	}
}

func (w *rewriting) contents(op *Op, r *Rewriter) {
	for block := range op.blocks {
		ops := make([]*Op, 0, len(block.Ops))
		for _, inner := range block.Ops {
			if replacement := w.op(inner, r); replacement != nil && w.replace(inner, replacement, block) {
				ops = append(ops, replacement.Ops...)
			} else {
				ops = append(ops, inner)
			}
		}
		block.Ops = ops
	}
}

func (w *rewriting) op(op *Op, r *Rewriter) *Replacement {
	for i, old := range op.Operands {
		if v, ok := w.replaced[old]; ok {
			if v == nil {
				w.fail(Errorf(op.Pos, "%s uses a result of %s, which was deleted; give Replacement.Results", op.Name(), old.op.Name()))
			}
			op.Operands[i] = cmp.Or(v, old)
		}
	}
	if w.err == nil && r.Enter != nil {
		err := r.Enter(op)
		if w.fail(err); errors.Is(err, ErrSkip) {
			r = &Rewriter{} // uses of replaced values are still put right
		}
	}
	for i := 0; w.err == nil && r.Use != nil && i < len(op.Operands); i++ {
		v, err := r.Use(op, i)
		if w.fail(err); err == nil && v != nil {
			op.Operands[i] = v
		}
	}
	w.contents(op, r)
	if w.err != nil || r.Leave == nil {
		return nil
	}
	replacement, err := r.Leave(op)
	if w.fail(err); err != nil {
		return nil
	}
	return replacement
}

// replace reports whether the replacement is well formed.
func (w *rewriting) replace(op *Op, with *Replacement, block *Block) bool {
	if len(with.Results) != 0 && len(with.Results) != len(op.Results) {
		w.fail(Errorf(op.Pos, "%s has %d results, but its replacement has %d", op.Name(), len(op.Results), len(with.Results)))
		return false
	}
	for i, old := range op.Results {
		if len(with.Results) != 0 {
			w.replaced[old] = with.Results[i]
		} else if !slices.Contains(with.Ops, op) {
			w.replaced[old] = nil
		}
	}
	var provisional scope
	for _, added := range with.Ops {
		if added.Pos == (Position{}) {
			added.Pos = op.Pos
		}
		added.block = block
		provisional.number(added.Results, added, block)
		w.fail(added.link(&provisional))
	}
	return true
}
