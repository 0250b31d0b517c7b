package curves

import (
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// pointsAtOnce is how many points are read or written in one call. That many stay in the processor's cache.
const pointsAtOnce = 1 << 12

// WirePoints holds a point for each of a range of wires, but need not store those at infinity. In a Groth16 key
// those are often half of all: a wire that is in no row's B has the point at infinity for B.
type WirePoints struct {
	Points Points
	Wires  []uint32 // the wire of each of Points, ascending
}

// Between returns the points of the wires from first up to end, without end. No point is copied.
func (l WirePoints) Between(first, end int) WirePoints {
	from, _ := slices.BinarySearch(l.Wires, uint32(first))
	to, _ := slices.BinarySearch(l.Wires, uint32(end))
	return l.slice(from, to)
}

func (l WirePoints) slice(from, to int) WirePoints {
	return WirePoints{Points: l.Points.Slice(from, to), Wires: l.Wires[from:to]}
}

// ReadWirePoints reads the points of the wires from first up to end, and checks them as DecodeOnCurve does. The
// caller has checked their number against the size of the file.
func (g Group) ReadWirePoints(r io.Reader, first, end int) (WirePoints, error) {
	// The room that is left over is never touched, so the system gives it no memory.
	room := g.New(end - first)
	wires := grow.Make[[]uint32](0, end-first)
	limbsPerPoint := g.PointBytes / limbBytes
	limbs := room.limbs()
	for wire := first; wire < end; {
		// The next points land behind those that were kept, and then move up to close the gaps.
		unsifted := limbs[len(wires)*limbsPerPoint:][:min(pointsAtOnce, end-wire)*limbsPerPoint]
		if err := fillLimbs(r, unsifted); err != nil {
			return WirePoints{}, err
		}
		for point := range slices.Chunk(unsifted, limbsPerPoint) {
			if !areZero(point) {
				copy(limbs[len(wires)*limbsPerPoint:], point)
				wires = append(wires, uint32(wire))
			}
			wire++
		}
	}
	list := WirePoints{Points: room.Slice(0, len(wires)), Wires: wires}
	if err := g.checkOnCurve(list.Points); err != nil {
		return WirePoints{}, err
	}
	return list, nil
}

// WriteWirePoints writes what ReadWirePoints reads.
func (g Group) WriteWirePoints(w io.Writer, list WirePoints, first, end int) error {
	for from := first; from < end; from += pointsAtOnce {
		to := min(from+pointsAtOnce, end)
		part := g.New(to - from)
		stored := list.Between(from, to)
		for i, wire := range stored.Wires {
			part.At(int(wire) - from).Set(stored.Points.At(i))
		}
		if _, err := w.Write(g.Encode(part)); err != nil {
			return err
		}
	}
	return nil
}

func areZero(limbs []uint64) bool {
	for _, limb := range limbs {
		if limb != 0 {
			return false
		}
	}
	return true
}
