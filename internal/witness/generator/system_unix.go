//go:build unix

package generator

import (
	"io/fs"
	"math/bits"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// isPrivate reports whether a folder is the user's, and nobody else may write to it.
func isPrivate(folder fs.FileInfo) bool {
	stat, ok := folder.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && folder.Mode()&0o022 == 0
}

// reserve returns a range of addresses that takes no memory until it is committed and touched, or nil.
func reserve(size int) []byte {
	if bits.UintSize < 64 { // Addresses are too scarce to set aside.
		return nil
	}
	space, err := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	return space
}

// commit makes a part of a reserved range usable, and reports whether the system allows that.
func commit(part []byte) bool {
	return len(part) == 0 || unix.Mprotect(part, unix.PROT_READ|unix.PROT_WRITE) == nil
}

// release gives a reserved range back.
func release(space []byte) { _ = unix.Munmap(space) } // It fails only for a range that was not reserved.
