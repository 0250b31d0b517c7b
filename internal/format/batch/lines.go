// Package batch reads the inputs of a batch line by line, and keeps its results in a file that
// survives a kill.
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
			line, err := Line{Number: number, Offset: offset}, bufio.ErrBufferFull
			for errors.Is(err, bufio.ErrBufferFull) {
				var piece []byte
				piece, err = buffered.ReadSlice('\n')
				offset += int64(len(piece))
				if line.TooLong = offset-line.Offset > int64(limit); line.TooLong {
					line.Text = nil
				} else {
					line.Text = append(line.Text, piece...)
				}
			}
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Line{}, err)
				return
			}
			isBlank := !line.TooLong && len(bytes.Trim(line.Text, blanks)) == 0
			if !isBlank && !yield(line, nil) || err != nil {
				return
			}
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

const (
	byteOrderMark = "\uFEFF"
	blanks        = " \t\r\n" + byteOrderMark
)
