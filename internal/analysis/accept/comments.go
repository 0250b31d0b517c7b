// Package accept reads what a source file says about lint's findings: the comments that accept one, and the text by
// which one is known again after its line has moved.
package accept

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

// A File is a text in circom or LLZK, which write comments and strings alike. The zero File stands for one that cannot
// be read: it has no code, and accepts nothing.
type File struct {
	lines   []string
	reasons map[acceptance]string
}

// An acceptance is a comment on some line that accepts a kind of finding.
type acceptance struct {
	line int
	kind string
}

// directive matches a comment that accepts, and captures its kind and its reason.
var directive = regexp.MustCompile(`/[/*][/*]*\s*llzkc:accept\b:?\s*([\w-]*)[\s:,-]*(.*?)\s*(?:\*/|$)`)

// Parse reads the comments of a file. The error joins an *ir.Error for each that lacks a known kind or a reason.
func Parse(name string, data []byte) (*File, error) {
	text, err := usertext.Decode(name, data)
	if err != nil {
		return nil, err
	}
	f := &File{lines: strings.Split(string(text), "\n"), reasons: map[acceptance]string{}}
	var faults []error
	for i, line := range f.lines {
		if !strings.Contains(line, "llzkc:accept") {
			continue
		}
		code, comment := splitComment(line)
		match := directive.FindStringSubmatch(comment)
		if match == nil {
			continue
		}
		kind, reason := match[1], match[2]
		pos := ir.Position{File: name, Line: i + 1, Column: len(code) + strings.Index(comment, match[0]) + 1}
		if err := checkDirective(pos, kind, reason); err != nil {
			faults = append(faults, err)
		}
		f.reasons[acceptance{line: i + 1, kind: kind}] = reason
	}
	return f, errors.Join(faults...)
}

func checkDirective(pos ir.Position, kind, reason string) error {
	var kinds []string
	for _, known := range lint.Kinds() {
		kinds = append(kinds, known.Name)
	}
	switch {
	case kind == "":
		return ir.Errorf(pos, "this comment does not say what it accepts; write llzkc:accept KIND REASON")
	case !slices.Contains(kinds, kind):
		return ir.Errorf(pos, "%q is no kind of finding; the kinds are %s", kind, strings.Join(kinds, ", "))
	case reason == "":
		return ir.Errorf(pos, "this comment accepts a finding without a reason; write one after %s, on this line", kind)
	}
	return nil
}

// splitComment cuts a line before its first comment. Slashes in a string start none.
func splitComment(line string) (code, comment string) {
	isInString := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '"':
			isInString = !isInString
		case isInString && line[i] == '\\':
			i++
		case !isInString && (strings.HasPrefix(line[i:], "//") || strings.HasPrefix(line[i:], "/*")):
			return line[:i], line[i:]
		}
	}
	return line, ""
}

// line returns a line by its number, or "" if there is none.
func (f *File) line(number int) string {
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

// Reason returns why a finding on some line is accepted. The comment is on that line, or among the lines right above it
// that hold only comments. One that follows code is about that code, and not about the next line.
func (f *File) Reason(kind string, line int) (reason string, isAccepted bool) {
	for {
		if reason, isAccepted := f.reasons[acceptance{line: line, kind: kind}]; isAccepted {
			return reason, true
		}
		line--
		if !isOnlyComment(f.line(line)) {
			return "", false
		}
	}
}

func isOnlyComment(line string) bool {
	code, comment := splitComment(line)
	if strings.HasPrefix(comment, "/*") {
		_, after, _ := strings.Cut(comment, "*/")
		after, _ = splitComment(after)
		code += after
	}
	return comment != "" && strings.TrimSpace(code) == ""
}

// UTF16Column turns a column in bytes into one in UTF-16 code units, as editors and SARIF count.
func (f *File) UTF16Column(line, column int) int {
	text := f.line(line)
	if column < 1 || column > len(text) {
		return column
	}
	return 1 + len(utf16.Encode([]rune(text[:column-1])))
}
