package prooffile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

const (
	groth16Protocol = "groth16"
	// gnark's PLONK has another transcript and other openings than the "plonk" of snarkjs.
	plonkProtocol = "gnark-plonk"
	// A reader ignores the members that it does not know. So files with a commitment have protocols of their own,
	// which a reader that would miss the commitment refuses.
	groth16CommitmentProtocol = "gnark-groth16-commitment"
	plonkCommitmentProtocol   = "gnark-plonk-commitment"
)

// A header is what keys and proofs start with.
type header struct {
	scheme        snark.Scheme
	hasCommitment bool
	curve         curves.Curve
}

func newHeader(scheme snark.Scheme, hasCommitment bool, id ecc.ID) (header, error) {
	curve, found := curves.Of(id)
	if !found {
		return header{}, fmt.Errorf("internal error: gnark does not prove on curve number %d", id)
	}
	return header{scheme: scheme, hasCommitment: hasCommitment, curve: curve}, nil
}

func (h header) protocol() string {
	switch {
	case h.scheme == snark.Groth16 && h.hasCommitment:
		return groth16CommitmentProtocol
	case h.scheme == snark.Groth16:
		return groth16Protocol
	case h.hasCommitment:
		return plonkCommitmentProtocol
	}
	return plonkProtocol
}

// curveName returns the name that files have for a curve: that of snarkjs, if snarkjs has one.
func curveName(id ecc.ID) string { return normalizeCurveName(id.String()) }

// normalizeCurveName turns spellings such as "BN254", "alt_bn128" and "BLS12-381" into "bn128" and "bls12381".
func normalizeCurveName(name string) string {
	return strings.NewReplacer("-", "", "_", "", "alt", "", "bn254", "bn128").Replace(strings.ToLower(name))
}

// startFile returns a writer that holds the header.
func (h header) startFile() *writer {
	w := new(writer)
	w.member("protocol", strconv.Quote(h.protocol()))
	w.member("curve", strconv.Quote(curveName(h.curve.ID())))
	return w
}

// open reads as much as keys and proofs have in common. Errors call the file name, and its contents what.
func open(name, what string, data []byte, maxBytes int) (object, header, error) {
	whole, err := parse(name, what, data, maxBytes)
	if err != nil {
		return object{}, header{}, err
	}
	file, err := whole.object()
	if err != nil {
		return object{}, header{}, err
	}
	scheme, hasCommitment, err := readProtocol(file)
	if err != nil {
		return object{}, header{}, err
	}
	id, err := readCurve(file)
	if err != nil {
		return object{}, header{}, err
	}
	h, err := newHeader(scheme, hasCommitment, id)
	return file, h, err
}

func readProtocol(file object) (_ snark.Scheme, hasCommitment bool, err error) {
	protocol, err := file.text("protocol")
	if err != nil {
		return 0, false, err
	}
	at := file.members["protocol"]
	switch protocol {
	case groth16Protocol, groth16CommitmentProtocol:
		return snark.Groth16, protocol == groth16CommitmentProtocol, nil
	case plonkProtocol, plonkCommitmentProtocol:
		return snark.PLONK, protocol == plonkCommitmentProtocol, nil
	case "plonk", "fflonk":
		return 0, false, at.errorf("is %q, a protocol of snarkjs that differs from gnark's PLONK (%q); "+
			"verify it with 'snarkjs %[1]s verify'", protocol, plonkProtocol)
	}
	return 0, false, at.errorf("is %.40q; expected %q or %q, or for a circuit with lookups %q or %q",
		protocol, groth16Protocol, plonkProtocol, groth16CommitmentProtocol, plonkCommitmentProtocol)
}

func readCurve(file object) (ecc.ID, error) {
	// rapidsnark proves only on BN254, and names no curve in its proofs.
	if !file.has("curve") && file.has("pi_a") {
		return ecc.BN254, nil
	}
	name, err := file.text("curve")
	if err != nil {
		return ecc.UNKNOWN, err
	}
	normalized := normalizeCurveName(name)
	for _, curve := range curves.All() {
		if normalized == curveName(curve.ID()) {
			return curve.ID(), nil
		}
	}
	return ecc.UNKNOWN, file.members["curve"].errorf("is %.40q; expected bn128, bls12381, bls12377 or bw6761", name)
}
