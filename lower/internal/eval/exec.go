package eval

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// run evaluates a block of the current frame and appends what it yields to out, which may be args.
func (e *evaluator) run(b *block, args, out []value) []value {
	if b == nil {
		return out
	}
	e.nest()
	if len(args) != len(b.args) {
		e.failf("the region takes %d values, not %d", len(b.args), len(args))
	}
	env, outer := e.frame.env, e.instr
	for i, slot := range b.args {
		env[slot] = args[i]
	}
	e.spend(len(b.instrs) + 1)
	e.sparedSteps += int64(b.groupedAway)
	for i := range b.instrs {
		e.instr = &b.instrs[i]
		if e.instr.run != nil {
			e.execConstantRun(e.instr.run)
			continue
		}
		e.exec(e.instr, env)
		if e.hasFallible {
			e.followDataFlow(&b.instrs[i], env)
		}
	}
	e.instr = outer
	for _, slot := range b.yields {
		out = append(out, env[slot])
	}
	e.nesting--
	return out
}

func (e *evaluator) values(slots []int) []value {
	values := make([]value, len(slots))
	for i, slot := range slots {
		values[i] = e.frame.env[slot]
	}
	return values
}

func (e *evaluator) exec(in *instr, env []value) {
	var a, b, result value
	switch len(in.operands) {
	default:
		b = env[in.operands[1]]
		fallthrough
	case 1:
		a = env[in.operands[0]]
	case 0:
	}
	switch in.kind {
	case ir.FeltConst, ir.ArithConstant:
		if in.constant.kind == unset {
			in.constant = e.literal(in.op.Attrs.Get("value"), kindOf(in.op.Results[0].Type))
		}
		result = in.constant
	case ir.FeltAdd, ir.FeltSub, ir.FeltMul, ir.FeltDiv, ir.FeltPow, ir.FeltUIntDiv, ir.FeltUMod, ir.FeltSIntDiv,
		ir.FeltSMod, ir.FeltShl, ir.FeltShr, ir.FeltBitAnd, ir.FeltBitOr, ir.FeltBitXor:
		result = e.apply(felt, feltOp(in.kind, e.frame.function.circom), e.as(felt, a), e.as(felt, b))
	case ir.FeltNeg:
		result = e.apply(felt, scalar.Sub, known(felt, 0), e.as(felt, a))
	case ir.FeltInv:
		result = e.apply(felt, scalar.Div, known(felt, 1), e.as(felt, a))
	case ir.FeltBitNot:
		result = e.apply(felt, scalar.Not, e.as(felt, a), known(felt, 0))
	case ir.BoolCmp:
		result = e.compareFelts(in.name, e.as(felt, a), e.as(felt, b))
	case ir.BoolAnd:
		result = e.apply(boolean, scalar.BoolAnd, e.as(boolean, a), e.as(boolean, b))
	case ir.BoolOr:
		result = e.apply(boolean, scalar.BoolOr, e.as(boolean, a), e.as(boolean, b))
	case ir.BoolXor:
		result = e.apply(boolean, scalar.BoolXor, e.as(boolean, a), e.as(boolean, b))
	case ir.BoolNot:
		result = e.not(e.as(boolean, a))
	case ir.BoolForall, ir.BoolExists:
		result = e.quantify(in, a)
	case ir.CastToFelt:
		result = e.toFelt(in.name, a)
	case ir.CastToIndex:
		if result = a; in.name != keepFelt {
			result = e.toIndex(in.name, a)
		}
	case ir.ArithCmpI:
		result = e.compareInts(in.name, a, b)
	case ir.ArithSelect:
		result = e.merge(e.as(boolean, a), b, env[in.operands[2]])

	case ir.LLZKNondet:
		result = e.nondet(e.resultType(0))
	case ir.ArrayNew:
		result = e.newArray(in)
	case ir.ArrayRead, ir.ArrayExtract:
		result = e.readArray(a, in.operands[1:])
	case ir.ArrayLen:
		result = e.arrayLength(a, b)
	case ir.PodNew:
		result = e.newPod(in)
	case ir.PodRead:
		result = e.readRecord(a)
	case ir.StructNew:
		result = e.newStruct()
	case ir.StructReadM:
		result = e.readMember(a)
	case ir.GlobalRead:
		result = e.readGlobal()
	case ir.RAMLoad:
		result = node(felt, e.emit(scalar.RAMLoad, e.ref(e.toIndex("assert", a)), 0, 0))
	case ir.StringNew:
		result = value{kind: text}
	case ir.PolyReadConst:
		result = e.readConstant()
	case ir.PolyApplyMap:
		result = e.applyMap()
	case ir.PolyUnifiableCast:
		result = e.cast(a, e.resultType(0))
	default:
		e.execStatement(in, a, b)
		return
	}
	env[in.results[0]] = result
}

// execStatement evaluates the ops that do not have exactly one result, and the rarer ones.
func (e *evaluator) execStatement(in *instr, a, b value) {
	var results []value
	switch in.kind {
	case ir.ArrayWrite, ir.ArrayInsert:
		last := len(in.operands) - 1
		e.writeArray(a, in.operands[1:last], e.frame.env[in.operands[last]])
	case ir.PodWrite:
		if in.update != nil {
			e.execUpdate(in)
		} else {
			e.writeRecord(a, b)
		}
	case ir.StructWriteM:
		e.writeMember(a, b)
	case ir.GlobalWrite:
		if e.writesWitness() {
			e.writeGlobal(a)
		}
	case ir.RAMStore:
		if e.writesWitness() {
			e.emit(scalar.RAMStore, e.ref(e.toIndex("assert", a)), e.ref(e.as(felt, b)), 0)
		}
	case ir.BoolAssert:
		e.assert(e.as(boolean, a))
	case ir.ConstrainEq:
		if e.addsConstraints() {
			e.constrainEqual(a, b)
		}
	case ir.ConstrainIn:
		if e.addsConstraints() {
			e.constrainIn(a, b)
		}
	case ir.FunctionCall:
		results = e.call(in)
	case ir.ScfIf:
		results = e.execBranch(in, e.as(boolean, a))
	case ir.ScfIndexSwitch:
		results = e.execBranch(in, e.as(index, a))
	case ir.ScfFor:
		results = e.execFor(in)
	case ir.ScfWhile:
		results = e.execWhile(in)
	case ir.ScfExecuteRegion:
		results = e.run(in.blocks[0], nil, nil)
	default:
		if !isIntegerOp(in.kind) {
			e.failf("%s is not supported here, and leaving it out could change the statement", in.op.Name())
		}
		if len(in.results) == 1 {
			e.frame.env[in.results[0]] = e.integerOp(in, a, b)
			return
		}
		results = e.extendedOp(in.kind, e.as(index, a), e.as(index, b))
	}
	if len(results) != len(in.results) {
		e.failf("%s gives %d values where %d are expected", in.op.Name(), len(results), len(in.results))
	}
	for i, slot := range in.results {
		e.frame.env[slot] = results[i]
	}
}

func (e *evaluator) assert(holds value) {
	// The witness side of a @product has checked its assertions already.
	if !e.untied(holds).is(1) && (!e.constraining || !e.product) {
		e.emit(scalar.Assert, e.ref(holds), 0, 0)
	}
}

// writesWitness reports whether an op that only witness code may use takes effect.
func (e *evaluator) writesWitness() bool {
	if e.constraining && !e.product {
		e.failf("%s computes the witness and cannot be used for constraints", e.instr.op.Name())
	}
	return !e.constraining
}

// addsConstraints reports whether an op that only constraint code may use takes effect.
func (e *evaluator) addsConstraints() bool {
	if !e.constraining && !e.product {
		e.failf("%s adds constraints and cannot be used to compute the witness; move it to @constrain", e.instr.op.Name())
	}
	return e.constraining
}
