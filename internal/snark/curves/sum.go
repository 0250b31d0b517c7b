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

const leastBatch = 1 << 16

// sumOf adds up each point times the value of its wire. one is the element 1.
func sumOf[J, P any, F ~[4]uint64, PJ jacobian[J, P, F]](
	ctx context.Context, list WirePoints, values []Residue, one F,
) (*J, error) {
	points := sliceOf[P](list.Points)
	elements := elementsOf[F](values)
	valueOf := func(i int) *F {
		if list.Wires == nil {
			return &elements[i]
		}
		return &elements[list.Wires[i]]
	}
	var zero F
	total := new(J)
	others := 0
	var mu sync.Mutex
	inParallel(len(points), func(start, end int) {
		var sum J
		count := 0
		for i := start; i < end; i++ {
			switch *valueOf(i) {
			case zero:
			case one:
				PJ(&sum).AddMixed(&points[i])
			default:
				count++
			}
		}
		mu.Lock()
		defer mu.Unlock()
		PJ(total).AddAssign(&sum)
		others += count
	})
	var ps []P
	var fs []F
	for i := range points {
		if v := *valueOf(i); v != zero && v != one {
			ps, fs = append(ps, points[i]), append(fs, v)
		}
	}
	sum, err := PJ(new(J)).MultiExp(ps, fs, ecc.MultiExpConfig{NbTasks: min(1024, runtime.GOMAXPROCS(0))})
	if err != nil {
		return nil, err
	}
	return PJ(total).AddAssign(sum), ctx.Err()
}
