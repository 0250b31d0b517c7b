package zkey

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// The header section holds the two primes, then three counts, and then the single points.

// maxHeaderBytes is well above the size of the header on any curve.
const maxHeaderBytes = 1 << 12

// primesOf returns the start of a header: for the base field and then for the scalar field, the width of an element
// and the prime.
func primesOf(curve curves.Curve) (data []byte) {
	for _, prime := range []*big.Int{curve.ID().BaseField(), curve.ID().ScalarField()} {
		digits := prime.Bytes() // on both curves, these fill whole limbs
		slices.Reverse(digits)
		data = binary.LittleEndian.AppendUint32(data, uint32(len(digits)))
		data = append(data, digits...)
	}
	return data
}

// A singlePoint is one of the points of the header.
type singlePoint struct {
	group curves.Group
	at    curves.Point
}

// singlePoints returns the places of the header's points, in the order of the file.
func singlePoints(curve curves.Curve, key curves.Groth16VerifyingKey) []singlePoint {
	g1, g2 := curve.G1(), curve.G2()
	return []singlePoint{
		{g1, key.AlphaG1}, {g1, key.BetaG1}, {g2, key.BetaG2}, {g2, key.GammaG2}, {g1, key.DeltaG1}, {g2, key.DeltaG2},
	}
}

func (h Header) encode(key curves.Groth16VerifyingKey) []byte {
	data := primesOf(h.Curve)
	for _, count := range []int{h.Wires, h.Public, h.Domain} {
		data = binary.LittleEndian.AppendUint32(data, uint32(count))
	}
	for _, single := range singlePoints(h.Curve, key) {
		data = append(data, single.group.Encode(single.group.List(single.at))...)
	}
	return data
}

// decodeHeader checks the primes and the counts. It also returns the bytes of the single points.
func decodeHeader(data []byte, lim limits.Limits) (_ Header, points []byte, _ error) {
	curve, rest, err := cutCurve(data)
	if err != nil {
		return Header{}, nil, err
	}
	const countBytes = 3 * numberBytes
	if len(rest) != countBytes+3*(curve.G1().PointBytes+curve.G2().PointBytes) {
		return Header{}, nil, damaged("its header has the wrong size")
	}
	count := func(i int) int64 { return int64(binary.LittleEndian.Uint32(rest[i*numberBytes:])) }
	wires, public, domain := count(0), count(1), count(2)
	switch {
	case public >= wires:
		err = damaged("%d wires cannot hold the constant and %d public values", wires, public)
	case bits.OnesCount64(uint64(domain)) != 1:
		err = damaged("the size of its domain, %d, is not a power of two", domain)
	case public > prooffile.MaxPublic:
		err = fmt.Errorf("the key has %d public values; at most %d are supported", public, prooffile.MaxPublic)
	case wires > limits.MaxCount:
		err = fmt.Errorf("the key has %d wires; at most %d are supported", wires, limits.MaxCount)
	case domain/2 > int64(lim.Rows)+public: // the rows and the binding rows fill more than half of a domain
		err = tooManyRows(lim)
	default:
		err = checkDomain(curve, domain)
	}
	if err != nil {
		return Header{}, nil, err
	}
	return Header{Curve: curve, Wires: int(wires), Public: int(public), Domain: int(domain)}, rest[countBytes:], nil
}

// cutCurve returns the curve whose primes a header starts with, and the rest of the header.
func cutCurve(header []byte) (_ curves.ZKeyCurve, rest []byte, _ error) {
	for _, curve := range curves.AllWithZKey() {
		if rest, found := bytes.CutPrefix(header, primesOf(curve)); found {
			return curve, rest, nil
		}
	}
	return nil, nil, errors.New("the key is for neither BN254 nor BLS12-381, the two curves of snarkjs")
}

func checkDomain(curve curves.ZKeyCurve, domain int64) error {
	if most := min(curve.MaxDomain(), limits.MaxCount); domain > most {
		return fmt.Errorf("the key has a domain of %d rows; at most %d are supported in a .zkey on %s",
			domain, most, curve.ID())
	}
	return nil
}

func tooManyRows(lim limits.Limits) error {
	return errors.New(limits.Exceeded("the key has too many rows", lim.Rows, option.Rows))
}
