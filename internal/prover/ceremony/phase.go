package ceremony

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/prover/points"
)

// A suite adapts T, which is gnark's Phase2 on one curve.
type suite[G1, G2 comparable, T any] struct {
	points.Curve[G1, G2]
	view       func(*T) view[G1, G2]
	contribute func(*T)
	verify     func(previous, next *T) error
	write      func(*T, io.Writer) (int64, error)
}

// A view points into a Phase2.
type view[G1, G2 comparable] struct {
	deltaG1         *G1
	deltaG2         *G2
	wires, quotient *[]G1
	previous        *[]byte
	proof           interface { // two compressed points, without length fields
		io.ReaderFrom
		io.WriterTo
	}
}

type gnarkPhase[G1, G2 comparable, T any] struct {
	suite suite[G1, G2, T]
	state *T
}

// clone returns a copy for gnark to change.
func (p gnarkPhase[G1, G2, T]) clone() *T {
	state := *p.state
	v := p.suite.view(&state)
	*v.wires, *v.quotient = slices.Clone(*v.wires), slices.Clone(*v.quotient)
	return &state
}

func (p gnarkPhase[G1, G2, T]) contribute() phase {
	p.state = p.clone()
	p.suite.contribute(p.state)
	return p
}

func (p gnarkPhase[G1, G2, T]) verify(other phase) error {
	next := *other.(gnarkPhase[G1, G2, T]).state // a copy, since gnark sets its challenge
	// gnark accepts the secret 1, and contributions that cancel all before them.
	if delta := *p.suite.view(&next).deltaG1; delta == *p.suite.view(p.state).deltaG1 || delta == p.suite.G1.Generator {
		return errors.New("it adds no secret")
	}
	return p.suite.verify(p.state, &next)
}

func (p gnarkPhase[G1, G2, T]) hashes() (own, previous []byte) {
	hash := sha256.New()
	_, _ = p.suite.write(p.state, hash) // writing to a hash cannot fail
	return hash.Sum(nil), *p.suite.view(p.state).previous
}

func (p gnarkPhase[G1, G2, T]) encode() (parts [sections][]byte) {
	v, g1, g2 := p.suite.view(p.state), p.suite.G1, p.suite.G2
	var proof bytes.Buffer
	_, _ = v.proof.WriteTo(&proof) // writing to a buffer cannot fail
	parts[previousSection], parts[proofSection] = *v.previous, proof.Bytes()
	parts[deltaG1Section], parts[deltaG2Section] = g1.Encode([]G1{*v.deltaG1}), g2.Encode([]G2{*v.deltaG2})
	parts[wireSection], parts[quotientSection] = g1.Encode(*v.wires), g1.Encode(*v.quotient)
	return parts
}

// decode checks the subgroups, which gnark's Verify leaves to its caller. It also protects a
// participant: a point of small order would give away part of the secret that multiplies it.
func (s suite[G1, G2, T]) decode(parts [sections][]byte) (phase, error) {
	state := new(T)
	v := s.view(state)
	proof := bytes.NewReader(parts[proofSection])
	if _, err := v.proof.ReadFrom(proof); err != nil || proof.Len() > 0 {
		return nil, errors.New("its proof cannot be read")
	}
	deltaG1, err1 := s.G1.Decode(parts[deltaG1Section], 1)
	deltaG2, err2 := s.G2.Decode(parts[deltaG2Section], 1)
	wires, err3 := s.G1.Decode(parts[wireSection], len(parts[wireSection])/s.G1.Size())
	quotient, err4 := s.G1.Decode(parts[quotientSection], len(parts[quotientSection])/s.G1.Size())
	if err := cmp.Or(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	if deltaG1[0] == *new(G1) || deltaG2[0] == *new(G2) {
		return nil, errors.New("its delta is 0")
	}
	*v.deltaG1, *v.deltaG2, *v.wires, *v.quotient = deltaG1[0], deltaG2[0], wires, quotient
	*v.previous = slices.Clone(parts[previousSection])
	return gnarkPhase[G1, G2, T]{s, state}, nil
}
