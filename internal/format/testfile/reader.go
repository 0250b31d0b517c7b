package testfile

// This file reads single values. Each method takes the key that the value has, for its errors.

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/ir"
)

// A reader is a place in a test file.
type reader struct {
	*jsonscan.Scanner
	folder string // from which relative paths count

	// Lines are counted as far as position has been asked. Counting from the start for each case would be quadratic.
	counted   int // an offset
	lineEnds  int // before counted
	lineStart int // of the line that counted is in
}

// position returns the place of the next value, which must not lie before that of an earlier call.
func (r *reader) position() ir.Position {
	r.Peek()
	passed := r.Text[r.counted:r.Offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		r.lineEnds += bytes.Count(passed, []byte("\n"))
		r.lineStart = r.counted + last + 1
	}
	r.counted = r.Offset
	return ir.Position{File: r.Name, Line: r.lineEnds + 1, Column: r.Offset - r.lineStart + 1}
}

// mustBe is the error for a next value of the wrong kind.
func (r *reader) mustBe(key, wanted string) error {
	found := r.Kind()
	return r.Errorf(r.Offset, "%q must be %s, not %s", key, wanted, found)
}

// object steps through the object that comes next, and has entry read the value of each key.
func (r *reader) object(known []string, entry func(key string) error) error {
	seen := map[string]bool{}
	r.Enter()
	for r.More() {
		start := r.Offset
		key := string(r.Literal())
		switch {
		case !slices.Contains(known, key):
			return r.Errorf(start, "unknown key %.64q; %s", key, adviseOnKey(key, known))
		case seen[key]:
			return r.Errorf(start, "%q is given twice", key)
		}
		seen[key] = true
		if err := entry(key); err != nil {
			return err
		}
	}
	return nil
}

// text reads a string that is not empty.
func (r *reader) text(key string) (string, error) {
	if r.Peek() != '"' {
		return "", r.mustBe(key, "a string")
	}
	start := r.Offset
	text := r.Literal()
	if len(bytes.TrimSpace(text)) == 0 {
		return "", r.Errorf(start, "%q must not be blank", key)
	}
	return string(text), nil
}

func (r *reader) path(key string) (string, error) {
	path, err := r.text(key)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	return filepath.Join(r.folder, path), nil
}

// list reads an array of strings. The result is not nil even if the array is empty.
func (r *reader) list(key string, element func(key string) (string, error)) ([]string, error) {
	if r.Peek() != '[' {
		return nil, r.mustBe(key, "an array of strings")
	}
	texts := []string{}
	r.Enter()
	for r.More() {
		text, err := element(key + "[" + strconv.Itoa(len(texts)) + "]")
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (r *reader) boolean(key string) (bool, error) {
	next := r.Peek()
	if next != 't' && next != 'f' {
		return false, r.mustBe(key, "true or false")
	}
	r.Skip()
	return next == 't', nil
}

// count also takes "240" and 240.0, as inputs do.
func (r *reader) count(key string) (*int, error) {
	if next := r.Peek(); next == '[' || next == '{' {
		return nil, r.mustBe(key, "a number")
	}
	start := r.Offset
	n, err := strconv.ParseFloat(string(r.Literal()), 64)
	if err != nil || n != math.Trunc(n) || n < 0 || n > math.MaxInt32 {
		return nil, r.Errorf(start, "%q must be a whole number from 0 to %d", key, math.MaxInt32)
	}
	return new(int(n)), nil
}

// values reads the values of signals, or the path of a file that has them.
func (r *reader) values(key string) (_ *Values, err error) {
	v := &Values{Pos: r.position()}
	switch r.Peek() {
	case '{', '[':
		start := r.Offset
		r.Skip()
		v.JSON = r.Text[start:r.Offset]
	case '"':
		v.Path, err = r.path(key)
	default:
		err = r.mustBe(key, "an object of signals, or the path of a file")
	}
	return v, err
}
