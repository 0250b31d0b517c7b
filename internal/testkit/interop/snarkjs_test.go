package interop_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// snarkjs runs a command line and requires whether it succeeds. It returns the output.
func (f folder) snarkjs(succeeds bool, line string) string {
	f.t.Helper()
	cmd := exec.CommandContext(f.t.Context(), "node", testenv.NPM(f.t, "snarkjs", "build", "cli.cjs"))
	cmd.Args, cmd.Dir = append(cmd.Args, strings.Fields(line)...), f.path
	output, err := cmd.CombinedOutput()
	require.Equal(f.t, succeeds, err == nil, "snarkjs %s: %v\n%s", line, err, output)
	return string(output)
}

func TestSnarkjsChecksOurWitness(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	f := folder{t, t.TempDir()}
	input := must(os.ReadFile(testenv.Root("examples", "merkle", "input.json")))
	circuit, witness := solve(t, testenv.Root("examples", "merkle", "circuit.llzk"), string(input), circuits.Options{})
	f.stream("c.r1cs", circuit.WriteR1CS)
	f.stream("c.wtns", witness.WriteWTNS)
	require.Contains(t, f.snarkjs(true, "wtns check c.r1cs c.wtns"), "WITNESS IS CORRECT")

	_, wtns := f.read("c.wtns")
	wtns[len(wtns)-32] ^= 1 // the last wire
	f.write("bad.wtns", wtns)
	require.Contains(t, f.snarkjs(false, "wtns check c.r1cs bad.wtns"), "WITNESS IS NOT CORRECT")
}

func TestSnarkjsProofs(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	for _, curve := range []string{"bn128", "bls12381"} {
		t.Run(curve, func(t *testing.T) {
			t.Parallel()
			f := folder{t, t.TempDir()}
			f.snarkjs(true, "powersoftau new "+curve+" 3 0.ptau")
			f.snarkjs(true, "powersoftau contribute 0.ptau raw.ptau -e=test")
			f.snarkjs(true, "powersoftau prepare phase2 raw.ptau prepared.ptau")
			checkOurProofs(f, curve)
			checkTheirProof(f, curve)
		})
	}
}

// checkOurProofs sets up from the ceremony of snarkjs, and has snarkjs verify a Groth16 proof.
func checkOurProofs(f folder, curve string) {
	t := f.t
	for _, backend := range []circuits.Backend{circuits.PLONK, circuits.Groth16} {
		circuit, witness := product(t, circuits.Options{Backend: backend, Field: curve})
		for _, ptau := range []string{"raw.ptau", "prepared.ptau"} {
			pk, vk, err := circuit.Setup(t.Context(), filepath.Join(f.path, ptau))
			require.NoError(t, err, "%s from %s", backend, ptau)
			f.write("key.json", must(vk.MarshalJSON()))
			f.write("proof.json", must(must(pk.Prove(t.Context(), witness)).MarshalJSON()))
			vk, err = circuits.ParseVerifyingKey(f.read("key.json"))
			require.NoError(t, err)
			require.False(t, vk.IsDev())
			require.NoError(t, vk.Verify(witness.Public(), must(circuits.ParseProof(f.read("proof.json")))))
		}
		f.write("public.json", must(circuits.MarshalPublic(witness.Public())))
		f.write("changed.json", must(circuits.MarshalPublic(changed(witness.Public()))))
	}
	require.Contains(t, f.snarkjs(true, "groth16 verify key.json public.json proof.json"), "OK!")
	require.Contains(t, f.snarkjs(false, "groth16 verify key.json changed.json proof.json"), "Invalid proof")
}

// checkTheirProof has snarkjs set up and prove from our .r1cs and .wtns files.
func checkTheirProof(f folder, curve string) {
	t := f.t
	circuit, witness := product(t, circuits.Options{Field: curve})
	f.stream("c.r1cs", circuit.WriteR1CS)
	f.stream("c.wtns", witness.WriteWTNS)
	f.snarkjs(true, "groth16 setup c.r1cs prepared.ptau 0.zkey")
	f.snarkjs(true, "zkey contribute 0.zkey 1.zkey -e=test")
	f.snarkjs(true, "zkey export verificationkey 1.zkey their_key.json")
	f.snarkjs(true, "groth16 prove 1.zkey c.wtns their_proof.json their_public.json")

	vk := must(circuits.ParseVerifyingKey(f.read("their_key.json")))
	proof := must(circuits.ParseProof(f.read("their_proof.json")))
	public := must(circuits.ParsePublic(f.read("their_public.json")))
	require.NoError(t, vk.Verify(public, proof))
	require.NoError(t, vk.Verify(witness.Public(), proof))
	require.ErrorAs(t, vk.Verify(changed(public), proof), new(*circuits.FalseError))
	if curve != "bn128" {
		return
	}
	checkOnEVM(t, append(snarkjsABIContracts(f, vk, public, proof), gnarkContract(t, circuits.Groth16, vk, public, proof))...)

	// Without a contribution to phase 2, anyone can forge proofs.
	f.snarkjs(true, "zkey export verificationkey 0.zkey unfinished.json")
	_, err := circuits.ParseVerifyingKey(f.read("unfinished.json"))
	require.ErrorContains(t, err, `"vk_delta_2" equals "vk_gamma_2"`)
}
