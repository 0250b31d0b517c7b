package curves

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
)

// This file computes the sums of a proof: each point of a key times the value of its wire.

// summable is a [jacobian] whose curve has F as its fr.Element.
type summable[P, J, F any] interface {
	jacobian[P, J]
	MultiExp([]P, []F, ecc.MultiExpConfig) (*J, error)
}

// mostTasks is the most that MultiExp can be asked to run at once.
const mostTasks = 1024

// An adder adds up points, each times the value of its wire.
type adder[P, J any, F ~[4]uint64, PJ summable[P, J, F]] struct {
	values []F // by wire
	one    F
	total  J
}

// sumOf adds up the points of a list, each times the value of its wire. one is the element 1.
func sumOf[P, J any, F ~[4]uint64, PJ summable[P, J, F]](
	ctx context.Context, list WirePoints, values []Residue, one F,
) (*J, error) {
	a := adder[P, J, F, PJ]{values: elementsOf[F](values), one: one}
	points, wires := sliceOf[P](list.Points), list.Wires

	// MultiExp takes as much memory, and part of the time, for a value that is 0 or 1 as for any other. In a circuit
	// of bits nearly all are, so it then gets only the others. Those after the last bit, such as the values at the
	// odd points, can stay where they are.
	bits, afterBits := 0, 0
	for i, wire := range wires {
		if a.isBit(wire) {
			bits++
			afterBits = i + 1
		}
	}
	if 2*bits > afterBits {
		otherPoints, otherWires := a.addBits(points[:afterBits], wires[:afterBits], afterBits-bits)
		if err := a.addMultiples(ctx, otherPoints, otherWires); err != nil {
			return nil, err
		}
		points, wires = points[afterBits:], wires[afterBits:]
	}
	if err := a.addMultiples(ctx, points, wires); err != nil {
		return nil, err
	}
	return &a.total, ctx.Err()
}

func (a *adder[P, J, F, PJ]) isBit(wire uint32) bool {
	return a.values[wire] == F{} || a.values[wire] == a.one
}

// addBits adds the points whose wires are 1, and returns those whose wires are not bits. others is their number.
func (a *adder[P, J, F, PJ]) addBits(points []P, wires []uint32, others int) (_ []P, otherWires []uint32) {
	var mu sync.Mutex
	inParallel(len(points), quickChunk, func(from, to int) {
		part := PJ(new(J))
		for i := from; i < to; i++ {
			if a.values[wires[i]] == a.one {
				part.AddMixed(&points[i])
			}
		}
		mu.Lock()
		defer mu.Unlock()
		PJ(&a.total).AddAssign(part)
	})
	otherPoints, otherWires := make([]P, 0, others), make([]uint32, 0, others)
	for i, wire := range wires {
		if !a.isBit(wire) {
			otherPoints = append(otherPoints, points[i])
			otherWires = append(otherWires, wire)
		}
	}
	return otherPoints, otherWires
}

// batchesFor returns how many calls of MultiExp should share some points.
//
// MultiExp needs about three times the memory of its points, so one call for all would double the memory of a proof.
// But smaller calls take longer for each point. The compromise is a batch whose points take about as much memory as
// all the values do, which costs a few percent of time.
func (a *adder[P, J, F, PJ]) batchesFor(points []P) int {
	const leastBatchBytes = 4 << 20
	batchBytes := max(leastBatchBytes, len(a.values)*int(unsafe.Sizeof(a.one)))
	batchSize := batchBytes / int(unsafe.Sizeof(points[0]))
	return max(1, (len(points)+batchSize/2)/batchSize)
}

// addMultiples adds points with any values.
func (a *adder[P, J, F, PJ]) addMultiples(ctx context.Context, points []P, wires []uint32) error {
	// With more tasks than cores, MultiExp would halve its work, and each half costs more than half.
	config := ecc.MultiExpConfig{NbTasks: min(runtime.GOMAXPROCS(0), mostTasks)}
	var picked []F
	for batches := a.batchesFor(points); len(points) > 0; batches-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		size := (len(points) + batches - 1) / batches
		values := a.values[wires[0] : wires[size-1]+1]
		if len(values) > size { // there are gaps between the wires
			picked = slices.Grow(picked[:0], size)
			for _, wire := range wires[:size] {
				picked = append(picked, a.values[wire])
			}
			values = picked
		}
		sum, err := PJ(new(J)).MultiExp(points[:size], values, config)
		if err != nil {
			return err
		}
		PJ(&a.total).AddAssign(sum)
		points, wires = points[size:], wires[size:]
	}
	return nil
}
