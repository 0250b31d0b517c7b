package compiled

// This file decides whether the rows of the first release may still be used for a circuit.
//
// That release could lose a constraint. Its keys must keep working where it lost none, and must be
// refused where it did. So the circuit is also compiled faithfully, and each faithful row is sought
// among the old ones.

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/eval"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// An UnsoundError refuses revision 1 for a circuit of which its rows lack a constraint. They may imply
// it all the same, but that cannot be shown.
type UnsoundError struct {
	// Released has those rows, so that keys which were made for them can be recognized.
	Released *Circuit
	cause    error // says where the constraint is
}

func (e *UnsoundError) Error() string {
	return e.cause.Error() + "\nthe rows of revision 1 cannot be shown to be sound, so its keys could prove " +
		"false statements and are refused; make new keys with the latest revision, and replace the verifier"
}

func (e *UnsoundError) Unwrap() error { return e.cause }

// compileAsFirstReleased returns the circuit with the first release's rows, if those are sound.
func compileAsFirstReleased(ctx context.Context, module *ir.Op, settings eval.Options) (*Circuit, error) {
	settings.AsFirstReleased = true
	released, err := compile(ctx, module, settings)
	if err != nil {
		return nil, err
	}
	settings.AsFirstReleased = false
	faithful, err := compile(ctx, module, settings)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if _, atLimit := errors.AsType[*limits.Error](err); atLimit {
		return nil, err
	}
	if err != nil {
		return nil, &UnsoundError{released, err}
	}
	if row, missing := firstMissingRow(faithful, released); missing {
		site := faithful.Compute.Sites[faithful.Source.Origin(row).Site]
		return nil, &UnsoundError{released, site.Error("the first release dropped this constraint")}
	}
	return released, nil
}

// firstMissingRow returns a row of wanted that other lacks. The two may number their wires, and order
// their rows, differently.
func firstMissingRow(wanted, other *Circuit) (row int, missing bool) {
	if wanted.Source.Equal(other.Source) && slices.Equal(wanted.Wiring.Slots, other.Wiring.Slots) {
		return 0, false
	}
	present := map[fingerprint]bool{}
	names := nameWires(other)
	for i := range other.Source.Len() {
		present[names.row(other.Source.Row(i))] = true
	}
	names = nameWires(wanted)
	for i := range wanted.Source.Len() {
		if !present[names.row(wanted.Source.Row(i))] {
			return i, true
		}
	}
	return 0, false
}

// A fingerprint stands for a wire, a sum or a row by what it means, and not by wire numbers.
type fingerprint [sha256.Size]byte

type wireNames struct {
	pool  *field.Pool
	wires []fingerprint
}

// nameWires names an input by its place, a signal by its slot, and an auxiliary wire by how its value
// is computed. So two divisions by the same signal give the same row, and losing one does no harm.
func nameWires(c *Circuit) wireNames {
	names := wireNames{pool: c.Source.Pool, wires: make([]fingerprint, c.Source.Wires)}
	name := func(kind string, number int) fingerprint {
		return sha256.Sum256(binary.AppendUvarint([]byte(kind), uint64(number)))
	}
	for wire, slot := range c.Wiring.Slots {
		if slot != witness.NoSlot {
			names.wires[wire] = name("signal", int(slot))
		}
	}
	for i, wire := range c.Wiring.Inputs {
		names.wires[wire] = name("input", i)
	}
	for i, unknown := range c.Wiring.Unknowns {
		names.wires[unknown.Wire] = name("unknown", i)
	}
	for _, hint := range c.Wiring.Hints {
		recipe := fmt.Sprintf("hint %d %d %x", hint.Op, hint.Count, names.sums(hint.Inputs...))
		for i := range hint.Count {
			names.wires[int(hint.Out)+i] = name(recipe, i)
		}
	}
	return names
}

func (n wireNames) row(row r1cs.Row) fingerprint { return n.sums(row.A, row.B, row.C) }

func (n wireNames) sums(sums ...r1cs.Combination) fingerprint {
	var text []byte
	for _, sum := range sums {
		terms := make([][]byte, len(sum))
		for i, term := range sum {
			terms[i] = n.pool.AppendBytes(slices.Clone(n.wires[term.Wire][:]), term.Coeff)
		}
		slices.SortFunc(terms, slices.Compare)
		text = binary.AppendUvarint(text, uint64(len(terms)))
		text = append(text, slices.Concat(terms...)...)
	}
	return sha256.Sum256(text)
}
