//go:build unix

package main

import (
	"bytes"
	"errors"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/ptau"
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

func TestOutputsAreComparedWithTheWitnessFile(t *testing.T) {
	wtns := make([]byte, 76+3*32)
	wtns[76], wtns[76+32], wtns[76+64+1] = 1, 7, 1
	for printed, want := range map[string]bool{
		`{"out":"7"}`: true, `{"out":["7","256"]}`: true,
		`{"out":"8"}`: false, `{"out":["7","1"]}`: false, `{"out":[]}`: false, `{"out":["7","256","0"]}`: false,
	} {
		outputs, err := outputsOf(usage{Output: []byte(printed)}, nil)
		require.NoError(t, err)
		require.Equal(t, want, startsWithOutputs(wtns, outputs), printed)
	}
	require.False(t, startsWithOutputs(nil, []*big.Int{big.NewInt(7)}))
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
	_, err = file.ReadPowers(8)
	require.NoError(t, err)
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, arg := range []string{"-rows=0", "-rows=many", "-workloads=none", "-measure=none", "-repeat=0", "-shape-scale=0", "-prove-power=40", "extra"} {
		_, err := parseOptions([]string{"-cache", t.TempDir(), arg})
		require.Error(t, err, arg)
	}
}
