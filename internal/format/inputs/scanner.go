package inputs

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"

	"github.com/llzkc/llzkc/ir"
)

// A scanner steps through text that encoding/json has found valid, so it checks no syntax. Unlike
// decoding into Go values, this keeps positions and repeated keys, and allocates nothing per value.
type scanner struct {
	filename string
	data     []byte
	offset   int
}

func newScanner(filename string, data []byte) (*scanner, error) {
	s := &scanner{filename: filename, data: data}
	if json.Valid(data) {
		return s, nil
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, s.errorf(0, "the input is empty; expected a JSON object or array")
	}
	// The library's own message quotes the text, which is secret.
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		offset = int(syntax.Offset) - 1
	}
	return nil, s.errorf(offset, "%s", diagnose(data, offset))
}

// diagnose names the likely cause of a syntax error at offset.
func diagnose(data []byte, offset int) string {
	const invalid = "not valid JSON"
	before := bytes.TrimSpace(data[:offset])
	switch c := data[offset]; {
	case c == 0:
		return invalid + ": found a NUL byte; save the file as UTF-8"
	case c == '\'':
		return invalid + ": strings need double quotes"
	case c >= utf8.RuneSelf:
		return invalid + ": found a character that is not ASCII, such as a curly quote or a no-break space; type it again"
	case c == '`':
		return invalid + ": remove the Markdown fence around the text"
	case bytes.HasPrefix(data[offset:], []byte("NaN")) || bytes.HasPrefix(data[offset:], []byte("Infinity")):
		return invalid + ": NaN and Infinity are not integers"
	case c == '/' || c == '#':
		return invalid + ": comments are not allowed"
	case (c == 'x' || c == 'X') && bytes.HasSuffix(before, []byte("0")):
		return invalid + ": put a hexadecimal integer in double quotes"
	case bytes.IndexByte([]byte("bBoO"), c) >= 0 && bytes.HasSuffix(before, []byte("0")):
		return invalid + ": put a binary or octal integer in double quotes"
	case c == '+':
		return invalid + ": remove the plus sign, or put the integer in double quotes"
	case bytes.HasPrefix(data[offset:], []byte("True")) || bytes.HasPrefix(data[offset:], []byte("False")):
		return invalid + ": write true and false in lower case"
	case (c == ']' || c == '}') && bytes.HasSuffix(before, []byte(",")):
		return invalid + ": remove the comma after the last element"
	case (c == '[' || c == '{') && json.Valid(before):
		return invalid + ": a second value follows the first"
	case offset == len(data)-1:
		return invalid + ": the text is cut short or ends wrongly"
	case c == '[' || c == '{':
		return invalid + ": a comma or colon is missing, or the nesting is too deep"
	}
	return invalid
}

func (s *scanner) errorf(offset int, format string, args ...any) error {
	before := s.data[:offset]
	return ir.Errorf(ir.Position{
		File:   s.filename,
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: offset - bytes.LastIndexByte(before, '\n'),
	}, format, args...)
}

// peek moves to the next value or closing bracket and returns its first byte.
func (s *scanner) peek() byte {
	for {
		switch c := s.data[s.offset]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
			s.offset++
		default:
			return c
		}
	}
}

// peekInside returns what peek would after enter.
func (s *scanner) peekInside() byte {
	ahead := *s
	ahead.enter()
	return ahead.peek()
}

// length returns the number of elements in the array that peek found.
func (s *scanner) length() (n int) {
	ahead := *s
	ahead.enter()
	for ; ahead.more(); n++ {
		ahead.skip()
	}
	return n
}

// enter steps into the array or object that peek found, and returns where it starts.
func (s *scanner) enter() int {
	s.offset++
	return s.offset - 1
}

// more reports whether the current array or object goes on, and leaves it if not.
func (s *scanner) more() bool {
	if c := s.peek(); c == ']' || c == '}' {
		s.offset++
		return false
	}
	return true
}

// literal consumes the string, number or keyword that peek found, and returns its text unquoted.
func (s *scanner) literal() []byte {
	rest := s.data[s.offset:]
	if rest[0] != '"' {
		end := 0
		for rest[end] > ' ' && rest[end] != ',' && rest[end] != ']' && rest[end] != '}' {
			end++
		}
		s.offset += end
		return rest[:end]
	}
	end, escaped := 1, false
	for ; rest[end] != '"'; end++ {
		if rest[end] == '\\' {
			escaped = true
			end++
		}
	}
	s.offset += end + 1
	if !escaped {
		return rest[1:end]
	}
	var text string
	_ = json.Unmarshal(rest[:end+1], &text) // already validated
	return []byte(text)
}

// skip consumes one value of any kind.
func (s *scanner) skip() {
	for depth := 0; ; {
		switch s.peek() {
		case '[', '{':
			s.enter()
			depth++
		case ']', '}':
			s.offset++
			depth--
		default:
			s.literal()
		}
		if depth == 0 {
			return
		}
	}
}

// kind describes the next value without quoting it.
func (s *scanner) kind() string {
	switch s.peek() {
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

func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }
