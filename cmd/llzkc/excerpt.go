package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

const (
	maxExcerptedFile = 64 << 20
	// excerptReach is how many bytes of a long line are shown on each side of the caret.
	excerptReach = 100
)

// withExcerpts returns the text of err with the source line and a caret under each located fault.
// The command does this and the library does not, since a circuit may name any file as its source.
func withExcerpts(err error) string {
	var done strings.Builder
	rest, files := err.Error(), sourceFiles{}
	for _, fault := range locatedFaults(err) {
		text := fault.Error()
		start := strings.Index(rest, text)
		if start < 0 {
			continue
		}
		// One excerpt is enough: of the frontend's source if it is at hand, and else of the LLZK.
		lines, places := strings.Split(text, "\n"), []ir.Position{fault.Pos}
		for _, note := range fault.Notes[:min(len(fault.Notes), 1)] {
			places = append(places, note.Pos)
		}
		for i, place := range places {
			if excerpt := files.excerpt(place, filepath.Dir(places[len(places)-1-i].File)); excerpt != "" {
				lines[i] += excerpt
				break
			}
		}
		done.WriteString(rest[:start] + strings.Join(lines, "\n"))
		rest = rest[start+len(text):]
	}
	return done.String() + rest
}

// spellFindings returns the text of each finding about the circuit at path. Those about circom source get an excerpt.
// The others keep to one line, since scripts may count on that.
func spellFindings(path string, findings []circuits.Finding) []string {
	isCircom := strings.EqualFold(filepath.Ext(path), ".circom")
	texts, files := make([]string, len(findings)), sourceFiles{}
	for i, finding := range findings {
		texts[i] = finding.String()
		if isCircom {
			pos := ir.Position{File: finding.File, Line: finding.Line, Column: finding.Column}
			texts[i] += forTerminal(files.excerpt(pos, "."))
		}
	}
	return texts
}

// locatedFaults leaves out those of inputs, whose lines hold secrets.
func locatedFaults(err error) (faults []*ir.Error) {
	switch err := err.(type) { //nolint:errorlint // this walks the tree itself, to find them all
	case *circuits.InputError:
	case *ir.Error:
		faults = append(faults, err)
	case interface{ Unwrap() error }:
		faults = locatedFaults(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			faults = append(faults, locatedFaults(inner)...)
		}
	}
	return faults
}

// sourceFiles holds the lines of each file that was asked for; none if it is not text or not there.
type sourceFiles map[string][][]byte

func (s sourceFiles) lines(path string) [][]byte {
	if _, tried := s[path]; tried {
		return s[path]
	}
	s[path] = nil
	data, err := readSourceFile(path)
	if err == nil {
		data, err = usertext.Decode(path, data)
	}
	if err == nil && bytes.IndexByte(data, 0) < 0 {
		s[path] = bytes.Split(data, []byte("\n"))
	}
	return s[path]
}

// readSourceFile reads a file that a circuit names as its source. It refuses a pipe or a device, which might never end.
func readSourceFile(path string) ([]byte, error) {
	if isSpecial(path) {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return readfile.Path(path, maxExcerptedFile)
}

// excerpt seeks a relative path in the working folder and then in near.
func (s sourceFiles) excerpt(pos ir.Position, near string) string {
	lines := s.lines(pos.File)
	if lines == nil && !filepath.IsAbs(pos.File) {
		lines = s.lines(filepath.Join(near, pos.File))
	}
	if pos.Line < 1 || pos.Line > len(lines) {
		return ""
	}
	// A line may have megabytes and a hundred faults, so only the part that is shown is copied.
	line := bytes.TrimSuffix(lines[pos.Line-1], []byte("\r"))
	column := min(max(pos.Column-1, 0), len(line))
	from, to := max(column-excerptReach, 0), min(column+excerptReach, len(line))
	before, after := string(line[from:column]), string(line[column:to])
	if from > 0 {
		before = "..." + before
	}
	if to < len(line) {
		after += "..."
	}
	printable := func(text string) string { return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\t", "    ") }
	before, after = printable(before), printable(after)
	return fmt.Sprintf("\n%6d | %s%s\n%6s | %*s^", pos.Line, before, after, "", uniseg.StringWidth(before), "")
}
