package circompeer

// Rows are compared by fingerprints. A row stands for the polynomial P = A*B - C in the names of its wires. We take two
// points r and s, which each give every name a pseudo-random value, and the fingerprint is P(r)/P(s). It is the same
// for x*(y + 1) = z and for 2y*x = 2z - 2x, since their polynomials differ only by a factor. For two rows that differ
// by more, P(r)*Q(s) - Q(r)*P(s) is not the zero polynomial, and has degree 4 at most. So their fingerprints agree
// with a chance of about 2^-62, even in the smallest of circom's fields.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

type fingerprint struct {
	value uint64 // the low bits of P(r)/P(s)
	row   int
}

func compareRows(theirs, ours namedSystem) error {
	onlyTheirs, onlyOurs := unmatched(fingerprints(theirs), fingerprints(ours))
	if len(onlyTheirs) == 0 && len(onlyOurs) == 0 {
		return nil
	}
	lists := listRows("circom", theirs, onlyTheirs) + listRows("llzkc", ours, onlyOurs)
	return differ("the constraints differ%s", lists)
}

// fingerprints returns those of the rows that do not say 0 = 0, sorted by value.
func fingerprints(s namedSystem) []fingerprint {
	pool := s.Pool.Scratch(2 * s.Wires)
	first := point(pool, "r", s.names)
	second := point(pool, "s", s.names)
	prints := make([]fingerprint, 0, s.Len())
	for i := range s.Len() {
		mark := pool.Mark()
		numerator := evaluate(pool, s.Row(i), first)
		denominator := evaluate(pool, s.Row(i), second)
		if numerator != field.Zero || denominator != field.Zero {
			value, _ := pool.Uint64(pool.Div(numerator, denominator))
			prints = append(prints, fingerprint{value, i})
		}
		pool.Release(mark)
	}
	slices.SortFunc(prints, func(a, b fingerprint) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.row, b.row))
	})
	return prints
}

// point gives each wire a value that depends only on its name and the seed.
func point(pool *field.Pool, seed string, names []string) []field.Value {
	values := make([]field.Value, len(names))
	values[r1cs.One] = field.One
	var integer big.Int
	for wire := 1; wire < len(names); wire++ {
		hash := sha256.Sum256([]byte(seed + names[wire]))
		values[wire] = pool.FromBig(integer.SetBytes(hash[:]))
	}
	return values
}

func evaluate(pool *field.Pool, row r1cs.Row, values []field.Value) field.Value {
	product := pool.Mul(row.A.Eval(pool, values), row.B.Eval(pool, values))
	return pool.Sub(product, row.C.Eval(pool, values))
}

// unmatched pairs off equal fingerprints of two sorted lists, and returns the rows that are left in each.
func unmatched(a, b []fingerprint) (onlyA, onlyB []int) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].value < b[0].value:
			onlyA = append(onlyA, a[0].row)
			a = a[1:]
		case len(a) == 0 || b[0].value < a[0].value:
			onlyB = append(onlyB, b[0].row)
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return onlyA, onlyB
}

// listRows spells the first few of the rows that only one compiler has.
func listRows(compiler string, s namedSystem, rows []int) string {
	const rowsShown = 5
	if len(rows) == 0 {
		return ""
	}
	var list strings.Builder
	fmt.Fprintf(&list, "\nonly %s has %d of its %d:", compiler, len(rows), s.Len())
	slices.Sort(rows)
	for _, row := range rows[:min(len(rows), rowsShown)] {
		fmt.Fprintf(&list, "\n  %s", s.spell(row))
	}
	return list.String()
}
