// Package grow makes room in slices that become very long.
package grow

// By returns s with room for n more elements.
//
// Unlike append and slices.Grow it doubles however long s is, and it leaves the new room untouched,
// so the system need not supply those pages until they are used.
func By[S ~[]E, E any](s S, n int) S {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make(S, 0, max(len(s)+n, 2*len(s), 8)), s...)
}
