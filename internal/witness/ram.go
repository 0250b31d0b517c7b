package witness

import (
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

const (
	// nearCells covers the stack and the usual heap of Noir's unconstrained code.
	nearCells = 1 << 22
	// farCellCost is about how many slots of memory one entry of a map takes.
	farCellCost = 8
)

// ram is LLZK's sparse memory. A cell that was never written holds 0.
type ram struct {
	near []field.Value         // the addresses below nearCells, up to the highest that was written
	far  map[int64]field.Value // all others, the negative ones too
}

func (r *ram) load(address int64) field.Value {
	if uint64(address) < uint64(len(r.near)) {
		return r.near[address]
	}
	return r.far[address]
}

func (r *ram) store(address int64, v field.Value) {
	if uint64(address) >= nearCells {
		if r.far == nil {
			r.far = map[int64]field.Value{}
		}
		r.far[address] = v
		return
	}
	if missing := int(address) + 1 - len(r.near); missing > 0 {
		r.near = append(r.near, make([]field.Value, missing)...)
	}
	r.near[address] = v
}

func (r *ram) farValues() []field.Value { return slices.Collect(maps.Values(r.far)) }
