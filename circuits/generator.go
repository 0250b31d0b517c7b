package circuits

// This file computes the witnesses of a .r1cs or a .zkey file with circom's generator.

import (
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/internal/witness/generator"
)

// A circomGenerator is a generator that fits a circuit.
type circomGenerator struct {
	*generator.Generator
	// A generator cannot list its inputs. With a .sym file, hasPorts is set and ports lists them.
	hasPorts bool
	ports    []r1cs.Port
}

// openGenerator compiles the attached generator, and refuses that of another circuit as far as sizes and names tell.
func (c *Circuit) openGenerator(ctx context.Context) error {
	progress.Step(c.options.reporting(ctx), "loading the witness generator")
	file := c.attached.Generator
	opts := generator.Options{Limits: limits.Limits(c.options.Limits), CacheDir: c.options.CacheDir}
	g, err := generator.Open(ctx, file.Name, file.Data, opts)
	if err != nil {
		return err
	}
	misfit := func(how string) error {
		return fmt.Errorf("%s is not the generator of %s: %s; give the one from the same run of circom",
			file.Name, c.program.File, how)
	}
	if prime := c.field().Prime(); g.Prime().Cmp(prime) != 0 {
		return misfit(fmt.Sprintf("it computes over the prime %s, not %s", g.Prime(), prime))
	}
	if wires := c.program.Source.Wires; g.Wires() != wires {
		return misfit(fmt.Sprintf("it gives %d wires, not %d", g.Wires(), wires))
	}
	c.generator = &circomGenerator{Generator: g}
	names := c.program.Names
	if names == nil {
		return nil
	}
	c.generator.ports, c.generator.hasPorts = g.Ports(func(yield func(string) bool) {
		for _, symbol := range names.Symbols {
			if !yield(symbol.Name) {
				return
			}
		}
	})
	if !c.generator.hasPorts {
		return misfit("it takes other inputs than " + names.File + " has")
	}
	c.markPublicPorts()
	return nil
}

// markPublicPorts marks the generator's inputs whose wires are public. circom never removes one of those.
func (c *Circuit) markPublicPorts() {
	isPublic := map[string]bool{}
	for _, port := range c.program.OutputPorts() { // a .zkey counts its public inputs among these
		isPublic[port.Name] = true
	}
	for _, port := range c.program.InputPorts() {
		isPublic[port.Name] = port.Public
	}
	for i, port := range c.generator.ports {
		c.generator.ports[i].Public = isPublic[port.Name]
	}
}

// generate runs the generator on an input that is not a .wtns file.
func (c *Circuit) generate(ctx context.Context, input Input, opts WitnessOptions) (*Witness, error) {
	source := c.program.Source
	pool := source.Pool.Scratch(source.Wires)
	named, err := c.generator.read(input, pool, opts.Reduce)
	if err != nil {
		// What "witness --all" prints is an input too. It has the paths of all wires, and needs no generator.
		all, allErr := c.assign(ctx, input, opts)
		if _, isNotAll := errors.AsType[*InputError](allErr); isNotAll {
			return nil, &InputError{err}
		}
		return c.newWitness(all, c.checksAtOnce(opts)), allErr
	}
	a, err := c.generator.Run(ctx, named, pool, opts.Log)
	if err != nil {
		return nil, err
	}
	w := c.newWitness(witness.Solution{Assignment: a}, false)
	w.isGenerated = true
	if c.checksAtOnce(opts) {
		return w, w.check()
	}
	return w, nil
}

// explainOtherGenerator is for a witness from the generator that turns out to be false. A generator checks the
// constraints of its own circuit, so that says nothing about the statement. Most often the circuit was changed, and
// one of the files is from before.
func (c *Circuit) explainOtherGenerator(failure string) error {
	return fmt.Errorf("%s took the input, but its witness is false; so it is the generator of another circuit, "+
		"or circom was told to leave out its checks\n%s", c.attached.Generator.Name, failure)
}

// read returns what an input gives, as values of pool.
func (g *circomGenerator) read(input Input, pool *field.Pool, reduce bool) ([]compiled.NamedInput, error) {
	if input.kind == valuesByPosition {
		return nil, errors.New("give the inputs by name: " + inputs.NoOrder)
	}
	if g.hasPorts {
		form := inputs.Form{Ports: g.ports, HasSourceNames: true, IsOfGenerator: true, Reduce: reduce}
		given, err := input.fill(form, pool)
		if err != nil {
			return nil, err
		}
		return given.Named(g.ports), nil
	}
	form := inputs.GeneratorForm{Size: g.InputSize, Count: g.InputCount(), Reduce: reduce}
	if input.kind == valuesByName {
		return inputs.ByNameForGenerator(input.byName, form, pool)
	}
	text, err := usertext.Decode(input.name, input.data)
	if err != nil {
		return nil, err
	}
	return inputs.ParseForGenerator(input.name, text, form, pool)
}
