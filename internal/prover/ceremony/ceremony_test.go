package ceremony

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	mpcbls12381 "github.com/consensys/gnark/backend/groth16/bls12-381/mpcsetup"
	mpcbn254 "github.com/consensys/gnark/backend/groth16/bn254/mpcsetup"
	"github.com/consensys/gnark/constraint"
	csbls12381 "github.com/consensys/gnark/constraint/bls12-381"
	csbn254 "github.com/consensys/gnark/constraint/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A sample is one Powers of Tau file of snarkjs, with and without its prepared sections.
type sample struct {
	prepared, unprepared *ptau.File
	sections             iden3.Sections
}

func openSample(t *testing.T, name string) sample {
	data, err := os.ReadFile(testenv.Root("testdata", "ptau", name+"-prepared.ptau"))
	require.NoError(t, err)
	var s sample
	frame := iden3.Frame{Magic: "ptau", Version: 1, LastRequired: 6, MaxSections: 11, AllowsExtras: true}
	s.sections, err = frame.Read(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	s.prepared, err = ptau.Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)

	const sectionHeader, countAt, plainSections = 12, 8, 7
	cut := slices.Clone(data[:s.sections[12].Offset-sectionHeader])
	cut[countAt] = plainSections
	s.unprepared, err = ptau.Open(bytes.NewReader(cut), int64(len(cut)))
	require.NoError(t, err)
	require.True(t, s.prepared.Prepared())
	require.False(t, s.unprepared.Prepared())
	return s
}

// firstPoints reads the start of a section with no code of package ptau or curves.
func firstPoints[Point any](t *testing.T, s sample, section uint32, count int) []Point {
	data, err := s.sections[section].ReadPart(0, s.sections[section].Size)
	require.NoError(t, err)
	points := make([]Point, count)
	_, err = binary.Decode(data, binary.LittleEndian, points)
	require.NoError(t, err)
	return points
}

// keysByGnark has gnark start the ceremony, verify one contribution, and seal it. That fails unless the
// contribution was made to the very bytes of gnark's own start.
func keysByGnark(t *testing.T, s sample, system constraint.ConstraintSystem, n int, first *State, beacon []byte) Keys {
	var keys Keys
	var err error
	contribution := bytes.NewReader(written(t, first.phase.Gnark.WriteTo))
	switch system := system.(type) {
	case *csbn254.R1CS:
		var commons mpcbn254.SrsCommons
		commons.G1.Tau = firstPoints[bn254.G1Affine](t, s, 2, 2*n-1)
		commons.G2.Tau = firstPoints[bn254.G2Affine](t, s, 3, n)
		commons.G1.AlphaTau = firstPoints[bn254.G1Affine](t, s, 4, n)
		commons.G1.BetaTau = firstPoints[bn254.G1Affine](t, s, 5, n)
		commons.G2.Beta = firstPoints[bn254.G2Affine](t, s, 6, 1)[0]
		var phase mpcbn254.Phase2
		_, err = phase.ReadFrom(contribution)
		require.NoError(t, err)
		require.Len(t, phase.Challenge, sha256.Size) // gnark would not compare an empty one
		keys.Proving, keys.Verifying, err = mpcbn254.VerifyPhase2(system, &commons, beacon, &phase)
	case *csbls12381.R1CS:
		var commons mpcbls12381.SrsCommons
		commons.G1.Tau = firstPoints[bls12381.G1Affine](t, s, 2, 2*n-1)
		commons.G2.Tau = firstPoints[bls12381.G2Affine](t, s, 3, n)
		commons.G1.AlphaTau = firstPoints[bls12381.G1Affine](t, s, 4, n)
		commons.G1.BetaTau = firstPoints[bls12381.G1Affine](t, s, 5, n)
		commons.G2.Beta = firstPoints[bls12381.G2Affine](t, s, 6, 1)[0]
		var phase mpcbls12381.Phase2
		_, err = phase.ReadFrom(contribution)
		require.NoError(t, err)
		require.Len(t, phase.Challenge, sha256.Size)
		keys.Proving, keys.Verifying, err = mpcbls12381.VerifyPhase2(system, &commons, beacon, &phase)
	}
	require.NoError(t, err)
	return keys
}

func written(t *testing.T, write func(io.Writer) (int64, error)) []byte {
	var data bytes.Buffer
	_, err := write(&data)
	require.NoError(t, err)
	return data.Bytes()
}

// randomSystem returns rows with every kind of coefficient that takes a path of its own. The last wire is in no
// row, and the one before it only in terms that cancel. Wire 0 has enough large coefficients for a
// multi-exponentiation.
func randomSystem(curve curves.Curve, rows, wires int) constraint.ConstraintSystem {
	random := rand.New(rand.NewPCG(uint64(rows), uint64(wires)))
	system := curve.NewR1CS(rows)
	system.AddPublicVariable("")
	system.AddPublicVariable("")
	for range wires - 2 {
		system.AddSecretVariable("")
	}
	large := func() *big.Int {
		return new(big.Int).Exp(big.NewInt(random.Int64()), big.NewInt(7), curve.ID().ScalarField())
	}
	term := func(coefficient *big.Int, wire int) constraint.Term {
		return system.MakeTerm(system.FromInterface(coefficient), wire)
	}
	common := []*big.Int{big.NewInt(0), big.NewInt(1), big.NewInt(2), big.NewInt(5), big.NewInt(1 << 40), large(), large()}
	blueprint := system.AddBlueprint(&constraint.BlueprintGenericR1C{})
	for range rows {
		var sides [3]constraint.LinearExpression
		for k := range sides {
			for range random.IntN(4) {
				coefficient := common[random.IntN(len(common))]
				if random.IntN(2) == 0 {
					coefficient = new(big.Int).Neg(coefficient)
				}
				sides[k] = append(sides[k], term(coefficient, random.IntN(wires-2)))
			}
			sides[k] = append(sides[k], term(big.NewInt(3), wires-2), term(big.NewInt(-3), wires-2))
			sides[k] = append(sides[k], term(large(), 0), term(large(), 0), term(large(), 0))
		}
		system.AddR1C(constraint.R1C{L: sides[0], R: sides[1], O: sides[2]}, blueprint)
	}
	return system
}

// withCommitment commits to some private wires of a randomSystem with at least 10. The challenge lies between them.
func withCommitment(system constraint.ConstraintSystem) constraint.ConstraintSystem {
	commitment := constraint.Groth16Commitment{PrivateCommitted: []int{2, 4, 7}, CommitmentIndex: 5}
	if err := system.AddCommitment(commitment); err != nil {
		panic(err)
	}
	return system
}

func TestCeremonyIsThatOfGnark(t *testing.T) {
	for name, rowCounts := range map[string][]int{"bn128": {1, 2, 3, 32}, "bls12381": {1, 2, 4, 7, 16}} { // the last fills the file
		s := openSample(t, name)
		for _, rows := range rowCounts {
			t.Run(fmt.Sprint(name, "/", rows), func(t *testing.T) {
				system := randomSystem(s.prepared.Curve, rows, 5*rows) // 160 wires are more than one chunk
				requireCeremonyOfGnark(t, s, system)
			})
		}
		t.Run(name+"/commitment", func(t *testing.T) {
			requireCeremonyOfGnark(t, s, withCommitment(randomSystem(s.prepared.Curve, 8, 12)))
		})
	}
}

func requireCeremonyOfGnark(t *testing.T, s sample, system constraint.ConstraintSystem) {
	beacon := []byte("a public random value")
	domain := int(ecc.NextPowerOfTwo(uint64(system.GetNbConstraints())))
	start, err := New(t.Context(), system, s.prepared, domain)
	require.NoError(t, err)
	slowStart, err := New(t.Context(), system, s.unprepared, domain)
	require.NoError(t, err)
	var file, slowFile bytes.Buffer
	require.NoError(t, start.State.Write(&file, container.Digest{}))
	require.NoError(t, slowStart.State.Write(&slowFile, container.Digest{}))
	require.Equal(t, file.Bytes(), slowFile.Bytes())

	first, err := start.State.Contribute(t.Context())
	require.NoError(t, err)
	want := keysByGnark(t, s, system, domain, first, beacon)
	for _, from := range []*Start{start, slowStart} {
		got, err := from.Seal(t.Context(), first, beacon)
		require.NoError(t, err)
		require.Equal(t, written(t, want.Proving.WriteRawTo), written(t, got.Proving.WriteRawTo))
		require.Equal(t, written(t, want.Verifying.WriteRawTo), written(t, got.Verifying.WriteRawTo))
	}
}

func TestSoloDrawsAFreshSecret(t *testing.T) {
	file := openSample(t, "bn128").prepared
	system := randomSystem(file.Curve, 2, 5)
	seen := file.Curve.G2().List(file.Curve.G2().Generator)
	for range 2 {
		keys, err := Solo(t.Context(), system, file, 2)
		require.NoError(t, err)
		key := file.Curve.Groth16VerifyingKey(keys.Verifying)
		require.False(t, seen.Contains(key.DeltaG2))
		seen = file.Curve.G2().List(key.GammaG2, key.DeltaG2)
	}
}

func TestSoloDrawsAFreshSigma(t *testing.T) {
	file := openSample(t, "bn128").prepared
	system := withCommitment(randomSystem(file.Curve, 4, 12))
	seen := file.Curve.G2().List(file.Curve.G2().Generator)
	for range 2 {
		keys, err := Solo(t.Context(), system, file, 4)
		require.NoError(t, err)
		key := file.Curve.Groth16VerifyingKey(keys.Verifying)
		_, minusSigma := key.Commitment()
		sigma := minusSigma.Times(big.NewInt(-1))
		seen = file.Curve.G2().Join(seen, file.Curve.G2().List(key.DeltaG2))
		require.False(t, seen.Contains(sigma))
		seen = file.Curve.G2().Join(seen, file.Curve.G2().List(sigma))
	}
}

// longSteps returns each function that reports progress, by the name of its step.
func longSteps(t *testing.T) map[string]func(context.Context) error {
	s := openSample(t, "bn128")
	system := randomSystem(s.prepared.Curve, 8, 300)
	start, err := New(t.Context(), system, s.prepared, 8)
	require.NoError(t, err)
	const hint = " (a prepared .ptau is much faster)"
	return map[string]func(context.Context) error{
		"starting the ceremony":        func(ctx context.Context) error { return errorOf(New(ctx, system, s.prepared, 8)) },
		"starting the ceremony" + hint: func(ctx context.Context) error { return errorOf(New(ctx, system, s.unprepared, 8)) },
		"setting up":                   func(ctx context.Context) error { return errorOf(Solo(ctx, system, s.prepared, 8)) },
		"setting up" + hint:            func(ctx context.Context) error { return errorOf(Solo(ctx, system, s.unprepared, 8)) },
		"contributing":                 func(ctx context.Context) error { return errorOf(start.State.Contribute(ctx)) },
		"making the keys":              func(ctx context.Context) error { return errorOf(start.Seal(ctx, start.State, nil)) },
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestProgressRisesToTheEnd(t *testing.T) {
	for name, run := range longSteps(t) {
		var steps []string
		require.NoError(t, run(progress.With(t.Context(), func(step string) { steps = append(steps, step) })))
		percents := make([]int, len(steps))
		for i, step := range steps {
			_, err := fmt.Sscanf(strings.TrimPrefix(step, name), " %d%%", &percents[i])
			require.NoError(t, err, step)
		}
		require.IsIncreasing(t, percents, name)
		require.Greater(t, len(percents), 3, name)
		require.Equal(t, 0, percents[0], name)
		require.Equal(t, 100, percents[len(percents)-1], name)
	}
}

// A meter stops at 100%, which would hide an estimate that is too low.
func TestPlannedWorkIsTheWorkDone(t *testing.T) {
	s := openSample(t, "bn128")
	plain := randomSystem(s.prepared.Curve, 4, 20)
	committing := withCommitment(randomSystem(s.prepared.Curve, 4, 20))
	for _, startPlan := range []startPlan{
		planStart(plain, s.prepared, 4), planStart(plain, s.unprepared, 4), planStart(committing, s.prepared, 4),
	} {
		keyPlan := planKeys(startPlan.circuit)
		contributionWork := secretWork(startPlan.circuit.privateWires(), 3)
		var latest string
		ctx := progress.With(t.Context(), func(step string) { latest = step })
		// With this total, 1% is one unit more than the plans have.
		meter := progress.Start(ctx, "work", 100*(startPlan.work()+contributionWork+keyPlan.work()+1))
		start, err := startPlan.run(meter)
		require.NoError(t, err)
		require.Equal(t, contributionWork, start.State.secretWork())
		last, err := start.State.contribute(meter)
		require.NoError(t, err)
		require.NoError(t, errorOf(keyPlan.run(meter, start, last.phase)))
		require.Equal(t, "work 0%", latest)
		require.NoError(t, meter.Add(1))
		require.Equal(t, "work 1%", latest)
	}
}

func TestWorkStopsWhenItsContextEnds(t *testing.T) {
	for name, run := range longSteps(t) {
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		err := run(progress.With(ctx, func(string) {
			if reports++; reports == 2 {
				cancel()
			}
		}))
		cancel()
		require.ErrorIs(t, err, context.Canceled, name)
		require.Equal(t, 2, reports, name)
	}
}
