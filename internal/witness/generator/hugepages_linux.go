package generator

import "golang.org/x/sys/unix"

// preferHugePages spares a run most of its page faults, if the system agrees.
func preferHugePages(space []byte) { _ = unix.Madvise(space, unix.MADV_HUGEPAGE) }
