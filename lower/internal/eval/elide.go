package eval

import (
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

// This file spares the copies that circom's output asks for and no one could tell from the original.

// A use counts how a value is used.
type use struct{ all, looks int }

// elideCopies marks the reads whose results are only looked at, and fuses updates.
func (f *function) elideCopies() {
	uses := make([]use, f.def.NumValues())
	f.body.each(func(b *block) {
		for _, slot := range b.yields {
			uses[slot].all++
		}
		for i := range b.instrs {
			for n, slot := range b.instrs[i].operands {
				if uses[slot].all++; b.instrs[i].onlyLooksAt(n) {
					uses[slot].looks++
				}
			}
		}
	})
	f.body.each(func(b *block) {
		for i := range b.instrs {
			if in := &b.instrs[i]; in.kind == ir.ArrayRead || in.kind == ir.ArrayExtract || in.kind == ir.PodRead {
				in.borrows = uses[in.results[0]].all == uses[in.results[0]].looks
			}
		}
		b.fuseUpdates(uses)
	})
}

// each visits b and the blocks within it.
func (b *block) each(visit func(*block)) {
	if b == nil {
		return
	}
	visit(b)
	for i := range b.instrs {
		for _, inner := range b.instrs[i].blocks {
			inner.each(visit)
		}
	}
}

// onlyLooksAt reports whether the op neither changes operand n nor hands it on.
func (in *instr) onlyLooksAt(n int) bool {
	switch in.kind {
	case ir.ArrayRead, ir.ArrayExtract, ir.ArrayLen, ir.PodRead:
		return n == 0
	case ir.ConstrainEq, ir.ConstrainIn:
		return true
	}
	return in.kind == ir.FunctionCall && len(in.results) == 0
}

// readPart is read for the current op. What nothing can change while this function runs, and is
// only looked at, needs no copy.
func (e *evaluator) readPart(p place) value {
	if e.instr.borrows && e.constraining && !p.shape().IsLeaf() && p.path.Writable() != nil && !p.isGrowing() {
		return p.valueOf(aggregate)
	}
	return e.read(p)
}

// An update is the first two ops of "read an array out of a POD, set an element, store it in a POD".
// They are put off until the third, since nothing else uses the array or writes in between.
type update struct{ read, write instr }

func (b *block) fuseUpdates(uses []use) {
	read, write, fused := -1, -1, make([]bool, len(b.instrs))
	for i := range b.instrs {
		in := &b.instrs[i]
		switch {
		case in.kind == ir.PodRead && uses[in.results[0]].all == 2 && kindOf(in.op.Results[0].Type) == aggregate:
			read, write = i, -1
		case read < 0 || in.isPure():
		case write < 0 && (in.kind == ir.ArrayWrite || in.kind == ir.ArrayInsert) && in.operands[0] == b.instrs[read].results[0]:
			write = i
		case write >= 0 && in.kind == ir.PodWrite && in.operands[1] == b.instrs[read].results[0]:
			in.update, fused[read], fused[write] = &update{b.instrs[read], b.instrs[write]}, true, true
			read = -1
		default:
			read = -1
		}
	}
	kept := b.instrs[:0]
	for i, in := range b.instrs {
		if !fused[i] {
			kept = append(kept, in)
		}
	}
	b.instrs = slices.Clip(kept)
}

// isPure lists the ops that circom puts between those of an update.
func (in *instr) isPure() bool {
	switch in.kind {
	case ir.FeltConst, ir.ArithConstant, ir.FeltAdd, ir.FeltSub, ir.FeltMul, ir.FeltUIntDiv, ir.FeltUMod,
		ir.CastToIndex, ir.CastToFelt, ir.ArrayRead, ir.PodRead, ir.StructReadM:
		return true
	}
	return false
}

// execUpdate sets the element in place if the array goes back to where it came from.
func (e *evaluator) execUpdate(store *instr) {
	u, env := store.update, e.frame.env
	from, to := env[u.read.operands[0]], env[store.operands[0]]
	e.instr = &u.read
	inPlace := from.kind == aggregate && !from.isChoice() && same(from, to) && u.read.name == store.name && to.at.path.Writable() == nil
	for _, slot := range u.write.operands[1 : len(u.write.operands)-1] {
		inPlace = inPlace && !env[slot].dynamic
	}
	var array place
	if inPlace {
		array = e.step(*from.at, bindings.Record(store.name))
		inPlace = !array.shape().IsLeaf()
	}
	if inPlace {
		env[u.read.results[0]] = array.valueOf(aggregate)
	} else {
		e.exec(&u.read, env)
	}
	e.instr = &u.write
	e.exec(&u.write, env)
	if e.instr = store; !inPlace {
		e.writeRecord(to, env[store.operands[1]])
	}
}
