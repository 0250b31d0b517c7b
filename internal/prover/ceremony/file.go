package ceremony

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

func format() container.Format {
	return container.Format{Name: "ceremony", Magic: container.CeremonyMagic, Version: 1}
}

// The sections of a ceremony file, which docs/formats.md describes.
const (
	curveSection = iota
	numberSection
	previousSection
	proofSection
	deltaG1Section
	deltaG2Section
	wireSection
	quotientSection
	sections
)

// numberBytes is the size of the section that counts the contributions.
const numberBytes = 4

// Write writes the state, with the digest of its circuit.
func (s *State) Write(w io.Writer, digest container.Digest) error {
	var proof bytes.Buffer
	_, _ = s.phase.Proof.WriteTo(&proof) // writing to a buffer cannot fail
	g1, g2 := s.curve.G1(), s.curve.G2()
	parts := [sections][]byte{
		curveSection:    []byte(s.curve.ID().String()),
		numberSection:   binary.LittleEndian.AppendUint32(nil, uint32(s.Number)),
		previousSection: s.Previous,
		proofSection:    proof.Bytes(),
		deltaG1Section:  g1.Encode(g1.List(s.phase.DeltaG1)),
		deltaG2Section:  g2.Encode(g2.List(s.phase.DeltaG2)),
		wireSection:     g1.Encode(s.phase.Wires),
		quotientSection: g1.Encode(s.phase.Quotient),
	}
	return format().Write(w, digest, parts[:]...)
}

// Read reads a file that anyone may have made. It holds no counts, so its size bounds the memory.
func Read(data []byte) (*State, container.Digest, error) {
	file, err := format().Read(data, sections)
	if err != nil {
		return nil, container.Digest{}, err
	}
	state, err := decodeState([sections][]byte(file.Sections))
	if err != nil {
		return nil, container.Digest{}, fmt.Errorf("the ceremony file is malformed (%w)", err)
	}
	return state, file.Digest, nil
}

func decodeState(parts [sections][]byte) (*State, error) {
	number, err := decodeNumber(parts[numberSection])
	if err != nil {
		return nil, err
	}
	hashBytes := sha256.Size
	if number == 0 {
		hashBytes = 0 // nothing comes before the start
	}
	if len(parts[previousSection]) != hashBytes {
		return nil, errors.New("the hash of the previous contribution has the wrong size")
	}
	curve, err := curveNamed(string(parts[curveSection]))
	if err != nil {
		return nil, err
	}
	phase, err := decodePhase(curve, parts)
	if err != nil {
		return nil, err
	}
	return newState(curve, number, phase), nil
}

func decodeNumber(data []byte) (int, error) {
	// The number after it must fit an int too, even where that has 32 bits.
	if len(data) != numberBytes || binary.LittleEndian.Uint32(data) >= math.MaxInt32 {
		return 0, errors.New("its number cannot be read")
	}
	return int(binary.LittleEndian.Uint32(data)), nil
}

func curveNamed(name string) (curves.PtauCurve, error) {
	for _, curve := range curves.AllWithPtau() {
		if curve.ID().String() == name {
			return curve, nil
		}
	}
	return nil, errors.New("its curve is unknown")
}

// decodePhase checks that every point is in its subgroup, which gnark's Verify leaves to its caller. That also
// protects the next party: a point of small order would give away part of the secret that multiplies it.
func decodePhase(curve curves.PtauCurve, parts [sections][]byte) (curves.Phase2, error) {
	phase := curve.NewPhase2()
	proof := bytes.NewReader(parts[proofSection])
	if _, err := phase.Proof.ReadFrom(proof); err != nil || proof.Len() > 0 {
		return curves.Phase2{}, errors.New("its proof cannot be read")
	}
	g1, g2 := curve.G1(), curve.G2()
	deltaG1, deltaG1Err := g1.Decode(parts[deltaG1Section], 1)
	deltaG2, deltaG2Err := g2.Decode(parts[deltaG2Section], 1)
	wires, wiresErr := g1.Decode(parts[wireSection], len(parts[wireSection])/g1.PointBytes)
	quotient, quotientErr := g1.Decode(parts[quotientSection], len(parts[quotientSection])/g1.PointBytes)
	if err := cmp.Or(deltaG1Err, deltaG2Err, wiresErr, quotientErr); err != nil {
		return curves.Phase2{}, err
	}
	if deltaG1.At(0).IsInfinity() || deltaG2.At(0).IsInfinity() {
		return curves.Phase2{}, errors.New("its delta is 0")
	}
	phase.DeltaG1.Set(deltaG1.At(0))
	phase.DeltaG2.Set(deltaG2.At(0))
	phase.Wires.Set(wires)
	phase.Quotient.Set(quotient)
	*phase.Previous = slices.Clone(parts[previousSection])
	return phase, nil
}
