//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/hex"
	"os"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/cost"
)

// distinctPoints is the number of points that a stand-in repeats. It is so large that a point is hardly ever added to
// itself.
const distinctPoints = 4093

// writeStandInKey writes a key folder for a Groth16 circuit file over BN254. The key has the shape of a real one, as
// docs/formats.md gives it, but random points. So it takes no setup, and a proof takes as long but does not verify.
//
// gnark's DummySetup will not do. It gives the points at infinity to the first wires, whichever those are, though a bit
// costs far less than another wire, and all its other points are equal.
func writeStandInKey(ctx context.Context, circuitFile, dir string) error {
	circuit, err := circuits.CompileFile(ctx, circuitFile, circuits.Options{})
	if err != nil {
		return err
	}
	system, err := circuit.Gnark()
	if err != nil {
		return err
	}
	digest, err := hex.DecodeString(circuit.Digest())
	if err != nil {
		return err
	}
	scalars := make(fr.Vector, distinctPoints)
	if err := scalars.SetRandom(); err != nil {
		return err
	}
	g1, g2 := inG1(scalars), inG2(scalars)

	_, private, public := system.GetNbVariables()
	notInA, notInB := infinityFlags(system.(constraint.R1CS[constraint.U64]), public+private)
	inA, inB := bytes.Count(notInA, []byte{0}), bytes.Count(notInB, []byte{0})
	const secrets = 3 // in each group, of α, β, γ and δ
	var key bytes.Buffer
	err = container.Format{Magic: container.KeyMagic, Version: 1}.Write(&key, container.Digest(digest),
		[]byte("groth16 bn254 dev stand-in"),
		repeatPoints(g1, secrets+public),
		repeatPoints(g2, secrets),
		repeatPoints(g1, inA+inB+private+cost.Domain(system.GetNbConstraints())-1),
		repeatPoints(g2, inB),
		append(notInA, notInB...),
	)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(circuits.KeyFolder{Path: dir}.ProvingKeyPath(), key.Bytes(), 0o666)
}

// infinityFlags returns a byte for each wire, which is 1 if no row has the wire in A, and the same for B.
func infinityFlags(system constraint.R1CS[constraint.U64], wires int) (notInA, notInB []byte) {
	notInA, notInB = bytes.Repeat([]byte{1}, wires), bytes.Repeat([]byte{1}, wires)
	rows := system.GetR1CIterator()
	for row := rows.Next(); row != nil; row = rows.Next() {
		for _, t := range row.L {
			notInA[t.WireID()] = 0
		}
		for _, t := range row.R {
			notInB[t.WireID()] = 0
		}
	}
	return notInA, notInB
}

// repeatPoints goes round and round the distinct points of one group, until it has count.
func repeatPoints(distinct []byte, count int) []byte {
	pointSize := len(distinct) / distinctPoints
	return bytes.Repeat(distinct, count/distinctPoints+1)[:count*pointSize]
}
