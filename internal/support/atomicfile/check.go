package atomicfile

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Check finds, before the work that makes their contents, what would keep [Write] from writing the
// files. It leaves nothing behind, not even a folder. It cannot foresee a disk that fills up.
func Check(ctx context.Context, files ...File) error {
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := check(file); err != nil {
			return file.explain(err)
		}
	}
	return nil
}

func check(file File) error {
	if folder := filepath.Dir(file.Path); file.MakeFolder && isMissing(folder) {
		// The folder would be made in the nearest one above it that exists.
		for isMissing(folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
		return checkFolder(folder)
	}
	t, err := findTarget(file)
	if err != nil {
		return err
	}
	if t.isStream {
		return t.checkStream()
	}
	if t.old != nil {
		if err := checkReplaceable(t.folder(), t.old); err != nil {
			return err
		}
	}
	return checkFolder(t.folder())
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// checkFolder creates a file in a folder and removes it. Permissions alone do not tell: the file
// system may be read-only, or virtual like /proc.
func checkFolder(folder string) error {
	f, err := os.OpenFile(temporaryName(folder), os.O_WRONLY|os.O_CREATE|os.O_EXCL, Private)
	if err != nil {
		return err
	}
	return cmp.Or(f.Close(), os.Remove(f.Name()))
}

func (t target) checkStream() error {
	// Opening a named pipe waits for its reader, and closing it again would tell the reader that all is sent.
	if t.descriptor == noDescriptor && t.old != nil && t.old.Mode()&fs.ModeNamedPipe != 0 {
		return checkWritePermission(t.Path)
	}
	f, err := t.openStream()
	if err != nil {
		return err
	}
	return f.Close()
}
