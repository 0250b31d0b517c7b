package ir

import "strings"

// Op is an operation of any dialect. The comments on the [Kind] constants give the order of its
// operands and the names of its attributes.
type Op struct {
	Kind     Kind
	Operands []*Value
	Results  []*Value
	Regions  []*Region
	Attrs    DictAttr  // those that its kind defines, and any others that a frontend has added
	Pos      Position  // where the op stands in the LLZK file, or in the source that it was built from
	Loc      *Location // where the frontend says that it came from, or nil
	// ForeignName is the name of an Unknown or Specification op, and otherwise empty.
	ForeignName string

	block *Block
	scope *scope
}

// Region is a body of an op. It has no block if it is absent, as are the else of some scf.if ops
// and the body of an external function. The readers never give it more than one.
type Region struct{ Blocks []*Block }

// Block is a sequence of ops. In the regions of scf ops the last is always the terminator.
type Block struct {
	Args []*Value
	Ops  []*Op

	parent *Op
}

// Value is the result of an op or the argument of a block.
type Value struct {
	Type Type
	Name string    // as written, without "%" or "#1"; may be empty, and need not be unique
	Loc  *Location // of a block argument, or nil

	op        *Op
	block     *Block
	id, index int32
}

// MapOperands are the operands of one affine map.
type MapOperands struct{ Dims, Syms []*Value }

// ID returns a number below [Op.NumValues] of the enclosing function.def or poly.expr that no
// other value there has. The arguments of a function come first, in order.
func (v *Value) ID() int { return int(v.id) }

// Op returns the op that v is a result of, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// Block returns the block that defines v.
func (v *Value) Block() *Block { return v.block }

// Index returns the place of v among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Parent returns the op that holds b.
func (b *Block) Parent() *Op { return b.parent }

// Name returns the op's name, such as "felt.add".
func (op *Op) Name() string {
	if op.ForeignName != "" {
		return op.ForeignName
	}
	return op.Kind.String()
}

// Dialect returns the part of the op's name before the first dot, such as "felt".
func (op *Op) Dialect() string {
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return dialect
}

// NumOperands returns the number of operands, those of affine maps included.
func (op *Op) NumOperands() int { return len(op.Operands) }

// Block returns the block that holds op, or nil for the root of a file.
func (op *Op) Block() *Block { return op.block }

// Parent returns the op that holds op, or nil for the root of a file.
func (op *Op) Parent() *Op {
	if op.block == nil {
		return nil
	}
	return op.block.parent
}

// Enclosing returns the nearest op of the given kind around op, or nil.
func (op *Op) Enclosing(kind Kind) *Op {
	outer := op.Parent()
	for outer != nil && outer.Kind != kind {
		outer = outer.Parent()
	}
	return outer
}

// Function returns the function.def around op, or nil.
func (op *Op) Function() *Op { return op.Enclosing(FunctionDef) }

// Body returns the block of region i, or nil if there is none.
func (op *Op) Body(i int) *Block {
	if i >= len(op.Regions) || len(op.Regions[i].Blocks) == 0 {
		return nil
	}
	return op.Regions[i].Blocks[0]
}

// NumValues returns how many values a function.def or poly.expr defines, at any depth.
func (op *Op) NumValues() int {
	if op.scope == nil {
		return 0
	}
	return int(op.scope.numValues)
}

// Source returns the best position in the frontend's source, if the op has one.
func (op *Op) Source() (Position, bool) { return op.Loc.Source() }

// SplitOperands separates the plain operands of array.new, pod.new, function.call and struct.readm
// from those of their affine maps. The operands of poly.applymap are one group; those of any other
// op are all plain.
func (op *Op) SplitOperands() (plain []*Value, groups []MapOperands) {
	switch op.Kind {
	case ArrayNew, PodNew, FunctionCall, StructReadM:
	case PolyApplyMap:
		n := op.Attrs.Get("map").(*AffineMap).NumDims
		return nil, []MapOperands{{Dims: op.Operands[:n:n], Syms: op.Operands[n:]}}
	default:
		return op.Operands, nil
	}
	sizes, _ := op.Attrs.Get("mapOpGroupSizes").(DenseI32Attr)
	if len(sizes) == 0 {
		return op.Operands, nil
	}
	numDims, _ := op.Attrs.Get("numDimsPerMap").(DenseI32Attr)
	// The groups come last and the plain operands are not counted, so work from the end.
	groups = make([]MapOperands, len(sizes))
	end := len(op.Operands)
	for i := len(sizes) - 1; i >= 0; i-- {
		start := end - int(sizes[i])
		middle := start + int(numDims[i])
		groups[i] = MapOperands{Dims: op.Operands[start:middle:middle], Syms: op.Operands[middle:end:end]}
		end = start
	}
	return op.Operands[:end:end], groups
}

// FunctionType returns the signature of a function.def, and nil for any other op.
func (op *Op) FunctionType() *FunctionType {
	attr, _ := op.Attrs.Get("function_type").(TypeAttr)
	signature, _ := attr.Type.(*FunctionType)
	return signature
}

// IsExternal reports whether op is a function.def without a body.
func (op *Op) IsExternal() bool { return op.Kind == FunctionDef && op.Body(0) == nil }

// ArgAttrs returns the attributes of a function's argument, such as llzk.pub and function.arg_name.
func (op *Op) ArgAttrs(i int) DictAttr { return op.dictAt("arg_attrs", i) }

// ResultAttrs returns the attributes of a function's result.
func (op *Op) ResultAttrs(i int) DictAttr { return op.dictAt("res_attrs", i) }

func (op *Op) dictAt(name string, i int) DictAttr {
	list, _ := op.Attrs.Get(name).(ArrayAttr)
	if i >= len(list) {
		return nil
	}
	dict, _ := list[i].(DictAttr)
	return dict
}

// DeclaredType returns the type of a struct.member, global.def or poly.param, or nil if it has none.
func (op *Op) DeclaredType() Type {
	name := "type"
	if op.Kind == PolyParam {
		name = "type_opt"
	}
	attr, _ := op.Attrs.Get(name).(TypeAttr)
	return attr.Type
}

// TemplateParams returns the poly.param ops of the template around op, in the order of its arguments.
func (op *Op) TemplateParams() (params []*Op) {
	template := op.Enclosing(PolyTemplate)
	if template == nil {
		return nil
	}
	for _, inner := range template.Body(0).Ops {
		if inner.Kind == PolyParam {
			params = append(params, inner)
		}
	}
	return params
}
