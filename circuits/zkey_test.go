package circuits_test

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math/big"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A kit is a small circuit with the files that circom and snarkjs made of it on one curve. Its README has their story.
type kit struct {
	folder
	field string
}

func kitOn(curve string) kit {
	return kit{folder(testenv.Root("internal", "format", "zkey", "testdata", curve)), curve}
}

const (
	kitInput      = `{"n": 35, "factors": [7, 5]}`
	falseKitInput = `{"n": 36, "factors": [7, 5]}`
)

// kitPublic returns (7+5)³ + 1, and 7·5.
func kitPublic() []*big.Int { return []*big.Int{big.NewInt(1729), big.NewInt(35)} }

func (k kit) open(t *testing.T, name string, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), k.path(name), opts)
	require.NoError(t, err)
	return circuit
}

// source compiles the circom source for the order of circom's wires.
func (k kit) source(t *testing.T) *circuits.Circuit {
	t.Helper()
	return k.open(t, "../kit.circom", circuits.Options{Names: k.path("kit.sym"), Field: k.field})
}

// keyOf returns the circuit's own key, or else the kit's.
func (k kit) keyOf(t *testing.T, circuit *circuits.Circuit) *circuits.ProvingKey {
	t.Helper()
	key, err := circuit.ProvingKey()
	if err != nil {
		require.ErrorIs(t, err, circuits.ErrNoProvingKey)
		key, err = circuit.OpenZKey(t.Context(), k.path("kit.zkey"))
	}
	require.NoError(t, err)
	return key
}

func proveInput(ctx context.Context, key *circuits.ProvingKey, input circuits.Input) (*circuits.Proof, error) {
	witness, err := key.Circuit().Witness(ctx, input, circuits.WitnessOptions{})
	if err != nil {
		return nil, err
	}
	return key.Prove(ctx, witness)
}

// requireProof requires a proof that the verification key from snarkjs accepts, for the kit's public values alone.
func (k kit) requireProof(t *testing.T, key *circuits.ProvingKey, input circuits.Input) {
	t.Helper()
	proof, err := proveInput(t.Context(), key, input)
	require.NoError(t, err)
	theirs, err := circuits.OpenVerifyingKey(k.path("verification_key.json"))
	require.NoError(t, err)
	require.True(t, theirs.Equal(key.VerifyingKey()))
	require.NoError(t, theirs.Verify(kitPublic(), proof))
	require.ErrorAs(t, theirs.Verify([]*big.Int{big.NewInt(1729), big.NewInt(36)}, proof), new(*circuits.FalseError))
}

// wtnsWith returns circom's witness with the lowest byte of a wire changed.
func (k kit) wtnsWith(t *testing.T, wire int) circuits.Input {
	t.Helper()
	const wires, valueBytes = 6, 32
	data := []byte(k.read(t, "kit.wtns"))
	data[len(data)-(wires-wire)*valueBytes] ^= 2
	return circuits.InputWTNS("false.wtns", data)
}

func TestProvingWithAZKey(t *testing.T) {
	for _, curve := range []string{"bn254", "bls12381"} {
		k := kitOn(curve)
		named := circuits.Options{Names: k.path("kit.sym")}
		for _, test := range []struct {
			name    string
			circuit *circuits.Circuit
			outputs string
			failure string // for a wrong n
		}{
			{"alone", k.open(t, "kit.zkey", circuits.Options{}), `{"public":["1729","35"]}`,
				"kit.zkey: the witness does not satisfy the key's constraints"},
			{"with names", k.open(t, "kit.zkey", named), `{"out":"1729","n":"35"}`, "give its .r1cs file"},
			{"r1cs", k.open(t, "kit.r1cs", circuits.Options{}), `{"outputs":["1729"]}`, "kit.r1cs: row "},
			{"r1cs with names", k.open(t, "kit.r1cs", named), `{"out":"1729"}`, "main.factors[1]"},
			{"source", k.source(t), `{"out":"1729"}`, "kit.circom:15:5: a constraint fails in main"},
		} {
			t.Run(curve+"/"+test.name, func(t *testing.T) {
				for _, circuit := range []*circuits.Circuit{test.circuit, reopened(t, test.circuit)} {
					key := k.keyOf(t, circuit)
					require.False(t, key.IsDev())
					k.requireProof(t, key, k.input(t, "kit.wtns"))
					witness := k.witness(t, circuit, "kit.wtns")
					require.NoError(t, witness.Check(t.Context()))
					outputs, err := witness.Outputs().MarshalJSON()
					require.NoError(t, err)
					require.Equal(t, test.outputs, string(outputs))

					_, err = proveInput(t.Context(), key, k.wtnsWith(t, 2))
					require.ErrorContains(t, err, test.failure)
					for wire := 1; wire < 6; wire++ {
						unchecked := circuits.WitnessOptions{NoCheck: true}
						witness, err := circuit.Witness(t.Context(), k.wtnsWith(t, wire), unchecked)
						require.NoError(t, err)
						require.ErrorAs(t, witness.Check(t.Context()), new(*circuits.FalseError), "wire %d", wire)
						_, err = key.Prove(t.Context(), witness)
						require.ErrorAs(t, err, new(*circuits.FalseError), "wire %d", wire)
					}
				}
			})
		}
	}
}

func TestTheSourceGivesCircomsWitness(t *testing.T) {
	for _, curve := range []string{"bn254", "bls12381"} {
		k := kitOn(curve)
		for _, circuit := range []*circuits.Circuit{k.source(t), reopened(t, k.source(t))} {
			for _, input := range []string{"../input.json", "kit.wtns"} {
				var file bytes.Buffer
				require.NoError(t, k.witness(t, circuit, input).WriteWTNS(&file))
				require.Equal(t, []byte(k.read(t, "kit.wtns")), file.Bytes())
			}
			key := k.keyOf(t, circuit)
			k.requireProof(t, key, k.input(t, "../input.json"))
			_, err := proveInput(t.Context(), key, circuits.InputJSON("false.json", []byte(falseKitInput)))
			require.ErrorAs(t, err, new(*circuits.FalseError))
			require.ErrorContains(t, err, "kit.circom:15:5")
		}
	}
}

func TestSignalsOfCircomsWitness(t *testing.T) {
	k := kitOn("bn254")
	var signals []string
	for path, value := range k.witness(t, k.source(t), "kit.wtns").Signals() {
		signals = append(signals, path+"="+value.String())
	}
	require.Equal(t,
		[]string{"main.out=1729", "main.n=35", "main.factors[0]=7", "main.factors[1]=5", "main.square.out=144"}, signals)
}

// Each edit makes the source or the .sym file that of another circuit. The statement stays true, so no error may say
// that it is false.
func TestASourceThatIsNotTheKeys(t *testing.T) {
	k := kitOn("bn254")
	type edit struct{ old, new string }
	for name, test := range map[string]struct {
		source, symbols edit
		field, input    string
		reason          string
	}{
		"a renamed signal": {source: edit{"square", "second"},
			reason: "kit.sym is not from this source: it has the signal main.square.out, which the source lacks"},
		"a longer array": {source: edit{"factors[2];", "factors[3];"}, reason: "it lacks the source's signal main.factors[2]"},
		"fewer public inputs": {source: edit{"{public [n]}", ""},
			reason: "has 2 public values, but the circuit has 1; by kit.sym, main.n is public too"},
		"more public inputs": {source: edit{"[n]}", "[n, factors]}"}, reason: "has 2 public values, but the circuit has 4"},
		"other public inputs": {source: edit{"[n]}", "[factors]}"},
			reason: "public value 2 is main.factors[0] in the source, but the file has main.n there"},
		"another constant": {source: edit{"+ 1;", "+ 2;"},
			reason: "the witness satisfies the circuit, but not the constraints of kit.zkey; so the source or one of"},
		"a missing constraint": {source: edit{"factors[0] * factors[1] === n;", ""}, input: falseKitInput,
			reason: "but not the constraints of kit.zkey"},
		"another field": {field: "bls12-381", reason: "is a key on the curve bn254, but the circuit is over another field"},
		"another level of circom": {symbols: edit{"6,-1,", "6,6,"},
			reason: "kit.zkey has 6 wires, but kit.sym has 7; give the .sym file from the run of circom"},
		"another order": {symbols: edit{"5,5,0,main.square.out\n6,-1,", "5,-1,0,main.square.out\n6,5,"},
			reason: "kit.sym is from another version or level of circom"},
		"swapped public values": {symbols: edit{"1,1,1,main.out\n2,2,", "1,2,1,main.out\n2,1,"},
			reason: "public value 1 is main.out in the source, but the file has main.n there"},
		"a missing line": {symbols: edit{"3,3,1,main.factors[0]\n", ""}, reason: "kit.sym names no signal for wire 3"},
		"a huge wire":    {symbols: edit{"6,-1,", "6,2000000000,"}, reason: "kit.sym names no signal for wire 6"},
	} {
		t.Run(name, func(t *testing.T) {
			edited := func(path string, e edit) []byte {
				text := k.read(t, path)
				require.Contains(t, text, e.old)
				return []byte(strings.ReplaceAll(text, e.old, e.new))
			}
			files := fstest.MapFS{
				"kit.circom": {Data: edited("../kit.circom", test.source)},
				"kit.sym":    {Data: edited("kit.sym", test.symbols)},
			}
			err := func() error {
				opts := circuits.Options{Names: "kit.sym", Field: test.field}
				circuit, err := circuits.CompileFS(t.Context(), files, "kit.circom", opts)
				if err != nil {
					return err
				}
				key, err := circuit.OpenProvingKey("kit.zkey", []byte(k.read(t, "kit.zkey")))
				if err != nil {
					return err
				}
				_, err = proveInput(t.Context(), key, circuits.InputJSON("input", []byte(cmp.Or(test.input, kitInput))))
				return err
			}()
			require.ErrorContains(t, err, test.reason)
			require.NotErrorAs(t, err, new(*circuits.FalseError))
		})
	}
}

// circom may remove two signals that only their sum and their difference give. Such a witness is left to the proof.
func TestAWitnessOfCircomThatTheSourceCannotCheck(t *testing.T) {
	files := fstest.MapFS{
		"c.circom": {Data: []byte(`template T() {
			signal input a; signal input b; signal output out; signal sum; signal difference;
			sum <== a + b; difference <== a - b; out <== a * b;
		}
		component main = T();`)},
		"c.sym": {Data: []byte("1,1,0,main.out\n2,-1,0,main.a\n3,-1,0,main.b\n4,2,0,main.sum\n5,3,0,main.difference\n")},
	}
	circuit, err := circuits.CompileFS(t.Context(), files, "c.circom", circuits.Options{Names: "c.sym"})
	require.NoError(t, err)
	whole, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[3, 2]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, whole.WriteWTNS(&file))

	witness, err := circuit.Witness(t.Context(), circuits.InputWTNS("c.wtns", file.Bytes()), circuits.WitnessOptions{})
	require.NoError(t, err)
	const reason = "c.wtns lacks signals that circom optimized away"
	err = witness.Check(t.Context())
	require.ErrorContains(t, err, reason)
	require.NotErrorAs(t, err, new(*circuits.FalseError))
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	_, err = key.Prove(t.Context(), witness)
	require.ErrorContains(t, err, reason)
}

func TestRowsThatAreNotTheKeys(t *testing.T) {
	k := kitOn("bn254")
	// llzkc's rows at -O 0 are circom's at --O2 with one more wire, so they stand in for a .r1cs file of another size.
	var other bytes.Buffer
	require.NoError(t, k.open(t, "../kit.circom", circuits.Options{Optimization: circuits.O0}).WriteR1CS(&other))
	// In circom's file, the first row has one term in each part. Its coefficients start after these many bytes.
	const rowSection, termBytes = 12 + 12, 4 + 4 + 32
	withCoefficient := func(part int) []byte {
		rows := []byte(k.read(t, "kit.r1cs"))
		rows[rowSection+part*termBytes+8+1] ^= 1
		return rows
	}
	for reason, rows := range map[string][]byte{
		"was not made from other.r1cs: it has 3 rows and 6 wires, not 4 and 7": other.Bytes(),
		"was not made from other.r1cs: they differ in row 0":                   withCoefficient(0),
		"is a key on the curve bn254, but the circuit is over another field":   []byte(kitOn("bls12381").read(t, "kit.r1cs")),
	} {
		circuit, err := circuits.Compile(t.Context(), "other.r1cs", rows, circuits.Options{})
		require.NoError(t, err)
		_, err = circuit.OpenZKey(t.Context(), k.path("kit.zkey"))
		require.ErrorContains(t, err, reason)
	}

	_, err := k.open(t, "../kit.circom", circuits.Options{}).OpenZKey(t.Context(), k.path("kit.zkey"))
	require.ErrorContains(t, err, "give circom's .sym file with Options.Names")
	_, err = k.open(t, "kit.r1cs", circuits.Options{Backend: circuits.PLONK}).OpenZKey(t.Context(), k.path("kit.zkey"))
	require.ErrorContains(t, err, `is a Groth16 key, but the circuit was compiled for "plonk"`)
}

// A .zkey lacks a part of each row. Whatever gave out the rest as constraints would drop that part silently.
func TestAZKeyGivesNoRows(t *testing.T) {
	k, ctx := kitOn("bn254"), t.Context()
	circuit := k.open(t, "kit.zkey", circuits.Options{})
	for name, use := range map[string]func() error{
		"WriteR1CS":      func() error { return circuit.WriteR1CS(io.Discard) },
		"WriteFlattened": func() error { return circuit.WriteFlattened(io.Discard) },
		"Dump rows":      func() error { return circuit.Dump(ctx, io.Discard, circuits.Rows) },
		"Dump gates":     func() error { return circuit.Dump(ctx, io.Discard, circuits.Gates) },
		"Gnark":          func() error { _, err := circuit.Gnark(); return err },
		"Lint":           func() error { _, err := circuit.Lint(ctx, nil); return err },
		"Profile":        func() error { _, err := circuit.Profile(ctx, circuits.ProfileOptions{}); return err },
		"DevSetup":       func() error { _, _, err := circuit.DevSetup(ctx); return err },
		"Setup":          func() error { _, _, err := circuit.Setup(ctx, "unread.ptau"); return err },
		"StartCeremony":  func() error { _, err := circuit.StartCeremony(ctx, "unread.ptau"); return err },
	} {
		assert.ErrorContains(t, use(), "kit.zkey holds only two of the three parts of each constraint", name)
	}
	_, err := circuit.Gadget()
	require.ErrorContains(t, err, "kit.zkey")

	key := k.keyOf(t, circuit)
	const reason = "kit.zkey is a .zkey file, which llzkc proves with as it is"
	require.ErrorContains(t, key.Save(io.Discard), reason)
	require.ErrorContains(t, key.WriteGnark(io.Discard), reason)
	_, err = key.GnarkGroth16()
	require.ErrorContains(t, err, reason)
	_, err = circuits.KeyFolder{Path: t.TempDir()}.Save(ctx, key)
	require.ErrorContains(t, err, reason)
}

func TestOptionsThatAZKeyRefuses(t *testing.T) {
	k := kitOn("bn254")
	for reason, opts := range map[string]circuits.Options{
		"cannot prove with plonk":      {Backend: circuits.PLONK},
		"cannot be optimized":          {Optimization: circuits.O2},
		"apply to its source":          {Public: []string{"n"}},
		`not over "bls12-381"`:         {Field: "bls12-381"},
		"too many bytes":               {Limits: circuits.Limits{FileSize: 100}},
		"Options.Limits.Rows":          {Limits: circuits.Limits{Rows: 1}},
		"not a .wasm witness":          {Wasm: k.path("kit.sym")},
		"is a .wtns file, not a .sym ": {Names: k.path("kit.wtns")},
	} {
		_, err := circuits.CompileFile(t.Context(), k.path("kit.zkey"), opts)
		assert.ErrorContains(t, err, reason)
	}
}

func TestAZKeyWithoutAContribution(t *testing.T) {
	k := kitOn("bn254")
	key := k.keyOf(t, k.open(t, "fresh.zkey", circuits.Options{}))
	require.True(t, key.IsDev())
	_, err := proveInput(t.Context(), key, k.input(t, "kit.wtns"))
	require.NoError(t, err)

	later, err := key.Circuit().OpenZKey(t.Context(), k.path("kit.zkey"))
	require.NoError(t, err)
	k.requireProof(t, later, k.input(t, "kit.wtns"))
}

func TestExportedZKeysFitTheirCircuit(t *testing.T) {
	k := kitOn("bn254")
	path, input := k.path("../kit.circom"), k.input(t, "../input.json")
	levels := []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2}
	for _, level := range levels {
		own, verifying, err := k.open(t, "../kit.circom", circuits.Options{Optimization: level}).DevSetup(t.Context())
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, own.WriteZKey(t.Context(), &file))
		for _, openedAt := range levels {
			circuit, err := circuits.CompileFile(t.Context(), path, circuits.Options{Optimization: openedAt})
			require.NoError(t, err)
			key, err := circuit.OpenProvingKey("exported.zkey", file.Bytes())
			require.NoError(t, err)
			proof, err := proveInput(t.Context(), key, input)
			require.NoError(t, err)
			require.NoError(t, verifying.Verify(kitPublic(), proof))
		}
	}
}

func TestConcurrentProofsWithAZKey(t *testing.T) {
	k := kitOn("bn254")
	for _, circuit := range []*circuits.Circuit{k.open(t, "kit.zkey", circuits.Options{}), k.source(t)} {
		key, witness := k.keyOf(t, circuit), k.witness(t, circuit, "kit.wtns")
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				proof, err := key.Prove(t.Context(), witness)
				if assert.NoError(t, err) {
					assert.NoError(t, key.VerifyingKey().Verify(kitPublic(), proof))
				}
			})
		}
		group.Wait()
	}
}
