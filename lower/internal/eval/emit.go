package eval

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A mode says what a function is evaluated for.
type mode struct {
	constraining bool // for its constraints, not for the witness
	product      bool // within a @product, which holds ops for both
}

// A builder collects the nodes of one scalar function.
type builder struct {
	mode
	fn     *scalar.Func
	region *region // the innermost open one
	// conditional is set if the function as a whole runs depending on the witness.
	conditional bool
	self        *structure // whose function it is, or nil
	hasFallible bool       // whether any node so far is fallible; see failure.go
	// decisions is the cause of the known conditions around the current op; see decidedBy.
	decisions value
	// constraints counts the constraints met so far, also those of callees and those that fold away.
	constraints int
}

// selfAddress is the first parameter of a struct's function.
const selfAddress scalar.Ref = 0

func (e *evaluator) emit(op scalar.Op, a, b, c scalar.Ref) scalar.Ref {
	in := e.instr
	if in.site == 0 {
		in.site = e.siteOf(in.op) + 1
	}
	e.codeSize++
	e.spend(1)
	n := scalar.Node{Op: op, A: a, B: b, C: c, Site: in.site - 1}
	if e.tracksFailures() {
		n.Risk = e.riskOf(n)
		e.hasFallible = e.hasFallible || n.Risk != scalar.Safe
	}
	e.fn.Nodes = append(grow.By(e.fn.Nodes, 1), n)
	return scalar.Ref(len(e.fn.Nodes) - 1)
}

func (e *evaluator) siteOf(op *ir.Op) uint32 {
	site, known := e.sites[op]
	if !known {
		source, _ := op.Source()
		site = uint32(len(e.tables.Sites))
		e.tables.Sites, e.sites[op] = append(e.tables.Sites, scalar.Site{Pos: op.Pos, Source: source, Message: op.Attrs.Text("msg")}), site
	}
	return site
}

// emitList adds an operand list and returns where it starts.
func (e *evaluator) emitList(refs []scalar.Ref) scalar.Ref {
	e.codeSize += len(refs) / 4
	e.fn.Lists = append(e.fn.Lists, refs...)
	return scalar.Ref(len(e.fn.Lists) - len(refs))
}

type constant struct {
	bits   field.Value
	pooled bool
}

// ref returns a scalar as an operand.
func (e *evaluator) ref(v value) scalar.Ref {
	if v.dynamic {
		return scalar.Ref(v.bits)
	}
	key := constant{v.bits, v.kind == felt && !v.bits.IsSmall()}
	r, seen := e.constants[key]
	if !seen {
		r = ^scalar.Ref(len(e.tables.Constants))
		e.tables.Constants, e.tables.IsPooled = append(e.tables.Constants, v.bits), append(e.tables.IsPooled, key.pooled)
		e.constants[key] = r
		e.codeSize += 2
	}
	return r
}

// definition returns the node behind a value, if it has one with the given op.
func (e *evaluator) definition(v value, op scalar.Op) *scalar.Node {
	v = e.untied(v)
	if v.dynamic && e.fn.Nodes[v.bits].Op == op {
		return &e.fn.Nodes[v.bits]
	}
	return nil
}

func (e *evaluator) operand(k kind, r scalar.Ref) value {
	if r.IsConstant() {
		return known(k, e.tables.Constant(r))
	}
	return node(k, r)
}

// apply folds an arithmetic op or leaves a node for it. An op that fails on constants is left too:
// that is only an error if it runs, or if a constraint needs it.
func (e *evaluator) apply(k kind, op scalar.Op, a, b value) value {
	if !e.hasFallible {
		return e.applyUntied(k, op, a, b)
	}
	result := e.applyUntied(k, op, e.untied(a), e.untied(b))
	return e.tie(e.tie(result, a), b)
}

func (e *evaluator) applyUntied(k kind, op scalar.Op, a, b value) value {
	if !a.dynamic && !b.dynamic {
		unsatisfiable := op == scalar.Div && b.bits == field.Zero && e.constraining
		e.spend(op.ExtraSteps(e.pool.Field, a.bits, b.bits))
		if result, err := scalar.Apply(e.pool, op, a.bits, b.bits); err == nil && !unsatisfiable {
			return known(k, result)
		}
	} else if simpler, ok := e.simplify(op, a, b); ok {
		return simpler
	}
	return node(k, e.emit(op, e.ref(a), e.ref(b), 0))
}

// simplify returns a value that equals op(a, b), if it finds one that needs less code.
func (e *evaluator) simplify(op scalar.Op, a, b value) (value, bool) {
	switch op {
	case scalar.Add, scalar.BoolXor, scalar.BoolOr:
		if a.is(0) {
			return b, true
		}
		if op == scalar.BoolOr && (a.is(1) || b.is(1)) {
			return truth(true), true
		}
		return a, b.is(0)
	case scalar.Sub:
		return a, b.is(0)
	case scalar.Mul, scalar.BoolAnd:
		if a.is(1) {
			return b, true
		}
		if op == scalar.BoolAnd && (a.is(0) || b.is(0)) {
			return truth(false), true
		}
		return a, b.is(1)
	case scalar.Div:
		if !b.dynamic && b.bits != field.Zero {
			return e.apply(felt, scalar.Mul, a, known(felt, e.pool.Inv(b.bits))), true
		}
	case scalar.CircomShr:
		if !b.dynamic && !e.pool.IsNegative(b.bits) {
			return e.apply(felt, scalar.Shr, a, b), true
		}
	case scalar.And:
		if shift := e.definition(a, scalar.Shr); shift != nil && b.is(1) {
			if by := e.operand(felt, shift.B); !by.dynamic && by.bits >= 0 && by.bits < field.MaxBits {
				return e.apply(felt, scalar.Bit, e.operand(felt, shift.A), by), true
			}
		}
	}
	return value{}, false
}

func (e *evaluator) not(v value) value { return e.apply(boolean, scalar.BoolXor, v, truth(true)) }

// choose selects between two scalars of one kind.
func (e *evaluator) choose(cond, a, b value) value {
	chosen := e.simplestSelect(e.untied(cond), e.untied(a), e.untied(b))
	for _, operand := range [...]value{cond, a, b} {
		chosen = e.tie(chosen, operand)
	}
	return chosen
}

func (e *evaluator) simplestSelect(cond, a, b value) value {
	// An early return selects twice on one flag; the placeholder of the inner select then drops out.
	if inner := e.definition(a, scalar.Select); inner != nil && e.operand(boolean, inner.A) == cond {
		a = e.operand(a.kind, inner.B)
	}
	if inner := e.definition(b, scalar.Select); inner != nil && e.operand(boolean, inner.A) == cond {
		b = e.operand(b.kind, inner.C)
	}
	switch {
	case cond.is(1) || a == b:
		return a
	case cond.is(0):
		return b
	case a.kind == boolean && a.is(1) && b.is(0):
		return cond
	}
	return e.selected(a.kind, e.emit(scalar.Select, e.ref(cond), e.ref(a), e.ref(b)))
}

// selected returns the value of a Select or Pick node.
func (e *evaluator) selected(k kind, r scalar.Ref) value {
	e.fn.Nodes[r].Integer = k == index
	return node(k, r)
}
