package backend

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
	plonkbls12381 "github.com/consensys/gnark/backend/plonk/bls12-381"
	plonkbn254 "github.com/consensys/gnark/backend/plonk/bn254"
	gnarkio "github.com/consensys/gnark/io"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func savedKey(t testing.TB, pk *ProvingKey) []byte {
	var file bytes.Buffer
	require.NoError(t, pk.Save(&file, container.Digest{}, false))
	return file.Bytes()
}

func openedKey(t testing.TB, c *Circuit, data []byte) *ProvingKey {
	file, err := ReadKeyFile(data)
	require.NoError(t, err)
	pk, err := c.OpenKey(file)
	require.NoError(t, err)
	return pk
}

// inGnarkEncoding returns both keys with all that gnark derives from the points, such as PLONK's lines.
func inGnarkEncoding(t *testing.T, pk *ProvingKey) []byte {
	keys := []gnarkio.WriterRawTo{pk.groth16, pk.verifying.Groth16}
	if pk.verifying.Scheme == snark.PLONK {
		keys = []gnarkio.WriterRawTo{pk.plonk, pk.verifying.PLONK}
	}
	var raw bytes.Buffer
	for _, key := range keys {
		_, err := key.WriteRawTo(&raw)
		require.NoError(t, err)
	}
	return raw.Bytes()
}

func TestKeysSurviveTheirFile(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, name := range []string{"bn254", "bls12381", "bls12377", "bw6761"} {
			s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), named(t, name), 8, 2, 6)
			pk, _, _ := prove(t, scheme, s, a)
			opened := openedKey(t, pk.circuit, savedKey(t, pk))
			require.Equal(t, inGnarkEncoding(t, pk), inGnarkEncoding(t, opened), name)
			proof, err := opened.Prove(a)
			require.NoError(t, err)
			require.NoError(t, Verify(opened.verifying, proof, a.Pool, a.Values[1:3]))
		}
	})
}

func openPtau(t *testing.T, name string) *ptau.File {
	data, err := os.ReadFile(testenv.Root("testdata", "ptau", name+".ptau"))
	require.NoError(t, err)
	f, err := ptau.Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	return f
}

func fromPtau(t *testing.T, scheme snark.Scheme, s *r1cs.System, name string) *ProvingKey {
	c, err := build(scheme, s)
	require.NoError(t, err)
	pk, err := c.Setup(t.Context(), openPtau(t, name))
	require.NoError(t, err)
	return pk
}

func TestReplacedOpeningsFailWithKeysFromFiles(t *testing.T) {
	curveOfFile := map[string]string{"bn128": "bn254", "bn128-prepared": "bn254", "bls12381-prepared": "bls12381"}
	for name, curve := range curveOfFile {
		s := tripleProduct(named(t, curve))
		made := fromPtau(t, snark.PLONK, s, name)
		for _, pk := range []*ProvingKey{made, openedKey(t, made.circuit, savedKey(t, made))} {
			proof, err := pk.Prove(r1cstest.Assign(s, 3, 1, 1))
			require.NoError(t, err)
			require.NoError(t, Verify(pk.verifying, proof, s.Pool, []field.Value{3}))
			switch forged := proof.PLONK.(type) {
			case *plonkbn254.Proof:
				forged.BatchedProof.H, forged.ZShiftedOpening.H = forged.LRO[0], forged.LRO[1]
			case *plonkbls12381.Proof:
				forged.BatchedProof.H, forged.ZShiftedOpening.H = forged.LRO[0], forged.LRO[1]
			}
			require.ErrorIs(t, Verify(pk.verifying, proof, s.Pool, []field.Value{3}), ErrInvalidProof, name)
		}
	}
}

func TestEveryDomainFromPtau(t *testing.T) {
	f, square := named(t, "bn254"), r1cstest.Row{{0, 1}, {0, 1}, {9}}
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, rows := range []int{0, 1, 3, 7, 31} { // the last one fills the file
			list := make([]r1cstest.Row, rows)
			for i := range list {
				list[i] = square
			}
			s := r1cstest.System(f, 2, 0, list...)
			made := fromPtau(t, scheme, s, "bn128-prepared")
			pk := openedKey(t, made.circuit, savedKey(t, made))
			proof, err := pk.Prove(r1cstest.Assign(s, 3))
			require.NoError(t, err, rows)
			require.NoError(t, Verify(made.verifying, proof, s.Pool, nil), rows)
		}
	})
}

// squarings returns a chain of squares, nearly all of which are as large as the field.
func squarings(f *field.Field, rows int) (*r1cs.System, r1cs.Assignment) {
	s := r1cstest.System(f, rows+2, 1)
	a := r1cs.Assignment{Pool: s.Pool, Values: []field.Value{field.One, s.Pool.Int(3)}}
	for w := r1cs.Wire(1); int(w) <= rows; w++ {
		x := r1cs.Combination{{Coeff: field.One, Wire: w}}
		s.Append(r1cs.Row{A: x, B: x, C: r1cs.Combination{{Coeff: field.One, Wire: w + 1}}}, r1cs.Origin{})
		a.Values = append(a.Values, s.Pool.Mul(a.Values[w], a.Values[w]))
	}
	return s, a
}

// BenchmarkProveFromFile compares gnark's prover with all that a command adds: building gnark's
// system, opening the key, checking the witness and verifying the proof.
func BenchmarkProveFromFile(b *testing.B) {
	f, err := field.Named("bn254")
	require.NoError(b, err)
	s, a := squarings(f, 1<<15-8)
	for _, scheme := range []snark.Scheme{snark.Groth16, snark.PLONK} {
		c, err := build(scheme, s)
		require.NoError(b, err)
		pk, _, err := c.ThrowawaySetup()
		require.NoError(b, err)
		full, err := c.Witness(a)
		require.NoError(b, err)
		data := savedKey(b, pk)
		b.Run(scheme.String()+"/gnark", func(b *testing.B) {
			for b.Loop() {
				if scheme == snark.Groth16 {
					_, err = groth16.Prove(c.system, pk.groth16, full)
				} else {
					_, err = gnarkplonk.Prove(c.system, pk.plonk, full)
				}
				require.NoError(b, err)
			}
		})
		proof, err := pk.Prove(a)
		require.NoError(b, err)
		b.Run(scheme.String()+"/added", func(b *testing.B) {
			for b.Loop() {
				c, err := build(scheme, s)
				require.NoError(b, err)
				pk := openedKey(b, c, data)
				_, err = c.Witness(a)
				require.NoError(b, err)
				require.NoError(b, Verify(pk.verifying, proof, a.Pool, a.Values[1:2]))
			}
		})
		b.Run(scheme.String()+"/open", func(b *testing.B) {
			for b.Loop() {
				openedKey(b, c, data)
			}
		})
	}
}

func TestPower(t *testing.T) {
	for rows, want := range map[int][2]int{1: {1, 2}, 2: {1, 2}, 4: {2, 2}, 5: {3, 3}, 1024: {10, 10}, 1025: {11, 11}} {
		require.Equal(t, want, [2]int{Power(snark.Groth16, rows), Power(snark.PLONK, rows)}, rows)
	}
}
