// Package polymorphic turns LLZK templates into concrete instances, on demand and once for each
// list of arguments.
//
// A template has parameters, and may have expressions, which are constants computed from those:
//
//	poly.template @Bits {
//	  poly.param @N : index
//	  poly.expr @Twice { ... }
//	  struct.def @Bits {
//	    struct.member @out : !array.type<@Twice x !felt.type>
//	  }
//	}
//
// For the type !struct.type<@Bits::@Bits<[4]>>, [Monomorphizer.Struct] returns an [Instance]: the struct.def,
// together with @N = 4. Nothing is copied or rewritten. Instead the instance answers what a type or a
// constant of the definition is there. [Instance.Type] turns the type of @out into
// !array.type<8 x !felt.type>, which is concrete: it leaves nothing open.
//
// This package runs no ops. To learn that @Twice is 8 it calls an [Evaluator], which the caller supplies.
//
// A family is an array of structs whose arguments differ from one element to the next. Its type has an affine
// map in place of an argument, and [ApplyMaps] gives the type of one element.
package polymorphic

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// An Evaluator computes a poly.expr of an instance's template.
type Evaluator func(expr *ir.Op, in *Instance) (ir.Attr, error)

// A Monomorphizer makes and remembers instances. It is for one goroutine.
type Monomorphizer struct {
	evaluate  Evaluator
	instances map[instanceKey]*Instance
	// structs numbers definitions, whose names need not be distinct, for use in keys.
	structs map[*ir.Op]int
	prime   *big.Int // nil until SetPrime
}

type instanceKey struct {
	def  *ir.Op
	args string
}

// New returns a Monomorphizer that calls evaluate at the first use of each poly.expr in an instance.
func New(evaluate Evaluator) *Monomorphizer {
	return &Monomorphizer{evaluate: evaluate, instances: map[instanceKey]*Instance{}, structs: map[*ir.Op]int{}}
}

// SetPrime makes a negative felt among template arguments stand for its remainder modulo prime, so that
// -1 and prime - 1 give one instance. Call it before any instance is made.
func (m *Monomorphizer) SetPrime(prime *big.Int) { m.prime = prime }

// reduced returns a, or its remainder if it is a negative felt and the prime is known.
func (m *Monomorphizer) reduced(a ir.Attr) ir.Attr {
	felt, isFelt := a.(ir.FeltAttr)
	if !isFelt || felt.Value.Sign() >= 0 || m.prime == nil {
		return a
	}
	return ir.FeltAttr{Value: new(big.Int).Mod(felt.Value, m.prime), Field: felt.Field}
}

// Len returns the number of instances made so far.
func (m *Monomorphizer) Len() int { return len(m.instances) }

// An Instance is a struct or a free function with arguments for its template, if it has one.
type Instance struct {
	owner    *Monomorphizer
	def      *ir.Op
	template *ir.Op
	args     []ir.Attr
	// constants holds the parameters and the expressions evaluated so far. It holds nil for one
	// whose evaluation is under way.
	constants map[string]ir.Attr
	types     map[ir.Type]ir.Type
}

// Struct returns the instance that t names. Its arguments must be concrete, except that a type
// among them may be that of a family.
func (m *Monomorphizer) Struct(t *ir.StructType) (*Instance, error) {
	def, err := t.Name.ResolveAs(ir.StructDef)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(t.Args), isFamily)
	if !IsConcrete(&ir.StructType{Args: others}) {
		return nil, fmt.Errorf("the arguments of %s are not known here", t)
	}
	return m.instance(def, t.Args)
}

// isFamily reports whether a is a type that leaves nothing open but affine maps.
func isFamily(a ir.Attr) bool {
	t, isType := a.(ir.TypeAttr)
	if !isType {
		return false
	}
	// Any operands will do to see what else is open. 1 is safe to divide by.
	element, err := ApplyMaps(t.Type, func(_ int, m *ir.AffineMap) (dims, syms []int64, ok bool) {
		return slices.Repeat([]int64{1}, m.NumDims), slices.Repeat([]int64{1}, m.NumSyms), true
	})
	return err == nil && IsConcrete(element)
}

// instance returns the one instance of def with these arguments.
func (m *Monomorphizer) instance(def *ir.Op, args []ir.Attr) (*Instance, error) {
	var spelling strings.Builder
	m.spellAll(&spelling, args)
	key := instanceKey{def: def, args: spelling.String()}
	if known := m.instances[key]; known != nil {
		return known, nil
	}
	in := &Instance{
		owner: m, def: def, template: def.Enclosing(ir.PolyTemplate), args: args,
		constants: map[string]ir.Attr{}, types: map[ir.Type]ir.Type{},
	}
	params := def.TemplateParams()
	if len(args) != len(params) {
		return nil, fmt.Errorf("%s takes %d template arguments, not %d",
			ir.Symbol(def.SymbolName()), len(params), len(args))
	}
	for i, param := range params {
		in.constants[param.SymbolName()] = m.reduced(args[i])
	}
	m.instances[key] = in
	return in, nil
}

// spellAll writes a key in which an integer equals the felt of the same value, and struct types are
// told apart by their definitions.
func (m *Monomorphizer) spellAll(key *strings.Builder, args []ir.Attr) {
	for _, arg := range args {
		if n := ir.Number(m.reduced(arg)); n != nil {
			key.WriteString(n.String())
		} else if t, isType := arg.(ir.TypeAttr); isType {
			m.spellType(key, t.Type)
		} else {
			key.WriteString(arg.String())
		}
		key.WriteByte(',')
	}
}

func (m *Monomorphizer) spellType(key *strings.Builder, t ir.Type) {
	key.WriteByte('<')
	switch t := t.(type) {
	case *ir.StructType:
		def := t.Name.Resolve()
		if _, known := m.structs[def]; !known {
			m.structs[def] = len(m.structs)
		}
		fmt.Fprintf(key, "struct %d:", m.structs[def])
		m.spellAll(key, t.Args)
	case *ir.ArrayType:
		m.spellAll(key, t.Dims)
		m.spellType(key, t.Elem)
	case *ir.PodType:
		for _, r := range t.Records {
			key.WriteString(ir.Symbol(r.Name))
			m.spellType(key, r.Type)
		}
	default:
		key.WriteString(t.String())
	}
	key.WriteByte('>')
}

// Def returns the struct.def or function.def.
func (in *Instance) Def() *ir.Op { return in.def }

// String returns the name of the definition with its arguments, such as @Num2Bits<[8]>.
func (in *Instance) String() string {
	name := ir.Symbol(in.def.SymbolName())
	if len(in.args) == 0 {
		return name
	}
	args := make([]string, len(in.args))
	for i, arg := range in.args {
		if n := ir.Number(arg); n != nil {
			args[i] = n.String()
		} else {
			args[i] = arg.String()
		}
	}
	return name + "<[" + strings.Join(args, ", ") + "]>"
}

// Constant returns the value of a parameter or expression of the template, or of a constant global.
// It is an ir.Wildcard for a parameter that the call left open.
func (in *Instance) Constant(ref ir.SymbolRef) (ir.Attr, error) {
	if len(ref.Path) == 1 && in.template != nil {
		name := ref.Path[0]
		known, seen := in.constants[name]
		if known != nil {
			return known, nil
		}
		if seen {
			return nil, fmt.Errorf("%s depends on itself", ref)
		}
		if expr := in.template.Child(name); expr != nil && expr.Kind == ir.PolyExpr {
			return in.evaluate(name, expr)
		}
	}
	value := constantNumber(ref.Resolve())
	if value == nil {
		return nil, fmt.Errorf("%s is not a template parameter, a template expression or a constant number", ref)
	}
	return in.owner.reduced(value), nil
}

// evaluate computes the template's expression called name, and remembers its value.
func (in *Instance) evaluate(name string, expr *ir.Op) (ir.Attr, error) {
	in.constants[name] = nil // marks it as under way
	value, err := in.owner.evaluate(expr, in)
	if err != nil {
		delete(in.constants, name)
		return nil, err
	}
	in.constants[name] = value
	return value, nil
}

// constantNumber returns the value of def if that is a constant global with one number, and otherwise nil.
func constantNumber(def *ir.Op) ir.Attr {
	if def == nil || def.Kind != ir.GlobalDef || !def.Attrs.Has("constant") {
		return nil
	}
	value := def.Attrs.Get("initial_value")
	if ir.Number(value) == nil {
		return nil
	}
	return value
}
