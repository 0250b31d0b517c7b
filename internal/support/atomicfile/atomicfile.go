// Package atomicfile writes a set of files whole or not at all.
//
// Each file is first staged: written under a temporary name beside its target. Once all are complete
// they are renamed, under a lock on their folders. So a failure or a cancellation leaves the old files
// as they were, and of two processes that write the same set, one wins whole.
//
// A stream is a path that cannot be replaced: a device, a named pipe, or the name of an open
// descriptor, such as /dev/stdout. It is written in place, and keeps what it held before.
package atomicfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// The permissions of new files, before the umask.
const (
	Public  fs.FileMode = 0o666
	Private fs.FileMode = 0o600
)

// folderMode is the same for a new folder.
const folderMode fs.FileMode = 0o777

// A File is one file of a set.
type File struct {
	// Path may be a symbolic link, which is followed. A file with an empty path is left out.
	Path string
	// Mode is [Public] or [Private]. A file that replaces another gets only the permissions that both
	// Mode and the old file have.
	Mode fs.FileMode
	// MustBeNew makes a file that is there already an [*ExistsError].
	MustBeNew bool
	// MakeFolder creates the folder of Path if it is missing.
	MakeFolder bool
	// Write gives the contents. [Check] does not need it.
	Write func(io.Writer) error
}

// An ExistsError says that a file that must be new is there already.
type ExistsError struct {
	Path string
}

func (e *ExistsError) Error() string { return e.Path + " exists already" }

func (e *ExistsError) Unwrap() error { return fs.ErrExist }

// Write writes the files. If ctx ends, it removes what it staged and returns without waiting for a
// File.Write that is under way, whose later writes fail.
func Write(ctx context.Context, files ...File) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var staged []stagedFile
	var streams []target
	defer func() {
		for _, s := range staged {
			os.Remove(s.temporary) // fails harmlessly once the file has its real name
		}
	}()
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		t, err := prepare(file)
		if err != nil {
			return file.explain(err)
		}
		if t.isStream {
			streams = append(streams, t)
			continue
		}
		s, err := stage(ctx, t)
		if err != nil {
			return file.explain(err)
		}
		staged = append(staged, s)
	}
	// What a stream has got cannot be taken back, so streams wait until the other files are complete.
	for _, stream := range streams {
		if err := await(ctx, func() error { return stream.writeInPlace(ctx) }); err != nil {
			return stream.explain(err)
		}
	}
	return commit(ctx, staged)
}

// prepare makes the folder of a file if that is asked for, and finds its target.
func prepare(file File) (target, error) {
	if file.MakeFolder {
		if err := os.MkdirAll(folderOf(file.Path), folderMode); err != nil {
			return target{}, err
		}
	}
	return findTarget(file)
}

// A stagedFile is complete and on the disk, under a temporary name.
type stagedFile struct {
	target
	temporary string
}

// stage writes a file under a temporary name, and leaves nothing behind if that fails.
func stage(ctx context.Context, t target) (stagedFile, error) {
	f, err := t.createTemporary()
	if err != nil {
		return stagedFile{}, err
	}
	err = await(ctx, func() error {
		if err := t.Write(NewContextWriter(ctx, f)); err != nil {
			return err
		}
		return f.Sync()
	})
	if err := cmp.Or(err, f.Close()); err != nil {
		os.Remove(f.Name())
		return stagedFile{}, err
	}
	return stagedFile{target: t, temporary: f.Name()}, nil
}

func (t target) writeInPlace(ctx context.Context) error {
	f, err := t.openStream()
	if err != nil {
		return err
	}
	err = t.Write(NewContextWriter(ctx, f))
	return cmp.Or(err, f.Close())
}

// explain names the file as the caller did, since nobody has heard of a temporary name.
func (file File) explain(err error) error {
	if _, namesTheFile := errors.AsType[*ExistsError](err); namesTheFile {
		return err
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return fmt.Errorf("write %s: %w", file.Path, err)
}

// await stops waiting for work when ctx ends. A large circuit is encoded for seconds before its first
// byte is written, and a named pipe may never get a reader.
func await(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// NewContextWriter returns a writer to w that fails once ctx has ended.
func NewContextWriter(ctx context.Context, w io.Writer) io.Writer { return contextWriter{ctx, w} }

type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (w contextWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.w.Write(p)
}
