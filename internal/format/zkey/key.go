package zkey

import (
	"io"
	"sync"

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

	oddDomain func() curves.OddDomain
}

// ProverPoints holds the points that the prover multiplies.
type ProverPoints struct {
	A       curves.WirePoints // in G1
	B       curves.WirePoints // in G2
	Private curves.WirePoints // in G1, for the private wires
	Odd     curves.Points     // in G1, for what [curves.OddDomain] computes
}

func newKey(h Header, v verifier) *Key {
	return &Key{
		Header:    h,
		verifier:  v,
		oddDomain: sync.OnceValue(func() curves.OddDomain { return h.Curve.NewOddDomain(h.Domain) }),
	}
}

// Rows returns the number of rows, without the binding rows.
func (k *Key) Rows() int { return k.rows }

// Nonzeros returns the number of terms in the A and B of those rows.
func (k *Key) Nonzeros() int { return len(k.factors.Terms) - k.bindingRows() }

// Factors returns the A and B of all rows, with the binding rows.
func (k *Key) Factors() curves.Factors { return k.factors }

// Points returns the prover's points.
func (k *Key) Points() ProverPoints { return k.points }

// OddDomain returns the key's domain. The first call computes its tables.
func (k *Key) OddDomain() curves.OddDomain { return k.oddDomain() }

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
	for _, list := range k.wireLists() {
		write := func(w io.Writer) error { return list.group.WriteWirePoints(w, *list.points, list.firstWire, k.Wires) }
		sections = append(sections, iden3.Contents{Size: sizes[list.section], Write: write})
	}
	writeOdd := func(w io.Writer) error { return g1.Write(w, k.points.Odd) }
	sections = append(sections, iden3.Contents{Size: sizes[oddSection], Write: writeOdd})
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
