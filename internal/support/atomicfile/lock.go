package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockName is a file that exists in a folder only while files there are renamed. The lock is not on
	// the folder itself, which NFS and Windows cannot lock, and which a script may hold with flock(1).
	lockName  = ".llzkc-lock"
	lockRetry = 5 * time.Millisecond
)

// lockFolders waits until no other writer renames files in the folders. They must be sorted, so that
// two writers never wait for each other. The system drops the locks of a process that is killed.
func lockFolders(ctx context.Context, folders []string) (unlock func(), err error) {
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			release(lock)
		}
	}
	for _, folder := range folders {
		path := filepath.Join(folder, lockName)
		// A folder can have two names, as where the file system ignores case.
		if slices.ContainsFunc(held, func(lock *flock.Flock) bool { return isLockOn(lock, path) }) {
			continue
		}
		lock, err := acquire(ctx, path)
		if errors.Is(err, errors.ErrUnsupported) {
			os.Remove(path)
			continue // a file system without locks is no reason to throw away hours of work
		}
		if err != nil {
			unlock()
			return nil, fmt.Errorf("lock %s: %w", folder, err)
		}
		held = append(held, lock)
	}
	return unlock, nil
}

// acquire waits for the lock on the file at path, which it creates if need be.
func acquire(ctx context.Context, path string) (*flock.Flock, error) {
	for {
		lock := flock.New(path, flock.SetPermissions(Public))
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return nil, err
		}
		if isLockOn(lock, path) {
			return lock, nil
		}
		// The last holder removed the file after this process had opened it, so the lock keeps nobody out.
		lock.Close()
	}
}

// isLockOn reports whether the file that is locked is the one now at path.
func isLockOn(lock *flock.Flock, path string) bool {
	locked, err := lock.Stat()
	if err != nil {
		return false
	}
	current, err := os.Stat(path)
	return err == nil && os.SameFile(locked, current)
}

// release removes a lock's file and gives up the lock.
func release(lock *flock.Flock) {
	// Windows removes no file that is open: neither this one now, nor the next holder's afterwards.
	if runtime.GOOS == "windows" {
		lock.Close()
		os.Remove(lock.Path())
		return
	}
	os.Remove(lock.Path())
	lock.Close()
}
