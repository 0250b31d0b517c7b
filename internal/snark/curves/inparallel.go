package curves

import (
	"runtime"
	"sync"

	"github.com/consensys/gnark-crypto/parallel"
)

// inParallel cuts the numbers below count into one range for each core, and works on the ranges at once. A panic
// moves to the caller's goroutine, where it can be recovered.
func inParallel(count int, work func(start, end int)) {
	var once sync.Once
	var firstPanic any
	parallel.Execute(count, func(start, end int) {
		defer func() {
			if cause := recover(); cause != nil {
				once.Do(func() { firstPanic = cause })
			}
		}()
		work(start, end)
	}, runtime.GOMAXPROCS(0))
	if firstPanic != nil {
		panic(firstPanic)
	}
}
