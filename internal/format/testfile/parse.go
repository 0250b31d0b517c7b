package testfile

// This file knows the keys, and which of them go together.

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

func settingKeys() []string {
	return []string{"circuit", "main", "public", "include", "field", "reduce"}
}
func fileKeys() []string { return append(settingKeys(), "cases") }
func caseKeys() []string {
	return append([]string{"name", "input", "output", "fails", "tamper", "max_rows"}, settingKeys()...)
}

// Parse returns the cases of a file, of which there is at least one. The paths in it count from the folder of name.
// A fault of the text is an *ir.Error.
func Parse(name string, data []byte) ([]Case, error) {
	text, err := usertext.Decode(name, data)
	if err != nil {
		return nil, err
	}
	file := jsonscan.File{Name: name, Text: text}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, file.Errorf(0, "the file is empty, so it tests nothing")
	}
	if err := inputs.CheckSyntax(file); err != nil {
		return nil, err
	}
	r := &reader{Scanner: file.ScanFrom(0), folder: filepath.Dir(name)}
	return r.file()
}

func (r *reader) file() ([]Case, error) {
	if r.Peek() != '{' {
		return nil, r.Errorf(r.Offset, `a test file must be an object with "circuit" and "cases", not %s`, r.Kind())
	}
	start := r.Offset
	var shared Settings
	var cases *jsonscan.Scanner // they are read last, since the settings may come after them
	err := r.object(fileKeys(), func(key string) error {
		if key != "cases" {
			return r.setting(key, &shared)
		}
		cases = r.ScanFrom(r.Offset)
		r.Skip()
		return nil
	})
	if err != nil {
		return nil, err
	}
	if cases == nil {
		return nil, r.Errorf(start, `the file has no "cases", so it tests nothing`)
	}
	r.Scanner = cases
	return r.cases(shared)
}

func (r *reader) setting(key string, s *Settings) (err error) {
	switch key {
	case "circuit":
		s.Circuit, err = r.path(key)
	case "main":
		s.Main, err = r.text(key)
	case "public":
		s.Public, err = r.list(key, r.text)
	case "include":
		s.Include, err = r.list(key, r.path)
	case "field":
		s.Field, err = r.text(key)
	case "reduce":
		s.Reduce, err = r.boolean(key)
	}
	return err
}

func (r *reader) cases(shared Settings) (cases []Case, _ error) {
	if r.Peek() != '[' {
		return nil, r.mustBe("cases", "an array of objects")
	}
	start := r.Enter()
	firstUse := map[string]ir.Position{}
	for r.More() {
		c, err := r.oneCase(shared)
		if err != nil {
			return nil, err
		}
		if first, isTaken := firstUse[c.Name]; isTaken {
			return nil, ir.Errorf(c.Pos, "the case on line %d is called %q too; give each a name of its own",
				first.Line, c.Name)
		}
		firstUse[c.Name] = c.Pos
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, r.Errorf(start, `"cases" is empty, so the file tests nothing`)
	}
	return cases, nil
}

func (r *reader) oneCase(shared Settings) (Case, error) {
	if r.Peek() != '{' {
		return Case{}, r.Errorf(r.Offset, "a case must be an object, not %s", r.Kind())
	}
	c := Case{Pos: r.position(), Settings: shared}
	if err := r.object(caseKeys(), func(key string) error { return r.caseEntry(key, &c) }); err != nil {
		return Case{}, err
	}
	if fault := c.fault(); fault != "" {
		return Case{}, ir.Errorf(c.Pos, "%s", fault)
	}
	return c, nil
}

func (r *reader) caseEntry(key string, c *Case) (err error) {
	switch key {
	case "name":
		c.Name, err = r.text(key)
	case "input":
		c.Input, err = r.values(key)
	case "output":
		c.Output, err = r.values(key)
	case "tamper":
		c.Tamper, err = r.values(key)
	case "fails":
		c.Fails = true
		c.FailureText, err = r.failureText(key)
	case "max_rows":
		c.MaxRows, err = r.count(key)
	default:
		err = r.setting(key, &c.Settings)
	}
	return err
}

// failureText reads true, for which it returns "", or a text.
func (r *reader) failureText(key string) (string, error) {
	switch r.Peek() {
	case 't':
		r.Skip()
		return "", nil
	case '"':
		return r.text(key)
	}
	return "", r.Errorf(r.Offset, "%q must be true, or a part of the failure's message; "+
		"leave it out for an input that must pass", key)
}

// fault says why a case whose keys have been read makes no test, or returns "".
func (c *Case) fault() string {
	needsInput := c.Output != nil || c.Tamper != nil || c.Fails
	switch {
	case c.Name == "":
		return `the case has no "name"`
	case c.Circuit == "":
		return `the case has no "circuit"; give its path here, or at the top of the file`
	case c.Input == nil && needsInput:
		return `the case has no "input"; write {} for a circuit that takes none`
	case c.Input == nil && c.MaxRows == nil:
		return `the case tests nothing; give it an "input" or "max_rows"`
	case c.Output != nil && c.Tamper != nil:
		return `a tampering that is caught has no "output"; make two cases`
	case c.Output != nil && c.Fails:
		return `an input that fails has no "output"; leave out one of the two`
	}
	return ""
}

// adviseOnKey says what to write in place of a key that is not among the known ones.
func adviseOnKey(key string, known []string) string {
	// These are circomkit's words.
	switch key {
	case "template", "params":
		return `give the template with its arguments, as in "main": "Poseidon(2)"`
	case "file":
		return "did you mean circuit?"
	case "pubs":
		return "did you mean public?"
	case "prime":
		return "did you mean field?"
	}
	if slices.Contains(caseKeys(), key) {
		return `it belongs in one of the "cases"`
	}
	return usertext.DidYouMean(key, slices.Values(known), "the keys here are "+strings.Join(known, ", "))
}
