package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/readfile"
)

// A fileSystem is all that the loader knows about included files.
type fileSystem interface {
	// candidates returns where an include of name in the file from may be, in order.
	candidates(name, from string, includeDirs []string) ([]string, error)
	// identify returns a name that all paths to the file share, or fs.ErrNotExist.
	identify(path string) (string, error)
	read(path string, limit int) ([]byte, error)
	// absent is the error for an include that is at none of its candidates.
	absent(name, from string, includeDirs []string) error
}

// disk is the operating system's files.
type disk struct{}

func (disk) candidates(name, from string, includeDirs []string) ([]string, error) {
	if filepath.IsAbs(name) {
		return []string{name}, nil
	}
	paths := []string{filepath.Join(filepath.Dir(from), name)}
	for _, folder := range includeDirs {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths, nil
}

func (disk) identify(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// read refuses devices and pipes, which may never end.
func (disk) read(path string, limit int) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return readfile.Path(path, limit)
}

func (disk) absent(name, from string, includeDirs []string) error {
	if filepath.IsAbs(name) {
		return errors.New("there is no such file")
	}
	return fmt.Errorf("there is no such file in %s; give its folder with %s",
		either(filepath.Dir(from), includeDirs), option.IncludeDirs)
}

func either(first string, rest []string) string {
	return strings.Join(append([]string{first}, rest...), " or ")
}

// A tree keeps includes inside an fs.FS.
type tree struct{ fs.FS }

func (tree) candidates(name, from string, includeDirs []string) (paths []string, _ error) {
	for _, folder := range append([]string{path.Dir(from)}, includeDirs...) {
		if !fs.ValidPath(path.Clean(folder)) {
			return nil, fmt.Errorf("the folder %q is outside the file system", folder)
		}
		if joined := path.Join(folder, name); fs.ValidPath(joined) && !path.IsAbs(name) {
			paths = append(paths, joined)
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("the path leads outside the file system")
	}
	return paths, nil
}

func (t tree) identify(name string) (string, error) {
	_, err := fs.Stat(t.FS, name)
	return name, err
}

func (t tree) read(name string, limit int) ([]byte, error) {
	if info, err := fs.Stat(t.FS, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return readfile.FS(t.FS, name, limit)
}

func (tree) absent(_, from string, includeDirs []string) error {
	return fmt.Errorf("there is no such file in %s; add it to the file system, or its folder to IncludeDirs",
		either(path.Dir(from), includeDirs))
}
