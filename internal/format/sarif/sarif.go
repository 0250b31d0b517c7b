// Package sarif writes findings in SARIF 2.1.0, the format that code scanning services and editors read.
package sarif

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

const (
	schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// fingerprintName has a version, as the standard asks, for the day that fingerprints are made in another way.
	fingerprintName = "llzkc/v1"
	level           = "warning"
)

// A Run is the findings of one run of lint.
type Run struct {
	// Root is the absolute path of the folder to which the paths of files are made relative.
	Root    string
	Rules   []Rule
	Results []Result
}

// A Rule describes a kind of finding.
type Rule struct{ ID, Title, Description, Help string }

// A Result is a finding.
type Result struct {
	Rule, Message, Fingerprint string
	// File is an absolute path. Line and Column are 0 if they are not known, and Column counts UTF-16 code units.
	File         string
	Line, Column int
	// Justification is set for a finding that is accepted, and IsInSource if a comment does that.
	Justification string
	IsInSource    bool
}

// An object is a JSON object. SARIF nests so many that a type for each would hide the shape of the file.
type object = map[string]any

// Write writes a SARIF log with one run.
func Write(w io.Writer, run Run) error {
	rules, results := []object{}, []object{}
	for _, rule := range run.Rules {
		rules = append(rules, object{
			"id":                   rule.ID,
			"shortDescription":     message(rule.Title),
			"fullDescription":      message(rule.Description),
			"help":                 message(rule.Description + " " + rule.Help),
			"defaultConfiguration": object{"level": level},
		})
	}
	for _, result := range run.Results {
		results = append(results, run.result(result))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object{
		"$schema": schema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "llzkc", "rules": rules}},
			"columnKind": "utf16CodeUnits",
			"results":    results,
		}},
	})
}

func (run Run) result(r Result) object {
	suppressions := []object{} // an empty list says that the finding is not accepted, and none that this is unknown
	if r.Justification != "" {
		kind := "external"
		if r.IsInSource {
			kind = "inSource"
		}
		suppressions = []object{{"kind": kind, "status": "accepted", "justification": r.Justification}}
	}
	return object{
		"ruleId":    r.Rule,
		"ruleIndex": slices.IndexFunc(run.Rules, func(rule Rule) bool { return rule.ID == r.Rule }),
		"level":     level,
		"message":   message(r.Message),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": object{"uri": uriOf(run.Root, r.File)},
			// Code scanning wants a line even for a finding about a whole file.
			"region": object{"startLine": max(r.Line, 1), "startColumn": max(r.Column, 1)},
		}}},
		"partialFingerprints": object{fingerprintName: r.Fingerprint},
		"suppressions":        suppressions,
	}
}

// message doubles braces, which would otherwise mark the place of an argument.
func message(text string) object {
	return object{"text": strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}

// uriOf returns a relative URI for a file within root, and an absolute one for any other.
func uriOf(root, file string) string {
	if relative, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(relative) {
		return (&url.URL{Path: filepath.ToSlash(relative)}).String()
	}
	path := "/" + strings.TrimPrefix(filepath.ToSlash(file), "/") // a path of Windows starts with its drive
	return (&url.URL{Scheme: "file", Path: path}).String()
}
