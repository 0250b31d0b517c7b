package build

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Func adds a free function to the module, and returns its body. The function can be called at once,
// also from that body.
func (b *Builder) Func(name string, inputs, results []ir.Type) *Block {
	return b.top.function(name, inputs, results)
}

func (blk *Block) function(name string, inputs, results []ir.Type) *Block {
	body := blk.NewBlock(inputs...)
	signature := &ir.FunctionType{Inputs: inputs, Results: results}
	attrs := named(name, ir.NamedAttr{Name: "function_type", Value: ir.TypeAttr{Type: signature}})
	blk.add(Spec{Kind: ir.FunctionDef, Attrs: attrs, Regions: []*Block{body}})
	return body
}

// named returns the attributes of a definition.
func named(name string, others ...ir.NamedAttr) ir.DictAttr {
	return append(attr("sym_name", ir.StringAttr(name)), others...)
}

// Global adds a constant global to the module. If t is an array type, values are its elements in
// row-major order. Otherwise there is one value.
func (b *Builder) Global(name string, t ir.Type, values ...*big.Int) {
	t = b.typ(t)
	numbers := make(ir.ArrayAttr, len(values))
	for i, n := range values {
		numbers[i] = ir.IntAttr{Value: n} // completing the op makes a felt of it, if t asks for one
	}
	initial := ir.Attr(numbers)
	if _, isArray := t.(*ir.ArrayType); !isArray {
		if len(numbers) != 1 {
			b.failf("the global %s is no array, so it takes one value, not %d", ir.Symbol(name), len(numbers))
			return
		}
		initial = numbers[0]
	}
	b.top.add(Spec{Kind: ir.GlobalDef, Attrs: named(name,
		ir.NamedAttr{Name: "constant", Value: ir.UnitAttr{}},
		ir.NamedAttr{Name: "type", Value: ir.TypeAttr{Type: t}},
		ir.NamedAttr{Name: "initial_value", Value: initial},
	)})
}

// A Flag marks a member or an input. It is the name of an attribute that has no value.
type Flag string

const (
	// Public makes a member of main an output, and an input of main public. A member of another struct must
	// have it to be read from outside that struct.
	Public Flag = "llzk.pub"
	// Signal says that a member holds wires. llzkc does not need it, but other backends may.
	Signal Flag = "signal"
)

func flagAttrs(flags []Flag) ir.DictAttr {
	attrs := make(ir.DictAttr, len(flags))
	for i, flag := range flags {
		attrs[i] = ir.NamedAttr{Name: string(flag), Value: ir.UnitAttr{}}
	}
	return attrs
}

// A Struct is a component that is being defined, with its functions @compute and @constrain. Its inputs,
// its members and the ops of both functions may be added in any order. Get one from [Builder.Struct].
type Struct struct {
	typ  ir.Type
	body *Block

	compute, constrain *Block
	computed           *ir.Value // the struct that @compute fills and returns

	inputAttrs ir.ArrayAttr // a dictionary for each input
	inputNames map[string]bool
}

// Struct adds a struct to the module. It has no inputs or members yet, and its functions do nothing.
func (b *Builder) Struct(name string) *Struct {
	s := &Struct{typ: b.typ(&ir.StructType{Name: Symbol(name)}), body: b.top.NewBlock(), inputNames: map[string]bool{}}
	b.top.add(Spec{Kind: ir.StructDef, Attrs: named(name), Regions: []*Block{s.body}})
	s.compute = s.body.function("compute", nil, []ir.Type{s.typ})
	s.constrain = s.body.function("constrain", []ir.Type{s.typ}, nil)
	s.computed = s.compute.TypedOp(ir.StructNew, s.typ)
	s.computed.Name = "self"
	s.constrain.block.Args[0].Name = "self"
	b.structs = append(b.structs, s)
	return s
}

// Type returns the type of the struct, for [Builder.SetMain] or for a member of another struct.
func (s *Struct) Type() ir.Type { return s.typ }

// Compute returns the body of @compute, and the struct whose members it writes. The body returns that
// struct, so it need not be ended.
func (s *Struct) Compute() (body *Block, self *ir.Value) { return s.compute, s.computed }

// Constrain returns the body of @constrain, and the struct whose members it reads.
func (s *Struct) Constrain() (body *Block, self *ir.Value) {
	return s.constrain, s.constrain.block.Args[0]
}

// Member adds a member. The public members of main are its outputs, in the order in which they are added.
func (s *Struct) Member(name string, t ir.Type, flags ...Flag) {
	attrs := named(name, ir.NamedAttr{Name: "type", Value: ir.TypeAttr{Type: t}})
	s.body.add(Spec{Kind: ir.StructMember, Attrs: append(attrs, flagAttrs(flags)...)})
}

// Input adds an argument to the end of both functions, and returns it as each of them sees it. An input of
// main has its name in JSON files. The arguments have the current position as their location.
func (s *Struct) Input(name string, t ir.Type, flags ...Flag) (inCompute, inConstrain *ir.Value) {
	b := s.body.builder
	t = b.typ(t)
	inCompute = &ir.Value{Type: t, Name: name, Loc: b.location()}
	inConstrain = &ir.Value{Type: t, Name: name, Loc: b.location()}
	// The verifier checks the names too, but it knows only the position of the function.
	switch {
	case name == "":
		b.failf("an input has no name")
	case s.inputNames[name]:
		b.failf("the input %.60q is added twice", name)
	case s.body.isOpen("an input"):
		s.inputNames[name] = true
		attrs := append(attr("function.arg_name", ir.StringAttr(name)), flagAttrs(flags)...)
		s.inputAttrs = append(s.inputAttrs, b.attr("of an input", attrs))
		s.compute.block.Args = append(s.compute.block.Args, inCompute)
		s.constrain.block.Args = append(s.constrain.block.Args, inConstrain)
	}
	return inCompute, inConstrain
}

// finish makes @compute return its struct, and writes the inputs into the signatures of both functions.
func (s *Struct) finish() {
	if s.compute.end == nil && !s.compute.endsWith(ir.FunctionReturn) {
		def := s.compute.owner
		s.compute.end = &ir.Op{Operands: []*ir.Value{s.computed}, Pos: def.Pos, Loc: def.Loc}
	}
	s.compute.declareArgs(s.inputAttrs)
	selfAttrs := ir.ArrayAttr{ir.DictAttr{}}
	s.constrain.declareArgs(slices.Concat(selfAttrs, s.inputAttrs))
}

// declareArgs makes the signature of a function list the arguments of its body, with the given attributes.
func (blk *Block) declareArgs(attrs ir.ArrayAttr) {
	function := blk.owner
	declared := function.FunctionType()
	signature := &ir.FunctionType{Results: declared.Results}
	for _, arg := range blk.block.Args {
		signature.Inputs = append(signature.Inputs, arg.Type)
	}
	function.Attrs = named(function.SymbolName(),
		ir.NamedAttr{Name: "function_type", Value: ir.TypeAttr{Type: blk.builder.inferredType(signature)}},
		ir.NamedAttr{Name: "arg_attrs", Value: attrs},
	)
}
