package rows

// This file goes through one call of a function, node by node.

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A frame is one call of a scalar function. Rows have no calls, so each call gets rows of its own.
type frame struct {
	fn          *scalar.Func
	plan        *plan
	registers   []expr // the values of the nodes, where the plan says
	callResults []expr // of the last call that this function made
	caller      *frame
	callSite    uint32
}

// value returns that of a node which has been lowered, and so is not deferred.
func (f *frame) value(r scalar.Ref) expr { return f.registers[f.plan.register[r]] }

// self returns the address of the component that a struct's function runs on.
func (f *frame) self() int { return f.value(scalar.SelfAddress).address() }

// slotOf returns the slot of main's memory that a Load or an Address names.
func (f *frame) slotOf(n *scalar.Node) int { return f.value(n.A).address() + int(n.B) }

// call lowers a function. All of it reaches a constraint, since the program is a slice.
func (m *rowMaker) call(function int, args []expr) (results []expr) {
	fn := m.program.Funcs[function]
	if fn.Recursive {
		m.refuse("a recursion whose depth depends on the witness")
	}
	f := &frame{fn: fn, plan: m.planOf(function), caller: m.frame, callSite: m.origin.Site}
	callerOrigin := m.origin
	base := len(m.registers)
	m.registers = append(m.registers, make([]expr, f.plan.registers)...)
	f.registers = m.registers[base:]
	if fn.Component != nil {
		self := args[scalar.SelfAddress].address()
		m.origin.Component = uint32(len(m.wiring.Components))
		m.wiring.Components = append(m.wiring.Components, compiled.Component{Address: self, Layout: fn.Component})
	}
	m.frame = f
	for i, arg := range args {
		m.setValue(scalar.Ref(i), arg)
	}

	m.spend(len(fn.Nodes))
	for _, i := range f.plan.eager {
		n := &fn.Nodes[i]
		m.origin.Site = n.Site
		if n.Op == scalar.Constrain {
			m.constrain(n)
		} else {
			m.setValue(i, m.lowerNode(n))
		}
	}
	for _, r := range fn.Results {
		results = append(results, m.operand(r))
	}

	m.frame = f.caller
	m.origin = callerOrigin
	m.registers = m.registers[:base]
	return results
}

// lowerNode adds the rows of a node, and returns its value if it has one.
func (m *rowMaker) lowerNode(n *scalar.Node) expr {
	switch n.Op {
	case scalar.Add:
		m.addNodeToSum(n.A, field.One)
		m.addNodeToSum(n.B, field.One)
		return m.finishSum()
	case scalar.Sub:
		m.addNodeToSum(n.A, field.One)
		m.addNodeToSum(n.B, field.MinusOne)
		return m.finishSum()
	case scalar.Mul:
		return m.mul(m.operand(n.A), m.operand(n.B))
	case scalar.Address:
		return addressOf(m.frame.slotOf(n))
	case scalar.Call:
		m.frame.callResults = m.call(int(n.A), m.listOperands(n))
	case scalar.Result:
		return m.frame.callResults[n.B]
	case scalar.If:
		m.enterBranch(m.operand(n.A))
	case scalar.Else:
		m.enterOtherArm()
	case scalar.End:
		m.leaveBranch()
	case scalar.ConstrainIn:
		m.constrainIn(m.listOperands(n), int(n.A))
	case scalar.Nondet:
		return m.wire(m.unknownWire(n.Site))
	case scalar.Var, scalar.Loop:
		m.refuse("a loop whose length depends on the witness")
	case scalar.RAMLoad:
		m.refuse("RAM, which is no wire")
	case scalar.Alloc:
		m.failf("a constraint depends on a subcomponent that is stored in no member, and so has no wires")
	default:
		return m.lowerNonPolynomial(n)
	}
	return expr{}
}

// operand returns the value of a felt or a truth value of the current frame. For an index, see indexOperand.
func (m *rowMaker) operand(r scalar.Ref) expr {
	if !r.IsConstant() && !m.frame.plan.defers(r) {
		return m.frame.value(r)
	}
	m.addNodeToSum(r, field.One)
	return m.finishSum()
}

// listOperands returns the values of a node's operand list.
func (m *rowMaker) listOperands(n *scalar.Node) []expr {
	list := m.frame.fn.List(n)
	values := make([]expr, len(list))
	for i, r := range list {
		values[i] = m.operand(r)
	}
	return values
}
