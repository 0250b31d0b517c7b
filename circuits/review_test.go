package circuits_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/circuits"
)

// mainOf returns a circuit with the given body, which starts in line 3.
func mainOf(lines string) string {
	return "pragma circom 2.1.0;\ntemplate Main() {\n" + lines + "\n}\ncomponent main = Main();\n"
}

func tryReview(t *testing.T, source string, baseline []circuits.BaselineEntry) (*circuits.LintReview, error) {
	t.Helper()
	read := func(string) ([]byte, error) { return []byte(source), nil }
	return lintCircom(t, source, circuits.Options{}).Review(circuits.ReviewOptions{ReadFile: read, Baseline: baseline})
}

func review(t *testing.T, source string, baseline []circuits.BaselineEntry) *circuits.LintReview {
	t.Helper()
	r, err := tryReview(t, source, baseline)
	require.NoError(t, err)
	return r
}

func baselineOf(t *testing.T, r *circuits.LintReview, reason string) []circuits.BaselineEntry {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, r.WriteBaseline(&file, reason))
	entries, err := circuits.ParseBaseline("b.json", file.Bytes())
	require.NoError(t, err)
	return entries
}

func TestWhichCommentsAccept(t *testing.T) {
	const idle, accept = "signal input tag;", "llzkc:accept unconstrained-input tied to the proof"
	for lines, isAccepted := range map[string]bool{
		idle + " // " + accept:                                           true,
		idle + " /* " + accept + " */":                                   true,
		"\t///" + accept + "  \n" + idle:                                 true,
		"// " + accept + "\n// by the verifier\n" + idle:                 true,
		idle + " // llzkc:accept unconstrained-input: tied to the proof": true,
		"// " + accept + "\n\n" + idle:                                   false,
		idle + "\n// " + accept:                                          false,
		"var k; // " + accept + "\n" + idle:                              false,
		"/* " + accept + " */ var k;\n" + idle:                           false,
		idle + " // llzkc:accept unused-output another kind":             false,
	} {
		source := mainOf(lines)
		inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
		require.NoError(t, err)
		for _, saved := range []string{source, "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"), inUTF16} {
			r := review(t, saved, nil)
			require.Equal(t, 1, len(r.Findings)+len(r.Accepted), lines)
			require.Equal(t, isAccepted, len(r.Accepted) == 1, lines)
			if isAccepted {
				require.Equal(t, []string{"main.tag", "tied to the proof", "comment"}, []string{r.Accepted[0].Path, r.Accepted[0].Reason, r.Accepted[0].By})
			}
		}
	}
}

func TestAStringIsNoComment(t *testing.T) {
	report := circuits.LintReport{Findings: []circuits.Finding{{Kind: "witness-assertion", File: "c.llzk", Line: 1}}}
	for line, accepted := range map[string]int{
		`bool.assert %c, "\" // llzkc:accept witness-assertion no"`: 0,
		`bool.assert %c, "\\" // llzkc:accept witness-assertion ok`: 1,
	} {
		r, err := report.Review(circuits.ReviewOptions{ReadFile: func(string) ([]byte, error) { return []byte(line), nil }})
		require.NoError(t, err)
		require.Len(t, r.Accepted, accepted, line)
	}
}

func TestFaultyCommentsAreRefused(t *testing.T) {
	for comment, want := range map[string]string{
		"// llzkc:accept":                           "c.circom:3:19: this comment does not say what it accepts",
		"// llzkc:accept unconstrained-input \r":    "c.circom:3:19: this comment accepts a finding without a reason",
		"/* llzkc:accept unconstrained-input - */":  "c.circom:3:19: this comment accepts a finding without a reason",
		"// llzkc:accept unconstrained-inputs fine": `c.circom:3:19: "unconstrained-inputs" is no kind of finding; the kinds are unconstrained-output, `,
	} {
		_, err := tryReview(t, mainOf("signal input tag; "+comment), nil)
		require.ErrorContains(t, err, want)
	}
}

func TestABaselineFollowsItsFindings(t *testing.T) {
	source := parts + `template Main() {
		signal input a, tag[2];
		_ <== Times()(a, a);
		_ <== Times()(a, a);
		assert(a > 0);
	} component main = Main();`
	entries := baselineOf(t, review(t, source, nil), "looked at")
	require.Len(t, entries, 4)

	moved := strings.NewReplacer("template Main", "\n\ntemplate Main", "\t\t", "  ", "tag[2];", "tag[2]; // a note").Replace(source)
	r := review(t, moved, entries)
	require.Empty(t, r.Findings)
	require.Empty(t, r.Stale)
	require.Equal(t, []string{"looked at", "baseline"}, []string{r.Accepted[3].Reason, r.Accepted[3].By})

	// One more of the same is new, and so is a finding whose code has changed.
	r = review(t, strings.Replace(source, "assert(a > 0);", "_ <== Times()(a, a);\nassert(a > 1);", 1), entries)
	require.Len(t, r.Findings, 2)
	require.Len(t, r.Stale, 1)
	require.Equal(t, "witness-assertion", r.Stale[0].Kind)
	var reasons []string
	for _, entry := range baselineOf(t, r, "new") {
		reasons = append(reasons, entry.Reason)
	}
	require.ElementsMatch(t, []string{"looked at", "looked at", "looked at", "new", "new"}, reasons)
	require.ErrorContains(t, r.WriteBaseline(new(bytes.Buffer), " "), "without a reason")
}

func TestABaselineDoesNotAcceptAFindingThatHasGrown(t *testing.T) {
	sized := func(n string) string { return mainOf("var n = " + n + ";\nsignal input tag[n];") }
	entries := baselineOf(t, review(t, sized("2"), nil), "two are known")
	require.Empty(t, review(t, sized("1"), entries).Findings)
	grown := review(t, sized("3"), entries)
	require.Len(t, grown.Findings, 1)
	require.Equal(t, entries, grown.Stale)

	entries[0].Reason = ""
	_, err := tryReview(t, sized("2"), entries)
	require.ErrorContains(t, err, "has no reason")
}

func TestFaultyBaselinesAreRefused(t *testing.T) {
	const entry = `{"kind": "free-output", "fingerprint": "0:1", "count": 1, "reason": "known"}`
	with := func(second string) string {
		return "{\"version\": 1, \"accepted\": [\n" + entry + ",\n " + second + "]}"
	}
	for text, want := range map[string]string{
		"{\n,":                           "b.json:2:1: a baseline must be JSON",
		`{"findings": []}`:               "b.json:1:1: this is no baseline",
		`[]`:                             "b.json:1:1: this is no baseline",
		`{"version": 2, "accepted": []}`: "b.json:1:1: this baseline has version 2",
		with(entry):                      "b.json:3:2: an earlier entry has the same fingerprint",
		with(`{"count": "1"}`):           "b.json:3:2: an entry must be an object",
		with(`{"kind": "free-output"}`):  `b.json:3:2: this entry needs the "kind", the "fingerprint" and the "count"`,
		with(strings.Replace(entry, "known", " ", 1)): "b.json:3:2: this entry accepts a finding without a reason",
	} {
		_, err := circuits.ParseBaseline("b.json", []byte(text))
		require.ErrorContains(t, err, want)
	}
}

func TestSARIF(t *testing.T) {
	source := mainOf("/* é😀 */ signal input open;\nsignal input tag; // llzkc:accept unconstrained-input tied\nsignal input old;")
	circuit, err := circuits.Compile(t.Context(), filepath.Join("my src", "c#.circom"), []byte(source), circuits.Options{})
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	opts := circuits.ReviewOptions{ReadFile: func(string) ([]byte, error) { return []byte(source), nil }}
	r, err := report.Review(opts)
	require.NoError(t, err)
	opts.Baseline = baselineOf(t, r, "known")[1:]
	r, err = report.Review(opts)
	require.NoError(t, err)

	var log struct {
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleIndex                                    int
				Locations, Suppressions, PartialFingerprints json.RawMessage
			}
		}
	}
	write := func(root string) {
		var file bytes.Buffer
		require.NoError(t, r.WriteSARIF(&file, root))
		require.NoError(t, json.Unmarshal(file.Bytes(), &log))
	}
	write(".")
	require.Equal(t, "2.1.0", log.Version)
	results := log.Runs[0].Results
	require.Len(t, results, 3)
	require.Equal(t, "unconstrained-input", log.Runs[0].Tool.Driver.Rules[results[0].RuleIndex].ID)
	// Before the name are 22 characters, of which one takes two code units.
	require.JSONEq(t, `[{"physicalLocation": {"artifactLocation": {"uri": "my%20src/c%23.circom"},
		"region": {"startLine": 3, "startColumn": 24}}}]`, string(results[0].Locations))
	require.JSONEq(t, `[]`, string(results[0].Suppressions))
	require.JSONEq(t, `[{"kind": "inSource", "status": "accepted", "justification": "tied"}]`, string(results[1].Suppressions))
	require.JSONEq(t, `[{"kind": "external", "status": "accepted", "justification": "known"}]`, string(results[2].Suppressions))
	require.JSONEq(t, `{"llzkc/v1": "`+opts.Baseline[0].Fingerprint+`"}`, string(results[2].PartialFingerprints))

	write("elsewhere")
	require.Contains(t, string(log.Runs[0].Results[0].Locations), `"file:///`)
}
