package optimizer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/plonktest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

func trials(quick int) int {
	if testenv.Long() {
		return 20 * quick
	}
	return quick
}

// randomSystem lays examples of the passes over the same wires, adds random rows, disguises all
// rows and spoils some.
func randomSystem(t *testing.T, rng *rand.Rand, passes []pass) *r1cs.System {
	var rows []r1cstest.Row
	var wires int
	var prime int64
	for layer := range 1 + rng.IntN(2) {
		pass := passes[rng.IntN(len(passes))]
		examples := slices.Concat(pass.hits, pass.hits, pass.misses)
		e := examples[rng.IntN(len(examples))]
		names := []byte(strings.Replace(e.wires, "|", "", 1))
		if layer == 0 {
			prime = []int64{e.prime, e.prime, 3, 5, 7}[rng.IntN(5)]
		}
		for wires = max(wires, len(names)); len(names) < wires; {
			names = append(names, '_')
		}
		if layer > 0 || rng.IntN(3) == 0 {
			rng.Shuffle(wires, func(i, j int) { names[i], names[j] = names[j], names[i] })
		}
		rows = append(rows, parseRows(string(names), e.rows)...)
	}
	for range max(rng.IntN(4)-1, 0) {
		var row r1cstest.Row
		for side := range row {
			row[side] = make([]int64, 1+wires)
			for range rng.IntN(4) {
				row[side][rng.IntN(1+wires)] = rng.Int64N(prime)
			}
		}
		rows = append(rows, row)
	}
	for i := range rows {
		row := &rows[i]
		m, n := 1+rng.Int64N(prime-1), 1+rng.Int64N(prime-1)
		for side, scale := range []int64{m, n, m * n} {
			for w := range row[side] {
				row[side][w] *= scale
			}
		}
		if rng.IntN(2) == 0 {
			row[0], row[1] = row[1], row[0]
		}
		if side := row[rng.IntN(3)]; rng.IntN(10) == 0 {
			side[rng.IntN(len(side))] += m
		}
	}
	rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	s := r1cstest.System(fieldOf(t, prime), 1+wires, rng.IntN(wires+1), rows...)
	s.PrivateInputs = rng.IntN(wires - s.Public() + 1)
	return s
}

// forRandomSystems visits systems with their solutions, and fails on the first error.
func forRandomSystems(t *testing.T, seed uint64, count int, visit func(*rand.Rand, *r1cs.System, relation) error) {
	rng, passes := rand.New(rand.NewPCG(seed, 0)), allPasses()
	for count > 0 {
		source := randomSystem(t, rng, passes)
		if all := solutions(t, source, labelsOf(source)); len(all.points) <= maxPoints {
			count--
			before := describe(source)
			require.NoError(t, visit(rng, source, all), before)
			require.Equal(t, before, describe(source), "the source must not change")
		}
	}
}

// No pass may rely on another having run, so they run in any order.
func TestEveryPassKeepsTheSolutions(t *testing.T) {
	passes, fired, count := allPasses(), map[string]int{}, trials(10_000)
	forRandomSystems(t, 1, count, func(rng *rand.Rand, source *r1cs.System, current relation) error {
		s := newState(t.Context(), source, Options{Level: 2, Gates: rng.IntN(4) == 0, KeepInputs: rng.IntN(4) == 0})
		rows := source
		compare := func(name string) error {
			before, was := rows, current
			rows = snapshot(t, s)
			current = solutions(t, rows, labelsOf(rows))
			if err := was.check(current, int(s.fixed)); err != nil {
				return fmt.Errorf("%s: %w\nbefore: %safter: %s", name, err, describe(before), describe(rows))
			}
			if rows.Len() != before.Len() || countProducts(rows) < countProducts(before) {
				fired[name]++
			}
			return nil
		}
		if err := compare("copies"); err != nil {
			return err
		}
		for _, i := range slices.Concat(rng.Perm(len(passes)), rng.Perm(len(passes))) {
			changes := s.changes
			s.mergesProducts = rng.IntN(4) == 0
			passes[i].run(s)
			if s.err != nil {
				fired["contradiction"]++
				return current.checkError(s.err)
			}
			if s.changes != changes {
				if err := compare(passes[i].name); err != nil {
					return err
				}
			}
		}
		return nil
	})
	t.Log(fired)
	require.Len(t, fired, len(passes)+2)
	for name, times := range fired {
		require.Greater(t, times, count/200, name)
	}
}

func checkGates(t *testing.T, rows *r1cs.System, want relation) error {
	lowered, labels := gates.Lower(rows, revision.Latest), []wire{r1cs.One}
	for _, w := range lowered.Labels {
		labels = append(labels, rows.Label(w))
	}
	if err := want.check(solutions(t, plonktest.Rows(lowered), labels), 1+rows.Public()); err != nil {
		return fmt.Errorf("gates: %w\nfrom %s", err, describe(rows))
	}
	return nil
}

func TestRunAndGatesKeepTheSolutions(t *testing.T) {
	forRandomSystems(t, 2, trials(3000), func(rng *rand.Rand, source *r1cs.System, all relation) error {
		checked := map[string]relation{}
		for choice := range 8 {
			opts := Options{Level: 1 + choice&1, Gates: choice&2 != 0, KeepInputs: choice&4 != 0}
			opts.Revision = revision.First + revision.Number(rng.IntN(int(revision.Latest)))
			rows, err := Run(t.Context(), source, opts)
			if err != nil {
				require.NoError(t, all.checkError(err), "%+v %s", opts, describe(source))
				continue
			}
			fixed, text := 1+source.Public(), describe(rows)
			if opts.KeepInputs {
				fixed += source.PrivateInputs
			}
			after, seen := checked[text]
			if !seen {
				after = solutions(t, rows, labelsOf(rows))
				checked[text], err = after, checkGates(t, rows, after)
			}
			require.NoError(t, all.check(after, fixed), "%+v\nbefore: %safter: %s", opts, describe(source), text)
			if err != nil {
				return err
			}
		}
		return checkGates(t, source, all)
	})
}

// Each system packs some public bits into x, and equates x with a sum of the others. Every choice
// of bits is tried, and also with one wire changed to something that is no bit.
func TestSumsOfBitsOverLargerPrimes(t *testing.T) {
	const names, bits = "abcdefghx", 8
	bn254, err := field.Named("bn254")
	require.NoError(t, err)
	fields := []*field.Field{fieldOf(t, 13), fieldOf(t, 17), fieldOf(t, 31), fieldOf(t, 257), fieldOf(t, 65537), bn254}
	rng, split, count := rand.New(rand.NewPCG(3, 0)), 0, trials(600)
	for range count {
		f, half := fields[rng.IntN(len(fields))], 3+rng.IntN(3)
		weights, sums := make([]int64, bits), [2]string{"0", fmt.Sprint(max(rng.IntN(20)-10, 0))}
		for i := range weights {
			if weights[i] = 1 << (i % half); rng.IntN(8) == 0 {
				weights[i] = rng.Int64N(40) - 8
			}
			sums[min(i/half, 1)] += fmt.Sprintf("%+d%c", weights[i], names[i])
		}
		rows := parseRows(names, "bits abcdefgh; x = "+sums[0]+"; x = "+sums[1])
		// The order of the wires decides which weight is read first.
		order := rng.Perm(bits)
		for _, row := range rows[bits:] {
			old := slices.Clone(row[2])
			for i, to := range order {
				row[2][1+to] = old[1+i]
			}
		}
		source := r1cstest.System(f, 1+len(names), bits, rows...)
		s := newState(t.Context(), source, Options{Level: 2})
		s.splitBitSums()
		if s.changes > 0 {
			split++
		}
		whole, err := Run(t.Context(), source, Options{Level: 2})
		results := []*r1cs.System{snapshot(t, s), whole}
		if s.err != nil {
			results[0] = nil
		}
		require.Equal(t, err != nil, whole == nil)
		for pattern := range 2 << bits {
			values := make([]int64, bits+1)
			for i := range bits {
				values[i] = int64(pattern >> i & 1)
			}
			if pattern>>bits != 0 {
				values[rng.IntN(bits)] = 2
			}
			for i, weight := range weights[:half] {
				values[bits] += weight * values[order[i]]
			}
			a := r1cstest.Assign(source, values...)
			_, want := source.Check(a)
			for _, after := range results {
				got := false // after a contradiction
				if after != nil {
					_, got = after.Check(after.Restrict(a))
				}
				if got != want {
					t.Fatalf("%v holds before: %t, after: %t\n%s", values, want, got, describe(source))
				}
			}
		}
	}
	require.Greater(t, split, count/10)
}
