// Package readfile reads whole files, up to a limit in bytes. A limit of 0 means the default, which is lower for a
// pipe or a device than for a regular file.
package readfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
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

// FS reads the file called name in fsys.
func FS(fsys fs.FS, name string, limit int) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return All(name, file, limit)
}

// AnySize reads a file whose size follows from a circuit's, such as a key. It refuses devices and
// pipes, which may never end.
func AnySize(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return Path(path, math.MaxInt-1) // All reads one byte past the limit
}

// All reads a file, a pipe or any other reader to its end. Errors call it name.
func All(name string, r io.Reader, limit int) (data []byte, err error) {
	if size, isKnown := sizeOf(r); isKnown {
		limit = cmp.Or(limit, limits.DefaultFileSize)
		data, err = readSized(name, r, size, limit)
	} else {
		limit = cmp.Or(limit, limits.DefaultStreamSize)
		data, err = io.ReadAll(onePast(r, limit))
	}
	// A file may have grown since its size was taken, so it is checked again too.
	if err := cmp.Or(err, CheckSize(name, len(data), limit)); err != nil {
		return nil, err
	}
	return data, nil
}

// readSized reads a file whose size is known, with one allocation.
func readSized(name string, r io.Reader, size int64, limit int) ([]byte, error) {
	if size > int64(limit) {
		return nil, TooLarge(name, limit)
	}
	// A bytes.Buffer grows unless it has MinRead bytes to spare.
	if size > math.MaxInt-bytes.MinRead {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("the file is too large for a 32-bit program")}
	}
	buffer := bytes.NewBuffer(grow.Make[[]byte](0, int(size)+bytes.MinRead))
	_, err := buffer.ReadFrom(onePast(r, limit))
	return buffer.Bytes(), err
}

// onePast ends a reader one byte past the limit, which is enough to tell that it is too long.
func onePast(r io.Reader, limit int) io.Reader { return io.LimitReader(r, int64(limit)+1) }

// CheckSize refuses a file of size bytes if that is past limit. With a limit of 0 it refuses none.
func CheckSize(name string, size, limit int) error {
	if limit == 0 || size <= limit {
		return nil
	}
	return TooLarge(name, limit)
}

// TooLarge is the error for a file that has more bytes than limit.
func TooLarge(name string, limit int) error {
	reason := limits.Exceeded("the file has too many bytes", limit, option.FileSize)
	return &fs.PathError{Op: "read", Path: name, Err: errors.New(reason)}
}

// sizeOf does not trust a size of 0, which the files of some virtual file systems report.
func sizeOf(r io.Reader) (size int64, known bool) {
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size(), info.Size() > 0
		}
	}
	return 0, false
}
