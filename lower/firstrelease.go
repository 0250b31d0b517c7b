package lower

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

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

// compileAsFirstReleased returns the circuit with the first release's rows, if those are sound.
func compileAsFirstReleased(ctx context.Context, module *ir.Op, settings stageSettings) (handle.Contents, error) {
	settings.AsFirstReleased = true
	released, err := compile(ctx, module, settings)
	if err != nil {
		return handle.Contents{}, err
	}
	settings.AsFirstReleased = false
	faithful, err := compile(ctx, module, settings)
	if ctx.Err() != nil {
		return handle.Contents{}, ctx.Err()
	}
	if _, atLimit := errors.AsType[*limits.Error](err); atLimit {
		return handle.Contents{}, err
	}
	if err != nil {
		return handle.Contents{}, &compiled.UnsoundError{Released: released.Circuit, Cause: err}
	}
	if row, missing := firstMissingRow(faithful, released); missing {
		site := faithful.Circuit.Compute.Sites[faithful.Rows.Origin(row).Site]
		cause := site.Error("the first release dropped this constraint")
		return handle.Contents{}, &compiled.UnsoundError{Released: released.Circuit, Cause: cause}
	}
	return released, nil
}

// firstMissingRow returns a row of wanted that other lacks. The two may number their wires, and order
// their rows, differently.
func firstMissingRow(wanted, other handle.Contents) (row int, missing bool) {
	if wanted.Rows.Equal(other.Rows) && slices.Equal(wanted.Circuit.Wiring.Slots, other.Circuit.Wiring.Slots) {
		return 0, false
	}
	present := map[fingerprint]bool{}
	names := nameWires(other)
	for i := range other.Rows.Len() {
		present[names.row(other.Rows.Row(i))] = true
	}
	names = nameWires(wanted)
	for i := range wanted.Rows.Len() {
		if !present[names.row(wanted.Rows.Row(i))] {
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
func nameWires(c handle.Contents) wireNames {
	names := wireNames{pool: c.Rows.Pool, wires: make([]fingerprint, c.Rows.Wires)}
	name := func(kind string, number int) fingerprint {
		return sha256.Sum256(binary.AppendUvarint([]byte(kind), uint64(number)))
	}
	for wire, slot := range c.Circuit.Wiring.Slots {
		if slot != compiled.NoSlot {
			names.wires[wire] = name("signal", int(slot))
		}
	}
	for i, wire := range c.Circuit.Wiring.Inputs {
		names.wires[wire] = name("input", i)
	}
	for i, unknown := range c.Circuit.Wiring.Unknowns {
		names.wires[unknown.Wire] = name("unknown", i)
	}
	for _, hint := range c.Circuit.Wiring.Hints {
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
