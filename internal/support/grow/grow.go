// Package grow allocates slices that become very long.
//
// The system hands out fresh memory one page at a time, when it is first touched. With pages of the usual size, that
// is a third of the cost of a witness. So this package touches no memory before it is used, and asks for huge pages.
package grow

import "unsafe"

const (
	hugePage = 2 << 20 // bytes
	// leastAdvised is the size in bytes from which a slice gets huge pages. A smaller one would waste most of one.
	leastAdvised = hugePage / 4
	// leastCapacity spares a short slice its first few doublings.
	leastCapacity = 8
)

// Make is make for a slice that may be long.
func Make[S ~[]E, E any](length, capacity int) S {
	s := make(S, length, capacity)
	if size := uintptr(capacity) * unsafe.Sizeof(s[0]); size >= leastAdvised {
		adviseHugePages(uintptr(unsafe.Pointer(unsafe.SliceData(s))), size)
	}
	return s
}

// By returns s with room for n more elements. Unlike append and slices.Grow it doubles however long
// s is, and leaves the new room untouched.
func By[S ~[]E, E any](s S, n int) S {
	if cap(s)-len(s) >= n {
		return s
	}
	capacity := max(len(s)+n, 2*len(s), leastCapacity)
	return append(Make[S](0, capacity), s...)
}
