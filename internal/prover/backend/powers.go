package backend

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	kzgbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	frbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	fftbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	kzgbn254 "github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	"github.com/consensys/gnark-crypto/kzg"
	"github.com/consensys/gnark-crypto/utils"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/format/ptau"
)

// Power returns the least power of a Powers of Tau file for a system of this many rows, which
// includes Groth16's binding rows and PLONK's public wires.
func Power(scheme Scheme, rows int) int {
	power := bits.Len(uint(max(rows, 2) - 1))
	if scheme == PLONK {
		return max(power, 2) // below that, the spare powers in G1 are fewer than blindingPowers
	}
	return power
}

func (c *Circuit) checkPowers(f *ptau.File) error {
	curve, power := c.field.Curve(), Power(c.Scheme(), c.domain())
	switch {
	case curve != ecc.BN254 && curve != ecc.BLS12_381:
		return fmt.Errorf("the circuit is on %s, but Powers of Tau files exist only for bn254 and bls12_381", curve)
	case f.Curve != curve:
		return fmt.Errorf("the Powers of Tau file is for %s, but the circuit is on %s", f.Curve, curve)
	case f.Power < power:
		return fmt.Errorf("the Powers of Tau file has power %d, but the circuit needs power %d or more", f.Power, power)
	}
	return nil
}

// Setup makes keys from a Powers of Tau file. For Groth16 it holds a ceremony with one fresh contribution.
func (c *Circuit) Setup(f *ptau.File) (_ *ProvingKey, err error) {
	defer guard("setting up", &err)
	if c.Scheme() == Groth16 {
		return c.soloCeremony(f)
	}
	if err := c.checkPowers(f); err != nil {
		return nil, err
	}
	readSRS := readBN254SRS
	if f.Curve == ecc.BLS12_381 {
		readSRS = readBLS12381SRS
	}
	canonical, lagrange, err := readSRS(f, c.domain())
	if err != nil {
		return nil, err
	}
	pk := c.newKey()
	if pk.plonk, pk.verifying.PLONK, err = gnarkplonk.Setup(c.system, canonical, lagrange); err != nil {
		return nil, fmt.Errorf("plonk setup: %w", err)
	}
	return pk, nil
}

func readBN254SRS(f *ptau.File, n int) (_, _ kzg.SRS, err error) {
	powers, err := ptau.BN254().Tau(f, n+blindingPowers, 2)
	if err != nil {
		return nil, nil, err
	}
	vk := kzgbn254.VerifyingKey{G1: powers.TauG1[0], G2: [2]bn254.G2Affine(powers.TauG2)}
	vk.Lines[0], vk.Lines[1] = bn254.PrecomputeLines(vk.G2[0]), bn254.PrecomputeLines(vk.G2[1])
	canonical, lagrange := &kzgbn254.SRS{Pk: kzgbn254.ProvingKey{G1: powers.TauG1}, Vk: vk}, &kzgbn254.SRS{Vk: vk}
	if !f.Prepared() {
		lagrange.Pk.G1, err = kzgbn254.ToLagrangeG1(powers.TauG1[:n])
	} else if lagrange.Pk.G1, err = ptau.BN254().Lagrange(f, n); err == nil {
		err = checkLagrange(canonical.Pk, lagrange.Pk)
	}
	return canonical, lagrange, err
}

// checkLagrange commits to one random polynomial in both forms, which is far cheaper than converting.
func checkLagrange(canonical, lagrange kzgbn254.ProvingKey) error {
	polynomial := make(frbn254.Vector, len(lagrange.G1))
	polynomial.MustSetRandom()
	want, err := kzgbn254.Commit(polynomial, canonical)
	if err != nil {
		return err
	}
	fftbn254.NewDomain(uint64(len(polynomial))).FFT(polynomial, fftbn254.DIF)
	utils.BitReverse(polynomial)
	got, err := kzgbn254.Commit(polynomial, lagrange)
	if err == nil && got != want {
		return errors.New("the Powers of Tau file is damaged (its prepared points do not fit its powers); download it again")
	}
	return err
}

// readBLS12381SRS ignores a prepared file's Lagrange form, since snarkjs and gnark order this curve's
// domains by different roots of unity.
func readBLS12381SRS(f *ptau.File, n int) (_, _ kzg.SRS, err error) {
	powers, err := ptau.BLS12381().Tau(f, n+blindingPowers, 2)
	if err != nil {
		return nil, nil, err
	}
	vk := kzgbls12381.VerifyingKey{G1: powers.TauG1[0], G2: [2]bls12381.G2Affine(powers.TauG2)}
	vk.Lines[0], vk.Lines[1] = bls12381.PrecomputeLines(vk.G2[0]), bls12381.PrecomputeLines(vk.G2[1])
	lagrange := &kzgbls12381.SRS{Vk: vk}
	lagrange.Pk.G1, err = kzgbls12381.ToLagrangeG1(powers.TauG1[:n])
	return &kzgbls12381.SRS{Pk: kzgbls12381.ProvingKey{G1: powers.TauG1}, Vk: vk}, lagrange, err
}
