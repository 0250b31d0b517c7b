// Package jsonscan steps through JSON text and keeps track of where it is.
//
// Decoding into Go values would lose what llzkc's readers need: the position of each value, for errors, and keys
// that come twice, which must be refused. It would also allocate for each of the millions of values of an input.
//
// encoding/json checks the syntax first, so a [Scanner] checks none. This reads the text [1, "2"]:
//
//	file := jsonscan.File{Name: "input.json", Text: text}
//	if offset, err := file.CheckSyntax(); err != nil { ... }
//	s := file.ScanFrom(0)
//	s.Peek()  // '['
//	s.Enter()
//	for s.More() {
//		s.Literal() // 1, and then 2
//	}
package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/llzkc/llzkc/ir"
)

// A File is JSON text in UTF-8, with the name that errors give it.
type File struct {
	Name string
	Text []byte
}

// CheckSyntax returns nil if the text is valid JSON. Otherwise it returns the offset of the byte at fault, and the
// error of encoding/json. That error quotes the text, so do not show it if the text is secret.
func (f File) CheckSyntax() (offset int, err error) {
	if json.Valid(f.Text) {
		return 0, nil
	}
	err = json.Unmarshal(f.Text, new(json.RawMessage))
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax && syntax.Offset > 0 {
		offset = int(syntax.Offset) - 1 // the library counts the byte at fault as read
	}
	return offset, err
}

// Errorf returns an [*ir.Error] at the line and column of an offset.
func (f File) Errorf(offset int, format string, args ...any) error {
	before := f.Text[:offset]
	position := ir.Position{
		File:   f.Name,
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: offset - bytes.LastIndexByte(before, '\n'),
	}
	return ir.Errorf(position, format, args...)
}

// A Scanner is a place in a file. A copy of it can look ahead.
type Scanner struct {
	File
	Offset int
}

// ScanFrom returns a scanner at an offset that is not within a literal. The file must have passed CheckSyntax.
func (f File) ScanFrom(offset int) *Scanner { return &Scanner{File: f, Offset: offset} }

// Peek moves to the next key, value or closing bracket, and returns its first byte. Commas and colons count as
// spaces, so an object reads as key, value, key, value.
func (s *Scanner) Peek() byte {
	for {
		switch c := s.Text[s.Offset]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
			s.Offset++
		default:
			return c
		}
	}
}

// Enter steps into the array or object that Peek found, and returns the offset of its opening bracket.
func (s *Scanner) Enter() (start int) {
	start = s.Offset
	s.Offset++
	return start
}

// More reports whether the current array or object goes on. If not, it steps out of it.
func (s *Scanner) More() bool {
	if c := s.Peek(); c == ']' || c == '}' {
		s.Offset++
		return false
	}
	return true
}

// Literal steps over the string, number or keyword that Peek found, and returns its text without quotes or escapes.
func (s *Scanner) Literal() []byte {
	rest := s.Text[s.Offset:]
	if rest[0] != '"' {
		end := 0
		for end < len(rest) && !endsBareLiteral(rest[end]) {
			end++
		}
		s.Offset += end
		return rest[:end]
	}
	end := 1
	hasEscapes := false
	for rest[end] != '"' {
		if rest[end] == '\\' {
			hasEscapes = true
			end++ // the next byte may be a quote, which does not end the string
		}
		end++
	}
	s.Offset += end + 1
	if !hasEscapes {
		return rest[1:end]
	}
	var text string
	_ = json.Unmarshal(rest[:end+1], &text) // cannot fail, since the syntax has been checked
	return []byte(text)
}

// endsBareLiteral reports whether c is one of the bytes that may follow a number or a keyword.
func endsBareLiteral(c byte) bool { return c <= ' ' || c == ',' || c == ']' || c == '}' }

// Skip steps over one value of any kind.
func (s *Scanner) Skip() {
	depth := 0
	for {
		switch s.Peek() {
		case '[', '{':
			s.Offset++
			depth++
		case ']', '}':
			s.Offset++
			depth--
		default:
			s.Literal()
		}
		if depth == 0 {
			return
		}
	}
}

// PeekInside returns what Peek would after Enter, and stays where it is.
func (s *Scanner) PeekInside() byte {
	ahead := *s
	ahead.Enter()
	return ahead.Peek()
}

// ArrayLength returns the number of elements in the array that Peek found, and stays where it is.
func (s *Scanner) ArrayLength() int {
	ahead := *s
	ahead.Enter()
	length := 0
	for ahead.More() {
		ahead.Skip()
		length++
	}
	return length
}

// Kind describes the next value without quoting it, as in "an object".
func (s *Scanner) Kind() string {
	switch s.Peek() {
	case '{':
		return "an object"
	case '[':
		return "an array"
	case '"':
		return "a string"
	case 'n':
		return "null"
	case 't', 'f':
		return "a boolean"
	}
	return "a number"
}
