//go:build unix

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/service/queue"
)

func TestPaceLeavesOutTheWarmUp(t *testing.T) {
	var results []result
	for _, second := range []int64{64, 60, 50, 62, 61} {
		results = append(results, result{arrival: time.Unix(second, 0)})
	}
	require.Equal(t, pace{jobs: 3, elapsed: 4 * time.Second}, paceAfter(2, results))
}

func TestPercentileIsOneOfTheTimes(t *testing.T) {
	var times []time.Duration
	for d := time.Duration(200); d > 0; d-- {
		times = append(times, d)
	}
	require.EqualValues(t, 100, percentile(times, 50))
	require.EqualValues(t, 198, percentile(times, 99))
	require.EqualValues(t, 200, percentile(times[:1], 99))
}

func TestMetricsAreReadWhateverTheirLabels(t *testing.T) {
	r, err := parseMetrics(`# HELP llzkd_proof_seconds Time for a witness and its proof.
llzkd_proof_seconds_bucket{circuit="measured",le="+Inf"} 2
llzkd_proof_seconds_sum{circuit="measured"} 0.25
process_resident_memory_bytes 7.5e+07
`)
	require.NoError(t, err)
	require.Equal(t, reading{proofSeconds: 0.25, residentBytes: 75e6}, r)
	_, err = parseMetrics("go_goroutines many\n")
	require.ErrorContains(t, err, "go_goroutines")
}

func TestOnlyWholeLinesOfABatchAreResults(t *testing.T) {
	ended := make(chan struct{})
	close(ended)
	results, err := followResults(strings.NewReader(`{"status":"false"}`+"\n"+`{"status":"pro`), ended)
	require.NoError(t, err)
	require.Len(t, results, 1)
	require.NoError(t, results[0].expect(queue.False))
	require.ErrorContains(t, results[0].verify(nil), `should be "proved"`)
}
