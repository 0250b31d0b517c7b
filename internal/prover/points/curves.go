package points

import (
	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
)

// A Curve is the two source groups of a pairing.
type Curve[G1, G2 comparable] struct {
	ID ecc.ID
	G1 Group[G1]
	G2 Group[G2]
}

// BN254 returns the groups of BN254.
func BN254() Curve[bn254.G1Affine, bn254.G2Affine] {
	_, _, g1, g2 := bn254.Generators()
	return newCurve(bn254.ID, g1, g2, bn254.IsInSubGroupBatchG1, bn254.IsInSubGroupBatchG2)
}

// BLS12381 returns the groups of BLS12-381.
func BLS12381() Curve[bls12381.G1Affine, bls12381.G2Affine] {
	_, _, g1, g2 := bls12381.Generators()
	return newCurve(bls12381.ID, g1, g2, bls12381.IsInSubGroupBatchG1, bls12381.IsInSubGroupBatchG2)
}

// BLS12377 returns the groups of BLS12-377.
func BLS12377() Curve[bls12377.G1Affine, bls12377.G2Affine] {
	_, _, g1, g2 := bls12377.Generators()
	return newCurve(bls12377.ID, g1, g2, bls12377.IsInSubGroupBatchG1, bls12377.IsInSubGroupBatchG2)
}

// BW6761 returns the groups of BW6-761.
func BW6761() Curve[bw6761.G1Affine, bw6761.G2Affine] {
	_, _, g1, g2 := bw6761.Generators()
	return newCurve(bw6761.ID, g1, g2, bw6761.IsInSubGroupBatchG1, bw6761.IsInSubGroupBatchG2)
}

type affine[P any] interface {
	*P
	IsOnCurve() bool
}

func newCurve[G1, G2 comparable, P1 affine[G1], P2 affine[G2]](id ecc.ID, g1 G1, g2 G2, inG1 func([]G1) bool, inG2 func([]G2) bool) Curve[G1, G2] {
	return Curve[G1, G2]{
		ID: id,
		G1: Group[G1]{g1, id.BaseField(), func(p *G1) bool { return P1(p).IsOnCurve() }, inG1},
		G2: Group[G2]{g2, id.BaseField(), func(p *G2) bool { return P2(p).IsOnCurve() }, inG2},
	}
}
