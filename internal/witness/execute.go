package witness

// This file runs the nodes of a function. Most of the time of a witness is spent here.

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// at returns where an operand is on the stack: a node r at base + r, and a constant at ^r.
//
// An "if" would be mispredicted all the time, so this computes both with a mask. The sign bit of a Ref, spread over
// all bits, is 0 for a node. For a constant it is all ones, which flips r to ^r and clears base.
func at(r scalar.Ref, base int) int {
	mask := int(r >> 31)
	return (int(r) ^ mask) + (base &^ mask)
}

// slotsPerStep is how many slots can be copied or cleared in the time of one step.
const slotsPerStep = 16

// cells returns those of an Array node, in a frame of the function that has the given nodes.
func cells(frame []field.Value, nodes []scalar.Node, array *scalar.Node) []field.Value {
	return frame[len(nodes)+int(array.B):][:array.C]
}

// execute runs f in the frame at base, and leaves its results in m.results. scalar.Op says what each op does.
func (m *Machine) execute(f *scalar.Func, base int) error {
	pool := m.pool
	nodes := f.Nodes
	s := m.stack // the value of the node pc is s[base+pc]
	for pc := f.Params; pc < len(nodes); pc++ {
		n := &nodes[pc]
		switch n.Op {
		case scalar.Add:
			s[base+pc] = pool.Add(s[at(n.A, base)], s[at(n.B, base)])
		case scalar.Sub:
			s[base+pc] = pool.Sub(s[at(n.A, base)], s[at(n.B, base)])
		case scalar.Mul:
			a, b := s[at(n.A, base)], s[at(n.B, base)]
			if m.mulIsSlow {
				m.steps += int64(n.Op.ExtraSteps(pool.Field, a, b))
			}
			s[base+pc] = pool.Mul(a, b)
		// Apply defines these too. They are so common and so cheap that the way through it would be most of their cost.
		case scalar.Bit:
			s[base+pc] = pool.Bit(s[at(n.A, base)], int(s[at(n.B, base)]))
		case scalar.IntAdd:
			s[base+pc] = s[at(n.A, base)] + s[at(n.B, base)]
		case scalar.IntMul:
			s[base+pc] = s[at(n.A, base)] * s[at(n.B, base)]
		case scalar.BoolXor:
			s[base+pc] = s[at(n.A, base)] ^ s[at(n.B, base)]

		case scalar.Copy, scalar.Var, scalar.Invalid:
			s[base+pc] = s[at(n.A, base)]
		case scalar.Select:
			if s[at(n.A, base)] != 0 {
				s[base+pc] = s[at(n.B, base)]
			} else {
				s[base+pc] = s[at(n.C, base)]
			}
		case scalar.Index:
			i := s[at(n.A, base)]
			if uint64(i) >= uint64(n.C) { // as unsigned, a negative index is too large
				if err := m.stop(n, fmt.Sprintf("the index is outside a dimension of size %d", n.C)); err != nil {
					return err
				}
				i = 0
			}
			s[base+pc] = s[at(n.B, base)]*field.Value(n.C) + i
		case scalar.Pick:
			entry := f.List(n)[s[at(n.A, base)]]
			s[base+pc] = s[at(entry, base)]

		case scalar.If, scalar.Loop:
			if s[at(n.A, base)] == 0 {
				pc = int(n.B)
			}
		case scalar.Else:
			pc = int(n.B)
		case scalar.End:
		case scalar.Set:
			s[base+int(n.A)] = s[at(n.B, base)]
		case scalar.Repeat:
			m.steps += int64(pc) - int64(n.B) // the length of the loop
			if m.steps > m.nextPoll {
				if err := m.poll(n.Site); err != nil {
					return err
				}
			}
			pc = int(n.B) - 1 // so that the Loop is next

		case scalar.Call:
			if err := m.enter(f, n, base); err != nil {
				return err
			}
			s = m.stack // the call may have moved it
		case scalar.Result:
			s[base+pc] = m.results[n.B]

		case scalar.Alloc:
			// Main may take the limit once, and the components beside it once more.
			if len(m.memory)+int(n.C) > 2*m.limits.ArraySize {
				return m.exceeded(n.Site, "the witness has too many components", m.limits.ArraySize, option.ArraySize)
			}
			s[base+pc] = field.Value(len(m.memory))
			m.memory = append(m.memory, make([]field.Value, n.C)...)
		case scalar.Address:
			s[base+pc] = s[at(n.A, base)] + field.Value(n.B)
		case scalar.Load:
			// The address may come from an arm that did not run; then no one uses the result.
			if slot := uint64(s[at(n.A, base)]) + uint64(n.B); slot < uint64(len(m.memory)) {
				s[base+pc] = m.memory[slot]
			}
		case scalar.Store:
			m.memory[int(s[at(n.A, base)])+int(n.B)] = s[at(n.C, base)]
		case scalar.Move:
			to, from := s[at(n.A, base)], s[at(n.B, base)]
			copy(m.memory[to:][:n.C], m.memory[from:])
			m.steps += int64(n.C) / slotsPerStep

		case scalar.Array:
			clear(cells(s[base:], nodes, n))
			m.steps += int64(n.C) / slotsPerStep
		case scalar.CellLoad:
			s[base+pc] = cells(s[base:], nodes, &nodes[n.A])[s[at(n.B, base)]]
		case scalar.CellStore:
			cells(s[base:], nodes, &nodes[n.A])[s[at(n.B, base)]] = s[at(n.C, base)]

		case scalar.GlobalLoad:
			s[base+pc] = m.globals[n.B]
		case scalar.GlobalStore:
			m.globals[n.B] = s[at(n.C, base)]
		case scalar.RAMLoad:
			s[base+pc] = m.ram.load(int64(s[at(n.A, base)]))
		case scalar.RAMStore:
			m.ram.store(int64(s[at(n.A, base)]), s[at(n.B, base)])

		case scalar.Assert:
			if s[at(n.A, base)] == 0 {
				if err := m.stop(n, "an assertion fails"); err != nil {
					return err
				}
			}
		case scalar.Log:
			if err := m.printLine(f, n, base); err != nil {
				return err
			}
		case scalar.Nondet:
			s[base+pc] = field.Zero // outside the constraints, any value will do
		default:
			a, b := s[at(n.A, base)], s[at(n.B, base)]
			m.steps += int64(n.Op.ExtraSteps(pool.Field, a, b))
			if m.onZeroDivisor != nil && b == 0 && n.Op.Divides() {
				m.onZeroDivisor(n.Site, m.running)
			}
			result, err := scalar.Apply(pool, n.Op, a, b)
			if err != nil {
				if err := m.stop(n, err.Error()); err != nil {
					return err
				}
				result = field.Zero
			}
			s[base+pc] = result
		}
	}
	m.results = m.results[:0]
	for _, r := range f.Results {
		m.results = append(m.results, s[at(r, base)])
	}
	return nil
}

// enter runs the call n of the function whose frame is at base.
func (m *Machine) enter(caller *scalar.Func, n *scalar.Node, base int) error {
	callee := m.funcs[n.A]
	top := base + frameSize(caller)
	m.steps += int64(len(callee.Nodes))
	if m.steps > m.nextPoll {
		if err := m.poll(n.Site); err != nil {
			return err
		}
	}
	// Without recursion, the stack holds no more than the largest array and each node once.
	stackIsFull := top-m.limits.ArraySize > limits.Product(m.codeScale, m.limits.CodeSize)
	if m.depth >= m.limits.CallDepth || stackIsFull {
		return m.exceeded(n.Site, "calls are nested too deeply", m.limits.CallDepth, option.CallDepth)
	}
	m.reserve(callee, top)
	s := m.stack
	for i, r := range caller.List(n) {
		s[top+i] = s[at(r, base)]
	}
	return m.call(callee, top)
}
