package generator

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// maxPages returns the most memory that a run may have: room for ArraySize signals or variables, and for the tables
// that every generator has.
func maxPages(l limits.Limits) int {
	const (
		basePages = 16
		// safePages keeps every address below 2^31, and must not be raised. On x86-64, wazero 1.12 can take a larger
		// constant address as negative after it has checked it, and then reads or writes the host's memory.
		safePages = 1 << 31 / wasm.PageSize
		// Where an int has 32 bits, a memory may take a quarter of all addresses.
		addressable = math.MaxInt / 2 / wasm.PageSize
	)
	pages := basePages + limits.Product(l.ArraySize, elementSize)/wasm.PageSize
	return min(pages, safePages, addressable)
}

func tooMuchMemory(l limits.Limits) error {
	const pagesPerMiB = 1 << 20 / wasm.PageSize
	if pages := maxPages(l); pages == maxPages(limits.Limits{ArraySize: limits.MaxCount}) { // No option can help.
		return fmt.Errorf("the witness generator needs more than %d MiB of memory, which is the most that llzkc "+
			"gives one; compute the witness from the circom source, or give a .wtns file", pages/pagesPerMiB)
	}
	return errors.New(limits.Exceeded("the witness generator needs too much memory", l.ArraySize, option.ArraySize))
}

// A memory is the memory of one instance. Where it can, it stays outside Go's heap. It then grows without being
// copied, and the system has it back, with the secrets in it, as soon as the run ends.
type memory struct {
	bytes    []byte
	reserved []byte // the range that bytes is the start of, or nil if it is on the heap
}

// newMemory returns a memory of size bytes that can grow to most.
func newMemory(size, most int) (*memory, error) {
	m := &memory{reserved: reserve(most)}
	preferHugePages(m.reserved)
	if m.Reallocate(uint64(size)) == nil && size > 0 {
		m.Free()
		return nil, errors.New("the system has too little memory for the witness generator")
	}
	return m, nil
}

// Reallocate grows the memory for wazero, which has checked the size. It returns nil if the system refuses.
func (m *memory) Reallocate(size uint64) []byte {
	switch {
	case m.reserved == nil:
		m.bytes = slices.Grow(m.bytes, int(size)-len(m.bytes))[:size]
	case commit(m.reserved[len(m.bytes):size]):
		m.bytes = m.reserved[:size]
	default:
		return nil
	}
	return m.bytes
}

// Free gives the memory back. It may be called again.
func (m *memory) Free() {
	if m.reserved != nil {
		release(m.reserved)
	}
	*m = memory{}
}

// at returns size bytes at an address that the generator gave, and false if they are not all in the memory.
func (m *memory) at(address uint32, size int) ([]byte, bool) {
	end := uint64(address) + uint64(size)
	if end > uint64(len(m.bytes)) {
		return nil, false
	}
	return m.bytes[address:end], true
}
