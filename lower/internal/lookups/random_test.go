package lookups

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// A generator writes the shapes that the stage knows, and feeds the results of some to others.
type generator struct {
	*rand.Rand
	prime  int
	rows   []string
	wires  []string
	values []string // sums that a later shape may take
}

func (g *generator) wire() string {
	g.wires = append(g.wires, fmt.Sprintf("w%d", len(g.wires)))
	return g.wires[len(g.wires)-1]
}

func (g *generator) add(format string, a ...any) { g.rows = append(g.rows, fmt.Sprintf(format, a...)) }
func (g *generator) value() string               { return g.values[g.IntN(len(g.values))] }
func (g *generator) nonzero() int                { return 1 + g.IntN(g.prime-1) }

// scale is mostly 1, as in real circuits.
func (g *generator) scale() int {
	if g.IntN(4) == 0 {
		return g.nonzero()
	}
	return 1
}

// use puts a sum into a row, and offers it to later shapes.
func (g *generator) use(sum string) {
	if g.IntN(3) == 0 {
		g.add("%s * %s = %s", sum, g.value(), g.value())
	} else if g.IntN(4) > 0 {
		g.add("1 * %s = %s", sum, g.value())
	}
	g.values = append(g.values, sum)
}

func (g *generator) run() {
	var terms []string
	weight := g.scale()
	for range 2 + g.IntN(3) {
		bit := g.wire()
		g.add("bits %s", bit)
		terms = append(terms, fmt.Sprintf("%d %s", weight, bit))
		weight *= []int{2, 2, 2, -2}[g.IntN(4)]
	}
	sum := strings.Join(terms, " + ")
	if g.IntN(4) == 0 {
		packed := g.value() + " + " + sum
		g.add("%s * %s - %d = 0", packed, packed, g.scale())
		return
	}
	g.use(sum)
}

func (g *generator) differences() {
	key := g.value()
	product := fmt.Sprintf("%s - %d", key, g.IntN(g.prime))
	for range 2 + g.IntN(2) {
		next := g.wire()
		g.add("%s * %s - %d = %d %s", product, key, g.IntN(g.prime), g.scale(), next)
		product = next
	}
	if g.IntN(2) == 0 {
		key = g.value() // a guard, unless it is the key again
	}
	g.add("%s - %d * %s = 0", key, g.IntN(g.prime), product)
}

func (g *generator) selectors(count int) (selectors []string) {
	keys := []string{g.value()}
	if g.IntN(4) == 0 {
		keys = append(keys, g.value())
	}
	bitChance := g.IntN(3) // none of the selectors are said to be bits, or all, or half
	var terms []string
	for i := range count {
		s := g.wire()
		for _, key := range keys {
			g.add("%s * %s - %d = 0", s, key, i*g.scale())
		}
		if bitChance > 0 && g.IntN(bitChance) == 0 {
			g.add("bits %s", s)
		}
		selectors = append(selectors, s)
		terms = append(terms, fmt.Sprintf("%d %s", g.scale(), s))
	}
	guard := "1"
	if g.IntN(3) == 0 {
		guard = g.value()
	}
	g.add("%s * %s - 1 = 0", guard, strings.Join(terms, " + "))
	return selectors
}

func (g *generator) result(selectors []string) {
	var terms []string
	for _, s := range selectors {
		terms = append(terms, fmt.Sprintf("%d %s", g.IntN(g.prime), s))
	}
	g.use(strings.Join(terms, " + "))
}

func (g *generator) read() {
	selectors := g.selectors(3 + g.IntN(2))
	for range g.IntN(3) {
		g.result(selectors)
	}
}

func (g *generator) grid() {
	var products []string
	outer, inner := g.selectors(2), g.selectors(2)
	for _, a := range outer {
		for _, b := range inner {
			products = append(products, g.wire())
			g.add("%d %s * %s = %d %s", g.scale(), a, b, g.scale(), products[len(products)-1])
		}
	}
	g.result(products)
}

// spoil adds one term to one side of a row, which turns many shapes into near misses.
func (g *generator) spoil() {
	i := g.IntN(len(g.rows))
	term := fmt.Sprintf(" + %d %s ", g.nonzero(), append([]string{""}, g.wires...)[g.IntN(1+len(g.wires))])
	switch mark := []string{"*", "=", ""}[g.IntN(3)]; {
	case strings.HasPrefix(g.rows[i], "bits"):
		g.rows[i] = "= 0"
	case mark == "":
		g.rows[i] += term
	default:
		g.rows[i] = strings.Replace(g.rows[i], mark, term+mark, 1)
	}
}

func TestRandomSystemsKeepWhatIsProvable(t *testing.T) {
	seeds := 400
	if testenv.Long() {
		seeds = 2500
	}
	ranges, tables := 0, 0
	for seed := range seeds {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 14))}
		g.prime = []int{5, 7, 11}[g.IntN(3)]
		g.values = []string{g.wire(), g.wire(), g.wire()}
		shapes := []func(){g.run, g.run, g.differences, g.read, g.read, g.grid}
		for range 1 + g.IntN(2) {
			shapes[g.IntN(len(shapes))]()
		}
		for range g.IntN(3) {
			g.spoil()
		}
		source := parse(t, int64(g.prime), "w0 w1 w2", g.rows...)
		// The third is a private input, which is fixed only if inputs are kept.
		source.PublicInputs, source.PrivateInputs = 2, 1
		opts := Options{Options: optimizer.Options{Level: g.IntN(3), Gates: g.IntN(4) == 0, KeepInputs: g.IntN(3) > 0}}
		fixed := 2
		if opts.KeepInputs {
			fixed = 3
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(g.prime, opts, "\n"+strings.Join(g.rows, "\n"))
			rows, set, ok := rewritten(t, source, opts, everything(2+g.IntN(2)))
			if !ok || set == nil {
				return
			}
			requireSame(t, source, rows, set, fixed)
			if set.Tables[0].IsRange() {
				ranges++
			} else {
				tables++
			}
		})
	}
	require.Greater(t, ranges, seeds/10, "too few systems had a range to mean anything")
	require.Greater(t, tables, seeds/5, "too few systems had a table to mean anything")
}
