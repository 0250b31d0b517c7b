package prooffile

import (
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

// MarshalProof returns proof.json.
func MarshalProof(proof *backend.Proof) ([]byte, error) {
	w := header{proof.Scheme, proof.Curve}.write()
	w.slots(proof.Curve, proofSlots(proof))
	return w.bytes()
}

// ParseProof reads proof.json. Errors call it name.
func ParseProof(name string, data []byte) (*backend.Proof, error) {
	o, h, err := open(name, "a proof", data, maxProofBytes)
	if err != nil {
		return nil, err
	}
	if o.has("nPublic") {
		return nil, o.errorf("was expected, but this is a verification key")
	}
	proof := &backend.Proof{Scheme: h.scheme, Curve: h.curve}
	if h.scheme == backend.Groth16 {
		proof.Groth16 = groth16.NewProof(h.curve)
	} else {
		proof.PLONK = plonk.NewProof(h.curve)
	}
	if err := readSlots(o, h.curve, proofSlots(proof)); err != nil {
		return nil, err
	}
	return proof, nil
}

func proofSlots(proof *backend.Proof) []slot {
	if proof.Scheme == backend.Groth16 {
		return groth16ProofSlots(proof.Groth16)
	}
	return plonkProofSlots(proof.PLONK)
}

func groth16Proof(points ...point) []slot { return pointSlots(points, "pi_a", "pi_b", "pi_c") }

// plonkProof also makes room for the evaluations of a new proof.
func plonkProof[G, F any, PG pointerTo[G], PF interface {
	*F
	scalar
}](lro, h *[3]G, z, opening, shiftedOpening PG, evaluations *[]F, shifted PF) []slot {
	slots := pointSlots(
		[]point{PG(&lro[0]), PG(&lro[1]), PG(&lro[2]), z, PG(&h[0]), PG(&h[1]), PG(&h[2]), opening, shiftedOpening},
		"L", "R", "O", "Z", "H1", "H2", "H3", "W_zeta", "W_zeta_omega")
	names := []string{"eval_lin", "eval_l", "eval_r", "eval_o", "eval_s1", "eval_s2"}
	if *evaluations == nil {
		*evaluations = make([]F, len(names))
	}
	for i, name := range names {
		slots = append(slots, slot{name: name, scalar: PF(&(*evaluations)[i])})
	}
	return append(slots, slot{name: "eval_z_omega", scalar: shifted})
}
