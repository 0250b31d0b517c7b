package prooffile

import (
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// groth16KeyEntries returns the single points of a key. The member "IC" follows them, with a point for the
// constant and one for each public value.
func groth16KeyEntries(key curves.Groth16VerifyingKey) []entry {
	return []entry{
		{name: "vk_alpha_1", point: key.AlphaG1},
		{name: "vk_beta_2", point: key.BetaG2},
		{name: "vk_gamma_2", point: key.GammaG2},
		{name: "vk_delta_2", point: key.DeltaG2},
	}
}

func writeGroth16Key(w *writer, curve curves.Curve, vk *snark.VerifyingKey) {
	key := curve.Groth16VerifyingKey(vk.Groth16)
	writeEntries(w, vk.Curve, groth16KeyEntries(key))
	var texts []string
	for i := range 1 + vk.Public {
		texts = append(texts, pointText(vk.Curve, key.K.At(i)))
	}
	w.member("IC", list(texts...))
}

// readGroth16Key fills the empty key in vk. It ignores the vk_alphabeta_12 of snarkjs, and computes that itself.
func readGroth16Key(file object, curve curves.Curve, vk *snark.VerifyingKey) error {
	key := curve.Groth16VerifyingKey(vk.Groth16)
	entries := groth16KeyEntries(key)
	if err := readEntries(file, vk.Curve, entries); err != nil {
		return err
	}
	// If two of β, γ and δ agree, one pairing of the check can cancel another.
	seen := unrelatedPoints{}
	for _, e := range entries {
		if err := seen.add(file.members[e.name], e.point); err != nil {
			return err
		}
	}

	ic, err := file.get("IC")
	if err != nil {
		return err
	}
	elements, err := ic.elements(0, 1+MaxPublic)
	if err != nil {
		return err
	}
	if len(elements) != 1+vk.Public {
		return ic.errorf(`has %d points, but "nPublic" asks for %d`, len(elements), 1+vk.Public)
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
