package grow

import "syscall"

// adviseHugePages covers the huge pages that a range touches. It is only advice, so an error is fine.
func adviseHugePages(start, size uintptr) {
	first, end := start&^(hugePage-1), (start+size+hugePage-1)&^(hugePage-1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, first, end-first, syscall.MADV_HUGEPAGE)
}
