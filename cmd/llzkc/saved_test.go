package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestEveryTextFileAsPeopleSaveIt(t *testing.T) {
	for name, form := range map[string]struct {
		encoding.Encoding
		newline, end string
	}{
		"CRLF":             {unicode.UTF8, "\r\n", "\r\n"},
		"no final newline": {unicode.UTF8, "\n", ""},
		"byte-order mark":  {unicode.UTF8BOM, "\n", "\n"},
		"UTF-16LE":         {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\r\n", "\r\n"},
		"UTF-16BE":         {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "Mes preuves (été), 证明")
			in := func(name string) string { return filepath.Join(dir, name) }
			read := func(path string) string {
				data, err := os.ReadFile(path)
				require.NoError(t, err)
				return string(data)
			}
			save := func(name, text string) string {
				saved, err := form.NewEncoder().String(strings.ReplaceAll(strings.TrimSpace(text), "\n", form.newline) + form.end)
				require.NoError(t, err)
				require.NoError(t, os.MkdirAll(filepath.Dir(in(name)), 0o777))
				require.NoError(t, os.WriteFile(in(name), []byte(saved), 0o666))
				return in(name)
			}
			llzkc := func(status int, args ...string) string {
				var stdout, stderr strings.Builder
				require.Equal(t, status, execute(t.Context(), args, &stdout, &stderr), "%s: %s", args, &stderr)
				return stdout.String()
			}

			source := testenv.Root("testdata", "cases", "include_alias")
			save("ma bibliothèque/cube à côté.llzk", read(filepath.Join(source, "lib.llzk")))
			circuit := save("carré plus un.llzk", strings.Replace(read(filepath.Join(source, "circuit.llzk")), `"lib.llzk"`, `"cube à côté.llzk"`, 1))
			compiled, keys := in("déjà compilé"), in("mes clés")
			llzkc(0, "compile", circuit, "-I", in("ma bibliothèque"), "-o", compiled)
			cases := `{
				"circuit": "../carré plus un.llzk", "include": ["../ma bibliothèque"],
				"cases": [
					{"name": "à l'écart", "input": "../entrée 0.json", "output": {"out": 1}},
					{"name": "égal à 9", "input": {"x": 1}, "output": {"out": 9}}
				]
			}`
			save("entrée 0.json", `{"x": 0}`)
			report := llzkc(1, "test", save("essais/cube.json", cases))
			require.True(t, strings.HasPrefix(report, "--- FAIL: égal à 9\n"), report)
			require.Contains(t, report, "cube.json:5:6: main.out is 8, want 9\n")

			llzkc(0, "setup", compiled, "--dev", "-o", keys)
			require.JSONEq(t, `{"out": "125"}`, llzkc(0, "prove", compiled, save("entrée 1.json", "{\n\"x\": 4\n}"), "--keys", keys, "-o", in("résultat 1")))

			key := save("clé.json", read(filepath.Join(keys, "verification_key.json")))
			proof := save("ma preuve.json", read(in("résultat 1/proof.json")))
			llzkc(0, "verify", key, save("énoncé.json", read(in("résultat 1/public.json"))), proof)
			llzkc(1, "verify", key, save("énoncé.json", `["126"]`), proof)

			llzkc(0, "prove", compiled, "--batch", save("entrées.jsonl", "[1]\n[2]"), "--keys", keys, "-o", in("résultats 2.jsonl"))
			for _, public := range []string{`"public":["8"]`, `"public":["27"]`} {
				require.Contains(t, read(in("résultats 2.jsonl")), public)
			}
		})
	}
}
