package eval

// This file leaves out two kinds of copy, where nothing could tell the copy from the original.
//
// Reading an aggregate out of another gives a copy of it. That takes little time, but the first write to either of
// the two then takes more. The first kind is a copy that is only looked at, as %row is here:
//
//	%row = array.extract %matrix[%i]
//	%x = array.read %row[%j]
//
// The second kind is a copy that is changed and stored back. We call these three ops an update:
//
//	%array = pod.read %inputs[@in]
//	array.write %array[%i] = %x
//	pod.write %inputs[@in] = %array
//
// circom sets each input of a subcomponent that way. Both hold for any module, since they change no meaning.

import (
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

// A useCount says how often a name is used, and how many of those uses only look at it.
type useCount struct{ all, looks int }

// elideCopies marks the reads whose results are only looked at, and finds the updates.
func (f *function) elideCopies() {
	uses := f.countUses()
	f.body.each(func(b *block) {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.kind == ir.ArrayRead || in.kind == ir.ArrayExtract || in.kind == ir.PodRead {
				count := uses[in.results[0]]
				in.isOnlyLookedAt = count.all == count.looks
			}
		}
		b.fuseUpdates(uses)
	})
}

// countUses returns the count for each name of f.
func (f *function) countUses() []useCount {
	uses := make([]useCount, f.names)
	f.body.each(func(b *block) {
		for _, yielded := range b.yields {
			uses[yielded].all++
		}
		for i := range b.instrs {
			in := &b.instrs[i]
			for n, operand := range in.operands {
				uses[operand].all++
				if in.onlyLooksAt(n) {
					uses[operand].looks++
				}
			}
		}
	})
	return uses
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

// readPart is storage.read for the current op. It makes no copy of an aggregate that is only looked at, if nothing
// can change the original while this function runs.
func (e *evaluator) readPart(p place) value {
	mayShare := e.cursor.instr.isOnlyLookedAt && e.side == constraintSide
	if mayShare && !p.shape().IsLeaf() && !p.isWritable() && !p.isGrowing() {
		return aggregateAt(p)
	}
	return e.storage.read(p)
}

// An update holds the first two ops of an update. They are put off until the third, which is safe because nothing
// else uses the array, and nothing writes in between.
type update struct{ read, write instr }

// fuseUpdates moves the first two ops of each update in b into the third.
func (b *block) fuseUpdates(uses []useCount) {
	const none = -1
	read, write := none, none // the positions of the ops of the update that is under way
	isFused := make([]bool, len(b.instrs))
	isTheArray := func(operand name) bool { return operand == b.instrs[read].results[0] }
	for i := range b.instrs {
		in := &b.instrs[i]
		switch {
		case in.mayStartUpdate(uses):
			read, write = i, none
		case read == none || in.mayStandInUpdate():
		case write == none && (in.kind == ir.ArrayWrite || in.kind == ir.ArrayInsert) && isTheArray(in.operands[0]):
			write = i
		case write != none && in.kind == ir.PodWrite && isTheArray(in.operands[1]):
			in.update = &update{read: b.instrs[read], write: b.instrs[write]}
			isFused[read] = true
			isFused[write] = true
			read = none
		default:
			read = none
		}
	}
	kept := b.instrs[:0]
	for i, in := range b.instrs {
		if !isFused[i] {
			kept = append(kept, in)
		}
	}
	b.instrs = slices.Clip(kept)
}

// mayStartUpdate reports whether in reads an aggregate out of a POD for just two uses: the write and the store.
func (in *instr) mayStartUpdate(uses []useCount) bool {
	return in.kind == ir.PodRead && uses[in.results[0]].all == 2 && kindOf(in.op.Results[0].Type) == aggregate
}

// mayStandInUpdate lists the ops that circom puts between those of an update. None of them writes.
func (in *instr) mayStandInUpdate() bool {
	switch in.kind {
	case ir.FeltConst, ir.ArithConstant, ir.FeltAdd, ir.FeltSub, ir.FeltMul, ir.FeltUIntDiv, ir.FeltUMod,
		ir.CastToIndex, ir.CastToFelt, ir.ArrayRead, ir.PodRead, ir.StructReadM:
		return true
	}
	return false
}

// execUpdate evaluates all three ops of an update, of which store is the last.
func (e *evaluator) execUpdate(store *instr) {
	read, write := &store.update.read, &store.update.write
	env := e.cursor.frame.env
	isInPlace := false
	e.cursor.at(read, func() {
		var array place
		array, isInPlace = e.arrayToUpdateInPlace(store)
		if isInPlace {
			env[read.results[0]] = aggregateAt(array)
		} else {
			e.exec(read, env)
		}
	})
	e.cursor.at(write, func() { e.exec(write, env) })
	if !isInPlace {
		e.writeRecord(env[store.operands[0]], env[store.operands[1]])
	}
}

// arrayToUpdateInPlace returns the array within the POD, if the update stores its copy back there, and sets an
// element at known indices.
func (e *evaluator) arrayToUpdateInPlace(store *instr) (array place, found bool) {
	read, write := &store.update.read, &store.update.write
	env := e.cursor.frame.env
	from, to := env[read.operands[0]], env[store.operands[0]]
	goesBack := from.kind == aggregate && !from.isChoice() && same(from, to) && read.keyword == store.keyword
	if !goesBack || !to.place().isWritable() {
		return place{}, false
	}
	for _, i := range write.writeIndices() {
		if env[i].isNode() {
			return place{}, false
		}
	}
	array = e.storage.step(from.place(), bindings.Record(store.keyword))
	return array, !array.shape().IsLeaf() // an open leaf holds an array that must never change
}
