package prooffile

import (
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// MarshalProof returns proof.json.
func MarshalProof(proof *snark.Proof) ([]byte, error) {
	h, err := newHeader(proof.Scheme, proof.HasCommitment, proof.Curve)
	if err != nil {
		return nil, err
	}
	w := h.startFile()
	writeEntries(w, proof.Curve, proofEntries(h.curve, proof))
	return w.bytes()
}

// ParseProof reads proof.json. Errors call it name.
func ParseProof(name string, data []byte) (*snark.Proof, error) {
	if err := filekind.Refuse(name, data, filekind.AsProof); err != nil {
		return nil, err
	}
	file, h, err := open(name, "a proof", data, maxProofBytes)
	if err != nil {
		return nil, err
	}
	if file.has("nPublic") {
		return nil, file.errorf("was expected, but this is a verification key")
	}
	proof := &snark.Proof{Scheme: h.scheme, Curve: h.curve.ID(), HasCommitment: h.hasCommitment}
	if h.scheme == snark.Groth16 {
		proof.Groth16 = groth16.NewProof(proof.Curve)
	} else {
		proof.PLONK = plonk.NewProof(proof.Curve)
	}
	if err := readEntries(file, proof.Curve, proofEntries(h.curve, proof)); err != nil {
		return nil, err
	}
	return proof, nil
}

func proofEntries(curve curves.Curve, proof *snark.Proof) []entry {
	if proof.Scheme == snark.Groth16 {
		return groth16ProofEntries(curve.Groth16Proof(proof.Groth16), proof.HasCommitment)
	}
	return plonkProofEntries(curve.PLONKProof(proof.PLONK), proof.HasCommitment)
}

// groth16ProofEntries has gnark's names for a proof with a commitment, for the reason that groth16KeyEntries gives.
func groth16ProofEntries(proof curves.Groth16Proof, hasCommitment bool) []entry {
	if hasCommitment {
		commitment, knowledge := proof.Commitment()
		return []entry{
			{name: "Ar", point: proof.A},
			{name: "Bs", point: proof.B},
			{name: "Krs", point: proof.C},
			{name: "commitment", point: commitment},
			{name: "commitment_pok", point: knowledge},
		}
	}
	return []entry{
		{name: "pi_a", point: proof.A},
		{name: "pi_b", point: proof.B},
		{name: "pi_c", point: proof.C},
	}
}

func plonkProofEntries(proof curves.PLONKProof, hasCommitment bool) []entry {
	entries := []entry{
		{name: "L", point: proof.L},
		{name: "R", point: proof.R},
		{name: "O", point: proof.O},
		{name: "Z", point: proof.Z},
		{name: "H1", point: proof.H1},
		{name: "H2", point: proof.H2},
		{name: "H3", point: proof.H3},
		{name: "W_zeta", point: proof.Opening},
		{name: "W_zeta_omega", point: proof.ShiftedOpening},
	}
	names := []string{"eval_lin", "eval_l", "eval_r", "eval_o", "eval_s1", "eval_s2"} // in gnark's order
	if hasCommitment {
		entries = append(entries, entry{name: "commitment", point: proof.Commitment()})
		names = append(names, "eval_qcp")
	}
	for i, evaluation := range proof.Evaluations(len(names)) {
		entries = append(entries, entry{name: names[i], scalar: evaluation})
	}
	return append(entries, entry{name: "eval_z_omega", scalar: proof.ShiftedEvaluation})
}
