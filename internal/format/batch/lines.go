// Package batch reads the inputs of a batch line by line, and keeps its results in a file that
// survives a kill.
//
// A batch proves many inputs, one on each line. The results file has one line of JSON for each, in any order:
//
//	{"line":2,"status":"proved","key":"...","outputs":{...},"public":[...],"proof":{...}}
//
// Results are only ever appended, and each is on the disk before the next. So a kill leaves at most a torn result:
// the start of a last line. A batch that is run again cuts that off, and skips the inputs that have a result.
package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
)

// A Line is a line of a file that is not blank.
type Line struct {
	Number  int    // from 1, counting blank lines too
	Offset  int64  // of its first byte
	Text    []byte // with its newline if it has one; nil if it is too long
	TooLong bool
}

// Lines yields the lines of r that are not blank, and holds at most limit bytes of each. It ends
// after an error.
func Lines(r io.Reader, limit int) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		buffered := bufio.NewReader(r)
		var offset int64
		for number := 1; ; number++ {
			text, length, err := readLine(buffered, limit)
			isLast := errors.Is(err, io.EOF)
			if err != nil && !isLast {
				yield(Line{}, err)
				return
			}
			line := Line{Number: number, Offset: offset, Text: text, TooLong: length > int64(limit)}
			offset += length
			isBlank := !line.TooLong && len(bytes.Trim(line.Text, blanks)) == 0
			if !isBlank && !yield(line, nil) {
				return
			}
			if isLast {
				return
			}
		}
	}
}

// readLine reads up to a newline or to the end, and returns how long that was. The text is nil if it is past limit.
func readLine(r *bufio.Reader, limit int) (text []byte, length int64, err error) {
	for {
		piece, err := r.ReadSlice('\n')
		length += int64(len(piece))
		if length > int64(limit) {
			text = nil
		} else {
			text = append(text, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return text, length, err
		}
	}
}

// A LineReader hands out the [Lines] of a file one at a time.
type LineReader struct {
	name   string
	pull   func() (Line, error, bool)
	stop   func()
	peeked *Line // read by AtEnd, and not yet returned by Next
}

// NewLineReader returns a reader of the lines of r, which errors call name. It must be closed.
func NewLineReader(name string, r io.Reader, limit int) *LineReader {
	pull, stop := iter.Pull2(Lines(r, limit))
	return &LineReader{name: name, pull: pull, stop: stop}
}

// Next returns the next line. more is false at the end and after an error.
func (r *LineReader) Next() (line Line, more bool, err error) {
	if r.peeked != nil {
		line = *r.peeked
		r.peeked = nil
		return line, true, nil
	}
	line, err, more = r.pull()
	if err != nil {
		return Line{}, false, fmt.Errorf("read %s: %w", r.name, err)
	}
	return line, more, nil
}

// AtEnd reports whether no line is left.
func (r *LineReader) AtEnd() (bool, error) {
	line, more, err := r.Next()
	if more {
		r.peeked = &line
	}
	return !more, err
}

// Close ends the reading. It does not close the file.
func (r *LineReader) Close() { r.stop() }

// Editors on Windows start a file with a byte-order mark, and files that were joined have one on later lines too.
const (
	byteOrderMark = "\uFEFF"
	blanks        = " \t\r\n" + byteOrderMark
)
