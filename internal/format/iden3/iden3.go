// Package iden3 handles the files of circom and snarkjs, which the company iden3 makes. It reads and writes .r1cs,
// .wtns and .sym. The readers trust nothing in a file.
//
// All their binary files, .ptau and .zkey too, have the same frame. Its numbers are little-endian:
//
//	magic     4 bytes, such as "r1cs"
//	version   uint32
//	count     uint32, the number of sections
//	sections  each a type (uint32), a size (uint64), and that many bytes
//
// [Frame.Read] finds the sections of any such file without reading them, so the file may be huge.
package iden3

import "bytes"

// The sizes of the two kinds of number.
const (
	uint32Bytes = 4
	uint64Bytes = 8
)

// The types of the sections of a .r1cs file.
const (
	headerSection   = 1 // in a .wtns file too
	rowSection      = 2
	labelSection    = 3 // for each wire, the number that it had before optimization
	gateListSection = 4 // the custom gates that there are
	gateUseSection  = 5 // and where they are applied
)

// valueSection is the type of the other section of a .wtns file.
const valueSection = 2

func r1csFrame() Frame {
	return Frame{Magic: "r1cs", Version: 1, LastRequired: labelSection, LastKnown: gateUseSection}
}

func witnessFrame() Frame {
	return Frame{Magic: "wtns", Version: 2, LastRequired: valueSection, LastKnown: valueSection}
}

// IsR1CS reports whether data starts as a .r1cs file does.
func IsR1CS(data []byte) bool { return bytes.HasPrefix(data, []byte(r1csFrame().Magic)) }

// IsWitness reports whether data starts as a .wtns file does.
func IsWitness(data []byte) bool { return bytes.HasPrefix(data, []byte(witnessFrame().Magic)) }
