package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

// A target is what the path of a File leads to.
type target struct {
	File
	resolved string      // the path without symbolic links
	old      fs.FileInfo // what is there now, or nil
	isStream bool
	// descriptor is the number of this process's descriptor that the path names, or noDescriptor.
	descriptor int
}

const noDescriptor = -1

// descriptorPath matches the resolved names of descriptors, and captures the process and the number.
// /dev/stdout leads to /proc/PID/fd/1 on Linux, and to /dev/fd/1 on macOS.
var descriptorPath = regexp.MustCompile(`^(?:/dev|/proc/(\d+)(?:/task/\d+)?)/fd/(\d+)$`)

// IsStream reports whether path would be written in place, and not replaced.
func IsStream(path string) bool {
	t, err := findTarget(File{Path: path})
	return err == nil && t.isStream
}

// SameTarget reports whether two paths lead to one name in one folder, even if no file has it yet.
func SameTarget(a, b string) bool {
	resolvedA, errA := followLinks(a)
	resolvedB, errB := followLinks(b)
	return errA == nil && errB == nil && resolvedA == resolvedB
}

// findTarget looks at what a file's path leads to. It refuses a folder, and an old file where there must be none.
func findTarget(file File) (target, error) {
	old, err := os.Stat(file.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return target{}, err
	}
	if old != nil && old.IsDir() {
		return target{}, syscall.EISDIR
	}
	resolved, err := followLinks(file.Path)
	if err != nil {
		return target{}, err
	}
	t := target{File: file, resolved: resolved, old: old, descriptor: noDescriptor}
	t.isStream = old != nil && !old.Mode().IsRegular()
	if match := descriptorPath.FindStringSubmatch(resolved); match != nil {
		t.isStream = true
		process, number := match[1], match[2]
		if process == "" || process == strconv.Itoa(os.Getpid()) {
			t.descriptor, err = strconv.Atoi(number)
		}
	}
	if file.MustBeNew && old != nil && !t.isStream {
		return target{}, &ExistsError{file.Path}
	}
	return t, err
}

// followLinks is filepath.EvalSymlinks, except that the file need not exist, and that it stops at the
// name of a descriptor. Under ">> log", one more step would lead from /dev/stdout to the log itself.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		folder, err := resolveFolder(folderOf(path))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, filepath.Base(path))
		if descriptorPath.MatchString(path) || !isLink(path) {
			return path, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path // not cleaned, as in folderOf
		}
	}
	return "", syscall.ELOOP
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// folderOf is filepath.Dir without its cleaning, which would take "link/.." for the current folder.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	if folder == "" {
		return "."
	}
	return folder
}

// resolveFolder returns the path of a folder without symbolic links. It is absolute, so that all
// processes know the folder by one name, unless a folder above the current one is closed to the user.
func resolveFolder(folder string) (string, error) {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil || filepath.IsAbs(folder) {
		return folder, err
	}
	if current, err := os.Getwd(); err == nil {
		if absolute, err := filepath.EvalSymlinks(current + string(filepath.Separator) + folder); err == nil {
			return absolute, nil
		}
	}
	return folder, nil
}

func (t target) folder() string { return filepath.Dir(t.resolved) }

func temporaryName(folder string) string { return filepath.Join(folder, ".llzkc-"+rand.Text()) }

// createTemporary creates an empty file beside the target, with the permissions that it is to have.
func (t target) createTemporary() (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if t.old == nil {
		return os.OpenFile(temporaryName(t.folder()), flags, t.Mode)
	}
	// Nobody else may open the file until it has the old one's group.
	mode := t.Mode & t.old.Mode().Perm()
	f, err := os.OpenFile(temporaryName(t.folder()), flags, mode&Private)
	if err != nil {
		return nil, err
	}
	if !copyGroup(f, t.old) {
		// Members of the new group get no more than they had as strangers to the old file.
		const groupBits, othersBits fs.FileMode = 0o070, 0o007
		allowedToGroup := (mode & othersBits) << 3 // the same rights, in the place of the group's
		deniedToGroup := groupBits &^ allowedToGroup
		mode &^= deniedToGroup
	}
	_ = f.Chmod(mode) // a file system without permissions refuses, and the file is no wider for that
	return f, nil
}

// openStream opens a stream for writing, without cutting off what it holds.
func (t target) openStream() (*os.File, error) {
	// A copy of the descriptor shares its position, so what the process prints next comes after the file.
	if t.descriptor != noDescriptor {
		return copyDescriptor(t.descriptor)
	}
	flags := os.O_WRONLY
	if t.old != nil && t.old.Mode().IsRegular() { // behind a descriptor of another process
		flags |= os.O_APPEND
	}
	return os.OpenFile(t.Path, flags, 0)
}
