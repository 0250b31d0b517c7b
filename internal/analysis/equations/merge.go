package equations

// This file makes a system of the source rows of a circuit.

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Circuit is a system with the same solutions as some source rows.
type Circuit struct {
	*System
	Source *r1cs.System
	// VarOf gives the variable of each wire.
	VarOf []Var
	// SourceRow gives, for each row, the source row that it comes from. It never descends.
	SourceRow []int32

	// added holds the variables that are no wire, each with the sum that it stands for.
	added map[Var]Sum
}

// A merger is the state of Merge.
type merger struct {
	*Field
	circuit      *Circuit
	parents      []r1cs.Wire // a wire that is its own parent stands for all that lead to it
	vars         int
	rows         []Row
	coefficients map[field.Value]*big.Int
}

// Merge returns the circuit of some source rows.
func Merge(source *r1cs.System) *Circuit {
	m := &merger{
		Field:        NewField(source.Pool.Prime()),
		circuit:      &Circuit{Source: source, VarOf: make([]Var, source.Wires), added: map[Var]Sum{}},
		parents:      make([]r1cs.Wire, source.Wires),
		vars:         1,
		coefficients: map[field.Value]*big.Int{},
	}
	for w := range m.parents {
		m.parents[w] = r1cs.Wire(w)
	}
	isCopy, copies := make([]bool, source.Len()), 0
	for i := range isCopy {
		if row := source.Row(i); row.IsCopy() && row.C[0].Wire != r1cs.One {
			x, y := m.root(row.C[0].Wire), m.root(row.C[1].Wire)
			m.parents[max(x, y)] = min(x, y)
			isCopy[i] = true
			copies++
		}
	}
	m.rows = make([]Row, 0, source.Len()-copies)
	for i := range source.Len() {
		if isCopy[i] {
			// It still counts as a mention. A hint that is handed to a range check is upstream of the bits.
			m.varOf(source.Row(i).C[0].Wire)
			continue
		}
		m.addRow(source.Row(i))
		for len(m.circuit.SourceRow) < len(m.rows) {
			m.circuit.SourceRow = append(m.circuit.SourceRow, int32(i))
		}
	}
	for w := range r1cs.Wire(source.Wires) {
		m.circuit.VarOf[w] = m.varOf(w)
	}
	m.circuit.System = NewSystem(m.Field, m.vars, m.rows)
	return m.circuit
}

func (m *merger) root(w r1cs.Wire) r1cs.Wire {
	for m.parents[w] != w {
		m.parents[w] = m.parents[m.parents[w]]
		w = m.parents[w]
	}
	return w
}

// varOf returns the variable of a wire, and numbers it if it is new.
func (m *merger) varOf(w r1cs.Wire) Var {
	root := m.root(w)
	if m.circuit.VarOf[root] == One && root != r1cs.One {
		m.circuit.VarOf[root] = m.newVar()
	}
	return m.circuit.VarOf[root]
}

func (m *merger) newVar() Var {
	m.vars++
	return Var(m.vars - 1)
}

func (m *merger) addRow(source r1cs.Row) {
	row := Row{A: m.sumOf(source.A), B: m.sumOf(source.B), C: m.sumOf(source.C)}
	if len(row.A.Variable()) == 0 {
		row.A, row.B = row.B, row.A
	}
	if len(row.B.Variable()) == 0 { // the factor is a constant
		row = Row{C: m.AddMultiple(row.C, m.Neg(m.Coefficient(row.B, One)), row.A)}
	}
	if len(row.C) == 0 && len(row.A.Variable()) > 1 && m.Ratio(row.A.Variable(), row.B.Variable()) != nil {
		row = m.nameFactor(row)
	}
	m.rows = append(m.rows, row)
}

// nameFactor takes a row such as (x - 2*b) * (x - 2*b - 1) = 0, in which an optimizer has put a sum in the place of a
// bit. It gives that bit a variable again, so that it can have a range.
func (m *merger) nameFactor(row Row) Row {
	v := m.newVar()
	m.circuit.added[v] = row.A
	definition := m.AddMultiple(row.A, m.MinusOne, m.Alone(v))
	m.rows = append(m.rows, Row{C: definition})
	return Row{A: m.Alone(v), B: m.Without(row.A.Variable()[0].Var, row.B, definition)}
}

func (m *merger) sumOf(side r1cs.Combination) Sum {
	outputs := r1cs.Wire(m.circuit.Source.Outputs)
	for _, t := range side { // an output is downstream of all that is new in its row, so it is numbered last
		if m.root(t.Wire) > outputs {
			m.varOf(t.Wire)
		}
	}
	terms := make([]Term, len(side))
	for i, t := range side {
		if m.coefficients[t.Coeff] == nil {
			m.coefficients[t.Coeff] = m.circuit.Source.Pool.SignedBig(t.Coeff)
		}
		terms[i] = Term{Coeff: m.coefficients[t.Coeff], Var: m.varOf(t.Wire)}
	}
	return m.Normalize(terms)
}

// Outputs returns the variable of each public output.
func (c *Circuit) Outputs() []Var { return c.VarOf[1:][:c.Source.Outputs] }

// Inputs returns the variable of each of the first count inputs, the public ones first.
func (c *Circuit) Inputs(count int) []Var { return c.VarOf[1+c.Source.Outputs:][:count] }

// Values returns the value of each variable in an assignment of the wires. If wires that should be equal differ, the
// first one counts.
func (c *Circuit) Values(a r1cs.Assignment) []*big.Int {
	values := make([]*big.Int, c.Vars)
	for w, v := range c.VarOf {
		switch {
		case values[v] != nil:
		case a.Values[w] == field.Zero:
			values[v] = c.Zero
		case a.Values[w] == field.One:
			values[v] = c.One
		default:
			values[v] = a.Pool.SignedBig(a.Values[w])
		}
	}
	for v, sum := range c.added {
		values[v] = c.Eval(sum, func(u Var) *big.Int { return values[u] })
	}
	return values
}

// Assignment is the reverse of Values.
func (c *Circuit) Assignment(values []*big.Int) r1cs.Assignment {
	pool := c.Source.Pool.Scratch(c.Vars)
	ofVars := make([]field.Value, c.Vars)
	for v, value := range values {
		ofVars[v] = pool.FromBig(value)
	}
	a := r1cs.Assignment{Pool: pool, Values: make([]field.Value, len(c.VarOf))}
	for w, v := range c.VarOf {
		a.Values[w] = ofVars[v]
	}
	return a
}
