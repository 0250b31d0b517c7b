package curves

import (
	"io"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// WirePoints holds a point for each of a range of wires, but need not store those at infinity. In a Groth16 key
// those are often half of all: a wire that is in no row's B has the point at infinity for B.
type WirePoints struct {
	Points Points
	Wires  []uint32 // the wire of each of Points, ascending; if nil, point i is that of wire i
}

func (l WirePoints) wire(i int) int {
	if l.Wires == nil {
		return i
	}
	return int(l.Wires[i])
}

// pick returns the value of each point's wire. It copies them only if there are gaps between those wires.
func (l WirePoints) pick(values []Residue) []Residue {
	count := l.Points.Len()
	if count > 0 && l.wire(count-1)-l.wire(0) == count-1 {
		return values[l.wire(0):][:count]
	}
	picked := grow.Make[[]Residue](count, count)
	for i := range picked {
		picked[i] = values[l.wire(i)]
	}
	return picked
}

// ReadWirePoints is ReadOnCurve for the points of the wires from first up to end, without end.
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
	next := 0 // in the list
	for from := first; from < end; from += pointsAtOnce {
		to := min(from+pointsAtOnce, end)
		part := g.New(to - from)
		for ; next < list.Points.Len() && list.wire(next) < to; next++ {
			part.At(list.wire(next) - from).Set(list.Points.At(next))
		}
		if err := g.Write(w, part); err != nil {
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
