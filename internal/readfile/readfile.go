// Package readfile reads whole files, up to a limit.
package readfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/llzkc/llzkc/internal/grow"
	"github.com/llzkc/llzkc/internal/limits"
)

// Path reads the file at path.
func Path(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return All(path, file, limit)
}

// All reads a file, a pipe or any other reader to its end. Errors call it name.
func All(name string, r io.Reader, limit int) ([]byte, error) {
	tooLarge := &fs.PathError{Op: "read", Path: name, Err: errors.New(limits.Exceeded("the file has too many bytes", limit, "max-file-size"))}
	size := 0
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > int64(limit) {
				return nil, tooLarge
			}
			size = int(info.Size())
		}
	}
	buffer := bytes.NewBuffer(grow.Make[[]byte](0, size+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(r, int64(limit))); err != nil {
		return nil, err
	}
	if buffer.Len() == limit {
		if n, _ := io.ReadFull(r, make([]byte, 1)); n > 0 {
			return nil, tooLarge
		}
	}
	return buffer.Bytes(), nil
}
