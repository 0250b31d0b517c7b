package prooffile

import (
	"fmt"
	"strconv"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

// MarshalKey returns verification_key.json. dev marks a key from a throwaway setup.
func MarshalKey(vk *backend.VerifyingKey, dev bool) ([]byte, error) {
	if vk.Public > MaxPublic {
		return nil, fmt.Errorf("a verification key holds at most %d public values, but the circuit has %d; publish a hash of them instead", MaxPublic, vk.Public)
	}
	w := header{vk.Scheme, vk.Curve}.write()
	if dev {
		w.member("dev", "true")
	}
	w.member("nPublic", strconv.Itoa(vk.Public))
	if vk.Scheme == backend.Groth16 {
		viewGroth16Key(vk.Groth16).write(w, vk.Curve, vk.Public)
	} else {
		viewPLONKKey(vk.PLONK).write(w, vk.Curve)
	}
	return w.bytes()
}

// ParseKey reads verification_key.json. Errors call it name.
func ParseKey(name string, data []byte) (vk *backend.VerifyingKey, dev bool, err error) {
	o, h, err := open(name, "a verification key", data, MaxBytes)
	if err != nil {
		return nil, false, err
	}
	if o.has("pi_a") || o.has("W_zeta") {
		return nil, false, o.errorf("was expected, but this is a proof")
	}
	if dev, err = o.flag("dev"); err != nil {
		return nil, false, err
	}
	vk = &backend.VerifyingKey{Scheme: h.scheme, Curve: h.curve}
	if vk.Public, err = o.count("nPublic", 0, MaxPublic); err != nil {
		return nil, false, err
	}
	if h.scheme == backend.Groth16 {
		vk.Groth16 = groth16.NewVerifyingKey(h.curve)
		err = viewGroth16Key(vk.Groth16).read(o, h.curve, vk.Public)
	} else {
		vk.PLONK = plonk.NewVerifyingKey(h.curve)
		err = viewPLONKKey(vk.PLONK).read(o, h.curve, vk.Public)
	}
	if err != nil {
		return nil, false, err
	}
	return vk, dev, nil
}

const unsafeKey = "no sound setup makes such a key, and it could accept forged proofs"

// unrelated holds points of which no two may be equal or opposite: their names, by x coordinate.
type unrelated map[string]string

// add refuses the point at infinity too.
func (u unrelated) add(at value, p point) error {
	if p.IsInfinity() {
		return at.errorf("is the point at infinity; %s", unsafeKey)
	}
	if other, ok := u[abscissa(p)]; ok {
		return at.errorf("equals %s or its negative; %s", other, unsafeKey)
	}
	u[abscissa(p)] = at.path
	return nil
}

func abscissa(p point) string {
	raw := p.Marshal()
	return string(raw[:len(raw)/2])
}
