package prooffile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

type document struct {
	name string
	text []byte
}

// A value is a piece of a valid JSON document. It is taken apart only as far as a reader asks.
type value struct {
	*document
	path       string // what messages call it
	start, end int
}

// parse checks the syntax of a file, and calls its value what.
func parse(name, what string, data []byte, maxBytes int) (value, error) {
	if len(data) > maxBytes {
		return value{}, fmt.Errorf("%s: the file is too large for %s: the limit is %d MiB", name, what, maxBytes>>20)
	}
	text, err := usertext.Decode(name, data)
	if err != nil {
		return value{}, err
	}
	v := value{document: &document{name, text}, path: what, end: len(text)}
	v.start = v.end - len(bytes.TrimLeft(text, " \t\r\n"))
	if v.start == v.end {
		return v, fmt.Errorf("%s: the file is empty; expected %s in JSON", name, what)
	}
	if json.Valid(text) {
		return v, nil
	}
	err = json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		v.start = max(int(syntax.Offset)-1, 0)
	}
	return v, v.errorf("must be valid JSON: %v", err)
}

func (v value) raw() []byte { return v.text[v.start:v.end] }

func (v value) errorf(format string, args ...any) error {
	before := v.text[:v.start]
	return ir.Errorf(ir.Position{
		File:   v.name,
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: v.start - bytes.LastIndexByte(before, '\n'),
	}, "%s %s", v.path, fmt.Sprintf(format, args...))
}

// enter returns a decoder that stands after the opening bracket.
func (v value) enter(bracket byte, kind string) (*json.Decoder, error) {
	if v.raw()[0] != bracket {
		return nil, v.errorf("must be a JSON %s", kind)
	}
	decoder := json.NewDecoder(bytes.NewReader(v.raw()))
	_, err := decoder.Token()
	return decoder, err
}

// A length takes the size of a JSON value without copying it.
type length int

func (n *length) UnmarshalJSON(text []byte) error {
	*n = length(len(text))
	return nil
}

func (v value) next(decoder *json.Decoder, path string) (value, error) {
	var size length
	err := decoder.Decode(&size)
	end := v.start + int(decoder.InputOffset())
	return value{v.document, path, end - int(size), end}, err
}

// elements returns those of an array, which must have between least and most.
func (v value) elements(least, most int) ([]value, error) {
	decoder, err := v.enter('[', "array")
	if err != nil {
		return nil, err
	}
	var elements []value
	for decoder.More() {
		if len(elements) == most {
			return nil, v.errorf("has more than %d elements", most)
		}
		element, err := v.next(decoder, fmt.Sprintf("%s[%d]", v.path, len(elements)))
		if err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	if len(elements) < least {
		return nil, v.errorf("has %d elements; expected %d", len(elements), least)
	}
	return elements, nil
}

// natural reads an integer that is not negative: bare, or a decimal or 0x string.
func (v value) natural() (*big.Int, error) {
	if len(v.raw()) > maxDigits+len(`""`) {
		return nil, v.errorf("must be an integer of at most %d digits", maxDigits)
	}
	digits, base := strings.Trim(string(v.raw()), `"`), 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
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

// below reads an element of a field. Reducing it instead would give one file many spellings.
func (v value) below(prime *big.Int) (*big.Int, error) {
	x, err := v.natural()
	if err == nil && x.Cmp(prime) >= 0 {
		return nil, v.errorf("must be below the field's prime")
	}
	return x, err
}

type object struct {
	value
	members map[string]value
}

// object refuses repeated names, since programs disagree on which one counts.
func (v value) object() (object, error) {
	o := object{v, map[string]value{}}
	decoder, err := v.enter('{', "object")
	if err != nil {
		return o, err
	}
	for decoder.More() {
		if len(o.members) == maxMembers {
			return o, v.errorf("has more than %d members", maxMembers)
		}
		token, err := decoder.Token()
		if err != nil {
			return o, err
		}
		name, _ := token.(string)
		member, err := v.next(decoder, fmt.Sprintf("%.40q", name))
		if err != nil {
			return o, err
		}
		if o.has(name) {
			return o, member.errorf("is given twice")
		}
		o.members[name] = member
	}
	return o, nil
}

func (o object) has(name string) bool {
	_, ok := o.members[name]
	return ok
}

func (o object) get(name string) (value, error) {
	if !o.has(name) {
		return value{}, o.errorf("must have %q", name)
	}
	return o.members[name], nil
}

func (o object) text(name string) (text string, at value, err error) {
	if at, err = o.get(name); err == nil && json.Unmarshal(at.raw(), &text) != nil {
		err = at.errorf("must be a string")
	}
	return text, at, err
}

func (o object) count(name string, least, most int) (int, error) {
	v, err := o.get(name)
	if err != nil {
		return 0, err
	}
	x, err := v.natural()
	if err != nil {
		return 0, err
	}
	if !x.IsInt64() || x.Int64() < int64(least) || x.Int64() > int64(most) {
		return 0, v.errorf("must be between %d and %d", least, most)
	}
	return int(x.Int64()), nil
}

// flag reads a Boolean that is false if absent.
func (o object) flag(name string) (bool, error) {
	if !o.has(name) {
		return false, nil
	}
	v := o.members[name]
	text := string(v.raw())
	if text != "true" && text != "false" {
		return false, v.errorf("must be true or false")
	}
	return text == "true", nil
}
