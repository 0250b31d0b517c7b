package grow

import "syscall"

// adviseHugePages asks for huge pages for a range of addresses. The range is rounded outwards to whole huge pages, so
// the advice also covers its neighbours on the heap. It changes no contents and is only advice, so an error is fine.
func adviseHugePages(start, size uintptr) {
	first := start / hugePage * hugePage
	end := (start + size + hugePage - 1) / hugePage * hugePage
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, first, end-first, syscall.MADV_HUGEPAGE)
}
