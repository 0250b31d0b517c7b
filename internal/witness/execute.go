package witness

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// at returns where an operand is on the stack, without a branch.
func at(r scalar.Ref, base int) int {
	constant := int(r >> 31)
	return (int(r) ^ constant) + (base &^ constant)
}

func cells(frame []field.Value, nodes []scalar.Node, array *scalar.Node) []field.Value {
	return frame[len(nodes)+int(array.B):][:array.C]
}

func (m *Machine) execute(f *scalar.Func, base int) error {
	pool, s, nodes := m.pool, m.stack, f.Nodes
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
			if uint64(i) >= uint64(n.C) {
				return &Stop{Site: n.Site, Reason: fmt.Sprintf("the index is outside a dimension of size %d", n.C)}
			}
			s[base+pc] = s[at(n.B, base)]*field.Value(n.C) + i
		case scalar.Pick:
			s[base+pc] = s[at(f.List(n)[s[at(n.A, base)]], base)]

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
			m.steps += int64(pc) - int64(n.B)
			if m.steps > m.nextPoll {
				if err := m.poll(n.Site); err != nil {
					return err
				}
			}
			pc = int(n.B) - 1

		case scalar.Call:
			if err := m.enter(f, n, base); err != nil {
				return err
			}
			s = m.stack
		case scalar.Result:
			s[base+pc] = m.results[n.B]

		case scalar.Alloc:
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
			copy(m.memory[s[at(n.A, base)]:][:n.C], m.memory[s[at(n.B, base)]:])
			m.steps += int64(n.C) / 16

		case scalar.Array:
			clear(cells(s[base:], nodes, n))
			m.steps += int64(n.C) / 16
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
				return &Stop{Site: n.Site, Reason: "an assertion fails"}
			}
		case scalar.Nondet:
			s[base+pc] = field.Zero
		default:
			a, b := s[at(n.A, base)], s[at(n.B, base)]
			m.steps += int64(n.Op.ExtraSteps(pool.Field, a, b))
			result, err := scalar.Apply(pool, n.Op, a, b)
			if err != nil {
				return &Stop{Site: n.Site, Reason: err.Error()}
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
	callee, top := m.funcs[n.A], base+frameSize(caller)
	m.steps += int64(len(callee.Nodes))
	if m.steps > m.nextPoll {
		if err := m.poll(n.Site); err != nil {
			return err
		}
	}
	if m.depth >= m.limits.CallDepth || top-m.limits.ArraySize > limits.Product(m.scale, m.limits.CodeSize) {
		return m.exceeded(n.Site, "calls are nested too deeply", m.limits.CallDepth, option.CallDepth)
	}
	m.reserve(callee, top)
	s := m.stack
	for i, r := range caller.List(n) {
		s[top+i] = s[at(r, base)]
	}
	return m.call(callee, top)
}
