// Package circomgen writes random circom programs, for tests that compare llzkc with circom. One seed always gives the
// same program.
//
// A program has some buses, functions and templates, each of which may use those before it. The last template is main.
//
// To keep a program valid, the generator gives each name a degree when it declares it, and asks for each expression by
// the highest degree that its place allows. Each loop has a small bound, and each index is taken modulo its size.
//
// It avoids what crashes circom 2.2.3 or makes it run for long, such as a shift by a known 2^31, or a return without
// braces around it. It also avoids a log whose place in the output depends on how circom arranges its code.
package circomgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Program is a circom file with a main component.
type Program struct {
	Source string
	Prime  string // circom's name for it
}

// Valid returns a program that compiles. Most inputs give it a witness.
func Valid(seed uint64) Program { return newGenerator(seed).program() }

// Faulty returns a program that is valid but for one fault.
func Faulty(seed uint64, fault Fault) Program {
	g := newGenerator(seed)
	g.fault = &fault
	return g.program()
}

// Careless returns a program that now and then ignores a degree. Only a compiler can tell whether it is valid.
func Careless(seed uint64) Program {
	g := newGenerator(seed)
	g.isCareless = true
	return g.program()
}

var primes = []string{"bn128", "bls12381", "bls12377", "goldilocks", "grumpkin", "pallas", "vesta", "secq256r1"}

// A generator writes one program.
type generator struct {
	random     *rand.Rand
	fault      *Fault // or nil
	isCareless bool

	text   strings.Builder
	indent int
	names  int // how many it has made up

	buses     []*bus
	functions []*function
	templates []*template
	scope
}

func newGenerator(seed uint64) *generator {
	return &generator{random: rand.New(rand.NewPCG(seed, 0))}
}

func (g *generator) program() Program {
	g.line("pragma circom 2.2.0;")
	if g.fault != nil {
		g.line("%s", g.fault.definitions)
	}
	for range g.between(0, 2) {
		g.defineBus()
	}
	for range g.between(1, 4) {
		g.defineFunction()
	}
	for range g.between(0, 3) {
		g.defineTemplate(false)
	}
	g.declareMain(g.defineTemplate(true))
	return Program{Source: g.text.String(), Prime: pick(g, primes...)}
}

func (g *generator) line(format string, args ...any) {
	g.text.WriteString(strings.Repeat("  ", g.indent))
	fmt.Fprintf(&g.text, format, args...)
	g.text.WriteByte('\n')
}

// block writes "head { body }". What body does to the scope ends with it.
func (g *generator) block(head string, body func()) {
	outer := g.scope
	g.line("%s", strings.TrimSpace(head+" {"))
	g.indent++
	g.depth++
	body()
	g.indent--
	g.line("}")
	g.scope = outer
}

// fresh returns a name that is new in the program.
func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) between(least, most int) int { return least + g.random.IntN(most-least+1) }

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

// slips reports whether a careless generator ignores a degree here.
func (g *generator) slips() bool { return g.isCareless && g.oneIn(100) }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// pickWhere returns one of the choices that fit, if there is any.
func pickWhere[T any](g *generator, choices []T, fits func(T) bool) (chosen T, isFound bool) {
	for _, i := range g.random.Perm(len(choices)) {
		if fits(choices[i]) {
			return choices[i], true
		}
	}
	return chosen, false
}
