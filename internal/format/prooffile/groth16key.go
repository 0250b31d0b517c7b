package prooffile

import "github.com/consensys/gnark-crypto/ecc"

// A groth16Key points into gnark's verifying key of any curve.
type groth16Key struct {
	points     []point // in the order of slots
	ic         func(n int) []point
	precompute func() error
}

func (k groth16Key) slots() []slot {
	return pointSlots(k.points, "vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2")
}

func (k groth16Key) write(w *writer, curve ecc.ID, public int) {
	w.slots(curve, k.slots())
	var texts []string
	for _, p := range k.ic(1 + public) {
		texts = append(texts, pointText(curve, p))
	}
	w.member("IC", list(texts...))
}

// read ignores vk_alphabeta_12, and computes that pairing itself.
func (k groth16Key) read(o object, curve ecc.ID, public int) error {
	if err := readSlots(o, curve, k.slots()); err != nil {
		return err
	}
	// If two of beta, gamma and delta agree, one pairing of the check can cancel another. If two
	// points of IC do, a proof binds only the sum of their public values.
	seen := unrelated{}
	for _, s := range k.slots() {
		if err := seen.add(o.members[s.name], s.point); err != nil {
			return err
		}
	}
	ic, err := o.get("IC")
	if err != nil {
		return err
	}
	elements, err := ic.elements(0, 1+MaxPublic)
	if err != nil {
		return err
	}
	if len(elements) != 1+public {
		return ic.errorf(`has %d points, but "nPublic" asks for %d`, len(elements), 1+public)
	}
	for i, p := range k.ic(len(elements)) {
		if err := readPoint(elements[i], curve, p); err != nil {
			return err
		}
		if err := seen.add(elements[i], p); err != nil {
			return err
		}
	}
	return k.precompute()
}
