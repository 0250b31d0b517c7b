package eval

// This file keeps the data flow through code that a known condition rules out:
//
//	%q = felt.div %one, %x
//	%r = scf.if %true -> !F { scf.yield %y } else { scf.yield %q }
//
// The second arm is not evaluated, so its own ops cannot fail. But %q flows through it into %r, as it
// would if the condition were a wire. flow.go finds such values, and here they are tied.

import (
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A skippedArm holds the causes that flow through an arm, as they were before the taken arm ran.
type skippedArm struct {
	flow *flow
	// yields has a cause for each result, or else the aggregate from outside that the arm yields.
	yields []value
	writes []value
}

// skipArms follows the data flow through the arms of in that selector rules out, if it is known.
func (e *evaluator) skipArms(in *instr, selector value) (skipped []skippedArm) {
	if !e.tracksFailures() || e.untied(selector).dynamic {
		return nil
	}
	if e.frame.function.fromCircom {
		// circom decides such a branch before it makes any constraint, and its circuits must mean the same here.
		return nil
	}
	taken := e.takenArm(in, e.untied(selector))
	for i := range in.op.Regions {
		arm := in.op.Body(i)
		if i == taken || arm == nil {
			continue
		}
		if e.hasConstraint(arm) {
			e.constraints++
			e.reach(selector)
		}
		if e.hasFallible {
			skipped = append(skipped, e.skipArm(arm, selector))
		}
	}
	return skipped
}

// takenArm returns the region of an scf.if or an scf.index_switch that a known selector leads to.
func (e *evaluator) takenArm(in *instr, selector value) int {
	if in.kind == ir.ScfIf {
		return 1 - int(selector.bits)
	}
	cases, _ := in.op.Attrs.Get("cases").(ir.ArrayAttr)
	// The default comes first, and is where an index of -1 leads.
	return 1 + slices.IndexFunc(cases, func(label ir.Attr) bool { return e.literal(label, index) == selector })
}

func (e *evaluator) skipArm(arm *ir.Block, selector value) skippedArm {
	f := e.flowOf(arm)
	skipped := skippedArm{flow: f}
	e.reach(e.causeOfSources(f, f.constrained))
	for i, yield := range yieldsOf(arm) {
		if f.isFromOutside(yield) {
			skipped.yields = append(skipped.yields, e.frame.env[yield.ID()])
		} else {
			skipped.yields = append(skipped.yields, e.causeOfSources(f, f.yields[i]))
		}
	}
	for _, write := range f.writes {
		skipped.writes = append(skipped.writes, e.join(selector, e.causeOfSources(f, write.sources)))
	}
	return skipped
}

// mergeSkipped ties the results of the taken arm, and all that the other arms would write.
func (e *evaluator) mergeSkipped(skipped []skippedArm, results []value) []value {
	for _, arm := range skipped {
		for i, write := range arm.flow.writes {
			e.tieTargets(arm.flow, write, arm.writes[i])
		}
		for i := range min(len(results), len(arm.yields)) {
			results[i] = e.chosenOver(results[i], arm.yields[i])
		}
	}
	return results
}

// tieLoop ties what an unrolled loop yields, writes and constrains to the cause of its conditions. That
// includes the rounds that did not run, so it goes by the loop's text.
func (e *evaluator) tieLoop(loop *instr, cause value, results []value) []value {
	if !e.isFallible(cause) {
		return results
	}
	if e.isConstraining(loop.op) {
		e.reach(cause)
	}
	f := e.loopFlows[loop.op]
	if f == nil {
		f = e.newFlow([]*ir.Op{loop.op}, nil)
		e.loopFlows[loop.op] = f
	}
	for _, write := range f.writes {
		e.tieTargets(f, write, cause)
	}
	for i := range results {
		results[i] = e.tie(results[i], cause)
	}
	return results
}

// tieTargets ties all that a write could hit to cause, and to the conditions around the current op.
func (e *evaluator) tieTargets(f *flow, write flowWrite, cause value) {
	cause = e.join(cause, e.decisions)
	if e.region != nil {
		cause = e.join(cause, e.region.cause)
	}
	target := e.frame.env[write.target.ID()]
	cause = e.join(cause, e.causeOfChoice(target))
	if !e.isFallible(cause) {
		return
	}
	for _, alt := range alternativesOf(target) {
		for _, p := range e.accessedParts(f, write.op, alt.value) {
			if p.path.Writable() == nil {
				e.tieLeaves(p, cause)
			}
		}
	}
}

// causeOfSources joins all that is fallible in some sources of a flow.
func (e *evaluator) causeOfSources(f *flow, sources []*ir.Value) (cause value) {
	e.spend(len(sources))
	for _, source := range sources {
		values, guards := e.valuesOfSource(f, source)
		cause = e.join(cause, guards)
		for _, v := range values {
			cause = e.join(cause, e.causeIn(v))
		}
	}
	return cause
}

// valuesOfSource returns the values that a source may be, and the cause of the guards on the way there.
func (e *evaluator) valuesOfSource(f *flow, source *ir.Value) (values []value, guards value) {
	if f.isFromOutside(source) {
		return []value{e.frame.env[source.ID()]}, value{}
	}
	e.nest()
	parents, guards := e.valuesOfSource(f, f.parents[source])
	e.nesting--
	for _, parent := range parents {
		for _, alt := range alternativesOf(parent) {
			guards = e.join(guards, alt.guard)
			for _, p := range e.accessedParts(f, f.definitions[source], e.forReading(alt)) {
				if p.shape().IsLeaf() {
					values = append(values, e.peek(p))
				} else {
					values = append(values, p.valueOf(aggregate))
				}
			}
		}
	}
	return values, guards
}

// accessedParts returns the parts of v that an op which reads or writes could hit.
func (e *evaluator) accessedParts(f *flow, access *ir.Op, v value) []place {
	if v.kind != aggregate {
		return nil
	}
	indices := access.Operands[1:]
	switch access.Kind {
	case ir.PodRead, ir.PodWrite:
		record, err := v.at.path.Select(access.Pos, bindings.Record(keyword(access)))
		if err != nil {
			return nil
		}
		return []place{v.at.with(record)}
	case ir.ArrayWrite, ir.ArrayInsert:
		indices = indices[:len(indices)-1]
	}
	parts := []place{*v.at}
	for _, operand := range indices {
		const depth = 4 // enough for an index such as 2*i + 1, with its cast
		i, isKnown := e.knownIn(f, operand, depth)
		var elements []place
		for _, p := range parts {
			switch dims := p.shape().Dims(); {
			case dims == nil:
			case !isKnown:
				e.spend(dims[0])
				for k := range dims[0] {
					elements = append(elements, p.element(k))
				}
			case uint64(i.bits) < uint64(dims[0]):
				elements = append(elements, p.element(int(i.bits)))
			}
		}
		parts = elements
	}
	return parts
}

// knownIn works out a felt or an index that skipped code computes from known values, by sums and
// products of up to the given depth.
func (e *evaluator) knownIn(f *flow, v *ir.Value, depth int) (result value, isKnown bool) {
	if f.isFromOutside(v) {
		result = e.untied(e.frame.env[v.ID()])
		return result, result.kind.isScalar() && !result.dynamic
	}
	op := f.definitions[v]
	if op == nil || depth == 0 || kindOf(v.Type) == boolean {
		return value{}, false
	}
	var arithmetic scalar.Op
	switch op.Kind {
	case ir.FeltConst, ir.ArithConstant:
		return e.literal(op.Attrs.Get("value"), kindOf(v.Type)), true
	case ir.CastToIndex:
		operand, isKnown := e.knownIn(f, op.Operands[0], depth-1)
		if !isKnown {
			return value{}, false
		}
		result = e.toIndex(keyword(op), operand)
		if result.dynamic {
			return integer(-1), true // the cast fails, as for i-1 where i is 0, so no element is hit
		}
		return result, true
	case ir.FeltAdd, ir.FeltSub, ir.FeltMul:
		arithmetic = feltOps[op.Kind]
	case ir.ArithAddI, ir.ArithSubI, ir.ArithMulI:
		arithmetic = intOps[op.Kind]
	default:
		return value{}, false
	}
	a, knowsA := e.knownIn(f, op.Operands[0], depth-1)
	b, knowsB := e.knownIn(f, op.Operands[1], depth-1)
	if !knowsA || !knowsB {
		return value{}, false
	}
	return e.apply(a.kind, arithmetic, a, b), true
}
