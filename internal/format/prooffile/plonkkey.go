package prooffile

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/consensys/gnark-crypto/ecc"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// maxPower is the logarithm of the largest domain that any of the curves has.
const maxPower = 47

// selectorEntries returns the commitments to the coefficients of the gates.
func selectorEntries(key curves.PLONKVerifyingKey) []entry {
	return []entry{
		{name: "Ql", point: key.Ql},
		{name: "Qr", point: key.Qr},
		{name: "Qm", point: key.Qm},
		{name: "Qo", point: key.Qo},
		{name: "Qk", point: key.Qk},
	}
}

// unrelatedEntries returns the other points of a key. After any sound setup they look random.
func unrelatedEntries(key curves.PLONKVerifyingKey) []entry {
	return []entry{
		{name: "S1", point: key.S1},
		{name: "S2", point: key.S2},
		{name: "S3", point: key.S3},
		{name: "X_2", point: key.TauG2},
	}
}

func plonkKeyEntries(key curves.PLONKVerifyingKey) []entry {
	return slices.Concat(selectorEntries(key), unrelatedEntries(key))
}

// The members of a key with a commitment.
const (
	qcpName           = "Qcp"
	challengeGateName = "challenge_gate"
)

func writePLONKKey(w *writer, curve curves.Curve, vk *snark.VerifyingKey) {
	key := curve.PLONKVerifyingKey(vk.PLONK)
	power := bits.TrailingZeros64(*key.Size) // the size is a power of two
	w.member("power", strconv.Itoa(power))
	writeEntries(w, vk.Curve, plonkKeyEntries(key))
	if vk.HasCommitment {
		qcp, challengeGate := key.Commitment()
		w.member(qcpName, pointText(vk.Curve, qcp))
		w.member(challengeGateName, strconv.FormatUint(*challengeGate, 10))
	}
}

// readPLONKKey fills the empty key in vk. Whatever follows from the rest is computed and never read, so that a file
// cannot lie about it. With wrong pairing lines, for one, gnark accepts any opening.
func readPLONKKey(file object, curve curves.Curve, vk *snark.VerifyingKey) error {
	key := curve.PLONKVerifyingKey(vk.PLONK)
	power, err := file.count("power", 1, maxPower)
	if err != nil {
		return err
	}
	if err := key.SetDomain(1 << power); err != nil {
		return file.members["power"].errorf("is too large for the curve %s", curveName(vk.Curve))
	}
	*key.Public = uint64(vk.Public)
	if *key.Public > *key.Size {
		return file.members["nPublic"].errorf(`is more than the %d rows that "power" gives`, *key.Size)
	}
	if err := readEntries(file, vk.Curve, plonkKeyEntries(key)); err != nil {
		return err
	}
	if vk.HasCommitment {
		if err := readPLONKCommitment(file, vk.Curve, key); err != nil {
			return err
		}
	}
	key.GeneratorG1.Set(curve.G1().Generator)
	key.GeneratorG2.Set(curve.G2().Generator)
	key.Precompute()
	return checkPLONKKey(file, key)
}

// readPLONKCommitment fills the commitment's part of a key that has its size and its number of public values.
func readPLONKCommitment(file object, curve ecc.ID, key curves.PLONKVerifyingKey) error {
	qcp, challengeGate := key.Commitment()
	if err := readEntries(file, curve, []entry{{name: qcpName, point: qcp}}); err != nil {
		return err
	}
	// With this selector 0 in every gate, nothing would be committed.
	if err := refuseInfinity(file.members[qcpName], qcp); err != nil {
		return err
	}
	gate, err := file.count(challengeGateName, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	// A number past the end would wrap around, to the gate of a public value.
	if gates := *key.Size - *key.Public; uint64(gate) >= gates {
		return file.members[challengeGateName].errorf(`must be below the %d gates that "power" and "nPublic" leave`,
			gates)
	}
	*challengeGate = uint64(gate)
	return nil
}

// checkPLONKKey refuses a key that no sound setup makes.
func checkPLONKKey(file object, key curves.PLONKVerifyingKey) error {
	// A selector that is 0 in every gate is at infinity, and that is fine. But Ql is what ties the public values to
	// their gates.
	if *key.Public > 0 {
		if err := refuseInfinity(file.members["Ql"], key.Ql); err != nil {
			return err
		}
	}
	seen := unrelatedPoints{xOf(key.GeneratorG2): "the generator"}
	for _, e := range unrelatedEntries(key) {
		if err := seen.add(file.members[e.name], e.point); err != nil {
			return err
		}
	}
	return nil
}
