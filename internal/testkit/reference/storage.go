package reference

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A value is a scalar, a component, or the storage of an array or POD.
type value struct {
	number  *big.Int          // a felt in [0, p), a signed index, or 0 or 1
	members map[string]*value // of a component
	parts   []*value          // along the first dimension, or by record
	written bool
}

func scalar(n *big.Int) *value { return &value{number: n} }

func truth(holds bool) *value {
	if holds {
		return scalar(big.NewInt(1))
	}
	return scalar(new(big.Int))
}

func (v *value) holds() bool       { return v.number.Sign() != 0 }
func (v *value) isAggregate() bool { return v.number == nil && v.members == nil }

// zero returns a value of which nothing has been written.
func zero(t ir.Type) *value {
	v := &value{}
	switch t := t.(type) {
	case *ir.ArrayType:
		part := t.Elem
		if len(t.Dims) > 1 {
			part = &ir.ArrayType{Dims: t.Dims[1:], Elem: t.Elem}
		}
		for range t.Dims[0].(ir.IntAttr).Value.Int64() {
			v.parts = append(v.parts, zero(part))
		}
	case *ir.PodType:
		for _, record := range t.Records {
			v.parts = append(v.parts, zero(record.Type))
		}
	case *ir.StructType:
		v.members = map[string]*value{}
	default:
		v.number = new(big.Int)
	}
	return v
}

func (v *value) clone() *value {
	c := &value{number: v.number, members: v.members}
	for _, part := range v.parts {
		c.parts = append(c.parts, part.clone())
	}
	return c
}

// assign stores a snapshot in place, so that a POD which shares an element sees the change.
func (v *value) assign(from *value) { v.overwrite(from.clone()) }

func (v *value) overwrite(from *value) {
	v.number, v.members, v.written = from.number, from.members, true
	for i, part := range v.parts {
		part.overwrite(from.parts[i])
	}
}

func (v *value) wasWritten() bool {
	return v.written || slices.ContainsFunc(v.parts, (*value).wasWritten)
}

// counterpart returns what stands in original where part stands in v, its copy; or nil.
func (v *value) counterpart(part, original *value) *value {
	if v == part {
		return original
	}
	for i := range v.parts {
		if found := v.parts[i].counterpart(part, original.parts[i]); found != nil {
			return found
		}
	}
	return nil
}

// below lists the parts that are depth steps down, or the leaves if those come first.
func (v *value) below(depth int) []*value {
	if depth == 0 || !v.isAggregate() {
		return []*value{v}
	}
	var all []*value
	for _, part := range v.parts {
		all = append(all, part.below(depth-1)...)
	}
	return all
}

func (v *value) leaves() []*value { return v.below(-1) }

func (v *value) at(indices []*value) *value {
	for _, i := range indices {
		if i.number.Sign() < 0 || i.number.Int64() >= int64(len(v.parts)) {
			stop("an index is out of bounds")
		}
		v = v.parts[i.number.Int64()]
	}
	return v
}

func (v *value) record(t ir.Type, name string) *value { return v.parts[recordPosition(t, name)] }

func recordPosition(t ir.Type, name string) int {
	return slices.IndexFunc(t.(*ir.PodType).Records, func(r ir.Record) bool { return r.Name == name })
}
