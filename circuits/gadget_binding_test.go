package circuits_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"
	gnarkr1cs "github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// bindingCircuit compiles a circuit of a recipient and a secret. A row ties the recipient to a proof,
// and the optimizer finds that row needless.
func bindingCircuit(t *testing.T, name string, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), testenv.Root("testdata", "binding", name+".llzk"), opts)
	require.NoError(t, err)
	return circuit
}

// A payment makes the gadget's first argument public, and does not call BindPublic.
type payment struct {
	Recipient frontend.Variable `gnark:",public"`
	Secret    frontend.Variable
	gadget    *circuits.Gadget
}

func (p *payment) Define(api frontend.API) error {
	_, err := p.gadget.Apply(api, p.Recipient, p.Secret)
	return err
}

// paysAnotherRecipient reports whether a Groth16 proof for one recipient verifies for another.
func paysAnotherRecipient(t *testing.T, circuit *circuits.Circuit) bool {
	t.Helper()
	prime, gadget := ecc.BN254.ScalarField(), gadgetOf(t, circuit)
	system, err := frontend.Compile(prime, gnarkr1cs.NewBuilder, &payment{gadget: gadget})
	require.NoError(t, err)
	provingKey, verifyingKey, err := groth16.Setup(system)
	require.NoError(t, err)
	witness, err := frontend.NewWitness(&payment{Recipient: 1111, Secret: 3}, prime)
	require.NoError(t, err)
	proof, err := groth16.Prove(system, provingKey, witness, backend.WithSolverOptions(gadget.SolverOption()))
	require.NoError(t, err)
	verify := func(recipient int) error {
		public, err := frontend.NewWitness(&payment{Recipient: recipient}, prime, frontend.PublicOnly())
		require.NoError(t, err)
		return groth16.Verify(proof, verifyingKey, public)
	}
	require.NoError(t, verify(1111))
	return verify(2222) == nil
}

func TestGadgetKeepsItsPortsBound(t *testing.T) {
	for _, name := range []string{"dummy_square", "private_square"} {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			circuit := bindingCircuit(t, name, circuits.Options{Optimization: level})
			require.False(t, paysAnotherRecipient(t, circuit), "%s at -O %s", name, level)
			require.False(t, paysAnotherRecipient(t, reopened(t, circuit)), "%s at -O %s, from a file", name, level)
		}
		require.True(t, paysAnotherRecipient(t, bindingCircuit(t, name, circuits.Options{Revision: 1})), name)
	}
}

// noticesShift reports whether some side of a row of a .r1cs file changes when the given wires all go up
// by 1. If none does, a Groth16 proof also verifies for the shifted values.
func noticesShift(t *testing.T, file []byte, wires ...r1cs.Wire) bool {
	t.Helper()
	rows, err := iden3.ReadR1CS(file)
	require.NoError(t, err)
	shift := make([]field.Value, rows.Wires)
	for _, w := range wires {
		shift[w] = field.One
	}
	for i := range rows.Len() {
		row := rows.Row(i)
		for _, side := range []r1cs.Combination{row.A, row.B, row.C} {
			if side.Eval(rows.Pool, shift) != field.Zero {
				return true
			}
		}
	}
	return false
}

func compileR1CS(t *testing.T, file []byte) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "c.r1cs", file, circuits.Options{})
	require.NoError(t, err)
	return circuit
}

func TestExportedRowsKeepPublicValuesBound(t *testing.T) {
	const hash, recipient = 1, 2
	for name, shift := range map[string][]r1cs.Wire{"dummy_square": {recipient}, "square_beside_sum": {hash, recipient}} {
		circuit := bindingCircuit(t, name, circuits.Options{})
		exported := bytesOf(t, circuit.WriteR1CS)
		unoptimized := bytesOf(t, bindingCircuit(t, name, circuits.Options{Optimization: circuits.O0}).WriteR1CS)
		for origin, c := range map[string]*circuits.Circuit{
			"the source":             circuit,
			"the source, for PLONK":  bindingCircuit(t, name, circuits.Options{Backend: circuits.PLONK}),
			"a circuit file":         reopened(t, circuit),
			"a .r1cs file":           compileR1CS(t, unoptimized),
			"a saved .r1cs file":     reopened(t, compileR1CS(t, unoptimized)),
			"an exported .r1cs file": compileR1CS(t, exported),
		} {
			require.True(t, noticesShift(t, bytesOf(t, c.WriteR1CS), shift...), "%s from %s", name, origin)
		}
		firstRelease := bindingCircuit(t, name, circuits.Options{Revision: 1})
		require.False(t, noticesShift(t, bytesOf(t, firstRelease.WriteR1CS), shift...))

		rows, err := iden3.ReadR1CS(exported)
		require.NoError(t, err)
		require.Equal(t, circuit.Size().Constraints+1, rows.Len(), "one row is enough, and llzkc does not prove it")
		witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[1111, 3]")), circuits.WitnessOptions{})
		require.NoError(t, err)
		values, err := iden3.ReadWitness(bytesOf(t, witness.WriteWTNS), rows.Pool)
		require.NoError(t, err)
		require.Len(t, values.Values, rows.Wires)
		_, holds := rows.Check(values)
		require.True(t, holds)
	}
}

func TestImportedBindingRowsAreNotLost(t *testing.T) {
	for name, product := range map[string]r1cs.Combination{"0": nil, "a wire": {{Coeff: 1, Wire: 2}}} {
		t.Run("recipient times 0 is "+name, func(t *testing.T) {
			// llzkc cannot write recipient * 0, so write recipient * 77 and change the byte.
			pool := bindingCircuit(t, "dummy_square", circuits.Options{}).Proved().Pool.NewPool()
			rows := r1cs.NewSystem(r1cs.Header{Wires: 3, PublicInputs: 1}, pool)
			row := r1cs.Row{A: r1cs.Combination{{Coeff: 1, Wire: 1}}, B: r1cs.Combination{{Coeff: 77}}, C: product}
			rows.Append(row, r1cs.Origin{})
			var file bytes.Buffer
			require.NoError(t, iden3.WriteR1CS(&file, rows, rows.Wires))
			require.Equal(t, 1, bytes.Count(file.Bytes(), []byte{77, 0, 0, 0}))
			timesZero := bytes.Replace(file.Bytes(), []byte{77, 0, 0, 0}, []byte{0, 0, 0, 0}, 1)

			require.True(t, noticesShift(t, bytesOf(t, compileR1CS(t, timesZero).WriteR1CS), 1))
		})
	}
}

// runAround returns a gnark circuit that applies the circuit's gadget, with no values.
func runAround(t *testing.T, circuit *circuits.Circuit) hostRun {
	t.Helper()
	gadget, size := gadgetOf(t, circuit), circuit.Size()
	return hostRun{
		prime: ecc.BN254.ScalarField(),
		in:    make(variables, size.PublicInputs+size.PrivateInputs),
		want:  make(variables, size.PublicOutputs),
		body: func(api frontend.API, in variables) (variables, error) {
			var arguments variables
			for _, port := range circuit.Inputs() {
				leaves := 1
				for _, length := range port.Shape {
					leaves *= length
				}
				if len(port.Shape) == 0 {
					arguments = append(arguments, in[0])
				} else {
					arguments = append(arguments, in[:leaves])
				}
				in = in[leaves:]
			}
			return gadget.Apply(api, arguments...)
		},
	}
}

// gadgetHash hashes what the keys of a circuit around the gadget depend on.
func gadgetHash(t *testing.T, circuit *circuits.Circuit, builder hostBuilder) []byte {
	t.Helper()
	system, hash := runAround(t, circuit).compile(t, builder), sha256.New()
	fmt.Fprintln(hash, system.GetNbPublicVariables(), system.GetNbSecretVariables(), system.GetNbInternalVariables())
	for _, row := range system.(constraint.R1CS[constraint.U64]).GetR1Cs() {
		fmt.Fprintln(hash, row.String(system))
	}
	for _, gate := range system.(constraint.SparseR1CS[constraint.U64]).GetSparseR1Cs() {
		fmt.Fprintln(hash, gate.XA, gate.XB, gate.XC, gate.String(system))
	}
	return hash.Sum(nil)
}

func exportHashes(t *testing.T, path, level string) string {
	t.Helper()
	opts := circuits.Options{Optimization: circuits.Optimization(level), Revision: 1}
	circuit, err := circuits.CompileFile(t.Context(), testenv.Root(path), opts)
	require.NoError(t, err)
	file := sha256.Sum256(bytesOf(t, circuit.WriteR1CS))
	return fmt.Sprintf("%x\t%x\t%x", file[:8], gadgetHash(t, circuit, gnarkr1cs.NewBuilder)[:8], gadgetHash(t, circuit, scs.NewBuilder)[:8])
}

func TestRevision1GivesTheGadgetsAndExportsOfTheFirstRelease(t *testing.T) {
	table, err := os.ReadFile(testenv.Root("testdata", "binding", "first_release.tsv"))
	require.NoError(t, err)
	checked := 0
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		columns := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		require.Equal(t, columns[2], exportHashes(t, columns[0], columns[1]), "%s at -O %s", columns[0], columns[1])
		checked++
	}
	require.NotZero(t, checked)
}
