package eval

import (
	"encoding/binary"
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A specialization is a scalar function made from a callee for one pattern of arguments.
type specialization struct {
	index    int
	results  []token // a dynamic one holds its number among the function's results
	finished bool
	unusable bool
	// constrains is set if the function has a constraint, even one that has folded away.
	constrains bool
	// constantResults are the results as values, once they have been built, if none is dynamic. Building
	// them took resultSteps.
	constantResults []value
	resultSteps     int64
}

type specializationKey struct {
	callee
	mode
	conditional, recursive bool
	arguments              string
}

func patternOf(tokens []token) string {
	var key []byte
	for _, t := range tokens {
		key = append(key, byte(t.kind))
		switch {
		case t.shape != nil:
			key = appendShape(key, t.shape)
		case t.layout != nil:
			if t.fallible {
				key[len(key)-1] |= 0xc0
			}
			key = binary.AppendUvarint(key, uint64(t.layout.structure.id))
		case t.constant.kind != unset:
			key[len(key)-1] |= 0x40
			key = binary.AppendVarint(key, int64(t.constant.bits))
		case t.fallible:
			key[len(key)-1] |= 0xc0
		case t.dynamic:
			key[len(key)-1] |= 0x80
		default:
			key = binary.AppendVarint(key, int64(t.bits))
		}
	}
	return string(key)
}

// appendShape leaves out the names of records, which the callee's signature fixes.
func appendShape(key []byte, s *shape) []byte {
	if s.Element() != nil {
		return appendShape(binary.AppendUvarint(append(key, '['), uint64(s.Dims()[0])), s.Element())
	}
	key = binary.AppendUvarint(append(key, '{'), uint64(s.Records()))
	for i := range s.Records() {
		_, record := s.Record(i)
		key = appendShape(key, record)
	}
	return key
}

// specialize returns the function for key. If it is new, body makes it from the arguments.
func (e *evaluator) specialize(key specializationKey, tokens []token, params int, body func(*specialization, []value)) *specialization {
	key.arguments = patternOf(tokens)
	if s := e.specialized[key]; s != nil {
		return s
	}
	e.codeSize += len(key.arguments)/16 + 16
	outer, fn := e.builder, &scalar.Func{Params: params, Recursive: key.recursive}
	s := &specialization{index: len(e.funcs)}
	e.funcs, e.specialized[key] = append(e.funcs, fn), s
	e.builder = &builder{mode: key.mode, fn: fn, conditional: key.conditional}
	for range params {
		e.emit(scalar.Param, 0, 0, 0)
	}
	for _, t := range tokens {
		if t.fallible {
			e.markFallible(scalar.Ref(t.bits))
		}
	}
	root := bindings.Local
	if e.constraining {
		root = bindings.Input
	}
	body(s, e.rebuildAll(tokens, root))
	s.constrains = e.constraints > 0
	e.builder, s.finished = outer, true
	return s
}

func (e *evaluator) emitCall(op scalar.Op, s *specialization, operands []scalar.Ref) []value {
	var call scalar.Ref
	if fn := e.funcs[s.index]; !s.finished || len(fn.Nodes) > fn.Params || len(fn.Results) > 0 {
		call = e.emit(op, scalar.Ref(s.index), e.emitList(operands), scalar.Ref(len(operands)))
	}
	if s.constrains {
		e.constraints++
	}
	if s.constantResults != nil {
		e.spend(len(s.constantResults))
		e.sparedSteps += s.resultSteps - int64(len(s.constantResults))
		return e.copyAll(s.constantResults)
	}
	results := slices.Clone(s.results)
	for i := range results {
		t := &results[i]
		if t.dynamic {
			t.value = node(t.kind, e.emit(scalar.Result, call, scalar.Ref(t.bits), 0))
		}
		if t.fallible {
			e.markFallible(scalar.Ref(t.bits))
		}
	}
	stepsBefore := e.steps
	values := e.rebuildAll(results, bindings.Local)
	if !slices.ContainsFunc(results, func(t token) bool { return t.dynamic }) {
		s.constantResults = e.copyAll(values)
		s.resultSteps = e.steps - stepsBefore
	}
	return values
}

func (e *evaluator) copyAll(values []value) []value {
	var copies []value
	for _, v := range values {
		copies = append(copies, e.copyOf(v))
	}
	return copies
}

// callShared calls a specialization for the constants among args. It declines where a copy of the
// results would not mean the same as the results themselves.
func (e *evaluator) callShared(c callee, args []value) ([]value, bool) {
	tokens, ok := e.flattenAll(args)
	if !ok {
		return nil, false
	}
	operands := e.separate(tokens, noKind)
	key := specializationKey{callee: c, mode: e.mode, conditional: e.conditional || e.region != nil}
	s := e.specialize(key, tokens, len(operands), func(s *specialization, args []value) {
		lastArgument := e.objects
		results := e.invoke(c, args)
		owners := map[*object]int{}
		for i, result := range results {
			for _, alt := range alternativesOf(result) {
				if at := alt.value.at; at != nil {
					owner, taken := owners[at.object]
					s.unusable = s.unusable || at.id <= lastArgument || taken && owner != i || at.isGrowing()
					owners[at.object] = i
					// The copy of an empty array has no leaf to take the ties of the guard.
					s.unusable = s.unusable || at.shape().Leaves() == 0 && e.isFallible(alt.guard)
				}
			}
			if !s.unusable {
				results[i] = e.collapse(result)
			}
		}
		s.results, ok = e.flattenAll(results)
		s.unusable = s.unusable || !ok || slices.ContainsFunc(s.results, func(t token) bool { return t.kind == component })
		e.fn.Results = e.separate(s.results, noKind)
	})
	if !s.finished || s.unusable {
		return nil, false
	}
	return e.emitCall(scalar.Call, s, operands), true
}

// collapse copies a choice among aggregates of one shape into a single one.
func (e *evaluator) collapse(v value) value {
	if !v.isChoice() || v.kind != aggregate {
		return v
	}
	first := v.at.alternatives[0].value
	for _, alt := range v.at.alternatives {
		if alt.value.kind != aggregate || !alt.value.at.shape().Matches(first.at.shape()) {
			return v
		}
	}
	merged := e.copyPlace(*first.at)
	e.assign(merged, v)
	return merged.valueOf(aggregate)
}

// assumeFallible is for the arguments and results of a recursive function. Whether they are fallible
// would only be known once the function is finished.
func (e *evaluator) assumeFallible(tokens []token) {
	for i := range tokens {
		tokens[i].fallible = e.tracksFailures() && tokens[i].kind.isScalar()
	}
}

// callRecursive calls a function whose depth of recursion depends on the witness. All its scalars
// are unknown to it, so that the recursion meets itself again.
func (e *evaluator) callRecursive(c callee, args []value) []value {
	for i, arg := range args {
		args[i] = e.collapse(arg)
	}
	tokens, ok := e.flattenAll(args)
	if !ok {
		e.failf("%s recurses depending on the witness, so the shapes of its arguments must be fixed", c)
	}
	e.assumeFallible(tokens)
	operands := e.separate(tokens, everyKind)
	key := specializationKey{callee: c, mode: e.mode, conditional: true, recursive: true}
	s := e.specialize(key, tokens, len(operands), func(s *specialization, args []value) {
		var results []place
		for _, declared := range c.function.def.FunctionType().Results {
			t, err := c.instance.Type(declared)
			e.check(err)
			result := e.newLocal(e.shapeOf(t))
			if !e.factsOf(result.shape()).scalars {
				e.failf("%s recurses depending on the witness, so it can only return scalars and aggregates of them, not %s", c, t)
			}
			if results = append(results, result); !result.shape().IsLeaf() {
				s.results = append(s.results, token{value: value{kind: aggregate}, shape: result.shape()})
			}
			for leaf := range result.path.Walk() {
				s.results = append(s.results, token{value: known(kindOf(leaf.Shape().Type()), 0)})
			}
		}
		e.assumeFallible(s.results)
		e.separate(s.results, everyKind)
		for i, v := range e.invoke(c, args) {
			e.assign(results[i], v)
			for leaf := range results[i].path.Walk() {
				e.fn.Results = append(e.fn.Results, e.ref(e.loadScalar(results[i].with(leaf))))
			}
		}
	})
	return e.emitCall(scalar.Call, s, operands)
}
