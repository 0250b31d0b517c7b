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
	linkErr := root.Link()
	return cmp.Or(w.err, linkErr)
}

// rewriting is the state of one Rewrite.
type rewriting struct {
	replaced map[*Value]*Value // what stands for each result of a replaced op; nil if the op was deleted
	err      error             // the first; once it is set, the Rewriter is no longer called
}

// fail keeps err if it is the first error. It may be nil or ErrSkip, which are none.
func (w *rewriting) fail(err error) {
	if w.err == nil {
		w.err = unlessSkip(err)
	}
}

// contents rewrites the ops in the regions of op.
func (w *rewriting) contents(op *Op, r *Rewriter) {
	for block := range op.blocks {
		ops := make([]*Op, 0, len(block.Ops))
		for _, inner := range block.Ops {
			replacement := w.op(inner, r)
			if replacement == nil {
				ops = append(ops, inner)
				continue
			}
			w.replace(inner, replacement, block)
			ops = append(ops, replacement.Ops...)
		}
		block.Ops = ops
	}
}

// op rewrites the operands and regions of op. It returns what is to take its place, or nil to keep it.
func (w *rewriting) op(op *Op, r *Rewriter) *Replacement {
	w.redirectOperands(op)
	if w.err == nil && r.Enter != nil {
		err := r.Enter(op)
		w.fail(err)
		if errors.Is(err, ErrSkip) {
			r = &Rewriter{} // the ops inside are still visited, since they may use replaced values
		}
	}
	for i := 0; w.err == nil && r.Use != nil && i < len(op.Operands); i++ {
		v, err := r.Use(op, i)
		w.fail(err)
		if err == nil && v != nil {
			op.Operands[i] = v
		}
	}
	w.contents(op, r)
	if w.err != nil || r.Leave == nil {
		return nil
	}
	replacement, err := r.Leave(op)
	if err != nil || replacement == nil {
		w.fail(err)
		return nil
	}
	if given := len(replacement.Results); given != 0 && given != len(op.Results) {
		w.fail(Errorf(op.Pos, "%s has %d results, but its replacement has %d", op.Name(), len(op.Results), given))
		return nil
	}
	return replacement
}

// redirectOperands makes op use the values that stand for the results of replaced ops.
func (w *rewriting) redirectOperands(op *Op) {
	for i, old := range op.Operands {
		v, replaced := w.replaced[old]
		switch {
		case v != nil:
			op.Operands[i] = v
		case replaced:
			w.fail(Errorf(op.Pos, "%s uses a result of %s, which was deleted; give Replacement.Results",
				op.Name(), old.op.Name()))
		}
	}
}

// replace notes what stands for the results of op, and links the new ops into its block.
func (w *rewriting) replace(op *Op, with *Replacement, block *Block) {
	for i, old := range op.Results {
		if len(with.Results) != 0 {
			w.replaced[old] = with.Results[i]
		} else if !slices.Contains(with.Ops, op) {
			w.replaced[old] = nil
		}
	}
	// The numbers that the new values get here are wrong, until Rewrite links the whole tree again.
	var provisional scope
	for _, added := range with.Ops {
		if added.Pos == (Position{}) {
			added.Pos = op.Pos
		}
		added.block = block
		provisional.number(added.Results, added, block)
		w.fail(added.link(&provisional))
	}
}
