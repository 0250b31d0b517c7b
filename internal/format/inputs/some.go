package inputs

// This file reads values for any few signals, such as the outputs that a test expects. A key is the path of an input or
// a member, with or without "main.".

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// ParseSome is [Parse] for an object that may leave out any signal.
func ParseSome(filename string, data []byte, form Form, pool *field.Pool) (compiled.Some, error) {
	file := jsonscan.File{Name: filename, Text: data}
	if err := CheckSyntax(file); err != nil {
		return compiled.Some{}, err
	}
	r := reader{Scanner: file.ScanFrom(0), sheet: newSheetForSome(form, pool)}
	if r.Peek() != '{' {
		return compiled.Some{}, r.Errorf(r.Offset, "expected an object of signals by their paths, found %s", r.Kind())
	}
	if err := r.byName(); err != nil {
		return compiled.Some{}, err
	}
	return r.some(), nil
}

// SomeByName is [ParseSome] for a flat slice of integers under each path.
func SomeByName(values map[string][]*big.Int, form Form, pool *field.Pool) (compiled.Some, error) {
	s := newSheetForSome(form, pool)
	if err := s.fillByName(values); err != nil {
		return compiled.Some{}, err
	}
	return s.some(), nil
}

func newSheetForSome(form Form, pool *field.Pool) *sheet {
	s := newSheet(form, pool)
	s.takesSome = true
	s.members = part{area: memberArea, record: newRecord()}
	if form.Members != nil {
		s.members = nestings{}.of(memberParts{}.of(form.Members))
	}
	return s
}

// some returns the values that have been given.
func (s *sheet) some() compiled.Some {
	values := compiled.Some{Inputs: map[int]field.Value{}, Members: s.values.Members}
	leaf := 0
	for _, port := range s.byPort {
		for cell := range port.offsets {
			if s.filled[cell] {
				values.Inputs[leaf] = s.cells[cell]
			}
			leaf++
		}
	}
	return values
}

// resolveSignal returns what a path names. If main has both an input and a member with that path, it is the member.
func (s *sheet) resolveSignal(key string) (target, error) {
	path := "." + strings.TrimPrefix(key, mainName+".")
	for _, root := range []part{s.members, s.inputs} {
		if signal, found := root.find(path); found {
			return target{name: key, whole: signal, isSignal: true}, nil
		}
	}
	return target{}, fmt.Errorf("%.200q is the path of no signal; %s", key, s.adviseOn(path))
}

// adviseOn says what there is at the point where a path goes astray.
func (s *sheet) adviseOn(path string) string {
	reached, rest := s.members.follow(path)
	if input, restOfInput := s.inputs.follow(path); len(restOfInput) < len(rest) {
		reached, rest = input, restOfInput
	}
	name := usertext.Printable(mainName + strings.TrimSuffix(path, rest))
	switch {
	case reached.isInteger():
		return name + " is a single signal"
	case len(reached.axes) > 0 && (rest[0] == '[' || reached.record == nil):
		return fmt.Sprintf("%s is an array of length %d", name, reached.axes[0].length)
	}
	names := namesIn(reached.record)
	if rest == path {
		names = append(namesIn(s.inputs.record), names...)
	}
	if len(names) == 0 {
		return name + " has none"
	}
	wrong := compiled.FirstName(strings.TrimPrefix(rest, "."))
	listing := name + " has " + usertext.Abridged(names)
	return usertext.DidYouMean(wrong, slices.Values(names), listing)
}
