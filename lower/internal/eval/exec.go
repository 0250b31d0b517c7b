package eval

// This file has a case for each op. A new op goes into exec if it has one result, and else into execStatement.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// exec evaluates one op, at which the cursor must be, and puts its results into env.
func (e *evaluator) exec(in *instr, env []value) {
	// a and b are the first two operands, or unset.
	var a, b value
	if len(in.operands) > 0 {
		a = env[in.operands[0]]
	}
	if len(in.operands) > 1 {
		b = env[in.operands[1]]
	}
	em := e.emit
	var result value
	switch in.kind {
	case ir.FeltConst, ir.ArithConstant:
		if in.constant.kind == unset {
			in.constant = em.literal(in.op.Attrs.Get("value"), kindOf(in.op.Results[0].Type))
		}
		result = in.constant

	case ir.FeltAdd, ir.FeltSub, ir.FeltMul, ir.FeltDiv, ir.FeltPow, ir.FeltUIntDiv, ir.FeltUMod, ir.FeltSIntDiv,
		ir.FeltSMod, ir.FeltBitAnd, ir.FeltBitOr, ir.FeltBitXor:
		result = em.apply(felt, feltOps[in.kind], em.as(felt, a), em.as(felt, b))
	case ir.FeltShl:
		result = em.apply(felt, e.arithmetic().shiftLeft, em.as(felt, a), em.as(felt, b))
	case ir.FeltShr:
		result = em.apply(felt, e.arithmetic().shiftRight, em.as(felt, a), em.as(felt, b))
	case ir.FeltNeg:
		result = em.apply(felt, scalar.Sub, known(felt, 0), em.as(felt, a))
	case ir.FeltInv:
		result = em.apply(felt, scalar.Div, known(felt, 1), em.as(felt, a))
	case ir.FeltBitNot:
		result = em.apply(felt, scalar.Not, em.as(felt, a), noOperand)

	case ir.BoolCmp:
		result = em.compareFelts(e.arithmetic(), in.keyword, em.as(felt, a), em.as(felt, b))
	case ir.BoolAnd:
		result = em.and(em.as(boolean, a), em.as(boolean, b))
	case ir.BoolOr:
		result = em.or(em.as(boolean, a), em.as(boolean, b))
	case ir.BoolXor:
		result = em.apply(boolean, scalar.BoolXor, em.as(boolean, a), em.as(boolean, b))
	case ir.BoolNot:
		result = em.not(em.as(boolean, a))
	case ir.BoolForall, ir.BoolExists:
		result = e.quantify(in, a)

	case ir.CastToFelt:
		result = em.toFelt(in.keyword, a)
	case ir.CastToIndex:
		if in.keepsFelt {
			result = a
		} else {
			result = em.toIndex(in.keyword, a)
		}

	case ir.ArithAddI, ir.ArithSubI, ir.ArithMulI, ir.ArithDivUI, ir.ArithDivSI, ir.ArithRemUI, ir.ArithRemSI,
		ir.ArithCeilDivUI, ir.ArithCeilDivSI, ir.ArithFloorDivSI, ir.ArithAndI, ir.ArithOrI, ir.ArithXOrI,
		ir.ArithShLI, ir.ArithShRUI, ir.ArithShRSI, ir.ArithMinUI, ir.ArithMinSI, ir.ArithMaxUI, ir.ArithMaxSI:
		result = em.integerOp(in.kind, e.integerResultKind(), a, b)
	case ir.ArithIndexCast, ir.ArithIndexCastUI, ir.ArithExtUI, ir.ArithExtSI, ir.ArithTruncI, ir.ArithBitcast:
		result = em.integerCast(in.kind, e.integerResultKind(), a)
	case ir.ArithCmpI:
		result = em.compareInts(in.keyword, a, b)
	case ir.ArithSelect:
		result = e.storage.merge(em.as(boolean, a), b, env[in.operands[2]])

	case ir.LLZKNondet:
		result = e.asHolder(e.nondet(e.resultType()))
	case ir.ArrayNew:
		result = e.asHolder(e.newArray(in))
	case ir.ArrayRead, ir.ArrayExtract:
		result = e.readArray(a, in.operands[1:])
	case ir.ArrayLen:
		result = e.arrayLength(a, b)
	case ir.PodNew:
		result = e.asHolder(e.newPod(in))
	case ir.PodRead:
		result = e.readRecord(a)
	case ir.StructNew:
		result = e.newStruct()
	case ir.StructReadM:
		result = e.readMember(a)
	case ir.GlobalRead:
		result = e.readGlobal()
	case ir.RAMLoad:
		result = e.loadRAM(a)
	case ir.StringNew:
		result = value{kind: text}

	case ir.PolyReadConst:
		result = e.readConstant()
	case ir.PolyApplyMap:
		m, _ := in.op.Attrs.Get("map").(*ir.AffineMap)
		result = e.applyMap(m)
	case ir.PolyUnifiableCast:
		result = e.cast(a, e.resultType())

	default:
		e.execStatement(in, a, b)
		return
	}
	env[in.results[0]] = result
}

// execStatement evaluates an op that has no result, or any number of them.
func (e *evaluator) execStatement(in *instr, a, b value) {
	em := e.emit
	env := e.cursor.frame.env
	var results []value
	switch in.kind {
	case ir.ArrayWrite, ir.ArrayInsert:
		written := env[in.operands[len(in.operands)-1]]
		e.writeArray(a, in.writeIndices(), written)
	case ir.PodWrite:
		if in.update != nil {
			e.execUpdate(in)
		} else {
			e.writeRecord(a, b)
		}
	case ir.StructWriteM:
		results = e.writeMember(a, b)
	case ir.GlobalWrite:
		e.requireWitnessCode()
		if e.side == witnessSide {
			e.writeGlobal(a)
		}
	case ir.RAMStore:
		e.requireWitnessCode()
		if e.side == witnessSide {
			e.storeRAM(a, b)
		}

	case ir.BoolAssert:
		e.assert(em.as(boolean, a))
	case ir.ConstrainEq:
		e.requireConstraintCode()
		if e.side == constraintSide {
			e.constrain.equal(a, b)
		}
	case ir.ConstrainIn:
		e.requireConstraintCode()
		if e.side == constraintSide {
			e.constrain.in(a, b)
		}

	case ir.FunctionCall:
		results = e.call(in)
	case ir.ScfIf:
		results = e.execBranch(in, em.as(boolean, a))
	case ir.ScfIndexSwitch:
		results = e.execBranch(in, em.as(index, a))
	case ir.ScfFor:
		results = e.execFor(in)
	case ir.ScfWhile:
		results = e.execWhile(in)
	case ir.ScfExecuteRegion:
		results = e.run(in.blocks[0], nil, nil)

	case ir.ArithAddUIExtended, ir.ArithMulUIExtended, ir.ArithMulSIExtended:
		results = em.extendedOp(in.kind, em.as(index, a), em.as(index, b))

	default:
		e.cursor.failf("%s is not supported here, and leaving it out could change the statement", in.op.Name())
	}
	if len(results) != len(in.results) {
		e.cursor.failf("%s gives %d values where %d are expected", in.op.Name(), len(results), len(in.results))
	}
	for i, result := range in.results {
		env[result] = results[i]
	}
}

// arithmetic returns that of the function which the current op stands in.
func (e *evaluator) arithmetic() arithmetic { return e.cursor.frame.function.arithmetic }

func (e *evaluator) integerResultKind() kind {
	k := kindOf(e.resultType())
	if k != index && k != boolean {
		e.cursor.failf("the only integer types are index and i1")
	}
	return k
}

// nondet evaluates an llzk.nondet. For the constraints, a felt is a new wire. Anything else is just not written yet.
func (e *evaluator) nondet(t ir.Type) value {
	k := kindOf(t)
	switch {
	case k == felt && e.side == constraintSide:
		return e.emit.addValue(felt, scalar.Node{Op: scalar.Nondet})
	case k == boolean && e.uses(FalseNondetFlags):
		return truth(false)
	case k.isScalar() && e.side == constraintSide:
		return e.emit.invalid(known(k, 0), "a constraint needs this llzk.nondet, but only a felt can be an unknown")
	}
	blank := e.storage.blank(t)
	e.shareSize(blank)
	return blank
}

func (e *evaluator) assert(holds value) {
	isCheckedByWitness := e.side == constraintSide && e.isInProduct // the other side has this op too
	if !e.emit.untied(holds).isTrue() && !isCheckedByWitness {
		e.emit.add(scalar.Node{Op: scalar.Assert, A: e.emit.ref(holds)})
	}
}
