// Package batch reads the inputs of a batch line by line, and keeps its results in a file that
// survives a kill.
package batch

import (
	"bufio"
	"bytes"
	"errors"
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

const (
	byteOrderMark = "\uFEFF"
	blanks        = " \t\r\n" + byteOrderMark
)
