package circuits_test

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend"
	gnarkcs "github.com/consensys/gnark/frontend/cs"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const tablesPath = "testdata/lookups.llzk"

// A lookupCase is a circuit with an input, and the outputs that were worked out for that in Go.
type lookupCase struct {
	path    string
	names   []string // of the inputs, in the order of the arguments
	inputs  [][]int64
	outputs []int64
}

func payrollCase() lookupCase {
	salaries := []int64{52000, 61000, 48000, 1<<32 - 1, 0, 50000, 49999, 75000}
	var total, enough int64
	for _, salary := range salaries {
		total += salary
		if salary >= 50000 {
			enough++
		}
	}
	return lookupCase{
		path:  testenv.Root("examples", "lookups", "payroll.circom"),
		names: []string{"salary", "minimum"}, inputs: [][]int64{salaries, {50000}}, outputs: []int64{total, enough},
	}
}

func tablesCase() lookupCase {
	box := []int64{12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2}
	c := lookupCase{path: tablesPath, names: []string{"x", "row", "column", "cube", "prime", "checked"}, inputs: make([][]int64, 6)}
	for i := range int64(24) {
		x, row, column, prime, checked := i*7%16, i%4, i%5, []int64{2, 53, 31}[i%3], i%2
		if checked == 0 {
			prime = 4 + i // which is often no prime
		}
		for k, value := range []int64{x, row, column, x * x * x, prime, checked} {
			c.inputs[k] = append(c.inputs[k], value)
		}
		c.outputs = append(c.outputs, box[box[x]]*(row*column+3*row+column*column+1))
	}
	return c
}

func (c lookupCase) compile(t *testing.T, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	opts.Lookups = true
	circuit, err := circuits.CompileFile(t.Context(), c.path, opts)
	require.NoError(t, err)
	require.True(t, circuit.HasLookups())
	return circuit
}

func (c lookupCase) witness(t *testing.T, circuit *circuits.Circuit) *circuits.Witness {
	t.Helper()
	named := map[string][]*big.Int{}
	for k, name := range c.names {
		for _, value := range c.inputs[k] {
			named[name] = append(named[name], big.NewInt(value))
		}
	}
	w, err := circuit.Witness(t.Context(), circuits.InputByName(named), circuits.WitnessOptions{})
	require.NoError(t, err)
	for i, want := range c.outputs {
		require.Equal(t, want, w.Public()[i].Int64())
	}
	return w
}

func TestLookupsAreProvedFromACircuitFile(t *testing.T) {
	for _, c := range []lookupCase{payrollCase(), tablesCase()} {
		for _, backend := range backends {
			for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
				compiled := c.compile(t, circuits.Options{Backend: backend, Optimization: level})
				circuit := reopened(t, compiled)
				require.True(t, circuit.HasLookups())
				require.Equal(t, compiled.Digest(), circuit.Digest())
				size := circuit.Size()
				require.Equal(t, compiled.Size(), size)

				system, err := circuit.Gnark()
				require.NoError(t, err)
				inGnark := system.GetNbConstraints()
				if backend == circuits.PLONK {
					inGnark += size.PublicOutputs + size.PublicInputs
				}
				require.Equal(t, inGnark, size.Constraints+size.BindingRows)

				w := c.witness(t, circuit)
				if level != circuits.O2 {
					full, err := w.Gnark()
					require.NoError(t, err)
					require.NoError(t, system.IsSolved(full, someChallenge()))
					continue
				}
				pk, vk, err := circuit.DevSetup(t.Context())
				require.NoError(t, err)
				proof, err := pk.Prove(t.Context(), w)
				require.NoError(t, err)
				require.NoError(t, vk.Verify(w.Public(), proof))
			}
		}
	}
}

// someChallenge stands in for the hash of the commitment, which only gnark's prover computes.
func someChallenge() solver.Option {
	return solver.OverrideHint(solver.GetHintID(gnarkcs.Bsb22CommitmentComputePlaceholder), func(_ *big.Int, _, out []*big.Int) error {
		out[0].SetUint64(0x9e3779b97f4a7c15)
		return nil
	})
}

// rangeChecks is a circuit that takes n public numbers of 23 bits. No width of limbs divides that.
func rangeChecks(n int) []byte {
	return fmt.Appendf(nil, `pragma circom 2.1.0;
template Main(n) {
    signal input x[n];
    signal bit[n][23];
    for (var i = 0; i < n; i++) {
        var sum = 0;
        for (var k = 0; k < 23; k++) {
            bit[i][k] <-- (x[i] >> k) & 1;
            bit[i][k] * (bit[i][k] - 1) === 0;
            sum += bit[i][k] * (1 << k);
        }
        sum === x[i];
    }
}
component main {public [x]} = Main(%d);`, n)
}

// The prover takes 2^23 for x[0], and tries every way to put that into one wire. Some satisfy all of the circuit's own
// rows, and only a lookup is left to refuse them.
func TestOnePastTheRangeIsRefusedByTheLookups(t *testing.T) {
	const n = 20
	circuit, err := circuits.Compile(t.Context(), "ranges.circom", rangeChecks(n), circuits.Options{Lookups: true})
	require.NoError(t, err)
	var dump strings.Builder
	require.NoError(t, circuit.Dump(t.Context(), &dump, circuits.Rows))
	ownRows := strings.Count(dump.String(), "==")
	zeros := circuits.InputJSON("zeros", []byte(`{"x": [0`+strings.Repeat(",0", n-1)+`]}`))
	w, err := circuit.Witness(t.Context(), zeros, circuits.WitnessOptions{})
	require.NoError(t, err)
	full, err := w.Gnark()
	require.NoError(t, err)
	system, err := circuit.Gnark()
	require.NoError(t, err)
	require.NoError(t, system.IsSolved(full, someChallenge()))

	values := full.Vector().(fr.Vector)
	values[0].SetUint64(1 << 23)
	refusedByLookups := 0
	for wire := n; wire < len(values); wire++ {
		honest := values[wire]
		for bits := range 24 {
			values[wire].SetUint64(1 << bits)
			err := system.IsSolved(full, someChallenge())
			require.Error(t, err)
			var row int
			_, err = fmt.Sscanf(err.Error(), "constraint #%d", &row)
			require.NoError(t, err)
			if row >= ownRows {
				refusedByLookups++
			}
		}
		values[wire] = honest
	}
	require.Positive(t, refusedByLookups)
}

func TestACircuitThatWouldNotGainIsLeftAlone(t *testing.T) {
	for _, backend := range backends {
		plain, err := circuits.Compile(t.Context(), "one.circom", rangeChecks(1), circuits.Options{Backend: backend})
		require.NoError(t, err)
		asked, err := circuits.Compile(t.Context(), "one.circom", rangeChecks(1), circuits.Options{Backend: backend, Lookups: true})
		require.NoError(t, err)
		require.False(t, asked.HasLookups())
		require.Equal(t, plain.Digest(), asked.Digest())
		require.NoError(t, asked.WriteR1CS(io.Discard))
	}
}

func TestLookupsWouldHalveAgreesWithCompiling(t *testing.T) {
	domain := func(c *circuits.Circuit) int {
		return int(ecc.NextPowerOfTwo(uint64(c.Size().Constraints + c.Size().BindingRows)))
	}
	answers := map[bool]int{}
	for _, n := range []int{1, 2, 5, 10, 12, 21, 40, 85, 200, 345, 700} {
		for _, backend := range backends {
			plain, err := circuits.Compile(t.Context(), "ranges.circom", rangeChecks(n), circuits.Options{Backend: backend})
			require.NoError(t, err)
			smaller, err := circuits.Compile(t.Context(), "ranges.circom", rangeChecks(n), circuits.Options{Backend: backend, Lookups: true})
			require.NoError(t, err)
			wouldHalve, err := plain.LookupsWouldHalve(t.Context())
			require.NoError(t, err)
			require.Equal(t, domain(smaller) < domain(plain), wouldHalve, "%d on %s", n, backend)
			answers[wouldHalve]++
		}
	}
	require.Len(t, answers, 2)
}

func TestRangesAreFoundInAnOptimizedR1CSFile(t *testing.T) {
	c := payrollCase()
	source, err := circuits.CompileFile(t.Context(), c.path, circuits.Options{})
	require.NoError(t, err)
	var rows, wires bytes.Buffer
	require.NoError(t, source.WriteR1CS(&rows))
	require.NoError(t, c.witness(t, source).WriteWTNS(&wires))

	circuit, err := circuits.Compile(t.Context(), "payroll.r1cs", rows.Bytes(), circuits.Options{Lookups: true})
	require.NoError(t, err)
	require.Less(t, circuit.Size().Constraints, source.Size().Constraints/2)
	circuit = reopened(t, circuit)
	w, err := circuit.Witness(t.Context(), circuits.InputWTNS("payroll.wtns", wires.Bytes()), circuits.WitnessOptions{})
	require.NoError(t, err)
	pk, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	_, err = pk.Prove(t.Context(), w)
	require.NoError(t, err)
}

func TestProfileCountsTheLookups(t *testing.T) {
	for _, c := range []lookupCase{payrollCase(), tablesCase()} {
		forRows, forGates := c.compile(t, circuits.Options{}), c.compile(t, circuits.Options{Backend: circuits.PLONK})
		size := forGates.Size()
		for _, circuit := range []*circuits.Circuit{forRows, reopened(t, forGates)} {
			profile, err := circuit.Profile(t.Context(), circuits.ProfileOptions{})
			require.NoError(t, err)
			require.Equal(t, forRows.Size().Constraints, profile.Total.Rows)
			require.Equal(t, size.Constraints-size.PublicOutputs-size.PublicInputs, profile.Total.Gates)
		}
	}
}

// In the rows alone, an output that is a sum of limbs looks as if it could be anything.
func TestALimbIsNotTakenForAFreeWire(t *testing.T) {
	circuit := payrollCase().compile(t, circuits.Options{})
	warnings, err := circuit.Warnings()
	require.NoError(t, err)
	require.Empty(t, warnings)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	for _, finding := range report.Findings {
		require.NotEqual(t, "unrestricted-output", finding.Kind)
	}
}

func (c lookupCase) hostRun(g *circuits.Gadget) hostRun {
	run := hostRun{prime: ecc.BN254.ScalarField()}
	for _, values := range c.inputs {
		for _, value := range values {
			run.in = append(run.in, value)
		}
	}
	for _, value := range c.outputs {
		run.want = append(run.want, value)
	}
	run.body = func(api frontend.API, in variables) (variables, error) {
		var arguments variables
		for _, values := range c.inputs {
			if len(values) == 1 {
				arguments = append(arguments, in[0])
			} else {
				arguments = append(arguments, in[:len(values)])
			}
			in = in[len(values):]
		}
		return g.Apply(api, arguments...)
	}
	return run
}

func TestGadgetWithLookups(t *testing.T) {
	if strconv.IntSize == 32 {
		t.Skip("the PLONK builder is refused in a 32-bit program, which another test checks")
	}
	for _, c := range []lookupCase{payrollCase(), tablesCase()} {
		g := gadgetOf(t, reopened(t, c.compile(t, circuits.Options{})))
		run := c.hostRun(g)
		onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
			require.NoError(t, run.solve(t, builder, g.SolverOption()))
			if builder != nil {
				require.Len(t, run.compile(t, builder).GetCommitments().CommitmentIndexes(), 1)
			}
		})
	}
}

// The host passes a value that the circuit forbids, and the hint follows it wherever an honest value stood. That
// satisfies the gadget's rows, so only gnark's arguments can refuse it.
func TestGadgetRefusesWhatOnlyItsLookupsForbid(t *testing.T) {
	const honestValue = 1234567
	ranges, err := circuits.Compile(t.Context(), "ranges.circom", rangeChecks(20), circuits.Options{Lookups: true})
	require.NoError(t, err)
	inRange := lookupCase{inputs: [][]int64{append(make([]int64, 19), honestValue)}}
	tables := tablesCase()
	tables.inputs[4][23] = 41 // no other wire holds these two
	tables.inputs[0][23], tables.inputs[3][23], tables.outputs = 13, 2197, nil
	tables.inputs[0][11], tables.inputs[3][11] = 0, 0
	for name, c := range map[string]struct {
		lookupCase
		circuit        *circuits.Circuit
		leaf           int
		honest, forged int64
		reason         string
	}{
		"one past the range":  {inRange, ranges, 19, honestValue, 1 << 23, "query element not in table"},
		"no prime":            {tables, tables.compile(t, circuits.Options{}), 4*24 + 23, 41, 42, "1 ⋅ 41 != 42"},
		"the cube of another": {tables, tables.compile(t, circuits.Options{}), 3*24 + 23, 2197, 2744, "1 ⋅ 2197 != 2744"},
	} {
		t.Run(name, func(t *testing.T) {
			g := gadgetOf(t, c.circuit)
			_, honest := hintOf(t, g)
			substituting := func(value int64) solver.Hint {
				return func(prime *big.Int, inputs, outputs []*big.Int) error {
					const firstLeaf = 2
					inputs[firstLeaf+c.leaf] = big.NewInt(c.honest)
					err := honest(prime, inputs, outputs)
					for _, output := range outputs {
						if output.Cmp(big.NewInt(c.honest)) == 0 {
							output.SetInt64(value)
						}
					}
					return err
				}
			}
			run := c.hostRun(g)
			builder := hostBuilder(r1cs.NewBuilder[constraint.U64])
			require.NoError(t, run.cheater(t, builder, g)(substituting(c.honest)))
			run.in[c.leaf] = c.forged
			require.ErrorContains(t, run.cheater(t, builder, g)(substituting(c.forged)), c.reason)
		})
	}
}

// The gadget is applied twice, and the second time finds its tables there.
func TestGadgetPaysForItsTablesOnce(t *testing.T) {
	c := tablesCase()
	g := gadgetOf(t, c.compile(t, circuits.Options{}))
	once := c.hostRun(g)
	twice := once
	twice.body = func(api frontend.API, in variables) (variables, error) {
		if _, err := once.body(api, in); err != nil {
			return nil, err
		}
		return once.body(api, in)
	}
	builder := hostBuilder(r1cs.NewBuilder[constraint.U64])
	require.NoError(t, twice.solve(t, builder, g.SolverOption()))
	first := once.compile(t, builder).GetNbConstraints()
	require.Less(t, twice.compile(t, builder).GetNbConstraints()-first, first*3/4)
}

// gnark proves a table's queries in a deferred call, and would accept later ones without proving them.
func TestGadgetRefusesATableThatGnarkHasClosed(t *testing.T) {
	c := tablesCase()
	g := gadgetOf(t, c.compile(t, circuits.Options{}))
	once := c.hostRun(g)
	twice := once
	twice.body = func(api frontend.API, in variables) (variables, error) {
		outputs, err := once.body(api, in)
		api.Compiler().Defer(func(api frontend.API) error {
			_, err := once.body(api, in)
			return err
		})
		return outputs, err
	}
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		var err error
		if builder == nil {
			err = twice.solve(t, builder)
		} else {
			_, err = frontend.Compile(twice.prime, builder, twice.blank())
		}
		require.ErrorContains(t, err, "not in a deferred call")
	})
}

func TestGadgetIsRefusedWhereGnarksIntsOverflow(t *testing.T) {
	source := bytes.ReplaceAll(rangeChecks(20), []byte("23"), []byte("60"))
	circuit, err := circuits.Compile(t.Context(), "ranges.circom", source, circuits.Options{Lookups: true})
	require.NoError(t, err)
	g := gadgetOf(t, circuit)
	run := lookupCase{inputs: [][]int64{append(make([]int64, 19), 1<<59+5)}}.hostRun(g)
	system, err := frontend.Compile(run.prime, scs.NewBuilder[constraint.U64], run.blank())
	if strconv.IntSize == 32 {
		require.ErrorContains(t, err, "in a 32-bit program")
		return
	}
	require.NoError(t, err)
	require.NoError(t, run.solveOn(t, system, g.SolverOption()))
}
