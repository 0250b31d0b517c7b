// Package prooffile reads and writes verification_key.json, proof.json and public.json. For Groth16
// they are the formats of snarkjs. Readers trust nothing in a file: gnark gets only points of the
// right groups, reduced numbers, and lists of the lengths that it expects.
package prooffile

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

const (
	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 128 << 20
	// MaxPublic is the greatest number of public values. A key for that many fits in MaxBytes.
	MaxPublic = 1 << 18

	maxProofBytes = 1 << 20
	maxMembers    = 64
	maxDigits     = 256 // a coordinate of BW6-761 has 230
)

const (
	groth16Protocol = "groth16"
	// gnark's PLONK has another transcript and other openings than the "plonk" of snarkjs.
	plonkProtocol = "gnark-plonk"
)

var curveNames = map[ecc.ID]string{ecc.BN254: "bn128", ecc.BLS12_381: "bls12381", ecc.BLS12_377: "bls12377", ecc.BW6_761: "bw6761"}

// A header starts keys and proofs.
type header struct {
	scheme backend.Scheme
	curve  ecc.ID
}

func readHeader(o object) (h header, err error) {
	protocol, at, err := o.text("protocol")
	if err != nil {
		return h, err
	}
	switch protocol {
	case groth16Protocol:
		h.scheme = backend.Groth16
	case plonkProtocol:
		h.scheme = backend.PLONK
	case "plonk", "fflonk":
		return h, at.errorf("is %q, a protocol of snarkjs that differs from gnark's PLONK (%q); verify it with 'snarkjs %[1]s verify'", protocol, plonkProtocol)
	default:
		return h, at.errorf("is %.40q; expected %q or %q", protocol, groth16Protocol, plonkProtocol)
	}
	if !o.has("curve") && o.has("pi_a") { // as rapidsnark writes proofs
		h.curve = ecc.BN254
		return h, nil
	}
	name, at, err := o.text("curve")
	if err != nil {
		return h, err
	}
	plain := strings.NewReplacer("-", "", "_", "", "alt", "", "bn254", "bn128").Replace(strings.ToLower(name))
	for curve, known := range curveNames {
		if plain == known {
			h.curve = curve
			return h, nil
		}
	}
	return h, at.errorf("is %.40q; expected bn128, bls12381, bls12377 or bw6761", name)
}

func (h header) write() *writer {
	w, protocol := new(writer), groth16Protocol
	if h.scheme == backend.PLONK {
		protocol = plonkProtocol
	}
	w.member("protocol", fmt.Sprintf("%q", protocol))
	w.member("curve", fmt.Sprintf("%q", curveNames[h.curve]))
	return w
}

// A writer makes a JSON object whose members keep their order.
type writer struct{ members []string }

func (w *writer) member(name, text string) {
	w.members = append(w.members, fmt.Sprintf("%q:%s", name, text))
}

func (w *writer) bytes() ([]byte, error) { return indent("{" + strings.Join(w.members, ",") + "}") }

func list(elements ...string) string { return "[" + strings.Join(elements, ",") + "]" }

func indent(text string) ([]byte, error) {
	data, err := json.MarshalIndent(json.RawMessage(text), "", " ")
	if err != nil {
		return nil, err
	}
	return append(data, '\n'), nil
}

// open reads as much of a key or a proof as they have in common.
func open(name, what string, data []byte, maxBytes int) (o object, h header, err error) {
	v, err := parse(name, what, data, maxBytes)
	if err != nil {
		return o, h, err
	}
	if o, err = v.object(); err != nil {
		return o, h, err
	}
	h, err = readHeader(o)
	return o, h, err
}
