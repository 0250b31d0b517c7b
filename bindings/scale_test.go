package bindings_test

import (
	"math"
	"slices"
	"testing"
)

// These sizes end only if no operation does work for each element.
func TestHugeArraysStayLazy(t *testing.T) {
	const n = math.MaxInt / 32
	p := local(t, array(felt, n))
	must(t, p.Element(0).Store(1))
	q := p.Copy()
	must(t, q.Element(n-1).Store(2))
	if got := slices.Collect(p.Differences(q)); !slices.Equal(got, []int{n - 1}) {
		t.Errorf("Differences = %v, want only the last leaf", got)
	}
	must(t, p.Transfer(q))
	if got, err := p.Leaf(n - 1).Load(); got != 2 || err != nil {
		t.Errorf("Load = %d, %v; want 2", got, err)
	}
	for range local(t, array(felt, n, 0)).Elements() {
		t.Fatal("an empty array has an element")
	}
}

// Circom's output sets an element by reading the whole array out of a POD and storing it back.
func BenchmarkReadSetStoreBack(b *testing.B) {
	const n = 100_000
	b.ReportAllocs()
	for b.Loop() {
		record := local(b, pod(felt, array(felt, n))).Child(1)
		for i := range n {
			elements := record.Copy()
			must(b, elements.Element(i).Store(i))
			must(b, record.Transfer(elements))
		}
		if got, err := record.Element(n / 2).Load(); got != n/2 || err != nil {
			b.Fatalf("Load = %d, %v", got, err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/element")
}
