package polymorphic

import (
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// Type returns t with the instance's parameters and expressions put in. Affine maps, "?" and type
// variables that the call left open stay as they are. The same t gives the same result, by ==.
func (in *Instance) Type(t ir.Type) (ir.Type, error) {
	if known := in.types[t]; known != nil {
		return known, nil
	}
	concrete, err := types.Substitute(t, in.substitute)
	if err == nil {
		err = types.CheckSize(concrete)
	}
	if err != nil {
		return nil, err
	}
	in.types[t] = concrete
	return concrete, nil
}

// substitute is the types.Replacer that puts in the instance's parameters and expressions.
func (in *Instance) substitute(a ir.Attr) (ir.Attr, error) {
	switch a := a.(type) {
	case ir.SymbolRef:
		return in.Constant(a)
	case ir.TypeAttr:
		if v, isVariable := a.Type.(ir.TypeVar); isVariable {
			switch bound := in.constants[v.Name].(type) {
			case ir.TypeAttr:
				return bound, nil
			case ir.IntAttr, ir.FeltAttr:
				return nil, fmt.Errorf("%s must be a type, not %s", ir.Symbol(v.Name), bound)
			}
		}
	}
	return nil, nil
}

// ApplyMaps replaces the affine maps of t, in the order in which they are written, by their results.
// operands gives the dimensions and symbols for map i, or ok = false to leave it in place.
func ApplyMaps(t ir.Type, operands func(i int, m *ir.AffineMap) (dims, syms []int64, ok bool)) (ir.Type, error) {
	next := 0
	return types.Substitute(t, func(a ir.Attr) (ir.Attr, error) {
		m, isMap := a.(*ir.AffineMap)
		if !isMap {
			return nil, nil
		}
		dims, syms, ok := operands(next, m)
		next++
		if !ok {
			return nil, nil
		}
		results, err := m.Eval(dims, syms)
		if err != nil {
			return nil, err
		}
		if len(results) != 1 {
			return nil, fmt.Errorf("%s must have one result", m)
		}
		return ir.IntAttr{Value: big.NewInt(results[0]), Type: ir.IndexType{}}, nil
	})
}

// IsConcrete reports whether t has no symbol, affine map, "?" or type variable in it.
func IsConcrete(t ir.Type) bool { return types.IsConcrete(t) }
