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

// The versions of the file. A ceremony without a commitment keeps the first, which every release reads.
const (
	plainVersion      = 1
	commitmentVersion = 2
)

func format(version uint32) container.Format {
	return container.Format{Name: "ceremony", Magic: container.CeremonyMagic, Version: version}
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
	// Only a file of commitmentVersion has these.
	sigmaProofSection
	sigmaG2Section
	committedSection
	maxSections
)

func sectionsIn(version uint32) int {
	if version == plainVersion {
		return sigmaProofSection
	}
	return maxSections
}

// numberBytes is the size of the section that counts the contributions.
const numberBytes = 4

// Write writes the state, with the digest of its circuit.
func (s *State) Write(w io.Writer, digest container.Digest) error {
	g1, g2 := s.curve.G1(), s.curve.G2()
	parts := [maxSections][]byte{
		curveSection:    []byte(s.curve.ID().String()),
		numberSection:   binary.LittleEndian.AppendUint32(nil, uint32(s.Number)),
		previousSection: s.Previous,
		proofSection:    encodeProof(s.phase.Proof),
		deltaG1Section:  g1.Encode(g1.List(s.phase.DeltaG1)),
		deltaG2Section:  g2.Encode(g2.List(s.phase.DeltaG2)),
		wireSection:     g1.Encode(s.phase.Wires),
		quotientSection: g1.Encode(s.phase.Quotient),
	}
	version := uint32(plainVersion)
	if sigma := s.phase.Sigma; sigma != nil {
		version = commitmentVersion
		parts[sigmaProofSection] = encodeProof(sigma.Proof)
		parts[sigmaG2Section] = g2.Encode(g2.List(sigma.G2))
		parts[committedSection] = g1.Encode(sigma.Wires)
	}
	return format(version).Write(w, digest, parts[:sectionsIn(version)]...)
}

func encodeProof(proof curves.SecretProof) []byte {
	var data bytes.Buffer
	_, _ = proof.WriteTo(&data) // writing to a buffer cannot fail
	return data.Bytes()
}

// Read reads a file that anyone may have made. It holds no counts, so its size bounds the memory.
func Read(data []byte) (*State, container.Digest, error) {
	file, err := format(commitmentVersion).ReadByVersion(data, sectionsIn)
	if err != nil {
		return nil, container.Digest{}, err
	}
	state, err := decodeState(file.Sections)
	if err != nil {
		return nil, container.Digest{}, fmt.Errorf("the ceremony file is malformed (%w)", err)
	}
	return state, file.Digest, nil
}

func decodeState(parts [][]byte) (*State, error) {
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
func decodePhase(curve curves.PtauCurve, parts [][]byte) (curves.Phase2, error) {
	phase := curve.NewPhase2(len(parts) == maxSections)
	if !decodeProof(parts[proofSection], phase.Proof) {
		return curves.Phase2{}, errors.New("its proof cannot be read")
	}
	g1, g2 := curve.G1(), curve.G2()
	deltaG1, deltaG1Err := g1.Decode(parts[deltaG1Section], 1)
	deltaG2, deltaG2Err := g2.Decode(parts[deltaG2Section], 1)
	wires, wiresErr := decodeList(g1, parts[wireSection])
	quotient, quotientErr := decodeList(g1, parts[quotientSection])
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
	if phase.Sigma == nil {
		return phase, nil
	}
	return phase, decodeSigma(curve, parts, phase.Sigma)
}

func decodeSigma(curve curves.PtauCurve, parts [][]byte, sigma *curves.Sigma) error {
	if !decodeProof(parts[sigmaProofSection], sigma.Proof) {
		return errors.New("its proof for sigma cannot be read")
	}
	inG2, inG2Err := curve.G2().Decode(parts[sigmaG2Section], 1)
	wires, wiresErr := decodeList(curve.G1(), parts[committedSection])
	if err := cmp.Or(inG2Err, wiresErr); err != nil {
		return err
	}
	if inG2.At(0).IsInfinity() {
		return errors.New("its sigma is 0")
	}
	sigma.G2.Set(inG2.At(0))
	sigma.Wires.Set(wires)
	return nil
}

// decodeProof reports whether data is exactly one proof.
func decodeProof(data []byte, proof curves.SecretProof) bool {
	reader := bytes.NewReader(data)
	_, err := proof.ReadFrom(reader)
	return err == nil && reader.Len() == 0
}

// decodeList returns as many points as data has room for.
func decodeList(group curves.Group, data []byte) (curves.Points, error) {
	return group.Decode(data, len(data)/group.PointBytes)
}
