package prooffile

import (
	"fmt"
	"strconv"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// MarshalKey returns verification_key.json. dev marks a key from a throwaway setup.
func MarshalKey(vk *snark.VerifyingKey, dev bool) ([]byte, error) {
	if vk.Public > MaxPublic {
		return nil, fmt.Errorf("a verification key holds at most %d public values, but the circuit has %d; "+
			"publish a hash of them instead", MaxPublic, vk.Public)
	}
	h, err := newHeader(vk.Scheme, vk.HasCommitment, vk.Curve)
	if err != nil {
		return nil, err
	}
	w := h.startFile()
	if dev {
		w.member("dev", "true")
	}
	w.member("nPublic", strconv.Itoa(vk.Public))
	if vk.Scheme == snark.Groth16 {
		writeGroth16Key(w, h.curve, vk)
	} else {
		writePLONKKey(w, h.curve, vk)
	}
	return w.bytes()
}

// ParseKey reads verification_key.json. Errors call it name.
func ParseKey(name string, data []byte) (vk *snark.VerifyingKey, dev bool, err error) {
	if err := filekind.Refuse(name, data, filekind.AsVerificationKey); err != nil {
		return nil, false, err
	}
	file, h, err := open(name, "a verification key", data, MaxBytes)
	if err != nil {
		return nil, false, err
	}
	if file.has("pi_a") || file.has("Ar") || file.has("W_zeta") {
		return nil, false, file.errorf("was expected, but this is a proof")
	}
	dev, err = file.flag("dev")
	if err != nil {
		return nil, false, err
	}
	public, err := file.count("nPublic", 0, MaxPublic)
	if err != nil {
		return nil, false, err
	}
	vk = &snark.VerifyingKey{Scheme: h.scheme, Curve: h.curve.ID(), Public: public, HasCommitment: h.hasCommitment}
	if h.scheme == snark.Groth16 {
		vk.Groth16 = groth16.NewVerifyingKey(vk.Curve)
		err = readGroth16Key(file, h.curve, vk)
	} else {
		vk.PLONK = plonk.NewVerifyingKey(vk.Curve)
		err = readPLONKKey(file, h.curve, vk)
	}
	if err != nil {
		return nil, false, err
	}
	return vk, dev, nil
}

const unsafeKey = "no sound setup makes such a key, and it could accept forged proofs"

// A place is what errors blame for a point of a key.
type place interface {
	name() string
	// errorf returns an error whose format completes a sentence that starts with the name.
	errorf(format string, args ...any) error
}

func (v value) name() string { return v.subject }

// refuseInfinity refuses a point of a key that is at infinity.
func refuseInfinity(at place, p curves.Point) error {
	if p.IsInfinity() {
		return at.errorf("is the point at infinity; %s", unsafeKey)
	}
	return nil
}

// unrelatedPoints holds the names of points of which no two may be equal or opposite. It finds them by their x
// coordinate, which a point shares with its negative and with no other.
type unrelatedPoints map[string]string

// add refuses a point that is related to an earlier one, or is at infinity.
func (u unrelatedPoints) add(at place, p curves.Point) error {
	if err := refuseInfinity(at, p); err != nil {
		return err
	}
	if other, isRelated := u[xOf(p)]; isRelated {
		return at.errorf("equals %s or its negative; %s", other, unsafeKey)
	}
	u[xOf(p)] = at.name()
	return nil
}

func xOf(p curves.Point) string {
	x, _ := coordinatesOf(p)
	return string(x)
}
