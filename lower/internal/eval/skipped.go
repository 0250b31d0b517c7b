package eval

import (
	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/dataflow"
)

// skippedCode keeps the data flow through code that a known condition rules out:
//
//	%q = felt.div %one, %x
//	%r = scf.if %true -> !F { scf.yield %y } else { scf.yield %q }
//
// The second arm is not evaluated, so its own ops cannot fail. But %q flows through it into %r, as it
// would if the condition were a wire. Package dataflow finds such values, and here they are tied.
type skippedCode struct {
	basics
	emit    *emitter
	storage *storage
	flows   *dataflow.Analysis
}

// A skippedArm holds the causes that flow through an arm, as they were before the taken arm ran.
type skippedArm struct {
	flow *dataflow.Flow
	// yields has a cause for each result, or else the value from outside that the arm yields.
	yields []value
	// writes has a cause for each of flow.Writes.
	writes []value
}

// beforeBranch follows the data flow through all arms of a branch but the taken one. selector is the branch's
// operand, which is known.
func (sk *skippedCode) beforeBranch(branch *ir.Op, taken int, selector value) (skipped []skippedArm) {
	for i := range branch.Regions {
		body := branch.Body(i)
		if i == taken || body == nil {
			continue
		}
		if sk.flows.HasConstraint(body) {
			sk.emit.constraintsMet++
			sk.emit.reach(selector)
		}
		if sk.emit.hasFallible {
			skipped = append(skipped, sk.skipArm(body, selector))
		}
	}
	return skipped
}

func (sk *skippedCode) skipArm(body *ir.Block, selector value) skippedArm {
	flow := sk.flows.OfBlock(body)
	skipped := skippedArm{flow: flow}
	sk.emit.reach(sk.causeOfSources(flow, flow.Constrained))
	for i, yielded := range dataflow.Yielded(body) {
		if flow.IsFromOutside(yielded) {
			skipped.yields = append(skipped.yields, sk.cursor.valueOf(yielded))
		} else {
			skipped.yields = append(skipped.yields, sk.causeOfSources(flow, flow.Yields[i]))
		}
	}
	for _, write := range flow.Writes {
		skipped.writes = append(skipped.writes, sk.emit.join(selector, sk.causeOfSources(flow, write.Sources)))
	}
	return skipped
}

// afterBranch ties the results of the taken arm, and all that the other arms would write.
func (sk *skippedCode) afterBranch(skipped []skippedArm, results []value) []value {
	for _, other := range skipped {
		for i, write := range other.flow.Writes {
			sk.tieTargets(other.flow, write, other.writes[i])
		}
		for i := range min(len(results), len(other.yields)) {
			results[i] = sk.storage.chosenOver(results[i], other.yields[i])
		}
	}
	return results
}

// afterLoop ties what an unrolled loop yields, writes and constrains to the cause of its conditions. That
// includes the rounds that did not run, so it goes by the loop's text.
func (sk *skippedCode) afterLoop(loop *ir.Op, cause value, results []value) []value {
	if !sk.emit.isFallible(cause) {
		return results
	}
	if sk.flows.Constrains(loop) {
		sk.emit.reach(cause)
	}
	flow := sk.flows.OfLoop(loop)
	for _, write := range flow.Writes {
		sk.tieTargets(flow, write, cause)
	}
	for i := range results {
		results[i] = sk.emit.tie(results[i], cause)
	}
	return results
}

// tieTargets ties all that a write could hit to cause, and to the conditions around the current op.
func (sk *skippedCode) tieTargets(flow *dataflow.Flow, write dataflow.Write, cause value) {
	target := sk.cursor.valueOf(write.Target)
	cause = sk.storage.joinConditions(cause)
	cause = sk.emit.join(cause, sk.storage.causeOfChoice(target))
	if !sk.emit.isFallible(cause) {
		return
	}
	for _, alt := range target.alternatives() {
		for _, p := range sk.accessedParts(flow, write.Op, alt.value) {
			if p.isWritable() {
				sk.storage.tieLeaves(p, cause)
			}
		}
	}
}

// causeOfSources joins all that is fallible in some sources of a flow.
func (sk *skippedCode) causeOfSources(flow *dataflow.Flow, sources []*ir.Value) (cause value) {
	sk.budget.Spend(len(sources))
	for _, source := range sources {
		values, guards := sk.valuesOfSource(flow, source)
		cause = sk.emit.join(cause, guards)
		for _, v := range values {
			cause = sk.emit.join(cause, sk.storage.causeIn(v))
		}
	}
	return cause
}

// valuesOfSource returns the values that a source may be, and the cause of the guards on the way there.
func (sk *skippedCode) valuesOfSource(flow *dataflow.Flow, source *ir.Value) (values []value, guards value) {
	if flow.IsFromOutside(source) {
		return []value{sk.cursor.valueOf(source)}, value{}
	}
	parents, guards := sk.valuesOfParent(flow, source)
	for _, parent := range parents {
		for _, alt := range parent.alternatives() {
			guards = sk.emit.join(guards, alt.guard)
			for _, p := range sk.accessedParts(flow, flow.Definition(source), sk.storage.forReading(alt)) {
				if p.shape().IsLeaf() {
					values = append(values, sk.storage.peek(p))
				} else {
					values = append(values, aggregateAt(p))
				}
			}
		}
	}
	return values, guards
}

func (sk *skippedCode) valuesOfParent(flow *dataflow.Flow, source *ir.Value) (values []value, guards value) {
	sk.budget.Enter()
	defer sk.budget.Leave()
	return sk.valuesOfSource(flow, flow.Parent(source))
}

// accessedParts returns the parts of v that an op which reads or writes could hit.
func (sk *skippedCode) accessedParts(flow *dataflow.Flow, access *ir.Op, v value) []place {
	if v.kind != aggregate {
		return nil
	}
	whole := v.place()
	indices := access.Operands[1:]
	switch access.Kind {
	case ir.PodRead, ir.PodWrite:
		record, err := whole.path.Select(access.Pos, bindings.Record(keywordOf(access)))
		if err != nil {
			return nil
		}
		return []place{whole.with(record)}
	case ir.ArrayWrite, ir.ArrayInsert:
		indices = indices[:len(indices)-1] // the last operand is the value
	}
	parts := []place{whole}
	for _, operand := range indices {
		parts = sk.accessedElements(flow, parts, operand)
	}
	return parts
}

// accessedElements returns the elements of some arrays that an index could hit.
func (sk *skippedCode) accessedElements(flow *dataflow.Flow, arrays []place, operand *ir.Value) (elements []place) {
	const depth = 4 // enough for an index such as 2*i + 1, with its cast
	i, isKnown := sk.workOut(flow, operand, depth)
	for _, array := range arrays {
		dims := array.shape().Dims()
		switch {
		case dims == nil:
		case !isKnown:
			sk.budget.Spend(dims[0])
			for k := range dims[0] {
				elements = append(elements, array.element(k))
			}
		case isWithin(i, dims[0]):
			elements = append(elements, array.element(int(i.constant())))
		}
	}
	return elements
}

// workOut returns a felt or an index that skipped code computes from known values, by sums and products of up to
// the given depth.
func (sk *skippedCode) workOut(flow *dataflow.Flow, v *ir.Value, depth int) (result value, isKnown bool) {
	if flow.IsFromOutside(v) {
		result = sk.emit.untied(sk.cursor.valueOf(v))
		return result, result.kind.isScalar() && !result.isNode()
	}
	op := flow.Definition(v)
	if op == nil || depth == 0 || kindOf(v.Type) == boolean {
		return value{}, false
	}
	var operation scalar.Op
	switch op.Kind {
	case ir.FeltConst, ir.ArithConstant:
		return sk.emit.literal(op.Attrs.Get("value"), kindOf(v.Type)), true
	case ir.CastToIndex:
		operand, knowsOperand := sk.workOut(flow, op.Operands[0], depth-1)
		if !knowsOperand {
			return value{}, false
		}
		result = sk.emit.toIndex(keywordOf(op), operand)
		if result.isNode() {
			return knownIndex(-1), true // the cast fails, as for i-1 where i is 0, so no element is hit
		}
		return result, true
	case ir.FeltAdd, ir.FeltSub, ir.FeltMul:
		operation = feltOps[op.Kind]
	case ir.ArithAddI, ir.ArithSubI, ir.ArithMulI:
		operation = intOps[op.Kind]
	default:
		return value{}, false
	}
	a, knowsA := sk.workOut(flow, op.Operands[0], depth-1)
	b, knowsB := sk.workOut(flow, op.Operands[1], depth-1)
	if !knowsA || !knowsB {
		return value{}, false
	}
	return sk.emit.apply(a.kind, operation, a, b), true
}
