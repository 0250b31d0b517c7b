package bytecode

import (
	"math"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// layout is how an op stores its properties, the attributes that its kind defines. Bytecode holds neither
// their names nor their number: they follow each other in the order of their names.
type layout struct {
	attrs    string // the names; "?" marks one that is optional or has a default
	segments int    // how many operandSegmentSizes follow them
}

// layoutOf reports false for an op that is not known to have properties.
func layoutOf(op string) (layout, bool) {
	var l layout
	switch op {
	case "builtin.module":
		l.attrs = "sym_name? sym_visibility?"
	case "felt.const", "string.new", "arith.constant", "smt.constant", "smt.int.constant", "smt.bv.constant":
		l.attrs = "value"
	case "bool.cmp", "arith.cmpi":
		l.attrs = "predicate"
	case "bool.assert":
		l.attrs = "msg?"
	case "cast.tofelt", "cast.toindex":
		l.attrs = "overflow?"
	case "array.new":
		l = layout{"mapOpGroupSizes numDimsPerMap?", 2}
	case "pod.new":
		l = layout{"initializedRecords? mapOpGroupSizes numDimsPerMap?", 2}
	case "pod.read", "pod.write":
		l.attrs = "record_name"
	case "struct.def", "poly.template", "poly.expr":
		l.attrs = "sym_name"
	case "struct.member":
		l.attrs = "column? signal? sym_name type"
	case "struct.readm":
		l.attrs = "mapOpGroupSizes member_name numDimsPerMap? tableOffset?"
	case "struct.writem":
		l.attrs = "member_name"
	case "function.def":
		l.attrs = "arg_attrs? function_type res_attrs? sym_name"
	case "function.call", "verif.include":
		l = layout{"callee mapOpGroupSizes numDimsPerMap? templateParams?", 2}
	case "global.def":
		l.attrs = "constant? initial_value? sym_name type"
	case "global.read":
		l.attrs = "constant? name_ref"
	case "global.write":
		l.attrs = "name_ref"
	case "include.from":
		l.attrs = "path sym_name"
	case "poly.param":
		l.attrs = "sym_name type_opt?"
	case "poly.read_const":
		l.attrs = "const_name"
	case "poly.applymap":
		l.attrs = "map numDims"

	case "arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci":
		l.attrs = "overflowFlags?"
	case "arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui":
		l.attrs = "isExact?"
	case "arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf", "arith.negf", "arith.extf",
		"arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf":
		l.attrs = "fastmath?"
	case "arith.cmpf":
		l.attrs = "fastmath? predicate"
	case "arith.truncf":
		l.attrs = "fastmath? roundingmode?"
	case "scf.for":
		l.attrs = "unsignedCmp?"
	case "scf.execute_region":
		l.attrs = "no_inline?"
	case "scf.index_switch":
		l.attrs = "cases"
	case "scf.parallel":
		l.segments = 4
	case "scf.forall":
		l = layout{"mapping? staticLowerBound staticStep staticUpperBound", 4}

	case "verif.contract":
		l.attrs = "arg_attrs? function_type sym_name target"
	case "verif.invariant":
		l.attrs = "loop_arg_types loop_name"
	case "smt.declare_fun":
		l.attrs = "namePrefix?"
	case "smt.set_logic":
		l.attrs = "logic"
	case "smt.set_info", "smt_info.set":
		l.attrs = "key value"
	case "smt.push", "smt.pop":
		l.attrs = "count"
	case "smt.forall", "smt.exists":
		l.attrs = "boundVarNames? noPattern? weight?"
	case "smt.int.cmp", "smt.bv.cmp":
		l.attrs = "pred"
	case "smt.bv.extract":
		l.attrs = "lowBit"
	case "smt.bv2int":
		l.attrs = "is_signed?"
	default:
		return l, false
	}
	return l, true
}

// inherentAttrs adds to op the properties that c holds, all of them.
func (r *reader) inherentAttrs(c cursor, op *ir.Op) {
	l, known := layoutOf(op.Name())
	if !known {
		panic(ir.Errorf(op.Pos, "%s has properties that are not known, and they may change its meaning; "+
			writeText, op.Name()))
	}
	if op.Kind == ir.GlobalRead && holdsOneNumber(c) {
		l.attrs = "name_ref" // the flag came during LLZK 3, so the dialect's version does not tell
	}
	for field := range strings.FieldsSeq(l.attrs) {
		name, optional := strings.CutSuffix(field, "?")
		i, present := propertyIndex(&c, optional)
		if !present {
			continue
		}
		if value := r.attrAt(&c, i); !isDefault(name, value) {
			op.Attrs = append(op.Attrs, ir.NamedAttr{Name: name, Value: value})
		}
	}
	if l.segments > 0 {
		op.Attrs = append(op.Attrs, ir.NamedAttr{Name: "operandSegmentSizes", Value: segmentSizes(&c, l.segments)})
	}
	if c.left() > 0 {
		panic(ir.Errorf(op.Pos, "%s has more properties than are known, and they may change its meaning; "+
			writeText, op.Name()))
	}
}

// propertyIndex reads the number of a property's entry.
func propertyIndex(c *cursor, optional bool) (i uint64, present bool) {
	if !optional {
		return c.varint(), true
	}
	i, present = c.flagged()
	if i != 0 && !present {
		c.damaged("a property that is absent has a value")
	}
	return i, present
}

func holdsOneNumber(c cursor) bool {
	c.varint()
	return c.left() == 0
}

// isDefault reports whether text would leave the attribute out.
func isDefault(name string, value ir.Attr) bool {
	flags, _ := value.(ir.OpaqueAttr)
	return name == "overflowFlags" && flags.Text == "#arith.overflow<none>"
}

// segmentSizes reads how many operands are in each of an op's groups. The dense form lists the first few
// sizes. The sparse form lists those that are not zero, each with its group's index in its low bits.
func segmentSizes(c *cursor, length int) ir.DenseI32Attr {
	const maxIndexBits = 8
	sizes := make(ir.DenseI32Attr, length)
	count, sparse := c.flagged()
	var indexBits uint64
	if sparse && count > 0 {
		indexBits = c.varint()
	}
	if count > uint64(length) || indexBits > maxIndexBits {
		c.damaged("the sizes of an op's operand groups are malformed")
	}
	for i := range count {
		group := i
		size := c.varint()
		if sparse {
			group = size & (1<<indexBits - 1)
			size >>= indexBits
		}
		if size > math.MaxInt32 {
			c.damaged("an op cannot have a group of %d operands", size)
		}
		*pick(c, sizes, group, "operand group") = int32(size)
	}
	return sizes
}
