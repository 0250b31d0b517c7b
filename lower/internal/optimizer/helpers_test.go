package optimizer

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func fieldOf(t testing.TB, prime int64) *field.Field {
	f, err := field.New(big.NewInt(prime))
	require.NoError(t, err)
	return f
}

var termPattern = regexp.MustCompile(`(-?)(?:(\d+)([a-z]?)|([a-z]))`)

// parseRows reads rows such as "(a+2b)*(c-1) = d; a = 3; bits ab". The letters in names are the
// wires from 1 on.
func parseRows(names, text string) (rows []r1cstest.Row) {
	side := func(text string) []int64 {
		coefficients := make([]int64, 1+len(names))
		for _, match := range termPattern.FindAllStringSubmatch(text, -1) {
			k, w := int64(1), 0
			if match[2] != "" {
				k, _ = strconv.ParseInt(match[2], 10, 64)
			}
			if match[1] != "" {
				k = -k
			}
			if name := match[3] + match[4]; name != "" {
				w = 1 + strings.Index(names, name)
			}
			coefficients[w] += k
		}
		return coefficients
	}
	for line := range strings.SplitSeq(text, "; ") {
		if bits, found := strings.CutPrefix(line, "bits "); found {
			for _, b := range strings.Split(bits, "") {
				rows = append(rows, r1cstest.Row{side(b), side(b + "-1"), side("")})
			}
			continue
		}
		left, c, _ := strings.Cut(line, "=")
		a, b, isProduct := strings.Cut(left, "*")
		row := r1cstest.Row{side(a), side(b), side(c)}
		if !isProduct {
			for w, k := range row[0] {
				row[2][w], row[0][w] = row[2][w]-k, 0
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// parse takes the names of the wires as "public|private".
func parse(f *field.Field, wires, text string) *r1cs.System {
	public, private, _ := strings.Cut(wires, "|")
	return r1cstest.System(f, 1+len(public+private), len(public), parseRows(public+private, text)...)
}

func describe(s *r1cs.System) string {
	text := fmt.Sprintf("p=%s %+v labels=%v\n", s.Pool.Prime(), s.Header, s.Labels)
	for i := range s.Len() {
		text += fmt.Sprintln(s.Row(i))
	}
	return text
}

// A point gives the values of some wires of the source, and 0 for the others.
type point [16]uint8

// A relation is the solutions of a system, as seen on some wires of the source.
type relation struct {
	wires  []wire
	points map[point]bool
}

// maxPoints bounds the time that one system takes.
const maxPoints = 700

// solutions projects those of s on its first wires, which are labels in the source. It gives up
// once it has more than maxPoints.
func solutions(t *testing.T, s *r1cs.System, labels []wire) relation {
	found := relation{labels, map[point]bool{}}
	search := r1cstest.New(t, s)
	fixed := map[wire]int{}
	var extend func(w wire, p point)
	extend = func(w wire, p point) {
		if int(w) == len(labels) {
			found.points[p] = true
			return
		}
		for _, value := range search.Values(fixed, w) {
			if len(found.points) <= maxPoints {
				fixed[w], p[labels[w]] = value, uint8(value)
				extend(w+1, p)
			}
		}
		delete(fixed, w)
	}
	extend(r1cs.One, point{})
	return found
}

func labelsOf(s *r1cs.System) (labels []wire) {
	for w := range s.Wires {
		labels = append(labels, s.Label(wire(w)))
	}
	return labels
}

// check returns an error unless after is r less some wires that are not fixed.
func (r relation) check(after relation, fixed int) error {
	if len(after.wires) < fixed || !slices.Equal(r.wires[:fixed], after.wires[:fixed]) {
		return fmt.Errorf("a fixed wire is gone from %v", after.wires)
	}
	if slices.ContainsFunc(after.wires, func(w wire) bool { return !slices.Contains(r.wires, w) }) {
		return fmt.Errorf("the wires %v became %v", r.wires, after.wires)
	}
	projected := map[point]bool{}
	for p := range r.points {
		var q point
		for _, w := range after.wires {
			q[w] = p[w]
		}
		projected[q] = true
	}
	if !maps.Equal(projected, after.points) {
		return fmt.Errorf("the solutions on wires %v changed: there were %d and are %d",
			after.wires, len(projected), len(after.points))
	}
	return nil
}

// checkError allows no error but a contradiction, and that only without solutions.
func (r relation) checkError(err error) error {
	if _, found := errors.AsType[*Contradiction](err); !found || len(r.points) > 0 {
		return fmt.Errorf("%d solutions, yet: %w", len(r.points), err)
	}
	return nil
}

// snapshot returns the rows as they stand, and leaves the state as it is.
func snapshot(t *testing.T, s *state) *r1cs.System {
	for _, r := range s.live {
		if !r.pinned && slices.ContainsFunc(r.terms, s.isEliminated) {
			t.Fatalf("a row mentions an eliminated wire after a pass, from\n%s", describe(s.source))
		}
	}
	clone := *s
	clone.rows, clone.uses = slices.Clone(s.rows), slices.Clone(s.uses)
	return clone.finish()
}

func countProducts(s *r1cs.System) (count int) {
	for i := range s.Len() {
		if !s.Row(i).IsLinear() {
			count++
		}
	}
	return count
}
