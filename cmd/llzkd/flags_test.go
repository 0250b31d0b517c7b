package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

func TestRefusesBadFlags(t *testing.T) {
	dir := servicetest.Circuits(t, "product")
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink(dir, "circuits"))
	require.NoError(t, os.WriteFile("empty", []byte("\n"), 0o600))
	require.NoError(t, os.WriteFile("words", []byte("Bearer sesame\n"), 0o600))
	const listen = " --listen 127.0.0.1:0 "
	const serve = "serve --circuits circuits --data data" + listen
	for line, reason := range map[string]string{
		"serve --data data" + listen:          "give --circuits",
		"serve --circuits circuits" + listen:  "give --data",
		"worker --circuits circuits":          "a worker needs --nats",
		"worker --circuits circuits --data d": "unknown flag: --data; see llzkd worker --help",
		serve + "--nats ::":                   "either --data or --nats",
		serve + "--nats-creds file":           "need --nats",
		serve + "--replicas 3":                "need --nats",
		serve + "--replicas -1":               "--replicas must be",
		serve + "--jobs 0":                    "--jobs must be",
		serve + "--memory 4294967296":         "--memory counts MiB",
		serve + "--max-body 100000000":        "--max-body must be",
		serve + "--max-queue 0":               "--max-queue must be",
		serve + "--max-queue-size 4":          "must be from 6",
		serve + "--max-rows 1":                "llzkd's --max-rows",
		serve + "--lease 10ms":                "from a second",
		serve + "--job-ttl 1000000h":          "to ten years",
		serve + "--listen=":                   "--listen needs a host and a port",
		serve + "--listen 8080":               "give a host and a port",
		serve + "--listen :0":                 "needs a token",
		serve + "--tls-cert file":             "missing [tls-key]",
		serve + "--token-file missing":        "read the token",
		serve + "--token-file empty":          "empty must hold one word",
		serve + "--token-file words":          "words must hold one word",
		serve + "--circuits circuits/product": "has no subfolder",
	} {
		p := spawn(t, "llzkd", strings.Fields(line)...)
		p.log.Await(t, "level=ERROR")
		assert.Equal(t, exitFailure, p.exitStatus(), line)
		assert.Contains(t, p.log.String(), reason, line)
		assert.NotContains(t, p.log.String(), "sesame")
	}
}

func TestReadsATokenAsPeopleSaveIt(t *testing.T) {
	for _, saved := range []string{"abc", "abc\n", " abc \r\n\r\n", "\ufeffabc\r\n", "\xff\xfea\x00b\x00c\x00\r\x00\n\x00"} {
		flags := commonFlags{tokenFile: filepath.Join(t.TempDir(), "token")}
		require.NoError(t, os.WriteFile(flags.tokenFile, []byte(saved), 0o600))
		token, err := flags.token()
		require.NoError(t, err)
		assert.Equal(t, "abc", token, "%q", saved)
	}
}

func TestTakesSecretsFromTheEnvironment(t *testing.T) {
	url, _ := servicetest.NATS(t)
	t.Setenv("LLZKD_NATS", url)
	t.Setenv("LLZKD_TOKEN", "sesame")
	_, client := startLlzkd(t, "serve", "--circuits", servicetest.Circuits(t, "product"))
	client.Do(http.StatusUnauthorized, "GET", "/v1/circuits", "")
	client.Token = "sesame"
	client.Do(http.StatusOK, "GET", "/v1/circuits", "")

	t.Setenv("LLZKD_TOKEN", "") // as a script leaves it whose own variable is not set
	_, err := new(commonFlags).token()
	require.ErrorContains(t, err, "LLZKD_TOKEN must hold one word")
}

func TestWarnsOfAQueueThatNoWorkerCanReach(t *testing.T) {
	server, _ := startLlzkd(t, "serve", "--circuits", servicetest.Circuits(t, "product"), "--data", t.TempDir(), "--no-workers")
	require.Contains(t, server.log.String(), "no job will be proved")
}
