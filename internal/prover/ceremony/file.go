package ceremony

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/format/container"
)

func format() container.Format {
	return container.Format{Name: "ceremony", Magic: "LLZKCER\x00", Version: 1}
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

// Write writes the state, with the digest of its circuit.
func (s *State) Write(w io.Writer, digest container.Digest) error {
	parts := s.phase.encode()
	parts[curveSection], parts[numberSection] = []byte(s.curve.String()), binary.LittleEndian.AppendUint32(nil, uint32(s.Number))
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
	if len(parts[numberSection]) != 4 || binary.LittleEndian.Uint32(parts[numberSection]) >= math.MaxInt32 {
		return nil, errors.New("its number cannot be read")
	}
	number := int(binary.LittleEndian.Uint32(parts[numberSection]))
	if len(parts[previousSection]) != min(number, 1)*sha256.Size {
		return nil, errors.New("the hash of the previous contribution has the wrong size")
	}
	curve, decode := ecc.BN254, bn254Suite().decode
	if string(parts[curveSection]) == ecc.BLS12_381.String() {
		curve, decode = ecc.BLS12_381, bls12381Suite().decode
	}
	if string(parts[curveSection]) != curve.String() {
		return nil, errors.New("its curve is unknown")
	}
	p, err := decode(parts)
	if err != nil {
		return nil, err
	}
	return newState(curve, number, p), nil
}
