package curves

import (
	"math/big"
	"testing"
	"testing/cryptotest"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/stretchr/testify/require"
)

func TestOrderOfSnarkjsInLargeDomains(t *testing.T) {
	// These are curve.Fr.w[power] of snarkjs 0.7.6.
	for id, roots := range map[ecc.ID]map[int]string{
		ecc.BN254: {
			3:  "19540430494807482326159819597004422086093766032135589407132600596362845576832",
			10: "3161067157621608152362653341354432744960400845131437947728257924963983317266",
			20: "17220337697351015657950521176323262483320249231368149235373741788599650842711",
			28: "19103219067921713944291392827692070036145651957329286315305642004821462161904",
		},
		ecc.BLS12_381: {
			3:  "28761180743467419819834788392525162889723178799021384024940474588120723734663",
			10: "21328829733576761151404230261968752855781179864716879432436835449516750606329",
			20: "23615957371642610195417524132420957372617874794160903688435201581369949179370",
			28: "18727201054581607001749469507512963489976863652151448843860599973148080906836",
		},
	} {
		curve, _ := WithPtau(id)
		for power, digits := range roots {
			root := curve.rootOfUnity(1 << power)
			root.Exp(root, big.NewInt(int64(curve.RootExponent(1<<power))), id.ScalarField())
			require.Equal(t, digits, root.String(), "%s, power %d", id, power)
		}
	}
}

// Whoever knows the polynomial of the check can change two points so that the changes cancel.
func TestCheckOfLagrangeFormCannotBeForeseen(t *testing.T) {
	const seed = 1
	cryptotest.SetGlobalRandom(t, seed)
	foreseen := make(fr.Vector, 2)
	foreseen.MustSetRandom()
	atOne := new(fr.Element).Add(&foreseen[0], &foreseen[1]).BigInt(new(big.Int))
	atMinusOne := new(fr.Element).Sub(&foreseen[0], &foreseen[1]).BigInt(new(big.Int))

	// In the domain of 1 and -1, the Lagrange form of 1 and τ is (1 + τ)/2 and (1 - τ)/2. Here τ is 5.
	curve := bn254Curve{}
	g1 := curve.G1()
	times := func(x int64) Point { return g1.Generator.Times(big.NewInt(x)) }
	powers := g1.List(times(1), times(5))
	require.True(t, curve.IsLagrangeForm(g1.List(times(3), times(-2)), powers))
	forged := g1.List(times(3).Plus(times(1).Times(atMinusOne)), times(-2).Plus(times(-1).Times(atOne)))

	cryptotest.SetGlobalRandom(t, seed)
	require.True(t, curve.IsLagrangeForm(forged, powers), "with the same random numbers")
	require.False(t, curve.IsLagrangeForm(forged, powers), "with the next ones")
}
