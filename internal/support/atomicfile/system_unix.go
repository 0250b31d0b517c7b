//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyDescriptor opens another handle on a descriptor that the process was started with.
func copyDescriptor(number int) (*os.File, error) {
	// Go marks each descriptor of its own as close-on-exec, and an inherited one cannot have that mark.
	marks, err := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0)
	if err != nil || marks&unix.FD_CLOEXEC != 0 {
		return nil, fmt.Errorf("the process was not started with descriptor %d open", number)
	}
	flags, err := unix.FcntlInt(uintptr(number), unix.F_GETFL, 0)
	if err != nil {
		return nil, err
	}
	if flags&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, fmt.Errorf("descriptor %d is open for reading only", number)
	}
	copied, err := unix.FcntlInt(uintptr(number), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), fmt.Sprint("descriptor ", number)), nil
}

// copyGroup gives f the group of old, and reports whether it could.
func copyGroup(f *os.File, old fs.FileInfo) bool {
	const sameOwner = -1
	return f.Chown(sameOwner, int(old.Sys().(*syscall.Stat_t).Gid)) == nil
}

func checkWritePermission(path string) error { return unix.Access(path, unix.W_OK) }

// checkReplaceable refuses another user's file in a sticky folder, such as /tmp.
func checkReplaceable(folder string, old fs.FileInfo) error {
	folderInfo, err := os.Stat(folder)
	if err != nil {
		return err
	}
	const root = 0
	user := os.Geteuid()
	if folderInfo.Mode()&fs.ModeSticky == 0 || user == root || user == ownerOf(old) || user == ownerOf(folderInfo) {
		return nil
	}
	return errors.New("it belongs to another user, and in this folder only its owner can replace it")
}

func ownerOf(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
