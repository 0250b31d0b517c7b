package optimizer

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A builder makes a system with the public wires output and input.
type builder struct{ *r1cs.System }

const output, input wire = 1, 2

func build(f *field.Field, n int, shape func(builder, int)) *r1cs.System {
	b := builder{r1cs.NewSystem(r1cs.Header{Wires: 3, Outputs: 1, PublicInputs: 1}, f.NewPool())}
	shape(b, n)
	return b.System
}

func (b builder) fresh() wire {
	b.Wires++
	return wire(b.Wires - 1)
}

func (b builder) freshWires(n int) (wires []wire) {
	for range n {
		wires = append(wires, b.fresh())
	}
	return wires
}

func (b builder) total(wires ...wire) (c combination) {
	for _, w := range wires {
		c = append(c, r1cs.Term{Coeff: field.One, Wire: w})
	}
	return r1cs.Normalize(b.Pool, c)
}

func (b builder) equate(w wire, terms ...wire) wire {
	difference := append(b.total(terms...), r1cs.Term{Coeff: field.MinusOne, Wire: w})
	b.Append(r1cs.Row{C: r1cs.Normalize(b.Pool, difference)}, r1cs.Origin{})
	return w
}

func (b builder) add(terms ...wire) wire { return b.equate(b.fresh(), terms...) }

func (b builder) mul(x, y wire) wire {
	w := b.fresh()
	b.Append(r1cs.Row{A: b.total(x), B: b.total(y), C: b.total(w)}, r1cs.Origin{})
	return w
}

// square returns a wire that no pass can remove or merge.
func (b builder) square() wire {
	root := b.fresh()
	return b.mul(root, root)
}

func (b builder) squares(n int) (wires []wire) {
	for range n {
		wires = append(wires, b.square())
	}
	return wires
}

func forwardChain(b builder, n int) {
	sum := input
	for _, w := range b.squares(n) {
		sum = b.add(sum, w)
	}
	b.equate(output, sum)
}

func backwardChain(b builder, n int) {
	sum := output
	for _, w := range b.squares(n) {
		rest := b.fresh()
		b.equate(sum, rest, w)
		sum = rest
	}
	b.equate(sum, input)
}

func shiftChain(b builder, n int) {
	x := input
	for range n {
		x = b.add(x, r1cs.One)
	}
	b.equate(output, x)
}

func prefixSums(b builder, n int) { multiplyPrefixes(b, b.squares(n)) }

// publicPrefixSums leaves no pivots but the sums themselves.
func publicPrefixSums(b builder, n int) {
	b.PublicInputs += n
	multiplyPrefixes(b, b.freshWires(n))
}

func multiplyPrefixes(b builder, terms []wire) {
	sum, product := input, input
	for _, w := range terms {
		sum = b.add(sum, w)
		product = b.mul(product, sum)
	}
	b.equate(output, product)
}

func equalHashChains(b builder, n int) {
	hash := func() wire {
		x := input
		for range n / 2 {
			t := b.add(x, input, r1cs.One)
			x = b.mul(b.mul(t, t), t)
		}
		return x
	}
	b.equate(output, hash(), hash())
}

func constantChain(b builder, n int) {
	seed := b.fresh()
	x := seed
	for range n {
		x = b.mul(x, b.add(x, r1cs.One))
	}
	b.equate(output, x)
	b.equate(seed, r1cs.One)
}

// oneLongProduct has many wires that each almost make the row dispensable.
func oneLongProduct(b builder, n int) {
	wires := b.freshWires(n)
	b.Append(r1cs.Row{A: b.total(wires...), B: b.total(input), C: b.total(append(wires, r1cs.One)...)}, r1cs.Origin{})
}

// Growth is linear if ns/step is about the same at both sizes.
func BenchmarkShapes(b *testing.B) {
	f, err := field.Named("bn254")
	require.NoError(b, err)
	for _, shape := range []struct {
		name  string
		build func(builder, int)
	}{
		{"sum", func(b builder, n int) { b.equate(output, b.squares(n)...) }},
		{"forward", forwardChain}, {"backward", backwardChain}, {"shifts", shiftChain},
		{"prefixes", prefixSums}, {"publicPrefixes", publicPrefixSums},
		{"hashes", equalHashChains}, {"constants", constantChain}, {"product", oneLongProduct},
	} {
		for _, gates := range []bool{false, true} {
			for _, n := range []int{100_000, 1_000_000} {
				b.Run(fmt.Sprintf("%s/gates=%t/%d", shape.name, gates, n), func(b *testing.B) {
					source, after := build(f, n, shape.build), new(r1cs.System)
					for b.Loop() {
						after, err = Run(b.Context(), source, Options{Level: 2, Gates: gates})
						require.NoError(b, err)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/step")
					b.ReportMetric(float64(after.Nonzeros())/float64(n), "terms/step")
				})
			}
		}
	}
}
