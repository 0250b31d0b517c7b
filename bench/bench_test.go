//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestRatioJudgesOnlyWhatWasMeasured(t *testing.T) {
	ours := usage{CPU: time.Second}
	for want, peer := range map[string]usage{
		"-":                     {},
		"0.100 holds":           {CPU: 10 * time.Second},
		"0.200 **missed**":      {CPU: 5 * time.Second},
		"under 0.050 holds":     {CPU: 20 * time.Second, Stopped: true},
		"under 0.200 undecided": {CPU: 5 * time.Second, Stopped: true},
	} {
		require.Equal(t, want, ratio(ours, peer, 0.1))
	}
}

func TestMemoryIsJudgedApartFromTime(t *testing.T) {
	ours, peer := usage{CPU: time.Second, Peak: 400}, usage{CPU: 2 * time.Second, Peak: 200}
	require.Equal(t, "2.000 **missed**", memoryRatio(ours, peer, 1.5))
	require.Equal(t, "0.500 holds", memoryRatio(peer, ours, 1.5))
	require.Equal(t, absent, memoryRatio(ours, usage{}, 1.5))
}

func TestOnlyThePublicValuesOfWitnessesAreCompared(t *testing.T) {
	wtns := func(values ...byte) string {
		data := make([]byte, 76+32*len(values))
		for i, value := range values {
			data[76+32*i] = value
		}
		path := filepath.Join(t.TempDir(), "witness.wtns")
		require.NoError(t, os.WriteFile(path, data, 0o666))
		return path
	}
	ours := wtns(1, 7, 8, 5)
	require.NoError(t, comparePublicValues(ours, wtns(1, 7, 8, 6, 6), 2))
	require.ErrorContains(t, comparePublicValues(ours, wtns(1, 7, 9, 5), 2), "differ")
	require.ErrorContains(t, comparePublicValues(ours, wtns(1, 7), 2), "differ")
}

func TestCacheKeepsOnlyFinishedBuilds(t *testing.T) {
	b := &bench{options: options{cache: t.TempDir()}}
	fail := func(string) error { return errors.New("failed") }
	_, err := b.cached("peer", []byte("a"), fail)
	require.Error(t, err)
	left, err := os.ReadDir(b.cache)
	require.NoError(t, err)
	require.Empty(t, left)

	_, err = b.cached("peer", []byte("a"), func(string) error { return nil })
	require.NoError(t, err)
	_, err = b.cached("peer", []byte("a"), fail)
	require.NoError(t, err)
	_, err = b.cached("peer", []byte("b"), fail)
	require.Error(t, err)
}

func TestInsecurePtauHoldsConsistentPowers(t *testing.T) {
	data := insecurePtau(3)
	file, err := ptau.Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	require.True(t, file.Prepared())
	_, err = file.ReadPowers(progress.Start(t.Context(), "reading", 1), 8)
	require.NoError(t, err)
}

// A stand-in must have the shape of the real key, get as far as the prover's own check of its proof, and fail that.
func TestStandInKeyHasTheShapeOfARealOne(t *testing.T) {
	merkle := testenv.Root("examples", "merkle")
	circuit, err := circuits.CompileFile(t.Context(), filepath.Join(merkle, "circuit.llzk"), circuits.Options{})
	require.NoError(t, err)
	genuine, standIn := circuits.KeyFolder{Path: t.TempDir()}, circuits.KeyFolder{Path: t.TempDir()}
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	_, err = genuine.Save(t.Context(), key)
	require.NoError(t, err)
	require.NoError(t, writeStandInKey(t.Context(), genuine.CircuitPath(), standIn.Path))

	read := func(folder circuits.KeyFolder) (data, infinityFlags []byte) {
		data, err := os.ReadFile(folder.ProvingKeyPath())
		require.NoError(t, err)
		file, err := container.Format{Magic: container.KeyMagic, Version: 1}.Read(data, 6)
		require.NoError(t, err)
		return data, file.Sections[5]
	}
	_, want := read(genuine)
	data, flags := read(standIn)
	require.Equal(t, want, flags)

	key, err = circuit.OpenProvingKey("stand-in", data)
	require.NoError(t, err)
	input, err := circuits.InputFile(filepath.Join(merkle, "input.json"))
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	require.NoError(t, err)
	_, err = key.Prove(t.Context(), witness)
	require.NoError(t, expectRefusedProof(err))
	require.ErrorContains(t, expectRefusedProof(nil), "did not notice")
	require.ErrorContains(t, expectRefusedProof(errors.New("no such file")), "no such file")
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, arg := range []string{"-rows=0", "-rows=many", "-workloads=none", "-measure=none", "-repeat=0", "-shape-scale=0", "-prove-power=40", "-service-jobs=1", "extra"} {
		_, err := parseOptions([]string{"-cache", t.TempDir(), arg})
		require.Error(t, err, arg)
	}
}
