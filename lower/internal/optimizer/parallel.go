package optimizer

import (
	"runtime"
	"sync"
)

// inParallel splits the range from 0 to n among the cores. The result of work must not depend on
// where the range is split, and work must not change the pool.
func inParallel(n int, work func(first, end int)) {
	const smallest = 1 << 14 // less is not worth a goroutine
	size := max(smallest, n/runtime.GOMAXPROCS(0)+1)
	var group sync.WaitGroup
	for first := size; first < n; first += size {
		group.Go(func() { work(first, min(first+size, n)) })
	}
	work(0, min(size, n))
	group.Wait()
}
