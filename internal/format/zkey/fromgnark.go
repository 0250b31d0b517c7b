package zkey

import (
	"context"
	"fmt"
	"math"

	"github.com/consensys/gnark/backend/groth16"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// FromGnark converts gnark's Groth16 keys for some rows, which were set up with the binding rows after those. The
// result shares memory with them, and has no history. It takes an FFT of points, and reports progress to ctx.
func FromGnark(ctx context.Context, rows *r1cs.System, pk groth16.ProvingKey, vk *snark.VerifyingKey) (*Key, error) {
	curve, found := curves.WithZKey(vk.Curve)
	if !found {
		return nil, fmt.Errorf("a .zkey file holds keys on BN254 or BLS12-381, but these keys are on %s", vk.Curve)
	}
	proving := curve.Groth16ProvingKey(pk)
	header := Header{Curve: curve, Wires: rows.Wires, Public: rows.Public(), Domain: proving.Z.Len() + 1}
	if err := checkDomain(curve, int64(header.Domain)); err != nil {
		return nil, err
	}
	k := &Key{Header: header, verifier: verifier{verifying: vk}, rows: rows.Len(), factors: factorsOf(rows, header)}
	if int64(len(k.factors.Terms)) > math.MaxUint32 {
		return nil, fmt.Errorf("the rows have %d terms, but a .zkey file holds fewer than 2^32", len(k.factors.Terms))
	}
	k.history = make([]byte, circuitHashBytes+numberBytes) // no hash, and no contributions

	inB := wiresWithPoints(0, proving.InfinityB.Get())
	k.points.A = curves.WirePoints{Points: proving.AG1, Wires: wiresWithPoints(0, proving.InfinityA.Get())}
	k.points.B = curves.WirePoints{Points: proving.BG2, Wires: inB}
	k.bInG1 = curves.WirePoints{Points: proving.BG1, Wires: inB}
	odd, err := curves.OddPoints(ctx, curve, proving.Z)
	if err != nil {
		return nil, err
	}
	inC := curve.G1().Join(proving.K, odd)
	k.points.C = curves.WirePoints{Points: inC, Wires: wiresWithPoints(1+k.Public, make([]bool, inC.Len()))}
	return k, nil
}

// wiresWithPoints takes a flag for each wire from first on, and returns the wires that are not omitted.
func wiresWithPoints(first int, isOmitted []bool) []uint32 {
	wires := make([]uint32, 0, len(isOmitted))
	for i := range isOmitted {
		if !isOmitted[i] {
			wires = append(wires, uint32(first+i))
		}
	}
	return wires
}

// factorsOf returns the factors of some rows, and then those of the binding rows.
func factorsOf(rows *r1cs.System, h Header) curves.Factors {
	pool := rows.Pool.Scratch(0)
	scale := pool.FromBig(storedOne(pool.Prime()))
	factors := curves.Factors{IsInGnarksOrder: true}
	indices := map[field.Value]uint32{}
	add := func(factor int, t r1cs.Term) {
		index, isListed := indices[t.Coeff]
		if !isListed {
			index = uint32(len(factors.Coefficients))
			indices[t.Coeff] = index
			stored := pool.Unsigned(pool.Mul(t.Coeff, scale))
			factors.Coefficients = append(factors.Coefficients, curves.Residue(stored[:]))
		}
		term := curves.Term{Factor: uint32(factor), Wire: uint32(t.Wire), Coefficient: index}
		factors.Terms = append(grow.By(factors.Terms, 1), term)
	}
	for i := range rows.Len() {
		row := rows.Row(i)
		for side, combination := range [...]r1cs.Combination{row.A, row.B} {
			for _, t := range combination {
				add(2*i+side, t)
			}
		}
	}
	for wire := range h.bindingRows() {
		add(2*(rows.Len()+wire), r1cs.Term{Coeff: field.One, Wire: r1cs.Wire(wire)})
	}
	return factors
}
