// Package zkey reads and writes the .zkey files in which snarkjs keeps Groth16 keys.
//
// Such a file has all that a prover needs but the witness: the verifying key, the factors A and B of each row, and
// the prover's points. It lacks the C of the rows, so it cannot tell a false witness from a true one. Only
// verifying the proof can.
//
// Files reach many gigabytes, so [Open] reads only the header and the verifying key, and [File.Load] the rest.
// Neither trusts anything in the file. Their errors do not name it.
package zkey

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// The types of the sections. Numbers are little-endian, and [curves.Group] says how points are stored.
const (
	protocolSection = 1 + iota // the proof system
	headerSection              // the primes, the counts of a Header, and α, β, γ and δ
	publicSection              // the verifier's point for the constant and for each public wire
	termSection                // the terms of the rows' factors
	aSection                   // for each wire, its point for A
	bInG1Section               // and for B, in G1
	bInG2Section               // and for B, in G2
	privateSection             // for each private wire, its point for the proof's C
	oddSection                 // a point for each odd point of the domain; snarkjs calls them H
	historySection             // the contributions to the key, which no prover reads
)

// The numbers in the protocol section.
const (
	groth16Protocol = 1
	plonkProtocol   = 2
	fflonkProtocol  = 10
)

// numberBytes is the size of a count or an index.
const numberBytes = 4

// frame requires only the first section, because that says which others there must be.
func frame() iden3.Frame {
	return iden3.Frame{Magic: "zkey", Version: 1, LastRequired: protocolSection, AllowsExtras: true, MaxSections: 64}
}

// Is reports whether data starts as a .zkey file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(frame().Magic)) }

// A Header gives the sizes of a key.
type Header struct {
	Curve  curves.ZKeyCurve
	Wires  int // all of them, with the constant
	Public int // the number of public values, which are the wires 1 to Public
	Domain int // a power of two that is at least the number of rows with the binding rows
}

// bindingRows returns the number of rows that follow the circuit's own. They say w * 0 = 0 for the constant and each
// public wire, in that order, and so tie the public values to a proof.
func (h Header) bindingRows() int { return 1 + h.Public }

// verifier is what a File and its Key have in common beside the Header.
type verifier struct {
	verifying   *snark.VerifyingKey
	isForgeable bool
}

// VerifyingKey returns the key that checks the proofs. It must not be changed.
func (v verifier) VerifyingKey() *snark.VerifyingKey { return v.verifying }

// IsForgeable reports whether the key is as "snarkjs groth16 setup" left it, with no contribution. Its δ then
// equals its γ, and anyone can make a proof of anything.
func (v verifier) IsForgeable() bool { return v.isForgeable }

func damaged(format string, args ...any) error {
	return fmt.Errorf("the key is damaged (%w); download or copy it again", fmt.Errorf(format, args...))
}

// blame returns the error for some points that could not be read. It passes on an error of the file itself.
func blame(points string, err error) error {
	if errors.Is(err, curves.ErrNotOnCurve) || errors.Is(err, curves.ErrNotInSubgroup) {
		return damaged("among %s, %w", points, err)
	}
	return err
}
