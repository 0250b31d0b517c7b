//go:build unix

package cost_test

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	domain     = 1 << 15
	baseRows   = domain - 1 // the binding row of the constant fills the domain
	baseInputs = 64
)

// A shape is the base system, whose rows are x*y = z with few x and y and a z for each row, and something more.
type shape struct {
	moreRows int
	// Each row gets so many new wires in one side, which is 0 for A, 1 for B and 2 for C.
	newWires, side int
	areBits        bool
	// Each row gets so many more terms in C, of old wires. Their coefficients are large, and recur unless areDistinct.
	moreTerms   int
	areDistinct bool
}

// build returns a system of the shape, and values in its pool that satisfy it.
func (s shape) build(f *field.Field) (*r1cs.System, []field.Value) {
	rng := rand.NewChaCha8([32]byte{})
	pool := f.NewPool()
	random := func() field.Value {
		var number [31]byte
		_, _ = rng.Read(number[:]) // never fails
		return pool.FromBig(new(big.Int).SetBytes(number[:]))
	}
	values := []field.Value{field.One}
	newTerm := func(value field.Value) r1cs.Term {
		values = append(values, value)
		return r1cs.Term{Coeff: field.One, Wire: r1cs.Wire(len(values) - 1)}
	}
	var inputs r1cs.Combination
	var recurring []field.Value
	for range baseInputs {
		inputs = append(inputs, newTerm(random()))
		recurring = append(recurring, random())
	}

	system := r1cs.NewSystem(r1cs.Header{}, pool)
	for i := range baseRows + s.moreRows {
		sides := [3]r1cs.Combination{{inputs[i%baseInputs]}, {inputs[rng.Uint64()%baseInputs]}}
		for _, t := range inputs[:s.moreTerms] {
			t.Coeff = recurring[rng.Uint64()%baseInputs]
			if s.areDistinct {
				t.Coeff = random()
			}
			sides[2] = append(sides[2], t)
		}
		for range s.newWires {
			value := field.Value(rng.Uint64() % 2)
			if !s.areBits {
				value = random()
			}
			sides[s.side] = append(sides[s.side], newTerm(value))
		}
		product := pool.Mul(sides[0].Eval(pool, values), sides[1].Eval(pool, values))
		z := newTerm(pool.Sub(product, sides[2].Eval(pool, values)))
		system.Append(r1cs.Row{A: sides[0], B: sides[1], C: append(sides[2], z)}, r1cs.Origin{})
	}
	system.Wires = len(values)
	return system, values
}

// baseGates returns a gate for each row of the base system.
func baseGates(rows *r1cs.System) *plonk.System {
	gates := &plonk.System{Pool: rows.Pool, Wires: rows.Wires - 1}
	for w := 1; w < rows.Wires; w++ {
		gates.Labels = append(gates.Labels, r1cs.Wire(w))
	}
	wireOf := func(side r1cs.Combination) plonk.Wire { return plonk.Wire(side[0].Wire - 1) }
	for i := range rows.Len() {
		row := rows.Row(i)
		gate := plonk.Gate{QM: field.One, QO: field.MinusOne, L: wireOf(row.A), R: wireOf(row.B), O: wireOf(row.C)}
		gates.Gates = append(gates.Gates, gate)
	}
	return gates
}

// A trial holds the files that a proof starts from, and the least time that one has taken.
type trial struct {
	circuit, key bytes.Buffer
	witness      r1cs.Assignment
	nanoseconds  float64
}

func backendCircuit(b *testing.B, systems compiled.Systems) *backend.Circuit {
	if systems.Gates != nil {
		circuit, err := backend.FromGates(systems.Gates, nil)
		require.NoError(b, err)
		return circuit
	}
	circuit, err := backend.FromRows(systems.Rows, nil)
	require.NoError(b, err)
	return circuit
}

func newTrial(b *testing.B, s shape, wantsGates bool) *trial {
	f := bn254(b)
	rows, values := s.build(f)
	systems := compiled.Systems{Rows: rows}
	if wantsGates {
		systems.Gates = baseGates(rows)
	}
	t := &trial{witness: r1cs.Assignment{Pool: rows.Pool, Values: values}, nanoseconds: math.Inf(1)}

	// The rows are stored as if optimized, with a pool that holds no value of the witness.
	rows.Pool = f.NewPool()
	for i := range rows.Len() {
		terms := rows.Row(i).C
		for k := range terms {
			terms[k].Coeff = rows.Pool.Import(t.witness.Pool, terms[k].Coeff)
		}
	}
	for w := range rows.Wires {
		rows.Labels = append(rows.Labels, r1cs.Wire(w))
	}
	if wantsGates {
		systems.Gates.Pool = rows.Pool
	}
	source := compiled.FromRows("source.r1cs", r1cs.NewSystem(rows.Header, f.NewPool()))
	require.NoError(b, circuitfile.Write(&t.circuit, source, compiled.NewTarget(2, systems), circuitfile.Attachments{}))

	key, _, err := backendCircuit(b, systems).ThrowawaySetup()
	require.NoError(b, err)
	require.NoError(b, key.Save(&t.key, container.Digest{}, true))
	return t
}

func cpuNanoseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

// prove takes the steps of "llzkc prove" that depend on the optimized system.
func (t *trial) prove(b *testing.B) {
	runtime.GC()
	start := cpuNanoseconds(b)
	file, err := circuitfile.Read("circuit", t.circuit.Bytes(), limits.Limits{}.WithDefaults())
	require.NoError(b, err)
	systems, err := file.Target.Load()
	require.NoError(b, err)
	keyFile, err := backend.ReadKeyFile(t.key.Bytes())
	require.NoError(b, err)
	key, err := backendCircuit(b, systems).OpenKey(keyFile)
	require.NoError(b, err)
	proof, err := key.Prove(systems.Rows.Restrict(t.witness))
	require.NoError(b, err)
	require.NoError(b, backend.Verify(key.VerifyingKey(), proof, systems.Rows.Pool, nil))
	t.nanoseconds = min(t.nanoseconds, cpuNanoseconds(b)-start)
}

// BenchmarkPrices reports each price as the difference between two systems, over the number of things in which they
// differ. The systems take turns, and the quickest proof of each counts, since other work can only slow one down.
func BenchmarkPrices(b *testing.B) {
	const terms, bits = 32, 4 // for each row; so many that they show beside the rest
	var trials []*trial
	add := func(s shape) *trial {
		trials = append(trials, newTrial(b, s, false))
		return trials[len(trials)-1]
	}
	base, doubled := add(shape{}), add(shape{moreRows: 1})
	long, distinct := add(shape{moreTerms: terms}), add(shape{moreTerms: terms, areDistinct: true})
	var wiresIn, bitsIn [3]*trial
	for side := range 3 {
		wiresIn[side] = add(shape{newWires: 1, side: side})
		bitsIn[side] = add(shape{newWires: bits, side: side, areBits: true})
	}
	gates := newTrial(b, shape{}, true)
	trials = append(trials, gates)

	for b.Loop() {
		for _, t := range trials {
			t.prove(b)
		}
	}

	price := func(with, without *trial, perRow float64) float64 {
		return (with.nanoseconds - without.nanoseconds) / (perRow * baseRows)
	}
	term := price(long, base, terms)
	b.ReportMetric(price(doubled, base, 1), "ns/Point")
	b.ReportMetric(term, "ns/Term")
	b.ReportMetric(price(distinct, long, terms), "ns/Coefficient")
	b.ReportMetric(price(wiresIn[2], base, 1)-term, "ns/wire")
	b.ReportMetric(price(wiresIn[0], wiresIn[2], 1), "ns/wireInA")
	b.ReportMetric(price(wiresIn[1], wiresIn[2], 1), "ns/wireInB")
	b.ReportMetric(price(bitsIn[2], base, bits)-term, "ns/bit")
	b.ReportMetric(price(bitsIn[0], bitsIn[2], bits), "ns/bitInA")
	b.ReportMetric(price(bitsIn[1], bitsIn[2], bits), "ns/bitInB")
	b.ReportMetric(gates.nanoseconds/domain, "ns/GatePoint")
}
