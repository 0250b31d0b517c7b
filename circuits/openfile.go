package circuits

// This file opens the files that callers name by a path.

import (
	"io/fs"
	"os"
)

// withFile opens a file of fsys, or of the disk if that is nil, for as long as use runs.
func withFile[T any](fsys fs.FS, path string, use func(fs.File) (T, error)) (none T, err error) {
	var file fs.File
	if fsys == nil {
		file, err = os.Open(path)
	} else {
		file, err = fsys.Open(path)
	}
	if err != nil {
		return none, err
	}
	defer file.Close()
	return use(file)
}
