package curves

import (
	"context"
	"runtime"
	"sync"

	"github.com/consensys/gnark-crypto/ecc"
)

// jacobian is a pointer to J, which is gnark-crypto's G1Jac or G2Jac. P is the affine point, and F is fr.Element.
// The zero J is the point at infinity.
type jacobian[J, P, F any] interface {
	*J
	AddAssign(*J) *J
	AddMixed(*P) *J
	MultiExp([]P, []F, ecc.MultiExpConfig) (*J, error)
}

// mostTasks is the most that MultiExp can be asked to run at once.
const mostTasks = 1024

// sumOf adds up each point times the value of its wire. one is the element 1.
//
// MultiExp chooses its windows and its memory for as many full-size values as there are points. In a circuit of bits
// nearly all values are 0 or 1, so there it gets only the other points.
func sumOf[J, P any, F ~[4]uint64, PJ jacobian[J, P, F]](
	ctx context.Context, list WirePoints, values []Residue, one F,
) (*J, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	points := sliceOf[P](list.Points)
	elements := elementsOf[F](values)
	var zero F
	var others int // the values that are not bits
	for i := range points {
		if value := &elements[list.wire(i)]; *value != zero && *value != one {
			others++
		}
	}
	// With more tasks than cores, MultiExp would halve its work, and each half costs more than half.
	config := ecc.MultiExpConfig{NbTasks: min(runtime.GOMAXPROCS(0), mostTasks)}
	if 2*others > len(points) {
		return PJ(new(J)).MultiExp(points, elementsOf[F](list.pick(values)), config)
	}

	total := PJ(new(J))
	otherPoints, otherValues := make([]P, 0, others), make([]F, 0, others)
	for i := range points {
		if value := &elements[list.wire(i)]; *value != zero && *value != one {
			otherPoints = append(otherPoints, points[i])
			otherValues = append(otherValues, *value)
		}
	}
	if _, err := total.MultiExp(otherPoints, otherValues, config); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	inParallel(len(points), func(start, end int) {
		part := PJ(new(J))
		for i := start; i < end; i++ {
			if elements[list.wire(i)] == one {
				part.AddMixed(&points[i])
			}
		}
		mu.Lock()
		defer mu.Unlock()
		total.AddAssign(part)
	})
	return total, nil
}
