package eval

import (
	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/dataflow"
	"github.com/llzkc/llzkc/polymorphic"
)

// A library prepares each LLZK function for evaluation, once, when it is first needed. An op may be evaluated
// millions of times, so whatever can be read off its text is settled here.
type library struct {
	cursor    *cursor
	flows     *dataflow.Analysis
	options   Options
	functions map[*ir.Op]*function
}

// A function is a function.def or a poly.expr, prepared for evaluation. All instances of a template share it.
type function struct {
	def         *ir.Op
	body        *block
	names       int // how many it has
	arithmetic  arithmetic
	workarounds Workarounds

	writesAggregates bool // whether it has an op that changes an array or a POD
	hasNondet        bool // whether it has an llzk.nondet
	// feltArguments holds the names of type index that hold a felt: see FeltTemplateArguments.
	feltArguments map[name]bool
	// idleVariables are those of the calls that have ended.
	idleVariables []variables
}

// A name is an SSA value of a function, such as %x, as its number in a frame's env.
type name = int

// A block is an ir.Block, prepared for evaluation.
type block struct {
	args   []name
	instrs []instr // without the terminator
	yields []name  // the operands of the terminator
	// groupedAway says by how much constant runs have shortened instrs.
	groupedAway int
}

// An instr is an op, prepared for evaluation.
type instr struct {
	op       *ir.Op
	kind     ir.Kind
	operands []name
	results  []name
	blocks   []*block // one for each of the op's regions, which is nil if that is empty
	keyword  string   // see keywordOf

	isOnlyLookedAt bool             // of a read: see evaluator.readPart
	keepsFelt      bool             // of a cast.toindex: see FeltTemplateArguments
	role           role             // see holders.go
	readMark       assignments.Mark // of a struct.writem that has been given a result
	update         *update          // of a pod.write that ends one
	run            *constantRun     // if the instr stands for one; it then has no kind and no operands

	// The rest is filled in when evaluation first needs it.
	constant          value
	site              uint32
	fault             scalar.Ref
	hasSite, hasFault bool
}

// A callee is a function within an instance: its own if it is free, else its struct's.
type callee struct {
	function *function
	instance *polymorphic.Instance
}

func (c callee) String() string {
	if c.function.def == c.instance.Def() {
		return c.instance.String()
	}
	return shownName(c.instance) + "::" + ir.Symbol(c.function.def.SymbolName())
}

// takesSelf reports whether a struct's function is its @constrain. The others make the struct, and return it.
func (c callee) takesSelf() bool { return c.function.def.SymbolName() == constrainName }

func (c callee) isProduct() bool { return c.function.def.SymbolName() == productName }

func newLibrary(c *cursor, flows *dataflow.Analysis, opts Options) *library {
	return &library{cursor: c, flows: flows, options: opts, functions: map[*ir.Op]*function{}}
}

func (l *library) function(def *ir.Op) *function {
	if f := l.functions[def]; f != nil {
		return f
	}
	if def.Body(0) == nil {
		l.cursor.failf("%s is an external function, whose meaning is not in the program; give it a body",
			ir.Symbol(def.SymbolName()))
	}
	// An included file is a module of its own, and may be in another language.
	module := def.Root()
	f := &function{def: def, arithmetic: l.arithmeticOf(module), workarounds: workaroundsFor(module, l.options)}
	f.body = f.prepare(def.Body(0))
	f.names = def.NumValues()
	if l.options.marksAssignments && def.Parent().Kind == ir.StructDef {
		f.findAssignments(l.flows)
	}
	f.keepFeltArguments()
	f.elideCopies()
	f.groupConstantRuns()
	l.functions[def] = f
	return f
}

func (l *library) arithmeticOf(module *ir.Op) arithmetic {
	semantics := l.options.Semantics
	if semantics == Circom || semantics == ByLanguage && languageOf(module) == "circom" {
		return circomArithmetic
	}
	return llzkArithmetic
}

// languageOf returns the source language that a module says it was compiled from, which may be "".
func languageOf(module *ir.Op) string { return module.Attrs.Text("llzk.lang") }

func (f *function) prepare(b *ir.Block) *block {
	if b == nil {
		return nil
	}
	prepared := &block{args: namesOf(b.Args), instrs: make([]instr, 0, len(b.Ops))}
	for i, op := range b.Ops {
		switch {
		case op.Kind == ir.Specification: // it is for provers of properties, and no part of the circuit
		case i == len(b.Ops)-1 && dataflow.IsTerminator(op.Kind):
			prepared.yields = namesOf(op.Operands)
		default:
			prepared.instrs = append(prepared.instrs, f.prepareOp(op))
		}
	}
	return prepared
}

func (f *function) prepareOp(op *ir.Op) instr {
	in := instr{
		op:       op,
		kind:     op.Kind,
		operands: namesOf(op.Operands),
		results:  namesOf(op.Results),
		keyword:  keywordOf(op),
	}
	for r := range op.Regions {
		in.blocks = append(in.blocks, f.prepare(op.Body(r)))
	}
	switch op.Kind {
	case ir.ArrayWrite, ir.ArrayInsert, ir.PodWrite:
		f.writesAggregates = true
	case ir.LLZKNondet:
		f.hasNondet = true
	}
	return in
}

// keywordOf returns the one word that some ops have beside their operands: the predicate of a comparison, the
// overflow mode of a cast, or the name of a record or a member.
func keywordOf(op *ir.Op) string {
	switch op.Kind {
	case ir.BoolCmp, ir.ArithCmpI:
		return op.Attrs.Text("predicate")
	case ir.CastToFelt, ir.CastToIndex:
		return op.Attrs.Text("overflow")
	case ir.PodRead, ir.PodWrite:
		return op.Attrs.Text("record_name")
	case ir.StructReadM, ir.StructWriteM:
		return op.Attrs.Text("member_name")
	}
	return ""
}

func namesOf(values []*ir.Value) []name {
	names := make([]name, len(values))
	for i, v := range values {
		names[i] = v.ID()
	}
	return names
}

// writeIndices returns the indices of an array.write or an array.insert, which stand between the array and the value.
func (in *instr) writeIndices() []name { return in.operands[1 : len(in.operands)-1] }

// each visits b and the blocks within it.
func (b *block) each(visit func(*block)) {
	if b == nil {
		return
	}
	visit(b)
	for i := range b.instrs {
		for _, inner := range b.instrs[i].blocks {
			inner.each(visit)
		}
	}
}
