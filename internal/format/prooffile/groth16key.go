package prooffile

import (
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// commitmentGName is the member for the point G of a commitment, which alone may equal another point of its key.
const commitmentGName = "commitment_g_2"

// groth16KeyEntries returns the single points of a key.
//
// snarkjs does not look at the protocol, and would check a proof without its commitment. So no point of a key with a
// commitment has a name that snarkjs knows.
func groth16KeyEntries(key curves.Groth16VerifyingKey, hasCommitment bool) []entry {
	if hasCommitment {
		g, minusSigmaG := key.Commitment()
		return []entry{
			{name: "alpha_1", point: key.AlphaG1},
			{name: "beta_2", point: key.BetaG2},
			{name: "gamma_2", point: key.GammaG2},
			{name: "delta_2", point: key.DeltaG2},
			{name: commitmentGName, point: g},
			{name: "commitment_g_sigma_neg_2", point: minusSigmaG},
		}
	}
	return []entry{
		{name: "vk_alpha_1", point: key.AlphaG1},
		{name: "vk_beta_2", point: key.BetaG2},
		{name: "vk_gamma_2", point: key.GammaG2},
		{name: "vk_delta_2", point: key.DeltaG2},
	}
}

// publicPoints describes the member that follows the single points. It has a point for the constant, one for each
// public value, and one for the challenge of a commitment.
func publicPoints(vk *snark.VerifyingKey) (name string, count int) {
	if vk.HasCommitment {
		return "K", 2 + vk.Public
	}
	return "IC", 1 + vk.Public
}

func writeGroth16Key(w *writer, curve curves.Curve, vk *snark.VerifyingKey) {
	key := curve.Groth16VerifyingKey(vk.Groth16)
	writeEntries(w, vk.Curve, groth16KeyEntries(key, vk.HasCommitment))
	name, count := publicPoints(vk)
	var texts []string
	for i := range count {
		texts = append(texts, pointText(vk.Curve, key.K.At(i)))
	}
	w.member(name, list(texts...))
}

// readGroth16Key fills the empty key in vk. It ignores the vk_alphabeta_12 of snarkjs, and computes that itself.
func readGroth16Key(file object, curve curves.Curve, vk *snark.VerifyingKey) error {
	key := curve.Groth16VerifyingKey(vk.Groth16)
	entries := groth16KeyEntries(key, vk.HasCommitment)
	if err := readEntries(file, vk.Curve, entries); err != nil {
		return err
	}
	// If two of β, γ and δ agree, one pairing of the check can cancel another. If the two points of a commitment
	// agree, σ is ±1, and anyone can give a proof of knowledge for any point.
	seen := unrelatedPoints{}
	for _, e := range entries {
		if e.name == commitmentGName && e.point.Equal(key.GammaG2) {
			continue // after a ceremony both are the generator
		}
		if err := seen.add(file.members[e.name], e.point); err != nil {
			return err
		}
	}

	name, count := publicPoints(vk)
	member, err := file.get(name)
	if err != nil {
		return err
	}
	elements, err := member.elements(0, count-vk.Public+MaxPublic)
	if err != nil {
		return err
	}
	if len(elements) != count {
		return member.errorf(`has %d points, but "nPublic" asks for %d`, len(elements), count)
	}
	key.K.Set(curve.G1().New(len(elements)))
	for i, element := range elements {
		if err := readPoint(element, vk.Curve, key.K.At(i)); err != nil {
			return err
		}
		// If two of these agree, a proof fixes only the sum of their public values.
		if err := seen.add(element, key.K.At(i)); err != nil {
			return err
		}
	}
	return key.Precompute()
}
