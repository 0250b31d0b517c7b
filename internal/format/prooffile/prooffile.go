// Package prooffile reads and writes verification_key.json, proof.json and public.json, which docs/verifying.md
// describes. For Groth16 without a commitment they are the formats of snarkjs. A proof looks like this:
//
//	{"protocol": "groth16", "curve": "bn128", "pi_a": ["1", "2", "1"], "pi_b": ..., "pi_c": ...}
//
// The header is the protocol and the curve. With those known, gnark makes an empty proof. Each further member is
// then an entry: its name, together with the place in gnark's proof that it fills. Reading and writing go by one
// list of entries, so they agree.
//
// Readers trust nothing in a file: gnark gets only points of the right groups, numbers below their prime, and lists
// of the lengths that it expects.
package prooffile

const (
	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 128 * mebibyte
	// MaxPublic is the greatest number of public values. A key for that many fits in MaxBytes.
	MaxPublic = 1 << 18

	maxProofBytes = mebibyte
	maxMembers    = 64
	maxDigits     = 256 // a coordinate of BW6-761 has 230

	mebibyte = 1 << 20
)
