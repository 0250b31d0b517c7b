package unique

// This file applies the dear rules to each distinct component once.
//
// A part is proved as a system of its own, with what is known of its variables at that time. The result is filed under
// exactly those premises, not under a template's name. So it holds wherever they recur, whatever the caller takes for a
// component.

import (
	"crypto/sha256"
	"encoding/binary"
	"math/big"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// A Part is the rows from First up to End: those of a component with all its subcomponents.
type Part struct{ First, End int }

// maxPartRows bounds the parts that are worth copying. Larger ones are few, and are left to the sweep of the whole.
const maxPartRows = 5000

// An excerpt is a part with its variables numbered anew, and all that is known of them.
type excerpt struct {
	rows              []equations.Row
	vars              []equations.Var // the variable of the whole that each of its own is
	ranges            []bounds.Range
	isKnown, isWanted []bool
}

func (p *prover) proveParts(parts []Part) {
	results := map[[sha256.Size]byte][]equations.Var{}
	for _, part := range parts {
		if part.End-part.First > maxPartRows || !p.hasStuckRow(part) {
			continue
		}
		if p.isSpent() {
			return
		}
		e := p.excerptOf(part)
		digest := e.digest()
		learned, isProved := results[digest]
		if !isProved {
			learned = p.proveExcerpt(e)
			results[digest] = learned
		}
		for _, v := range learned {
			p.learn(e.vars[v])
		}
		p.settle(bounds.Unlimited)
	}
}

func (p *prover) hasStuckRow(part Part) bool {
	for i := part.First; i < part.End; i++ {
		if p.isStuck(&p.Rows[i]) {
			return true
		}
	}
	return false
}

func (p *prover) excerptOf(part Part) (e excerpt) {
	e.rows, e.vars = p.Excerpt(part.First, part.End)
	for _, v := range e.vars {
		e.ranges = append(e.ranges, p.Range(v))
		e.isKnown = append(e.isKnown, p.isKnown[v])
		e.isWanted = append(e.isWanted, p.isWanted[v])
	}
	p.Work += len(e.rows) + len(e.vars)
	return e
}

// proveExcerpt returns the variables of an excerpt that become known, by its own numbers.
func (p *prover) proveExcerpt(e excerpt) []equations.Var {
	system := equations.NewSystem(p.Field, len(e.vars), e.rows)
	inner := newProver(p.ctx, bounds.Given(system, e.ranges), e.isKnown, e.isWanted)
	inner.maxWork = (p.maxWork - p.Work) / 2 // so that one hard part leaves something for the others
	inner.sweepUntilStuck()
	p.Work += inner.Work
	return inner.learned
}

// digest is equal for two excerpts only if they have the same rows, ranges and known variables.
func (e excerpt) digest() [sha256.Size]byte {
	text := binary.AppendUvarint(nil, uint64(len(e.rows)))
	for _, row := range e.rows {
		for _, side := range [...]equations.Sum{row.A, row.B, row.C} {
			text = binary.AppendUvarint(text, uint64(len(side)))
			for _, t := range side {
				text = appendInteger(binary.AppendUvarint(text, uint64(t.Var)), t.Coeff)
			}
		}
	}
	for v, r := range e.ranges {
		text = appendFlags(text, e.isKnown[v], e.isWanted[v], r.IsBounded())
		if r.IsBounded() {
			text = appendInteger(appendInteger(text, r.Low), r.High)
		}
	}
	return sha256.Sum256(text)
}

func appendInteger(text []byte, x *big.Int) []byte {
	text = binary.AppendVarint(text, int64(x.Sign()*len(x.Bits())))
	for _, word := range x.Bits() {
		text = binary.AppendUvarint(text, uint64(word))
	}
	return text
}

func appendFlags(text []byte, flags ...bool) []byte {
	var packed byte
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	return append(text, packed)
}
