// Package grow allocates slices that become very long. Touching fresh memory page by page is a third
// of the cost of a witness, so it avoids touching what is not used and asks for huge pages.
package grow

import "unsafe"

// Make is make for a slice that may be long.
func Make[S ~[]E, E any](length, capacity int) S {
	s := make(S, length, capacity)
	if size := uintptr(capacity) * unsafe.Sizeof(s[0]); size >= hugePage/4 {
		adviseHugePages(uintptr(unsafe.Pointer(unsafe.SliceData(s))), size)
	}
	return s
}

const hugePage = 2 << 20

// By returns s with room for n more elements. Unlike append and slices.Grow it doubles however long
// s is, and leaves the new room untouched.
func By[S ~[]E, E any](s S, n int) S {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(Make[S](0, max(len(s)+n, 2*len(s), 8)), s...)
}
