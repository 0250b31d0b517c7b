package optimizer

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// finish returns the live rows over the wires that they mention, in the order of the source.
func (s *state) finish() *r1cs.System {
	s.products, s.occurrences = products{}, occurrences{uses: s.uses}
	s.countUses()
	out := r1cs.NewSystem(s.source.Header, s.pool.NewPool())
	out.PrivateInputs = 0
	renamed, terms, rows := make([]wire, len(s.labels)), 0, 0
	for w, label := range s.labels {
		if wire(w) >= s.fixed && s.uses[w] == 0 {
			continue
		}
		renamed[w], out.Labels, terms = wire(len(out.Labels)), append(out.Labels, s.source.Label(label)), terms+int(s.uses[w])
		if first := wire(1 + s.source.Public()); label >= first && label < first+wire(s.source.PrivateInputs) {
			out.PrivateInputs++
		}
	}
	out.Wires = len(out.Labels)
	for id := range s.rows {
		if !s.rows[id].dead {
			rows++
		}
	}
	out.Reserve(rows, terms)

	orient := s.newOrienter()
	var buffer row
	for id := range s.rows {
		r := &s.rows[id]
		if r.dead {
			continue
		}
		buffer = row{terms: append(buffer.terms[:0], r.terms...), a: r.a, b: r.b}
		for i, t := range r.terms {
			buffer.terms[i] = r1cs.Term{Coeff: out.Pool.Import(s.pool, t.Coeff), Wire: renamed[t.Wire]}
		}
		sides := buffer.sides()
		if orient.swaps(r.sides()) {
			sides.A, sides.B = sides.B, sides.A
		}
		out.Append(sides, s.source.Origin(int(r.source)))
		r.terms = nil
	}
	return out
}

// An orienter keeps the wires in B few, since in Groth16 each costs a multiplication in G2.
type orienter struct {
	inB  []bool
	uses []int32
}

func (s *state) newOrienter() *orienter {
	o := &orienter{inB: make([]bool, len(s.labels)), uses: make([]int32, len(s.labels))}
	for id := range s.rows {
		sides := s.rows[id].sides()
		for _, t := range sides.A {
			o.inB[t.Wire] = o.inB[t.Wire] || mentions(sides.B, t.Wire)
		}
		for _, t := range s.rows[id].terms[:s.rows[id].b] {
			o.uses[t.Wire]++
		}
	}
	return o
}

// swaps reports whether A had better be B. A new wire in B costs less the more products share it.
func (o *orienter) swaps(sides r1cs.Row) bool {
	cost := func(c combination) (total int) {
		for _, t := range c {
			if !o.inB[t.Wire] && t.Wire != r1cs.One {
				total += 1 << 20 / int(o.uses[t.Wire])
			}
		}
		return total
	}
	swap, chosen := cost(sides.A) < cost(sides.B), sides.B
	if swap {
		chosen = sides.A
	}
	for _, t := range chosen {
		o.inB[t.Wire] = true
	}
	return swap
}
