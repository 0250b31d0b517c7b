package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// mappedResultType is the result type with its affine maps applied to the op's map operands.
func (e *evaluator) mappedResultType() ir.Type {
	_, groups := e.instr.op.SplitOperands()
	if len(groups) == 0 {
		return e.resultType(0)
	}
	var large []ir.Attr
	t, err := polymorphic.ApplyMaps(e.instr.op.Results[0].Type, func(i int, _ *ir.AffineMap) (dims, syms []int64, ok bool) {
		if i >= len(groups) {
			return nil, nil, false
		}
		group := groups[i]
		if len(group.Dims) != 1 || !e.frame.function.feltArguments[group.Dims[0].ID()] {
			return e.mapOperands(group.Dims), e.mapOperands(group.Syms), true
		}
		argument := e.untied(e.as(felt, e.frame.env[group.Dims[0].ID()]))
		if argument.dynamic {
			e.failf("a template argument must be known at compile time, but depends on the witness")
		}
		n := e.pool.Big(argument.bits)
		if !n.IsInt64() {
			large = append(large, ir.FeltAttr{Value: n})
		}
		return []int64{n.Int64()}, nil, n.IsInt64()
	})
	e.check(err)
	e.spend(32)
	if named, isStruct := t.(*ir.StructType); isStruct && len(large) > 0 {
		args := slices.Clone(named.Args)
		for i, arg := range args {
			if _, isMap := arg.(*ir.AffineMap); isMap && len(large) > 0 {
				args[i], large = large[0], large[1:]
			}
		}
		t = &ir.StructType{Name: named.Name, Args: args}
	}
	return e.resolve(t)
}

func (e *evaluator) mapOperands(operands []*ir.Value) []int64 {
	numbers := make([]int64, len(operands))
	for i, operand := range operands {
		numbers[i] = e.constantIndex(e.frame.env[operand.ID()], "an operand of an affine map in a type")
	}
	return numbers
}

// keepFeltArguments finds the casts to index that only pass a template argument, and lets them
// leave the felt as it is. circom casts every argument of a family so, whatever its size.
func (f *function) keepFeltArguments() {
	otherUses, argumentUses := make([]int, f.def.NumValues()), map[int]bool{}
	var casts []*instr
	f.body.each(func(b *block) {
		for i := range b.instrs {
			in := &b.instrs[i]
			for _, slot := range in.operands {
				otherUses[slot]++
			}
			for _, slot := range identityOperands(in.op) {
				otherUses[slot]--
				argumentUses[slot] = true
			}
			if in.kind == ir.CastToIndex && (in.name == "" || in.name == "assert") && kindOf(in.op.Operands[0].Type) == felt {
				casts = append(casts, in)
			}
		}
		for _, slot := range b.yields {
			otherUses[slot]++
		}
	})
	f.feltArguments = map[int]bool{}
	for _, cast := range casts {
		if slot := cast.results[0]; argumentUses[slot] && otherUses[slot] == 0 {
			f.feltArguments[slot], cast.name = true, keepFelt
		}
	}
}

// keepFelt is the mode of a cast that keepFeltArguments has found.
const keepFelt = "keep the felt"

// identityOperands returns the slots that a call or a pod.new passes through the map (d0) -> (d0).
func identityOperands(op *ir.Op) (found []int) {
	if op.Kind != ir.FunctionCall && op.Kind != ir.PodNew || len(op.Results) != 1 {
		return nil
	}
	_, groups := op.SplitOperands()
	// No map is applied here, so nothing can fail.
	_, _ = polymorphic.ApplyMaps(op.Results[0].Type, func(i int, m *ir.AffineMap) (dims, syms []int64, ok bool) {
		if i < len(groups) && len(groups[i].Dims) == 1 && len(groups[i].Syms) == 0 && len(m.Results) == 1 && m.Results[0].Kind == ir.AffineDim {
			found = append(found, groups[i].Dims[0].ID())
		}
		return nil, nil, false
	})
	return found
}

func (e *evaluator) countWaiting(def *ir.Op, change int) {
	if s := e.builder.self; s != nil && !e.constraining {
		s.waiting[def] += change
	}
}

// indicesFix reports whether an element of a family that is never computed may be the instance t,
// which its indices give. circom's maps do not describe the arguments, so there this holds only for
// a slot that the source leaves empty. A child that was set up has arguments, and so constraints, of
// its own, and the empty slots of a recursive template would recurse for ever.
func (e *evaluator) indicesFix(t ir.Type) bool {
	child, isStruct := t.(*ir.StructType)
	s := e.builder.self
	if !isStruct || !e.role(s, "product").function.fromCircom {
		return true
	}
	def := child.Name.Resolve()
	for f := e.frame; f != nil; f = f.caller {
		if f.instance.Def() == def {
			return false
		}
	}
	return def != s.instance.Def() && s.waiting[def] <= 0
}

// dropEmptyInputs replaces the arguments that hold nothing. circom never stores an empty input of
// a family's element, so the size that its member has is only a guess.
func (e *evaluator) dropEmptyInputs(c callee, args []value) {
	for i, param := range e.parameterShapes(c) {
		if i < len(args) && param.Leaves() == 0 {
			args[i] = e.newLocal(param).valueOf(aggregate)
		}
	}
}

// fillUnused computes a component that circom declares and constrains but never runs. Its inputs
// are 0, and its constraints need not hold if its other wires are 0 too. One whose computation could
// stop the witness is left at 0.
func (e *evaluator) fillUnused(s *structure, slot int) {
	c := e.role(s, "product")
	if !c.function.fromCircom {
		return
	}
	var args []value
	for _, param := range e.parameterShapes(c) {
		if !e.factsOf(param).scalars {
			return
		}
		args = append(args, e.read(e.newLocal(param)))
	}
	address := node(index, e.emit(scalar.Address, selfAddress, scalar.Ref(slot), 0))
	if specialized, operands := e.componentFunction(s, c, address, args); e.onlyComputes(specialized.index, map[int]bool{}) {
		e.emitCall(scalar.Call, specialized, operands)
	}
}

// onlyComputes reports whether a scalar function always ends, and changes nothing but components.
func (e *evaluator) onlyComputes(index int, seen map[int]bool) bool {
	if seen[index] {
		return true
	}
	seen[index] = true
	fn := e.funcs[index]
	e.spend(len(fn.Nodes) / 16)
	return !fn.Recursive && !slices.ContainsFunc(fn.Nodes, func(n scalar.Node) bool {
		switch n.Op {
		case scalar.Call:
			return !e.onlyComputes(int(n.A), seen)
		case scalar.Assert, scalar.Index, scalar.Repeat, scalar.GlobalStore, scalar.RAMStore:
			return true
		}
		return n.Op.MayFail()
	})
}
