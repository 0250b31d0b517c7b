package filekind

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/llzkc/llzkc/internal/support/readfile"
)

// Peek is [Refuse] for an open file, of which it reads only the start. It returns a file that still has all its bytes
// to read: the given one if that can seek.
func Peek(name string, file fs.File, place Place) (fs.File, error) {
	start, atEnd, err := readStart(file)
	if err != nil {
		return nil, err
	}
	if err := Refuse(name, start, place); err != nil {
		return nil, err
	}
	if seeker, canSeek := file.(io.Seeker); canSeek && isRegular(file.Stat()) {
		_, err := seeker.Seek(-int64(len(start)), io.SeekCurrent)
		return file, err
	}
	if atEnd { // a terminal would wait for a second end
		return &replay{File: file, all: bytes.NewReader(start)}, nil
	}
	return &replay{File: file, all: io.MultiReader(bytes.NewReader(start), file)}, nil
}

// ReadAll reads a whole file of up to limit bytes, unless its start shows that it belongs in another place.
func ReadAll(name string, file fs.File, place Place, limit int) ([]byte, error) {
	whole, err := Peek(name, file, place)
	if err != nil {
		return nil, err
	}
	return readfile.All(name, whole, limit)
}

// RefusePath is [Refuse] for the file at path, of which it reads only the start. It leaves a path that is no regular
// file, or cannot be opened, to whatever reads it next.
func RefusePath(path string, place Place) error {
	if !isRegular(os.Stat(path)) { // a pipe can be read only once
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // the reader of the place reports that, with its own advice
	}
	defer file.Close()
	_, err = Peek(path, file, place)
	return err
}

// OfPath is [Of] for a regular file. Any other is Unknown and is left unread, since a pipe would lose those bytes.
func OfPath(path string) Kind {
	if !isRegular(os.Stat(path)) {
		return Unknown
	}
	file, err := os.Open(path)
	if err != nil {
		return Unknown
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, StartBytes)) // its reader will report any error
	return Of(start)
}

func isRegular(info fs.FileInfo, err error) bool { return err == nil && info.Mode().IsRegular() }

// readStart reads up to StartBytes. It does not wait for more once it has a line, since whoever writes a batch into a
// pipe may wait for the first proof before writing the second input.
func readStart(r io.Reader) (start []byte, atEnd bool, _ error) {
	start = make([]byte, 0, StartBytes)
	for len(start) < StartBytes && !bytes.Contains(bytes.TrimLeft(start, " \t\r\n"), []byte("\n")) {
		n, err := r.Read(start[len(start):StartBytes])
		start = start[:len(start)+n]
		if errors.Is(err, io.EOF) {
			return start, true, nil
		}
		if err != nil {
			return nil, false, err
		}
	}
	return start, false, nil
}

// A replay is a file whose start has been read, and is read again from memory.
type replay struct {
	fs.File
	all io.Reader
}

func (r *replay) Read(p []byte) (int, error) { return r.all.Read(p) }
