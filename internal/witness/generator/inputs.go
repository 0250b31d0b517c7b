package generator

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"maps"
	"slices"
	"sync"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// An inputIndex tells the sizes of a generator's inputs. Goroutines may share it.
type inputIndex struct {
	count int // of the field elements in all inputs

	mutex sync.Mutex
	probe *instance // is asked for sizes, and never gets an input

	oldSizes map[uint64]int // by the hash of the name, for a generator that cannot be asked
}

// hashName returns what a generator knows an input by.
func hashName(name string) (high, low uint32) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return uint32(hash.Sum64() >> 32), uint32(hash.Sum64())
}

// open takes an instance for good. cellEnd is the address after its shared cell.
func (x *inputIndex) open(probe *instance, cellEnd uint32) error {
	var count uint32
	if probe.funcs[getInputSignalSize] != nil && probe.funcs[getInputSize] != nil {
		count = probe.call(getInputSize)
	} else {
		count, x.oldSizes = readOldTable(probe, cellEnd)
	}
	if probe.err != nil {
		return probe.err
	}
	if limit := probe.limits.ArraySize; int64(count) > int64(limit) {
		return errors.New(limits.Exceeded("the witness generator takes too many inputs", limit, option.ArraySize))
	}
	x.count = int(count)
	probe.Context = context.Background() // It outlasts that of Open.
	x.probe = probe
	return nil
}

// size returns the number of field elements in an input, and 0 if there is none of that name.
func (x *inputIndex) size(name string) int {
	high, low := hashName(name)
	if x.oldSizes != nil {
		return x.oldSizes[uint64(high)<<32|uint64(low)]
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.probe.err = nil // A name that has made it fail is unknown, and must not hide the others.
	x.probe.allow(probeSteps)
	size := x.probe.call(getInputSignalSize, high, low)
	if int64(size) > int64(x.count) { // Some runtimes expect -1 for an unknown name, although circom gives 0.
		return 0
	}
	return int(size)
}

// readOldTable finds the sizes of the inputs for circom 2.0.0 to 2.0.3. Those generators do not tell them, and let the
// values of an input that is too long run into the next one.
//
// Their memory has a table that holds, for each input, the hash of its name and the number of its first signal. The
// inputs are consecutive signals, so each ends where the next starts. init puts their total after the table.
func readOldTable(probe *instance, cellEnd uint32) (count uint32, sizes map[uint64]int) {
	const (
		gap         = 8 // between the shared cell and the table
		entries     = 256
		hashSize    = 8
		entrySize   = hashSize + 4
		countOffset = 5120 // from the start of the table
	)
	table, ok := probe.memory.at(cellEnd+gap, countOffset+4)
	if !ok {
		probe.err = notGenerator("it does not tell its inputs")
		return 0, nil
	}
	firsts := map[uint64]uint32{}
	for entry := range slices.Chunk(table[:entries*entrySize], entrySize) {
		if first := binary.LittleEndian.Uint32(entry[hashSize:]); first != 0 {
			firsts[binary.LittleEndian.Uint64(entry)] = first
		}
	}
	sizes = map[uint64]int{}
	if len(firsts) == 0 { // init would compute the witness.
		return 0, sizes
	}
	probe.call(start, 0)
	table, _ = probe.memory.at(cellEnd+gap, len(table)) // The memory may have moved.
	count = binary.LittleEndian.Uint32(table[countOffset:])

	bounds := slices.Compact(slices.Sorted(maps.Values(firsts)))
	bounds = append(bounds, bounds[0]+count)
	for hash, first := range firsts {
		next := bounds[slices.Index(bounds, first)+1]
		sizes[hash] = int(min(next-first, count))
	}
	return count, sizes
}
