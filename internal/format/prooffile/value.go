package prooffile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A value is a piece of a valid JSON file. It is taken apart only as far as a reader asks.
type value struct {
	file       *jsonscan.File
	subject    string // what errors call it, such as "IC"[2]
	start, end int    // offsets in the file
}

// parse checks the size and the syntax of a file, and returns all of it as one value. Errors call that what.
func parse(name, what string, data []byte, maxBytes int) (value, error) {
	if len(data) > maxBytes {
		return value{}, fmt.Errorf("%s: the file is too large for %s: the limit is %d MiB",
			name, what, maxBytes/mebibyte)
	}
	text, err := usertext.Decode(name, data)
	if err != nil {
		return value{}, err
	}
	start := len(text) - len(bytes.TrimLeft(text, " \t\r\n"))
	if start == len(text) {
		return value{}, fmt.Errorf("%s: the file is empty; expected %s in JSON", name, what)
	}
	file := &jsonscan.File{Name: name, Text: text}
	if offset, err := file.CheckSyntax(); err != nil {
		return value{}, file.Errorf(offset, "%s must be valid JSON: %v", what, err)
	}
	return value{file: file, subject: what, start: start, end: len(text)}, nil
}

// raw returns the value as the file spells it.
func (v value) raw() []byte { return v.file.Text[v.start:v.end] }

// errorf returns an error at the value. The format completes a sentence whose subject is the value.
func (v value) errorf(format string, args ...any) error {
	return v.file.Errorf(v.start, "%s %s", v.subject, fmt.Sprintf(format, args...))
}

// enter returns a scanner that stands after the opening bracket of an array or an object.
func (v value) enter(bracket byte, kind string) (*jsonscan.Scanner, error) {
	scanner := v.file.ScanFrom(v.start)
	if scanner.Peek() != bracket {
		return nil, v.errorf("must be a JSON %s", kind)
	}
	scanner.Enter()
	return scanner, nil
}

// next steps over the next key or value within v, and returns it.
func (v value) next(scanner *jsonscan.Scanner, subject string) value {
	scanner.Peek()
	start := scanner.Offset
	scanner.Skip()
	return value{file: v.file, subject: subject, start: start, end: scanner.Offset}
}

// elements returns the elements of an array, of which there must be from least to most.
func (v value) elements(least, most int) ([]value, error) {
	scanner, err := v.enter('[', "array")
	if err != nil {
		return nil, err
	}
	var elements []value
	for scanner.More() {
		if len(elements) == most {
			return nil, v.errorf("has more than %d elements", most)
		}
		subject := fmt.Sprintf("%s[%d]", v.subject, len(elements))
		elements = append(elements, v.next(scanner, subject))
	}
	if len(elements) < least {
		return nil, v.errorf("has %d elements; expected %d", len(elements), least)
	}
	return elements, nil
}

// text reads a string.
func (v value) text() (string, error) {
	var text string
	if err := json.Unmarshal(v.raw(), &text); err != nil {
		return "", v.errorf("must be a string")
	}
	return text, nil
}

// natural reads an integer that is not negative: bare, or a decimal or 0x string.
func (v value) natural() (*big.Int, error) {
	if len(v.raw()) > maxDigits+len(`""`) {
		return nil, v.errorf("must be an integer of at most %d digits", maxDigits)
	}
	digits := strings.Trim(string(v.raw()), `"`)
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "0x"); isHex {
		digits = hex
		base = 16
	}
	x, ok := new(big.Int).SetString(digits, base)
	switch {
	case !ok || digits[0] == '+':
		return nil, v.errorf(`must be an integer, such as "42"`)
	case digits[0] == '-':
		return nil, v.errorf("must not be negative")
	}
	return x, nil
}

// below reads an element of a field. It refuses a larger number: reducing that would give one proof many spellings.
func (v value) below(prime *big.Int) (*big.Int, error) {
	x, err := v.natural()
	if err == nil && x.Cmp(prime) >= 0 {
		return nil, v.errorf("must be below the field's prime")
	}
	return x, err
}
