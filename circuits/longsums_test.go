package circuits_test

import (
	"bytes"
	"fmt"
	"math/big"
	"math/bits"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/reference"
)

func compileSums(t *testing.T, main string, n int, opts circuits.Options) (*circuits.Circuit, error) {
	t.Helper()
	opts.Main = fmt.Sprintf("%s(%d)", main, n)
	return circuits.CompileFile(t.Context(), "testdata/sums.circom", opts)
}

// oneTo returns the input whose element i is i + 1.
func oneTo(n int) circuits.Input {
	a := make([]*big.Int, n)
	for i := range a {
		a[i] = big.NewInt(int64(i + 1))
	}
	return circuits.InputByPosition(a)
}

func TestLongSumsTakeLinearSpace(t *testing.T) {
	const n = 1 << 11
	// Each gives output i for the input oneTo(n).
	for main, output := range map[string]func(i int64) int64{
		"Running":   func(i int64) int64 { return (i + 1) * (i + 2) / 2 * (i + 1) },
		"Unchanged": func(i int64) int64 { return n * (n + 1) / 2 * (i + 1) },
		"Butterflies": func(i int64) (sum int64) {
			for j := range int64(n) {
				sum += (j + 1) * int64(1-bits.OnesCount64(uint64(i&j))%2*2)
			}
			return sum
		},
	} {
		t.Run(main, func(t *testing.T) {
			circuit, err := compileSums(t, main, n, circuits.Options{Optimization: circuits.O1})
			require.NoError(t, err)
			require.Less(t, circuit.Size().Nonzeros, 128*n, "written out, they have n*n/2 terms or more")
			witness, err := circuit.Witness(t.Context(), oneTo(n), circuits.WitnessOptions{})
			require.NoError(t, err)
			for i, got := range witness.Public() {
				want := big.NewInt(output(int64(i)))
				require.Zero(t, want.Mod(want, reference.BN254()).Cmp(got), "output %d", i)
			}
		})
	}
}

func TestLevelZeroWritesLongSumsOut(t *testing.T) {
	const n = 128
	for _, main := range []string{"Running", "Unchanged", "Butterflies"} {
		opts := circuits.Options{Optimization: circuits.O0}
		circuit, err := compileSums(t, main, n, opts)
		require.NoError(t, err)
		require.Equal(t, n, circuit.Size().Constraints, "%s has one row for each constraint", main)

		opts.Limits.CodeSize = 1 << 18
		_, err = compileSums(t, main, 8*n, opts)
		require.ErrorContains(t, err, "only optimization level 0 writes out in full", main)
		opts.Optimization = circuits.O1
		_, err = compileSums(t, main, 8*n, opts)
		require.NoError(t, err, main)
	}
}

// Written out, the rows of this circuit have 32 million terms, which take 512 MB.
func TestRunningSumNeedsLittleMemory(t *testing.T) {
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			opts := circuits.Options{Backend: backend, Optimization: level}
			_, err := circuits.CompileFile(t.Context(), "testdata/running_sum.llzk", opts)
			runtime.ReadMemStats(&after)
			require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(200<<20), "%s -O %s", backend, level)
			if level == circuits.O0 {
				require.ErrorContains(t, err, "running_sum.llzk:24:9: rows repeat long sums")
			} else {
				require.NoError(t, err)
			}
		}
	}
}

func TestFirstRevisionBoundsLongSums(t *testing.T) {
	source, err := os.ReadFile("testdata/running_sum.llzk")
	require.NoError(t, err)
	compile := func(n int, opts circuits.Options) error {
		opts.Revision = 1
		resized := bytes.ReplaceAll(source, []byte("8000"), fmt.Append(nil, n))
		_, err := circuits.Compile(t.Context(), "sum.llzk", resized, opts)
		return err
	}
	const refusal = "rows repeat long sums, which revision 1 writes out in full"
	require.ErrorContains(t, compile(200_000, circuits.Options{}), refusal)

	// 1,000 rows have half a million terms, and ten of those count as one op.
	for _, level := range []circuits.Optimization{circuits.O0, circuits.O2} {
		opts := circuits.Options{Optimization: level}
		opts.Limits.CodeSize = 51_000
		require.NoError(t, compile(1000, opts))
		opts.Limits.CodeSize = 49_000
		err := compile(1000, opts)
		require.ErrorContains(t, err, refusal)
		require.ErrorContains(t, err, "CodeSize")
	}
}

// Each step takes an addition and a product, whether or not the total gets wires, and each output takes a gate.
func TestRunningSumTakesFewGates(t *testing.T) {
	const n = 500
	for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
		circuit, err := compileSums(t, "Running", n, circuits.Options{Backend: circuits.PLONK, Optimization: level})
		require.NoError(t, err)
		require.LessOrEqual(t, circuit.Size().Constraints, 3*n, "-O %s", level)
	}
}

func TestFailingRowSpellsOutItsLongSum(t *testing.T) {
	circuit, err := compileSums(t, "SumIsZero", 40, circuits.Options{})
	require.NoError(t, err)
	_, err = circuit.Witness(t.Context(), oneTo(40), circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.ErrorContains(t, err, "sums.circom:53:9: a constraint fails in main")
	require.ErrorContains(t, err, "constraint: main.$aux41 * main.a[0] == 0\n"+
		"  where main.$aux41 is main.a[0] + main.a[1] + main.a[2] + main.a[3] + main.a[4] + main.a[5] + main.a[6] + "+
		"main.a[7] + ... (32 more terms)")
}

// witnessAndFile returns the .wtns file of an input, and the witness that it holds.
func witnessAndFile(t *testing.T, circuit *circuits.Circuit, input circuits.Input) (circuits.Input, *circuits.Witness) {
	t.Helper()
	witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	require.NoError(t, err)
	return circuits.InputWTNS("written.wtns", bytesOf(t, witness.WriteWTNS)), witness
}

func TestWTNSFitsAtEveryLevel(t *testing.T) {
	const n = 100
	levels := []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2}
	for _, writtenAt := range levels {
		writer, err := compileSums(t, "Running", n, circuits.Options{Optimization: writtenAt})
		require.NoError(t, err)
		file, written := witnessAndFile(t, writer, oneTo(n))
		for _, readAt := range levels {
			reader, err := compileSums(t, "Running", n, circuits.Options{Optimization: readAt})
			require.NoError(t, err)
			read, err := reader.Witness(t.Context(), file, circuits.WitnessOptions{})
			require.NoError(t, err, "written at %s, read at %s", writtenAt, readAt)
			require.Equal(t, written.Public(), read.Public())

			other, err := compileSums(t, "Running", n+9, circuits.Options{Optimization: readAt})
			require.NoError(t, err)
			_, err = other.Witness(t.Context(), file, circuits.WitnessOptions{})
			require.ErrorContains(t, err, "the witness has")
		}
	}
}

func TestFalseWTNSOfAnotherLevelIsFalse(t *testing.T) {
	const n = 40
	writer, err := compileSums(t, "SumIsZero", n, circuits.Options{Optimization: circuits.O1})
	require.NoError(t, err)
	witness, err := writer.Witness(t.Context(), circuits.InputByPosition(slices.Repeat([]*big.Int{new(big.Int)}, n)),
		circuits.WitnessOptions{})
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, witness.WriteWTNS(&file))
	const valueBytes = 32
	file.Bytes()[file.Len()-2*valueBytes] = 1 // the last input, which only the wire of the sum follows

	reader, err := compileSums(t, "SumIsZero", n, circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err)
	_, err = reader.Witness(t.Context(), circuits.InputWTNS("false.wtns", file.Bytes()), circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.ErrorContains(t, err, "sums.circom:53:9: a constraint fails")
}

// A .zkey does not say at which level it was exported, and with long sums the levels differ even in their source rows.
func TestExportedKeyFitsAtEveryLevel(t *testing.T) {
	const n = 40
	levels := []circuits.Optimization{circuits.O0, circuits.O1}
	for _, exportedAt := range levels {
		exported, err := compileSums(t, "Unchanged", n, circuits.Options{Optimization: exportedAt})
		require.NoError(t, err)
		key, verifyingKey, err := exported.DevSetup(t.Context())
		require.NoError(t, err)
		path := filepath.Join(t.TempDir(), "sums.zkey")
		file, err := os.Create(path)
		require.NoError(t, err)
		require.NoError(t, key.WriteZKey(t.Context(), file))
		require.NoError(t, file.Close())

		for _, openedAt := range levels {
			circuit, err := compileSums(t, "Unchanged", n, circuits.Options{Optimization: openedAt})
			require.NoError(t, err)
			opened, err := circuit.OpenZKey(t.Context(), path)
			require.NoError(t, err, "exported at %s, opened at %s", exportedAt, openedAt)
			witness, err := circuit.Witness(t.Context(), oneTo(n), circuits.WitnessOptions{})
			require.NoError(t, err)
			proof, err := opened.Prove(t.Context(), witness)
			require.NoError(t, err)
			require.NoError(t, verifyingKey.Verify(witness.Public(), proof))
		}
	}
}
