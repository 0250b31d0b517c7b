package zkey

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/consensys/gnark/backend/groth16"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/support/limits"
)

// A File is a .zkey file whose header and verifying key have been read.
type File struct {
	Header
	verifier

	file     io.ReaderAt
	sections iden3.Sections
	limits   limits.Limits
}

// Open reads the header and the verifying key of a file of the given size, and checks the sizes of the other
// sections. The file must stay open for [File.Load].
func Open(file io.ReaderAt, size int64, lim limits.Limits) (*File, error) {
	sections, err := frame().Read(file, size)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, sections: sections, limits: lim.WithDefaults()}
	if err := f.checkProtocol(); err != nil {
		return nil, err
	}
	for kind := uint32(headerSection); kind < historySection; kind++ {
		if _, found := sections[kind]; !found {
			return nil, damaged("it lacks section %d", kind)
		}
	}
	if sections[headerSection].Size > maxHeaderBytes {
		return nil, damaged("its header has the wrong size")
	}
	header, err := f.readWhole(headerSection)
	if err != nil {
		return nil, err
	}
	var points []byte
	f.Header, points, err = decodeHeader(header, f.limits)
	if err != nil {
		return nil, err
	}
	if err := f.checkSizes(); err != nil {
		return nil, err
	}
	if err := f.readVerifyingKey(points); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) readWhole(kind uint32) ([]byte, error) {
	return f.sections[kind].ReadPart(0, f.sections[kind].Size)
}

func (f *File) checkProtocol() error {
	if f.sections[protocolSection].Size != numberBytes {
		return damaged("section %d has the wrong size", protocolSection)
	}
	data, err := f.readWhole(protocolSection)
	if err != nil {
		return err
	}
	const advice = "llzkc reads only Groth16 keys from .zkey files; prove with snarkjs, or make new keys from the " +
		"circuit with 'llzkc setup'"
	switch protocol := binary.LittleEndian.Uint32(data); protocol {
	case groth16Protocol:
		return nil
	case plonkProtocol:
		return errors.New("this is a PLONK key, and " + advice)
	case fflonkProtocol:
		return errors.New("this is an FFLONK key, and " + advice)
	default:
		return fmt.Errorf("this key is for the unknown proof system %d, and %s", protocol, advice)
	}
}

// pointBytes returns the size of each section of points, by its type. It is 0 for the others.
func (h Header) pointBytes() [oddSection + 1]int64 {
	inG1, inG2 := int64(h.Curve.G1().PointBytes), int64(h.Curve.G2().PointBytes)
	return [...]int64{
		publicSection:  inG1 * int64(1+h.Public),
		aSection:       inG1 * int64(h.Wires),
		bInG1Section:   inG1 * int64(h.Wires),
		bInG2Section:   inG2 * int64(h.Wires),
		privateSection: inG1 * int64(h.Wires-1-h.Public),
		oddSection:     inG1 * int64(h.Domain),
	}
}

// checkSizes ties each count of the header to the size of the file, which then bounds the memory that they take.
func (f *File) checkSizes() error {
	sizes := f.pointBytes()
	for kind := uint32(publicSection); kind <= oddSection; kind++ {
		if size := f.sections[kind].Size; kind != termSection && size != sizes[kind] {
			return damaged("section %d has %d bytes, but the header asks for %d", kind, size, sizes[kind])
		}
	}
	return nil
}

// readVerifyingKey takes the bytes of the header's single points, and reads the points of the public wires.
func (f *File) readVerifyingKey(singles []byte) error {
	id := f.Curve.ID()
	f.verifying = &snark.VerifyingKey{
		Scheme:  snark.Groth16,
		Curve:   id,
		Public:  f.Public,
		Groth16: groth16.NewVerifyingKey(id),
	}
	key := f.Curve.Groth16VerifyingKey(f.verifying.Groth16)
	for _, single := range singlePoints(f.Curve, key) {
		point, err := single.group.Decode(singles[:single.group.PointBytes], 1)
		if err != nil {
			return blame("the points of its header", err)
		}
		single.at.Set(point.At(0))
		singles = singles[single.group.PointBytes:]
	}
	data, err := f.readWhole(publicSection)
	if err != nil {
		return err
	}
	public, err := f.Curve.G1().Decode(data, 1+f.Public)
	if err != nil {
		return blame("the verifier's points", err)
	}
	key.K.Set(public)

	f.isForgeable, err = prooffile.CheckGroth16Key(key)
	if err != nil {
		return fmt.Errorf("in the verifying key, %w", err)
	}
	if key.BetaG1.IsInfinity() || key.DeltaG1.IsInfinity() {
		return damaged("its β or δ in G1 is the point at infinity")
	}
	return key.Precompute()
}
