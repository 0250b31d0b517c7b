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

// gnark knows a hint by the name of its function, so all gadgets share one. Its inputs are the kind
// of form, the form's id, and the leaves of the arguments.
const hintHeader = 2

var errOtherGadget = errors.New("the constraint system has an LLZK gadget that no solver option is for; " +
	"pass the SolverOption of every gadget, each made from the same circuit and options, and by the same llzkc release, as when the system was compiled")

// Option returns the solver option that supplies the hint. It keeps those of other gadgets.
func (g *Gadget) Option() solver.Option {
	id := solver.GetHintID(g.hint())
	return func(config *solver.Config) error {
		other := config.HintFunctions[id]
		config.HintFunctions[id] = func(prime *big.Int, inputs, outputs []*big.Int) error {
			err := g.hint()(prime, inputs, outputs)
			if other != nil && errors.Is(err, errOtherGadget) {
				return other(prime, inputs, outputs)
			}
			return err
		}
		return nil
	}
}

func (g *Gadget) hint() solver.Hint { return g.passSolverOptionToProve }

// passSolverOptionToProve is the hint. Its name is all that gnark says if the option is missing, and
// stored constraint systems refer to it.
func (g *Gadget) passSolverOptionToProve(prime *big.Int, inputs, outputs []*big.Int) error {
	f := g.formFor(prime, inputs)
	if f == nil || len(outputs) != f.hinted() {
		return errOtherGadget
	}
	pool := g.program.Source.Pool.Scratch(f.inputs)
	leaves := make([]field.Value, f.inputs)
	for i, input := range inputs[hintHeader:] {
		leaves[i] = pool.FromBig(input)
	}
	source, err := witness.Solve(context.Background(), g.program, pool, compiled.Given{Inputs: leaves}, true)
	if err != nil {
		return g.Report(err)
	}
	pool, values := f.assign(source.Assignment)
	outputs[0].SetUint64(0) // in case it stands for no wire
	for i, v := range slices.Delete(values, f.outputs, f.outputs+f.inputs) {
		outputs[i].Set(pool.Big(v))
	}
	return nil
}

// formFor returns the form that a call of the hint is for, or nil if that is another gadget's.
func (g *Gadget) formFor(prime *big.Int, inputs []*big.Int) *form {
	if len(inputs) != hintHeader+len(g.program.Wiring.Inputs) || prime.Cmp(g.program.Source.Pool.Prime()) != 0 {
		return nil
	}
	kind, id := inputs[0], inputs[1]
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
