// Package includes finds and reads the files that a program includes, on disk or within an [fs.FS].
package includes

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

// Files is all that a loader knows about included files.
type Files interface {
	// Candidates returns where an include of name in the file from may be, in order.
	Candidates(name, from string, includeDirs []string) ([]string, error)
	// Identify returns a name that all paths to the file share, or fs.ErrNotExist.
	Identify(path string) (string, error)
	Read(path string, limit int) ([]byte, error)
	// Absent is the error for an include that is at none of its candidates.
	Absent(name, from string, includeDirs []string) error

	// Join puts the parts of a path together. Those after the first may have slashes on any system.
	Join(parts ...string) string
	// Above returns the folders around the file with the given identity, from the nearest on.
	Above(identity string) []string
	IsFolder(path string) bool
	// Folder returns what is below a folder.
	Folder(path string) (fs.FS, error)
}

// In returns the files of fsys or, if that is nil, those of the operating system.
func In(fsys fs.FS) Files {
	if fsys == nil {
		return disk{}
	}
	return tree{fsys}
}

// disk is the operating system's files.
type disk struct{}

func (disk) Candidates(name, from string, includeDirs []string) ([]string, error) {
	if filepath.IsAbs(name) {
		return []string{name}, nil
	}
	paths := []string{filepath.Join(filepath.Dir(from), name)}
	for _, folder := range includeDirs {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths, nil
}

// Identify follows links before it makes the path absolute. filepath.Abs alone would take "link/.." for ".", and the
// working directory may have been entered through a link too.
func (d disk) Identify(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(resolved, "..") {
		here, err := d.Identify(".")
		if err != nil {
			return "", err
		}
		return filepath.Join(here, resolved), nil
	}
	absolute, err := filepath.Abs(resolved)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Read refuses devices and pipes, which may never end.
func (disk) Read(path string, limit int) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return readfile.Path(path, limit)
}

func (disk) Absent(name, from string, includeDirs []string) error {
	if filepath.IsAbs(name) {
		return errors.New("there is no such file")
	}
	return fmt.Errorf("there is no such file in %s; give its folder with %s",
		either(filepath.Dir(from), includeDirs), option.IncludeDirs)
}

func (disk) Join(parts ...string) string { return filepath.Join(parts...) }

func (disk) Above(identity string) []string { return foldersAbove(identity, filepath.Dir) }

func (disk) IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (disk) Folder(path string) (fs.FS, error) { return os.DirFS(path), nil }

func foldersAbove(name string, parentOf func(string) string) (folders []string) {
	for parentOf(name) != name {
		name = parentOf(name)
		folders = append(folders, name)
	}
	return folders
}

func either(first string, rest []string) string {
	return strings.Join(append([]string{first}, rest...), " or ")
}

// A tree keeps includes inside an fs.FS.
type tree struct{ fs.FS }

func (tree) Candidates(name, from string, includeDirs []string) (paths []string, _ error) {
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

func (t tree) Identify(name string) (string, error) {
	_, err := fs.Stat(t.FS, name)
	return name, err
}

func (t tree) Read(name string, limit int) ([]byte, error) {
	if info, err := fs.Stat(t.FS, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return readfile.FS(t.FS, name, limit)
}

func (tree) Absent(_, from string, includeDirs []string) error {
	return fmt.Errorf("there is no such file in %s; add it to the file system, or its folder to IncludeDirs",
		either(path.Dir(from), includeDirs))
}

func (tree) Join(parts ...string) string { return path.Join(parts...) }

func (tree) Above(identity string) []string { return foldersAbove(identity, path.Dir) }

func (t tree) IsFolder(name string) bool {
	info, err := fs.Stat(t.FS, name)
	return err == nil && info.IsDir()
}

func (t tree) Folder(name string) (fs.FS, error) { return fs.Sub(t.FS, name) }
