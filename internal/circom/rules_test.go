package circom_test

// This file runs the rules in testdata/rules: small programs, each with the verdict that it must get before it runs.
// They test the packages syntax, project and check, and circom itself confirms each verdict.
//
//	in template                    the rules that follow are put into that frame; see ruleFrames
//	accept var a = 1;
//	refuse var a = ▶b;             each ▶ marks the place of one error
//	  b is not declared            each indented line is a part of the errors' text
//
// A verdict that ends in ! is a known difference: circom gives the other one. A ⏎ stands for the end of a line, and a
// line that starts with # is a comment.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/ir"
)

const (
	ruleFile  = "rule.circom"
	errorMark = "▶"
)

// ruleLibrary has the definitions that all rules can use, except those in the frame "file".
const ruleLibrary = `pragma circom 2.2.0;
bus Point() { signal x; signal y[2]; }
bus Line(n) { Point() ends[n]; signal {max} length; }
function id(a) { return a; }
template Copy() { signal input in; signal hidden <== in; signal output out <== hidden; }
template Scale(k) { signal input in; signal output out <== k * in; }
template Pair() { signal input in[2]; signal output out[2] <== in; }
template Swap() { signal input a, b; signal output c <== b, d <== a; }
template Sink() { signal input in; }
template Three() { signal output {max} out; out.max = 3; out <== 3; }
template Tagged() { signal input {max} in; }
`

// ruleFrames make a whole program of a rule's text.
var ruleFrames = map[string]string{
	"file":    "%s",
	"library": ruleLibrary + "%s\n",
	"template": ruleLibrary + "template T(n) { signal input x, xs[2]; input Point() p, ps[2];\n%s\n}\n" +
		"component main = T(2);\n",
	"function": ruleLibrary + "function f(n) {\n%s\n}\ntemplate T() { _ = f(2); }\ncomponent main = T();\n",
	"bus":      ruleLibrary + "bus B(n) {\n%s\n}\ntemplate T() { input B(2) b; }\ncomponent main = T();\n",
	// Here main does not reach the text.
	"unused": ruleLibrary + "%s\ncomponent main = Copy();\n",
}

type rule struct {
	name          string // its file and line
	source        string
	isAccepted    bool
	circomDiffers bool
	places        []ir.Position
	messages      []string
}

func readRules(t testing.TB) (rules []rule) {
	paths, err := filepath.Glob(filepath.Join("testdata", "rules", "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var frame string
		for i, line := range strings.Split(string(data), "\n") {
			name := fmt.Sprintf("%s:%d", filepath.Base(path), i+1)
			word, text, _ := strings.Cut(strings.TrimSuffix(line, "\r"), " ")
			switch word {
			case "#":
			case "in":
				frame = ruleFrames[text]
				require.NotEmpty(t, frame, name)
			case "accept", "accept!", "refuse", "refuse!":
				rules = append(rules, newRule(name, word, fmt.Sprintf(frame, strings.ReplaceAll(text, "⏎", "\n"))))
			case "":
				if text != "" {
					last := &rules[len(rules)-1]
					last.messages = append(last.messages, strings.TrimSpace(text))
				}
			default:
				t.Fatalf("%s: a line cannot start with %q", name, word)
			}
		}
	}
	return rules
}

func newRule(name, verdict, marked string) rule {
	r := rule{name: name, isAccepted: strings.HasPrefix(verdict, "accept"), circomDiffers: strings.HasSuffix(verdict, "!")}
	for i, piece := range strings.Split(marked, errorMark) {
		if i > 0 {
			r.places = append(r.places, ir.Position{
				File:   ruleFile,
				Line:   1 + strings.Count(r.source, "\n"),
				Column: len(r.source) - strings.LastIndex(r.source, "\n"),
			})
		}
		r.source += piece
	}
	return r
}

// placesOf returns the place of each error that err joins. All must have one.
func placesOf(t *testing.T, err error) (places []ir.Position) {
	t.Helper()
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		for _, one := range joined.Unwrap() {
			places = append(places, placesOf(t, one)...)
		}
		return places
	}
	var located *ir.Error
	require.ErrorAs(t, err, &located)
	return []ir.Position{located.Pos}
}

// withoutFiles returns options under which no include is found.
func withoutFiles(bounds limits.Limits) circom.Options {
	return circom.Options{FS: fstest.MapFS{}, Limits: bounds.WithDefaults()}
}

func TestRules(t *testing.T) {
	for _, r := range readRules(t) {
		t.Run(r.name, func(t *testing.T) {
			_, err := circom.Compile(t.Context(), ruleFile, []byte(r.source), withoutFiles(limits.Limits{}))
			if r.isAccepted {
				require.NoError(t, err)
				return
			}
			require.NotEmpty(t, r.messages, "a refusal needs its reason")
			for _, message := range r.messages {
				require.ErrorContains(t, err, message)
			}
			require.Equal(t, r.places, placesOf(t, err), "the places of: %v", err)
		})
	}
}

func TestRulesAreThoseOfCircom(t *testing.T) {
	peer := circompeer.New(t)
	dir := t.TempDir()
	program := circompeer.Program{Path: filepath.Join(dir, ruleFile), NoWitnesses: true}
	for _, r := range readRules(t) {
		t.Run(r.name, func(t *testing.T) {
			require.NoError(t, os.WriteFile(program.Path, []byte(r.source), 0o600))
			_, err := peer.Compile(t.Context(), program, dir)
			if circomAccepts := r.isAccepted != r.circomDiffers; circomAccepts {
				// The peer has an error of another kind for what circom makes of a custom template.
				require.NotErrorAs(t, err, new(*circompeer.Refusal))
			} else {
				require.ErrorAs(t, err, new(*circompeer.Refusal))
			}
		})
	}
}
