package eval

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A side is what a function is evaluated for.
type side uint8

const (
	witnessSide side = iota
	constraintSide
)

// An emitter adds the nodes of one scalar function, and folds away those whose result it can tell. It knows only
// scalars.
type emitter struct {
	basics
	program *program
	pool    *field.Pool
	out     *scalar.FuncBuilder
	side    side

	// tracksFailures says whether nodes get a Risk, without which there are no ties. The witness side needs none,
	// since it runs every op that can fail.
	tracksFailures bool
	// hasFallible is set once any node is fallible. Until then, all work on ties is skipped.
	hasFallible bool
	// constraintsMet counts the constraints so far, also those of callees and those that fold away. Comparing two
	// counts shows whether the code between them had any.
	constraintsMet int
}

// How much memory the other parts of a program take, measured in nodes.
const (
	nodesPerConstant   = 2
	listEntriesPerNode = 4
)

// add appends a node that comes from the current op. Every node goes through here. Its Risk is worked out from
// its operands, unless the caller has set one.
func (em *emitter) add(n scalar.Node) scalar.Ref {
	in := em.cursor.instr
	if !in.hasSite {
		in.site = em.program.siteOf(in.op)
		in.hasSite = true
	}
	n.Site = in.site
	em.budget.AddCode(1)
	em.budget.Spend(1)
	if em.tracksFailures {
		if n.Risk == scalar.Safe {
			n.Risk = em.riskOf(n)
		}
		if n.Risk != scalar.Safe {
			em.hasFallible = true
		}
	}
	return em.out.Add(n)
}

// addValue is add for a node whose result is a scalar of kind k.
func (em *emitter) addValue(k kind, n scalar.Node) value { return fromNode(k, em.add(n)) }

// addList appends an operand list, and returns where it starts.
func (em *emitter) addList(operands []scalar.Ref) scalar.Ref {
	em.budget.AddCode(len(operands) / listEntriesPerNode)
	return em.out.AddList(operands)
}

// addCall appends a Call or a CallUnfilled of the function with the given index.
func (em *emitter) addCall(op scalar.Op, function int, operands []scalar.Ref) scalar.Ref {
	list := em.addList(operands)
	return em.add(scalar.Node{Op: op, A: scalar.Ref(function), B: list, C: scalar.Ref(len(operands))})
}

// addAddress returns the address that is so many slots after base.
func (em *emitter) addAddress(base scalar.Ref, slots int) value {
	return em.addValue(index, scalar.Node{Op: scalar.Address, A: base, B: scalar.Ref(slots)})
}

// rewind drops the nodes since a checkpoint. The steps that they took stay spent.
func (em *emitter) rewind(to scalar.Checkpoint) { em.budget.DropCode(em.out.Rewind(to)) }

// ref returns a scalar as an operand. An unset value gives 0.
func (em *emitter) ref(v value) scalar.Ref {
	if v.isNode() {
		return v.node()
	}
	return em.constantRef(v)
}

func (em *emitter) constantRef(v value) (r scalar.Ref) {
	tables := em.program.Tables()
	before := len(tables.Constants)
	if v.kind == felt {
		r = em.program.Felt(v.constant())
	} else {
		r = em.program.Integer(int64(v.constant()))
	}
	if len(tables.Constants) > before {
		em.budget.AddCode(nodesPerConstant)
	}
	return r
}

// operand is the inverse of ref.
func (em *emitter) operand(k kind, r scalar.Ref) value {
	if r.IsConstant() {
		return known(k, em.program.Tables().Constant(r))
	}
	return fromNode(k, r)
}

// definition returns the node that computes v, if there is one and it has the given op. It looks through ties.
func (em *emitter) definition(v value, op scalar.Op) (n scalar.Node, found bool) {
	v = em.untied(v)
	if !v.isNode() {
		return scalar.Node{}, false
	}
	n = em.out.Node(v.node())
	return n, n.Op == op
}

// as returns v as a scalar of kind k. A template that verifies may still give another kind for some arguments, so
// every op checks its operands with this.
func (em *emitter) as(k kind, v value) value {
	if v.kind != k {
		v = em.inPlaceOf(k, v.kind)
	}
	return v
}

// inPlaceOf is the rare case of as, which stands apart so that the compiler inlines the other.
func (em *emitter) inPlaceOf(wanted, actual kind) value {
	if actual != unset {
		em.cursor.failf("%s is used where %s is needed", actual, wanted)
	}
	return em.unsetScalar(wanted)
}

// unsetScalar is what reading an unset leaf gives: 0 for the witness, and an error for a constraint.
func (em *emitter) unsetScalar(k kind) value {
	if em.side == witnessSide {
		return known(k, 0)
	}
	return em.invalid(known(k, 0), "a constraint needs an element that was never written")
}

// constantIndex returns an index that the circuit's structure depends on. what names it in the error.
func (em *emitter) constantIndex(v value, what string) int64 {
	v = em.untied(em.as(index, v))
	if v.isNode() {
		em.cursor.failf("%s must be known at compile time, but depends on the witness", what)
	}
	return int64(v.constant())
}

// invalid returns v as a value that no constraint may depend on. If one does, compiling fails with the reason.
func (em *emitter) invalid(v value, reason string) value {
	fault := em.faultHere(reason)
	return em.addValue(v.kind, scalar.Node{Op: scalar.Invalid, A: em.ref(v), B: fault})
}

// invalidAndFallible is invalid for a value that may come from an op which has failed, though no node shows that.
// Even a tie to it is then an error, since the restriction that the tie stands for cannot be found. It returns
// that error too.
func (em *emitter) invalidAndFallible(v value, reason string) (value, *ir.Error) {
	fault := em.faultHere(reason)
	n := scalar.Node{Op: scalar.Invalid, A: em.ref(v), B: fault}
	if em.tracksFailures {
		n.Risk = scalar.CanFail
	}
	return em.addValue(v.kind, n), em.program.Tables().Faults[fault]
}

// faultHere returns the number of the current op's error. An op may be evaluated millions of times, so it keeps
// the first error that it was given.
func (em *emitter) faultHere(reason string) scalar.Ref {
	in := em.cursor.instr
	if !in.hasFault {
		in.fault = em.program.AddFault(em.cursor.errorf("%s", reason))
		in.hasFault = true
	}
	return in.fault
}
