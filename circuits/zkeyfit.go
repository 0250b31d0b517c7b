package circuits

// This file takes a .zkey file as the key of a circuit that was compiled apart from it, and proves with such a key.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/prover/zkeyprover"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An importedKey is a .zkey file together with the way in which a circuit's witnesses fit it.
type importedKey struct {
	*zkeyFile
	// wiresOf returns the values of the key's wires.
	wiresOf func(*Witness) r1cs.Assignment
}

// OpenZKey returns the Groth16 key in the .zkey file at path, to prove c's witnesses with. c is one of these:
//
//   - The .r1cs file that the key was made from.
//   - The source that circom made that file of, compiled with [Options].Names. llzkc's own witness is then put into the
//     order of circom's, which is far faster than to run circom's generator.
//   - The circuit of [ProvingKey.WriteZKey] or [Circuit.WriteR1CS], if the key came from one of those.
//
// Unlike the key alone, c can say which constraint a false witness breaks. It need not be optimized, so [O0] saves
// time. A circuit that is not the key's is refused here, or else by [ProvingKey.Prove], and never gives a wrong proof.
func (c *Circuit) OpenZKey(ctx context.Context, path string) (*ProvingKey, error) {
	return withFile(nil, path, func(file fs.File) (*ProvingKey, error) {
		if contents, isZKey := zkeyInPlace(file); isZKey {
			return c.openZKey(ctx, path, contents)
		}
		data, err := filekind.ReadAll(path, file, filekind.AsKeys, c.options.Limits.FileSize)
		if err != nil {
			return nil, err
		}
		return c.openZKey(ctx, path, bytes.NewReader(data))
	})
}

func (c *Circuit) openZKey(ctx context.Context, name string, contents sizedReader) (*ProvingKey, error) {
	if c.Backend() != Groth16 {
		return nil, fmt.Errorf("%s is a Groth16 key, but the circuit was compiled for %q; leave out the backend",
			name, c.Backend())
	}
	if c.HasLookups() {
		return nil, zkeyHasNoLookups(name)
	}
	key, err := readZKey(ctx, name, contents, c.options)
	if err != nil {
		return nil, err
	}
	if err := c.checkStatementOf(key); err != nil {
		return nil, err
	}
	switch {
	case c.attached.Placement != nil:
		return c.keyOfPlacement(key)
	case c.ownKey != nil && key.Wires == c.ownKey.Wires: // such as a later contribution to the same ceremony
		return c.keyOfRows(key, &c.program.Source.Outline), nil
	case c.ownKey != nil:
		return nil, fmt.Errorf("%s has %d wires, and %s has %d; give only one of the two keys",
			name, key.Wires, c.ownKey.name, c.ownKey.Wires)
	}
	return c.findRowsOf(ctx, key)
}

// checkStatementOf requires that a key is on c's curve, and has as many public values.
func (c *Circuit) checkStatementOf(key *zkeyFile) error {
	isSource := c.program.Kind == compiled.FromLLZK
	if curve := key.Curve.ID(); curve != c.field().Curve() {
		advice := "give the circuit that the key was made from"
		if isSource {
			advice = fmt.Sprintf("if it is the key's source, compile it with %s %s", option.Field, curve)
		}
		return fmt.Errorf("%s is a key on the curve %s, but the circuit is over another field; %s",
			key.name, curve, advice)
	}
	public := c.program.Source.Public()
	if key.Public == public {
		return nil
	}
	advice := "give the circuit that the key was made from"
	if p := c.attached.Placement; p != nil && public < key.Public && key.Wires == len(p.Signals) {
		advice = fmt.Sprintf("by %s, %s is public too, so list it in the main component or with %s",
			p.File, usertext.Printable(c.program.SignalName(p.Signals[public+1])), option.Public)
	}
	return fmt.Errorf("%s has %d public values, but the circuit has %d; %s", key.name, key.Public, public, advice)
}

func (c *Circuit) keyOfPlacement(key *zkeyFile) (*ProvingKey, error) {
	if wires := len(c.attached.Placement.Signals); wires != key.Wires {
		return nil, fmt.Errorf("%s has %d wires, but %s has %d; give the .sym file from the run of circom that made "+
			"the key's .r1cs file, with the same one of --O0, --O1 and --O2",
			key.name, key.Wires, c.attached.Placement.File, wires)
	}
	return &ProvingKey{circuit: c, verifying: key.verifying, imported: &importedKey{key, (*Witness).circomWires}}, nil
}

// keyOfRows is for a key that has the wires of some rows of c.
func (c *Circuit) keyOfRows(key *zkeyFile, rows *r1cs.Outline) *ProvingKey {
	wiresOf := func(w *Witness) r1cs.Assignment { return rows.Select(w.source.Assignment) }
	return &ProvingKey{circuit: c, verifying: key.verifying, imported: &importedKey{key, wiresOf}}
}

// findRowsOf looks for the rows of c that a key was made for. The key does not say at which level and by which
// revision they were optimized, so each is tried, from the one that costs least to try.
func (c *Circuit) findRowsOf(ctx context.Context, key *zkeyFile) (*ProvingKey, error) {
	if pk, err := c.keyOfAnyLevel(ctx, key); pk != nil || err != nil {
		return pk, err
	}
	if c.program.Kind == compiled.FromR1CS {
		source, err := c.program.Source.Load()
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%s was not made from %s: %s; give the .r1cs file that it was made from, "+
			"or the .zkey alone as the circuit", key.name, c.program.File, compareRows(key, source))
	}
	for variant := range c.variants(ctx, c.possibleRevisions()) {
		if variant.deriveTarget(ctx) != nil {
			continue // its rows contradict each other, so no key was made for them
		}
		pk, err := variant.keyOfAnyLevel(ctx, key)
		if err != nil {
			return nil, err
		}
		if pk != nil {
			pk.openedFor = c
			return pk, nil
		}
	}
	return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s was not made for llzkc's constraints of this circuit; if it was "+
		"made from circom's .r1cs file, give circom's .sym file with %s", key.name, option.Names))
}

// keyOfAnyLevel tries the source rows of c, and what each level makes of them. It returns nil if none is the key's.
func (c *Circuit) keyOfAnyLevel(ctx context.Context, key *zkeyFile) (*ProvingKey, error) {
	source, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	if compareRows(key, source) == "" {
		return c.keyOfRows(key, &c.program.Source.Outline), nil
	}
	own, err := c.target.Load()
	if err != nil {
		return nil, err
	}
	if compareRows(key, own.Rows) == "" {
		return c.keyOfRows(key, &c.target.RowOutline), nil
	}
	for _, opts := range c.optimizations() {
		isOwn := c.source != nil && opts == optimization{c.options.optimizing(), c.options.revision()}
		if isOwn || opts.ForGates || key.Wires > source.Wires {
			continue
		}
		rows, err := c.rowsBy(ctx, opts)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// Rows that contradict each other do not compile at this level, so no key was made for them.
		if err == nil && compareRows(key, rows) == "" {
			return c.keyOfRows(key, new(rows.Outline)), nil
		}
	}
	return nil, nil
}

// compareRows says how a key differs from some rows, or returns "" if it has their wires and their factors A and B.
func compareRows(key *zkeyFile, rows *r1cs.System) (misfit string) {
	// [Circuit.WriteR1CS] may have added a row for each public value.
	hasTheRows := key.Rows() >= rows.Len() && key.Rows() <= rows.Len()+rows.Public()
	if key.Wires != rows.Wires || !hasTheRows {
		return fmt.Sprintf("it has %d rows and %d wires, not %d and %d", key.Rows(), key.Wires, rows.Len(), rows.Wires)
	}
	if row, differs := key.FirstDifference(rows); differs {
		return fmt.Sprintf("they differ in row %d (counting from 0)", row)
	}
	return ""
}

// proveImported returns a proof that has been verified.
func (pk *ProvingKey) proveImported(ctx context.Context, w *Witness) (*Proof, error) {
	verdict := w.check()
	_, isUndecided := errors.AsType[undecidedError](verdict)
	if verdict != nil && !isUndecided {
		return nil, verdict
	}
	key := pk.imported
	made, err := zkeyprover.Prove(ctx, key.Key, key.wiresOf(w))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key.name, err)
	}
	proof := &Proof{made}
	err = pk.verifying.Verify(w.Public(), proof)
	_, isFalse := errors.AsType[*FalseError](err)
	switch {
	case err == nil:
		return proof, nil
	case !isFalse:
		return nil, err
	case !isUndecided:
		return nil, pk.circuit.explainMisfit(key.name)
	case w.isGenerated:
		return nil, pk.circuit.explainOtherGenerator(explainFalse(key.name))
	}
	return nil, &FalseError{errors.New(explainFalse(key.name))}
}

// explainFalse is for a proof that fails when nothing but the key could judge the witness.
func explainFalse(key string) string {
	return key + ": the witness does not satisfy the key's constraints, unless the key is damaged; " +
		"a .zkey cannot say which one fails, so to see that, " +
		"give its .r1cs file as the circuit and the .zkey as the keys"
}

// explainMisfit is for a proof that fails although the witness satisfies c. That says nothing about the statement.
func (c *Circuit) explainMisfit(key string) error {
	causes := "the key was made from another circuit of the same shape"
	if p := c.attached.Placement; p != nil {
		causes = "the source or one of its libraries is not the one that the key was made from, " +
			"or " + p.File + " is from another version or level of circom"
	}
	return fmt.Errorf("the witness satisfies the circuit, but not the constraints of %s; so %s, or the key is damaged",
		key, causes)
}
