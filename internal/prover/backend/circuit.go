package backend

import (
	"fmt"

	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/prover/logderiv"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Circuit is a constraint system in gnark's form. Every wire of that system is an input, so gnark solves
// only for those that prove its lookups. It is immutable, and so must be what it was made from.
type Circuit struct {
	curve  curves.Curve
	system constraint.ConstraintSystem
	// What the circuit was made from. Exactly one of these is set.
	rows  *r1cs.System
	gates *plonk.System
	// argument proves the lookups, under a commitment. It is nil if there are none.
	argument *logderiv.Argument
}

// Scheme returns the proof system that the circuit is for.
func (c *Circuit) Scheme() snark.Scheme {
	if c.gates != nil {
		return snark.PLONK
	}
	return snark.Groth16
}

func (c *Circuit) hasCommitment() bool { return c.argument != nil }

// Gnark returns gnark's constraint system.
func (c *Circuit) Gnark() constraint.ConstraintSystem { return c.system }

// BindingRows returns the number of rows that FromRows adds to a system's own.
func BindingRows(header r1cs.Header) int { return 1 + header.Public() }

// FromRows returns the Groth16 circuit of a system: its rows in order, then the binding rows, and then the rows that
// prove the lookups, which may be nil. The binding rows are w*0 = 0 for the constant and each public wire. Without
// them, a proof could verify for other public values.
func FromRows(s *r1cs.System, lookups *lookup.Set) (_ *Circuit, err error) {
	defer guard("building the R1CS", &err)
	curve, err := curveOf(s.Pool.Field)
	if err != nil {
		return nil, err
	}
	bindingRows := BindingRows(s.Header)
	system := curve.NewR1CS(s.Len() + bindingRows)
	// For Groth16, gnark counts the constant among the public wires.
	if err := declare(system, 1+s.Public(), s.Wires); err != nil {
		return nil, err
	}
	blueprint := system.AddBlueprint(&constraint.BlueprintGenericR1C{})
	coefficients := coefficientsOf(system, s.Pool)
	var sides [3]constraint.LinearExpression // reused from row to row, since gnark copies them
	for i := range s.Len() {
		row := s.Row(i)
		for k, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			sides[k] = sides[k][:0]
			for _, t := range side {
				if int(t.Wire) >= s.Wires {
					return nil, fmt.Errorf("row %d names wire %d, but there are only %d", i, t.Wire, s.Wires)
				}
				sides[k] = append(sides[k], constraint.Term{CID: coefficients.ID(t.Coeff), VID: uint32(t.Wire)})
			}
		}
		system.AddR1C(constraint.R1C{L: sides[0], R: sides[1], O: sides[2]}, blueprint)
	}
	for w := range uint32(bindingRows) {
		wireAlone := constraint.LinearExpression{{CID: constraint.CoeffIdOne, VID: w}}
		system.AddR1C(constraint.R1C{L: wireAlone}, blueprint)
	}
	c := &Circuit{curve: curve, system: system, rows: s}
	if lookups == nil {
		return c, nil
	}
	if c.argument, err = logderiv.ForRows(lookups, s); err != nil {
		return nil, err
	}
	if err := c.argument.AddRows(system, blueprint); err != nil {
		return nil, err
	}
	return c, nil
}

// FromGates returns the PLONK circuit of a system: its gates in order, and then those that prove the lookups of the
// rows that it was made from. If the lookups are nil, empty gates follow instead, up to s.Size().
func FromGates(s *plonk.System, lookups *lookup.Set) (_ *Circuit, err error) {
	defer guard("building the PLONK system", &err)
	curve, err := curveOf(s.Pool.Field)
	if err != nil {
		return nil, err
	}
	system := curve.NewSparseR1CS(s.Size())
	wires := max(s.Wires, 1) // a slot that a gate does not use names wire 0, so there must be one
	if err := declare(system, s.Public, wires); err != nil {
		return nil, err
	}
	blueprint := system.AddBlueprint(&constraint.BlueprintGenericSparseR1C[constraint.U64]{})
	coefficients := coefficientsOf(system, s.Pool)
	for i := range s.Gates {
		g := &s.Gates[i]
		if w := max(g.L, g.R, g.O); int(w) >= wires {
			return nil, fmt.Errorf("gate %d names wire %d, but there are only %d", i, w, s.Wires)
		}
		system.AddSparseR1C(constraint.SparseR1C{
			XA: uint32(g.L),
			XB: uint32(g.R),
			XC: uint32(g.O),
			QL: coefficients.ID(g.QL),
			QR: coefficients.ID(g.QR),
			QO: coefficients.ID(g.QO),
			QM: coefficients.ID(g.QM),
			QC: coefficients.ID(g.QC),
		}, blueprint)
	}
	c := &Circuit{curve: curve, system: system, gates: s}
	if lookups == nil {
		padding := s.Size() - s.Public - len(s.Gates) // gnark itself adds a gate for each public wire
		for range padding {
			system.AddSparseR1C(constraint.SparseR1C{}, blueprint)
		}
		return c, nil
	}
	if c.argument, err = logderiv.ForGates(lookups, s); err != nil {
		return nil, err
	}
	if err := c.argument.AddGates(system, blueprint); err != nil {
		return nil, err
	}
	return c, nil
}

// declare adds the wires, without names, which gnark would store.
func declare(system constraint.ConstraintSystem, public, wires int) error {
	if public > wires {
		return fmt.Errorf("the system has %d public wires, but only %d in all", public, wires)
	}
	for range public {
		system.AddPublicVariable("")
	}
	for range wires - public {
		system.AddSecretVariable("")
	}
	return nil
}

// coefficientsOf returns the IDs that a system has for the values of a pool.
func coefficientsOf(system constraint.ConstraintSystem, pool *field.Pool) Coefficients {
	return NewCoefficients(func(v field.Value) uint32 { return system.AddCoeff(pool.Native(v)) })
}
