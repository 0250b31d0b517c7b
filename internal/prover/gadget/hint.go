package gadget

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/consensys/gnark/constraint/solver"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness"
)

// gnark knows a hint by the name of its function, so all gadgets share one. These are its first inputs, which say
// what it is called for. The leaves of the arguments follow.
const (
	kindInput = iota
	idInput
	firstLeafInput
)

// firstReleaseHintID is the hint's ID in the constraint systems that the first release compiled. gnark hashes the
// name of the function with the path of its package, and this package had another path then.
const firstReleaseHintID solver.HintID = 58168977

var errOtherGadget = errors.New("the constraint system has an LLZK gadget that no solver option is for; " +
	"pass the SolverOption of every gadget, each made from the same circuit and options, " +
	"and by the same llzkc release, as when the system was compiled")

// Option returns the solver option that supplies the hint. It keeps those of other gadgets.
func (g *Gadget) Option() solver.Option {
	return func(config *solver.Config) error {
		for _, id := range []solver.HintID{solver.GetHintID(g.hint()), firstReleaseHintID} {
			config.HintFunctions[id] = g.hintBefore(config.HintFunctions[id])
		}
		return nil
	}
}

// hintBefore returns a hint that passes the calls for other gadgets on to next, which may be nil.
func (g *Gadget) hintBefore(next solver.Hint) solver.Hint {
	return func(prime *big.Int, inputs, outputs []*big.Int) error {
		err := g.hint()(prime, inputs, outputs)
		if next != nil && errors.Is(err, errOtherGadget) {
			return next(prime, inputs, outputs)
		}
		return err
	}
}

func (g *Gadget) hint() solver.Hint { return g.passSolverOptionToProve }

// passSolverOptionToProve is the hint. Its name is all that gnark says if the option is missing, and
// stored constraint systems refer to it. If it is renamed or moved, Option must still supply the old ID.
func (g *Gadget) passSolverOptionToProve(prime *big.Int, inputs, outputs []*big.Int) error {
	f := g.formFor(prime, inputs)
	if f == nil || len(outputs) != f.hinted() {
		return errOtherGadget
	}
	pool := g.program.Source.Pool.Scratch(f.inputs)
	leaves := make([]field.Value, f.inputs)
	for i, input := range inputs[firstLeafInput:] {
		leaves[i] = pool.FromBig(input)
	}
	given := compiled.Given{Inputs: leaves}
	source, err := witness.Solve(context.Background(), g.program, pool, given, witness.Options{Check: true})
	if err != nil {
		return g.Report(err)
	}
	pool, values := f.assign(source.Assignment)
	outputs[0].SetUint64(0) // gnark got one output even if all wires are inputs
	withoutInputs := slices.Delete(values, f.outputs, f.outputs+f.inputs)
	for i, v := range withoutInputs {
		outputs[i].Set(pool.Big(v))
	}
	return nil
}

// formFor returns the form that a call of the hint is for, or nil if that is another gadget's.
func (g *Gadget) formFor(prime *big.Int, inputs []*big.Int) *form {
	isSameField := prime.Cmp(g.program.Source.Pool.Prime()) == 0
	if !isSameField || len(inputs) != firstLeafInput+len(g.program.Wiring.Inputs) {
		return nil
	}
	kind, id := inputs[kindInput], inputs[idInput]
	if !kind.IsUint64() || kind.Uint64() >= uint64(formKinds) {
		return nil
	}
	// A form that cannot be made is in no constraint system.
	f, err := g.forms[kind.Uint64()]()
	if err != nil || f.id.Cmp(id) != 0 {
		return nil
	}
	return f
}
