package reference

import (
	"errors"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// ErrTooLarge says that a program has too many assignments to try them all.
var ErrTooLarge = errors.New("too many assignments")

// maxAssignments is the most runs for one program. Over the greater primes it allows for three public wires, and for
// one more wire in some of their assignments.
func maxAssignments(prime int) int { return max(3000, 4*prime*prime*prime) }

// Bounds say which statements a compiler's constraints may prove. A statement is a value for each
// public wire: main's public members, then its public inputs. Both lists are in ascending order.
//
// They differ only by statements that involve a doubtful value; see [taint].
type Bounds struct {
	Must [][]int // these have to be provable
	May  [][]int // all of Must, and nothing else may be provable
}

// Provable runs the constraints of the module's llzk.main on every assignment of its inputs and
// members. The prime has to be tiny.
func Provable(module *ir.Op, settings Settings) (bounds Bounds, err error) {
	defer catch(&err)
	wires := &assignment{}
	for range maxAssignments(int(settings.Prime.Int64())) {
		c := &checker{machine: &machine{Settings: settings}, wires: wires}
		statement := c.checkMain(module)
		if c.verdict != failed {
			bounds.May = appendOnce(bounds.May, statement)
		}
		if c.verdict == clean {
			bounds.Must = append(bounds.Must, statement)
			wires.keepFirst(len(statement)) // one witness is enough
		}
		if !wires.advance() {
			return bounds, nil
		}
	}
	return Bounds{}, ErrTooLarge
}

func appendOnce(sorted [][]int, statement []int) [][]int {
	if len(sorted) > 0 && slices.Equal(sorted[len(sorted)-1], statement) {
		return sorted
	}
	return append(sorted, statement)
}

// An assignment counts through the values of the wires like an odometer. A wire gets its digit when a
// run first reads it, so a run that ends early stands for all values of the wires that it did not read.
type assignment struct {
	digits []int
	limits []int // each digit is below its limit
	read   int   // how many wires this run has read
}

// next returns the value, below limit, of a wire that this run has not read before.
func (a *assignment) next(limit int) int {
	if a.read == len(a.digits) {
		a.digits = append(a.digits, 0)
		a.limits = append(a.limits, limit)
	}
	a.read++
	return a.digits[a.read-1]
}

func (a *assignment) keepFirst(n int) {
	a.digits = a.digits[:n]
	a.limits = a.limits[:n]
}

// advance prepares the next run, and reports whether there is one.
func (a *assignment) advance() bool {
	a.read = 0
	for last := len(a.digits) - 1; last >= 0; last-- {
		if a.digits[last]+1 < a.limits[last] {
			a.digits[last]++
			a.keepFirst(last + 1)
			return true
		}
	}
	return false
}

// checkMain makes one run, and returns its statement. It reads the public wires first, in their order.
func (c *checker) checkMain(module *ir.Op) (statement []int) {
	mainType := module.Attrs.Get("llzk.main").(ir.TypeAttr).Type
	main := newComponent(mainType.(*ir.StructType), nil)
	for _, op := range main.def.Body(0).Ops {
		if op.Kind == ir.StructMember && op.Attrs.Has("llzk.pub") {
			c.member(main, op.SymbolName())
		}
	}
	function, firstInput := main.constraints()
	inputTypes := function.FunctionType().Inputs[firstInput:]
	inputs := make([]datum, len(inputTypes))
	readInputs := func(public bool) {
		for i, t := range inputTypes {
			if function.ArgAttrs(firstInput+i).Has("llzk.pub") == public {
				inputs[i] = c.build(t, main.params, c.wire)
			}
		}
	}
	readInputs(true)
	statement = slices.Clone(c.wires.digits[:c.wires.read])
	readInputs(false)
	c.constrain(datum{component: main}, inputs, path{})
	return statement
}

// wire reads a new wire. An i1 is 0 or 1. Over a tiny prime every felt is also in the range of an index.
func (c *checker) wire(t ir.Type) datum {
	limit := int(c.Prime.Int64())
	if t == (ir.BoolType{}) {
		limit = 2
	}
	return datum{mark: mark{onWire: true}, number: big.NewInt(int64(c.wires.next(limit)))}
}

// A component is an instance of a struct, with those of its members that the run has read.
type component struct {
	def     *ir.Op
	params  templateParams
	members map[string]datum
}

// templateParams gives the integer for each parameter of a template.
type templateParams map[string]*big.Int

// integer returns the value of a dimension or a template argument.
func (p templateParams) integer(a ir.Attr) *big.Int {
	if name, isParam := a.(ir.SymbolRef); isParam {
		return p[name.Path[0]]
	}
	return ir.Number(a)
}

func newComponent(t *ir.StructType, outer templateParams) *component {
	instance := &component{def: t.Name.Resolve(), params: templateParams{}, members: map[string]datum{}}
	for i, arg := range t.Args {
		name := instance.def.TemplateParams()[i].SymbolName()
		instance.params[name] = outer.integer(arg)
	}
	return instance
}

// constraints returns the written function that holds the constraints of a component, and the position
// of its first input.
func (instance *component) constraints() (function *ir.Op, firstInput int) {
	constrain := instance.def.Child("constrain")
	if constrain == nil || constrain.Attrs.Has("llzk.derived") {
		return instance.def.Child("product"), 0
	}
	return constrain, 1
}

func (c *checker) member(instance *component, name string) datum {
	if _, known := instance.members[name]; !known {
		instance.members[name] = c.build(instance.def.Child(name).DeclaredType(), instance.params, c.wire)
	}
	return instance.members[name]
}

// build makes a datum of type t, and asks newScalar for each scalar that is not inside a component.
func (c *checker) build(t ir.Type, params templateParams, newScalar func(ir.Type) datum) datum {
	var partTypes []ir.Type
	switch t := t.(type) {
	case *ir.StructType:
		return datum{component: newComponent(t, params)}
	case *ir.ArrayType:
		part := t.Elem
		if len(t.Dims) > 1 {
			part = &ir.ArrayType{Dims: t.Dims[1:], Elem: t.Elem}
		}
		partTypes = slices.Repeat([]ir.Type{part}, int(params.integer(t.Dims[0]).Int64()))
	case *ir.PodType:
		for _, record := range t.Records {
			partTypes = append(partTypes, record.Type)
		}
	default:
		return newScalar(t)
	}
	var aggregate datum
	for _, partType := range partTypes {
		part := c.build(partType, params, newScalar)
		aggregate.parts = append(aggregate.parts, &part)
	}
	return aggregate
}
