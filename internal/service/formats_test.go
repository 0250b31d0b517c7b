package service_test

import (
	"archive/zip"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// The sample stands for the folders that users have. If this test fails, fix the code, and never make the sample anew.
func TestGoesOnWithAStoredQueue(t *testing.T) {
	const provedID, queuedID = "LV3LCOQVG3CP4OUIQJ6XWLLKQS", "2D26YWG4SHFLGKTUJWJAJ5CS7Y"
	const route, lifetime = "/v1/circuits/sample/proofs", 90 * 365 * 24 * time.Hour
	formats := testenv.Root("testdata", "formats")
	input, err := os.ReadFile(filepath.Join(formats, "v4", "input.json"))
	require.NoError(t, err)
	public, err := os.ReadFile(filepath.Join(formats, "v4", "groth16", "public.json"))
	require.NoError(t, err)
	sample, err := zip.OpenReader(filepath.Join(formats, "queue1.zip"))
	require.NoError(t, err)
	defer sample.Close()

	config := serverConfig(t)
	config.Circuits = t.TempDir()
	config.Queue.JobTTL, config.Queue.ResultTTL = lifetime, lifetime
	require.NoError(t, os.CopyFS(filepath.Join(config.Circuits, "sample"), os.DirFS(filepath.Join(formats, "v4", "groth16"))))
	require.NoError(t, os.CopyFS(config.Data, sample))
	s := start(t, config)

	for key, id := range map[string]string{"proved": provedID, "queued": queuedID} {
		result := s.Result(id)
		assert.JSONEq(t, string(public), string(result.Public), key)
		assert.JSONEq(t, `{"valid": true}`, s.Do(http.StatusOK, "POST", "/v1/circuits/sample/verify", result.Body).Body)
		assert.Equal(t, result.Body, s.Do(http.StatusOK, "POST", route, string(input), "Idempotency-Key", key).Body)
	}
	assert.EqualValues(t, 1, s.Metric("llzkd_jobs_started_total"))
}
