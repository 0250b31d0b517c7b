package lookups

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// parse reads rows such as "x - 1 * s = 0" and "= y - 2 a": A, a star, B, an equals sign and C, with spaces between all
// words. "bits a b" is a row for each. The names in public become the first wires.
func parse(t *testing.T, prime int64, public string, rows ...string) *r1cs.System {
	t.Helper()
	f, err := field.New(big.NewInt(prime))
	require.NoError(t, err)
	names := append([]string{""}, strings.Fields(public)...)
	s := r1cs.NewSystem(r1cs.Header{PublicInputs: len(names) - 1}, f.NewPool())
	sum := func(text string) (c combination) {
		sign, number, hasNumber := int64(1), int64(1), false
		add := func(name string) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			c = append(c, r1cs.Term{Coeff: s.Pool.Int(sign * number), Wire: wire(slices.Index(names, name))})
			sign, number, hasNumber = 1, 1, false
		}
		for _, word := range append(strings.Fields(text), "+") {
			n, err := strconv.ParseInt(word, 10, 64)
			switch {
			case err == nil:
				number, hasNumber = n, true
			case word != "+" && word != "-":
				add(word)
			default:
				if hasNumber {
					add("")
				}
				if word == "-" {
					sign = -1
				}
			}
		}
		return r1cs.Normalize(s.Pool, c)
	}
	add := func(text string) {
		product, c, _ := strings.Cut(text, "=")
		a, b, _ := strings.Cut(product, "*")
		s.Append(r1cs.Row{A: sum(a), B: sum(b), C: sum(c)}, r1cs.Origin{Site: uint32(s.Len())})
	}
	for _, text := range rows {
		bits, areBits := strings.CutPrefix(text, "bits ")
		if !areBits {
			add(text)
			continue
		}
		for _, bit := range strings.Fields(bits) {
			add(bit + " * " + bit + " - 1 = 0")
		}
	}
	s.Wires = len(names)
	return s
}

// everything replaces every read, and cuts runs into limbs of at most the given width.
func everything(width int) choices {
	return choices{
		reads: func(_ *editor, reads []*read) []*read { return reads },
		widths: func(e *editor, _ []run) widthPlan {
			return func(bitsLeft int) int { return min(bitsLeft, width, e.pool.Bits()-1) }
		},
	}
}

// rewritten is rewrite from the source alone. ok is false if the optimizer finds that the source has no solution.
func rewritten(t *testing.T, source *r1cs.System, opts Options, c choices) (rows *r1cs.System, set *lookup.Set, ok bool) {
	t.Helper()
	plain := source
	var err error
	if opts.Level > 0 {
		plain, err = optimizer.Run(t.Context(), source, opts.Options)
	}
	if err == nil {
		rows, set, err = rewrite(t.Context(), source, plain, opts, c)
	}
	if _, isContradiction := errors.AsType[*optimizer.Contradiction](err); isContradiction {
		require.False(t, r1cstest.New(t, source).Satisfiable(nil))
		return nil, nil, false
	}
	require.NoError(t, err)
	return rows, set, true
}

// spelledOut says the lookups in rows: a query has a bit for each entry, of which exactly one is set, and its wires
// are that entry's values. They are added up one by one, which keeps the search short.
func spelledOut(rows *r1cs.System, set *lookup.Set) *r1cs.System {
	if set == nil {
		return rows
	}
	s := rows.Clone()
	term := func(coeff field.Value, w wire) r1cs.Term { return r1cs.Term{Coeff: coeff, Wire: w} }
	add := func(a, b, c combination) {
		s.Append(r1cs.Row{A: r1cs.Normalize(s.Pool, a), B: r1cs.Normalize(s.Pool, b), C: r1cs.Normalize(s.Pool, c)}, r1cs.Origin{})
	}
	for _, table := range set.Tables {
		for i := range table.Queries() {
			total := combination{term(-1, r1cs.One)}
			for entry := range table.Entries() {
				chosen := wire(s.Wires)
				s.Wires++
				add(r1cs.Alone(chosen), r1cs.Alone(chosen), r1cs.Alone(chosen))
				total = append(total, term(1, chosen))
				for column, w := range table.Query(i) {
					value := s.Pool.Import(set.Pool, table.Value(set.Pool, entry, column))
					add(r1cs.Alone(chosen), combination{term(1, w), term(s.Pool.Neg(value), r1cs.One)}, nil)
				}
			}
			add(nil, nil, total)
		}
	}
	return s
}

// requireSame checks both halves of the invariant. The first so many wires must be fixed.
func requireSame(t *testing.T, source, rows *r1cs.System, set *lookup.Set, fixed int) {
	t.Helper()
	search := r1cstest.New(t, source)
	provable := search.Projection(fixed)
	require.Equal(t, provable, r1cstest.New(t, spelledOut(rows, set)).Projection(fixed), "other values are provable")
	if set == nil || len(provable) == 0 {
		return
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		chosen := map[wire]int{}
		values := make([]int64, source.Wires-1)
		for _, i := range rng.Perm(len(values)) {
			possible := search.Values(chosen, wire(i+1))
			chosen[wire(i+1)] = possible[rng.IntN(len(possible))]
			values[i] = int64(chosen[wire(i+1)])
		}
		a := rows.Restrict(set.Extend(r1cstest.Assign(source, values...)))
		all := map[wire]int{}
		for w, v := range a.Values {
			all[wire(w)] = int(a.Pool.Big(v).Int64())
		}
		require.True(t, r1cstest.New(t, spelledOut(rows, set)).Satisfiable(all), "the recipes fail for %v", values)
	}
}

// tablesOf spells each table with its number of queries, as in "2 x 0 to 3".
func tablesOf(set *lookup.Set) (tables []string) {
	if set == nil {
		return nil
	}
	for _, table := range set.Tables {
		tables = append(tables, strconv.Itoa(table.Queries())+" x "+table.Spell(set.Pool))
	}
	return tables
}
