package inputs

// circom's witness generator knows its inputs only by hashes of their names, and only their sizes. So there is no Form
// to fill in. This file takes the names from the input, and asks about each.

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A GeneratorForm says which values may be given to a witness generator.
type GeneratorForm struct {
	// Size returns the number of integers in the input with a name. A bus of main is an input, and so is each of its
	// signals under its whole path, as in "p[1].x".
	Size func(name string) (count int, found bool)
	// Count is the number of integers in all inputs together.
	Count int
	// Reduce is as in [Form].
	Reduce bool
}

// A collection is the inputs that have been given to a GeneratorForm so far.
type collection struct {
	GeneratorForm
	integers *integerParser

	inputs  []compiled.NamedInput
	total   int             // of their integers
	given   map[string]bool // their names
	started map[string]bool // the buses that they are signals of
}

func newCollection(form GeneratorForm, pool *field.Pool) *collection {
	return &collection{
		GeneratorForm: form,
		integers:      newIntegerParser(pool, form.Reduce),
		given:         map[string]bool{},
		started:       map[string]bool{},
	}
}

// ByNameForGenerator is [ParseForGenerator] for a flat slice of integers under each name. Its errors have no position.
func ByNameForGenerator(
	values map[string][]*big.Int, form GeneratorForm, pool *field.Pool,
) ([]compiled.NamedInput, error) {
	c := newCollection(form, pool)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := c.fill(key, values[key]); err != nil {
			return nil, err
		}
	}
	return c.finish()
}

// fill gives an input its integers, in flat order.
func (c *collection) fill(key string, integers []*big.Int) error {
	t, found := c.resolve(key)
	if !found && len(integers) == 0 {
		return nil // A generator does not tell an input of size 0 from an unknown one.
	}
	if !found {
		return unknownToGenerator(key)
	}
	values := make([]field.Value, len(integers))
	for i, integer := range integers {
		var problem string
		values[i], problem = c.integers.convert(integer)
		switch {
		case problem == "":
		case len(integers) == 1:
			return t.fault(problem)
		default:
			return t.at(fmt.Sprintf("[%d]", i)).fault(problem)
		}
	}
	return c.add(t, values)
}

// A sizedTarget is an input of which only the number of integers is known, or an element within it.
type sizedTarget struct {
	target
	size int
}

func (t sizedTarget) at(indices string) sizedTarget {
	t.element += indices
	return t
}

// fault returns an error such as: input "a" must be an array of 6 integers, but it has 5.
func (t sizedTarget) fault(problem string) error {
	if t.size == 1 {
		return t.mustBe("one integer", problem)
	}
	return t.mustBe(fmt.Sprintf("an array of %d integers", t.size), problem)
}

// inputName returns the generator's name for what a key names.
func inputName(key string) string { return strings.TrimPrefix(key, mainName+".") }

func (c *collection) resolve(key string) (_ sizedTarget, found bool) {
	size, found := c.Size(inputName(key))
	return sizedTarget{target: target{name: key}, size: size}, found
}

// namesHint completes an error that the names of the inputs would improve.
const namesHint = "the witness generator cannot list its inputs, but with circom's .sym file as " +
	string(option.Names) + " llzkc can name them"

func unknownToGenerator(key string) error {
	if strings.ContainsAny(inputName(key), ".[") {
		return fmt.Errorf("unknown input %.64q; give an array whole, and a bus either flat or by all its fields; %s",
			key, namesHint)
	}
	return fmt.Errorf("unknown input %.64q; %s", key, namesHint)
}

// add takes the values of an input.
func (c *collection) add(t sizedTarget, values []field.Value) error {
	input := compiled.NamedInput{Name: inputName(t.name), Values: values}
	bus := input.Bus()
	switch {
	case len(values) != t.size:
		return t.fault(fmt.Sprintf("has %d", len(values)))
	case c.given[input.Name] || c.started[input.Name] || bus != "" && c.given[bus]:
		return t.fault(givenTwice)
	}
	c.given[input.Name] = true
	if bus != "" {
		c.started[bus] = true
	}
	c.inputs = append(c.inputs, input)
	c.total += len(values)
	return nil
}

// finish returns the inputs, or an error if some are missing.
func (c *collection) finish() ([]compiled.NamedInput, error) {
	if c.total >= c.Count {
		return c.inputs, nil
	}
	given := "none"
	if len(c.inputs) > 0 {
		names := make([]string, len(c.inputs))
		for i, input := range c.inputs {
			names[i] = usertext.Printable(input.Name)
		}
		given = "only " + usertext.Abridged(names)
	}
	return nil, fmt.Errorf("an input is missing: the circuit takes %d integers, and lacks %d of them since it was "+
		"given %s; %s", c.Count, c.Count-c.total, given, namesHint)
}
