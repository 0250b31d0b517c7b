package load

import (
	"fmt"
	"os"
	"path/filepath"
)

// A fileSystem is all that the loader knows about included files.
type fileSystem interface {
	// identify returns a name that all paths to the file share, or fs.ErrNotExist.
	identify(path string) (string, error)
	read(path string) ([]byte, error)
}

type disk struct{}

func (disk) identify(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// read refuses devices and pipes, which may never end.
func (disk) read(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return os.ReadFile(path)
}
