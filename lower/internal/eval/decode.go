package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A function is a function.def or poly.expr with its values settled into frame slots.
type function struct {
	def    *ir.Op
	body   *block
	circom bool // whether it compares and shifts as circom does
	// fromCircom is set for the circom frontend's output, whichever semantics were asked for.
	fromCircom bool
	writes     bool // whether it has an op that changes an aggregate
	nondet     bool // whether it has an llzk.nondet
	// feltArguments holds the slots of type index that hold a felt; see keepFeltArguments.
	feltArguments map[int]bool
	idle          []variables // of the calls that have ended
}

type block struct {
	args   []int
	instrs []instr
	yields []int // the operands of the terminator
	// groupedAway says by how much constant runs have shortened instrs.
	groupedAway int
}

type instr struct {
	op       *ir.Op
	kind     ir.Kind
	operands []int
	results  []int
	blocks   []*block     // nil for an absent region
	name     string       // the predicate, mode, record or member
	borrows  bool         // see readPart
	update   *update      // of a pod.write
	run      *constantRun // if the instr stands for one; it then has no kind and no operands

	constant value
	site     uint32     // plus one; zero until the op leaves a node
	fault    scalar.Ref // plus one; see evaluator.invalid
}

func (e *evaluator) function(def *ir.Op) *function {
	if f := e.functions[def]; f != nil {
		return f
	}
	if def.Body(0) == nil {
		e.failf("%s is an external function, whose meaning is not in the program; give it a body", ir.Symbol(def.SymbolName()))
	}
	f := &function{def: def, fromCircom: e.isFromCircom(def.Root())}
	f.circom = e.Semantics == Circom || e.Semantics == ByLanguage && f.fromCircom
	f.body = f.decode(def.Body(0))
	if f.fromCircom {
		f.keepFeltArguments()
	}
	f.elideCopies()
	f.groupConstantRuns()
	e.functions[def] = f
	return f
}

// isFromCircom reports whether circom's frontend wrote a module. Its older versions give llzk.lang no
// value, and then only the user can say so, by asking for circom's semantics.
func (e *evaluator) isFromCircom(module *ir.Op) bool {
	language := module.Attrs.Text("llzk.lang")
	if language == "" {
		return e.Semantics == Circom && e.Revision.InfersCircomFromSemantics()
	}
	return language == "circom"
}

func (f *function) decode(b *ir.Block) *block {
	if b == nil {
		return nil
	}
	out := &block{args: slots(b.Args), instrs: make([]instr, 0, len(b.Ops))}
	for i, op := range b.Ops {
		if op.Kind == ir.Specification {
			continue
		}
		if i == len(b.Ops)-1 && slices.Contains(terminators[:], op.Kind) {
			out.yields = slots(op.Operands)
			break
		}
		in := instr{op: op, kind: op.Kind, operands: slots(op.Operands), results: slots(op.Results), name: keyword(op)}
		for r := range op.Regions {
			in.blocks = append(in.blocks, f.decode(op.Body(r)))
		}
		f.writes = f.writes || op.Kind == ir.ArrayWrite || op.Kind == ir.ArrayInsert || op.Kind == ir.PodWrite
		f.nondet = f.nondet || op.Kind == ir.LLZKNondet
		out.instrs = append(out.instrs, in)
	}
	return out
}

var terminators = [...]ir.Kind{ir.FunctionReturn, ir.ScfYield, ir.ScfCondition, ir.BoolYield, ir.PolyYield}

func keyword(op *ir.Op) string {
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

func slots(values []*ir.Value) []int {
	ids := make([]int, len(values))
	for i, v := range values {
		ids[i] = v.ID()
	}
	return ids
}
