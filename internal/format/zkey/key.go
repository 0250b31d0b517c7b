package zkey

import (
	"io"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// A Key is all of a .zkey file, in memory. It is immutable, and so is what its methods return. Goroutines may
// share it.
type Key struct {
	Header
	verifier

	rows    int
	factors curves.Factors // with the binding rows
	points  ProverPoints
	bInG1   curves.WirePoints // only other provers need these
	history []byte
}

// ProverPoints holds the points that the prover multiplies.
type ProverPoints struct {
	A curves.WirePoints // in G1
	B curves.WirePoints // in G2
	// C is in G1. It has the points of the private wires, and then those of the odd points of the domain, as if
	// those were further wires. So one multi-exponentiation can take both.
	C curves.WirePoints
}

// Rows returns the number of rows, without the binding rows.
func (k *Key) Rows() int { return k.rows }

// Nonzeros returns the number of terms in the A and B of those rows.
func (k *Key) Nonzeros() int { return len(k.factors.Terms) - k.bindingRows() }

// Factors returns the A and B of all rows, with the binding rows.
func (k *Key) Factors() curves.Factors { return k.factors }

// Points returns the prover's points.
func (k *Key) Points() ProverPoints { return k.points }

// Write writes the key as a .zkey file.
func (k *Key) Write(w io.Writer) error {
	g1 := k.Curve.G1()
	verifying := k.Curve.Groth16VerifyingKey(k.verifying.Groth16)
	sizes := k.pointBytes()
	sections := []iden3.Contents{
		contentsOf([]byte{groth16Protocol, 0, 0, 0}),
		contentsOf(k.encode(verifying)),
		contentsOf(g1.Encode(verifying.K)),
		{Size: termSectionBytes(int64(len(k.factors.Terms))), Write: k.writeTerms},
	}
	addPoints := func(section int, group curves.Group, list curves.WirePoints, first, end int) {
		write := func(w io.Writer) error { return group.WriteWirePoints(w, list, first, end) }
		sections = append(sections, iden3.Contents{Size: sizes[section], Write: write})
	}
	addPoints(aSection, g1, k.points.A, 0, k.Wires)
	addPoints(bInG1Section, g1, k.bInG1, 0, k.Wires)
	addPoints(bInG2Section, k.Curve.G2(), k.points.B, 0, k.Wires)
	addPoints(privateSection, g1, k.points.C, 1+k.Public, k.Wires)
	addPoints(oddSection, g1, k.points.C, k.Wires, k.Wires+k.Domain)
	if k.history != nil {
		sections = append(sections, contentsOf(k.history))
	}
	return frame().Write(w, sections...)
}

func contentsOf(data []byte) iden3.Contents {
	return iden3.Contents{Size: int64(len(data)), Write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}
