package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// inProductFolder moves the test to a new folder that holds product.llzk and an input.json for it.
func inProductFolder(t *testing.T) {
	source, err := os.ReadFile("testdata/product.llzk")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("product.llzk", source, 0o666))
	require.NoError(t, os.WriteFile("input.json", []byte("[42, [6, 7]]\n"), 0o666))
}

// requireExit runs a command line, whose words hold no spaces, and returns its standard error.
func requireExit(t *testing.T, status int, commandLine string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	require.Equal(t, status, execute(t.Context(), strings.Fields(commandLine), &stdout, &stderr), stderr.String())
	return stderr.String()
}

// race runs command lines as processes at once, and returns how many succeeded.
func race(t *testing.T, commandLines ...string) (succeeded int) {
	var processes []*exec.Cmd
	for _, line := range commandLines {
		process := exec.CommandContext(t.Context(), "llzkc", strings.Fields(line)...) // TestMain puts it on the PATH
		require.NoError(t, process.Start())
		processes = append(processes, process)
	}
	for _, process := range processes {
		if process.Wait() == nil {
			succeeded++
		}
	}
	return succeeded
}

func TestOneOfRacingCommandsWinsWhole(t *testing.T) {
	inProductFolder(t)
	require.NoError(t, os.WriteFile("other.json", []byte("[35, [5, 7]]"), 0o666))
	for round := range 8 {
		keys := fmt.Sprint("keys", round)
		setup := "setup product.llzk --dev -o " + keys
		require.Equal(t, 1, race(t, setup, setup))
		require.Equal(t, 2, race(t, setup+" --force", setup+" --force"))
		prove := "prove product.llzk -o out --keys " + keys
		require.Equal(t, 2, race(t, prove+" input.json", prove+" other.json"))
		requireExit(t, 0, "verify "+keys+"/verification_key.json out/public.json out/proof.json")
		left, err := os.ReadDir("out")
		require.NoError(t, err)
		require.Len(t, left, 2)
	}
}

func TestProveRefusesAnotherVerificationKey(t *testing.T) {
	for _, backend := range []string{"groth16", "plonk"} {
		t.Run(backend, func(t *testing.T) {
			inProductFolder(t)
			circuit := "product.llzk --backend " + backend
			requireExit(t, 0, "setup "+circuit+" --dev -o keys")
			requireExit(t, 0, "setup "+circuit+" --dev -o other")
			path := filepath.Join("keys", "verification_key.json")
			own, err := os.ReadFile(path)
			require.NoError(t, err)
			other, err := os.ReadFile(filepath.Join("other", "verification_key.json"))
			require.NoError(t, err)
			prove := "prove " + circuit + " --keys keys"

			wrongKeys := append(keysWithOnePointOf(t, other, own), other, own[:len(own)/2], nil)
			for _, wrong := range wrongKeys {
				require.NoError(t, os.WriteFile(path, wrong, 0o666))
				for _, rest := range []string{" input.json -o refused", " --batch input.json -o refused"} {
					require.Contains(t, requireExit(t, 2, prove+rest), "is not the verification key of")
					require.NoFileExists(t, "refused")
					require.NoDirExists(t, "refused")
				}
			}

			// The same key in another layout, and without its development mark, is still the key.
			var members map[string]json.RawMessage
			require.NoError(t, json.Unmarshal(own, &members))
			delete(members, "dev")
			rearranged, err := json.Marshal(members)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(path, rearranged, 0o666))
			requireExit(t, 0, prove+" input.json -o out")

			require.NoError(t, os.Remove(path))
			requireExit(t, 0, prove+" input.json -o out")
			requireExit(t, 0, prove+" --batch input.json -o results")
		})
	}
}

// keysWithOnePointOf returns a copy of own for each point in which other differs, with that point alone.
func keysWithOnePointOf(t *testing.T, other, own []byte) (keys [][]byte) {
	const pair = `\[\s*"\d+",\s*"\d+"\s*\]`
	const g1Point, g2Point = `\[\s*"\d+",\s*"\d+",\s*"1"\s*\]`, `\[\s*` + pair + `,\s*` + pair + `,\s*` + pair + `\s*\]`
	point := regexp.MustCompile(g1Point + "|" + g2Point)
	otherPoints := point.FindAll(other, -1)
	for i, span := range point.FindAllIndex(own, -1) {
		if !bytes.Equal(own[span[0]:span[1]], otherPoints[i]) {
			keys = append(keys, slices.Concat(own[:span[0]], otherPoints[i], own[span[1]:]))
		}
	}
	require.GreaterOrEqual(t, len(keys), 7, "Groth16 has four points and three for the public values; PLONK has more")
	return keys
}
