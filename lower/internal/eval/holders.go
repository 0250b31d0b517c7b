package eval

// This file reads off the text of a struct's function where it assigns signals. Only [Marked] needs that.
//
// A struct.writem is not always the assignment. A frontend fills an array first, reads from it meanwhile, and writes it
// to the member at the end:
//
//	%bits = llzk.nondet : !array.type<8 x !F>
//	array.write %bits[%i] = %bit
//	struct.writem %self[@bits] = %bits
//
// We call such an array or POD a holder. Each write to it is an assignment, and its struct.writem is only a flush.
//
// After any other struct.writem, a frontend does not read the member back, but goes on to use the value that it has
// written. So that value gets a new name there, and the later ops use that one.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/dataflow"
)

// A role says what an op has to do with the assignment of signals.
type role uint8

const (
	noRole          role = iota
	makesHolder          // and assigns the elements that it is given
	makesBareHolder      // whose first elements are no assignments
	flushesHolder
)

// A holderSearch gives the ops of one function their roles.
type holderSearch struct {
	namesOf func(*ir.Value) []*ir.Value
	// isOwnFrontend is set for a struct from package circom. That keeps every signal in a holder: a single one in an
	// array of one, and the inputs of children in arrays from which it takes the arguments for their @compute.
	isOwnFrontend bool
	// members has the ops that make holders, each with the first member that the holder is written to.
	members map[*ir.Op]string
}

// findAssignments prepares f, which must be a function of a struct, for marking.
func (f *function) findAssignments(flows *dataflow.Analysis) {
	search := holderSearch{
		namesOf:       flows.Aliases(f.def.Body(0)),
		isOwnFrontend: HasSourceNames(f.def.Parent()),
		members:       map[*ir.Op]string{},
	}
	f.body.eachInstr(search.visit)
	f.body.eachInstr(func(in *instr) {
		_, isHolder := search.members[in.op]
		switch {
		case isHolder && search.isOwnFrontend:
			in.role = makesBareHolder
		case isHolder:
			in.role = makesHolder
		}
	})
	r := renaming{function: f, mayChange: f.namesThatMayChange(), current: map[name]name{}}
	r.renameIn(f.body)
}

func (s *holderSearch) visit(in *instr) {
	switch {
	case in.kind == ir.StructWriteM && s.isOwnFrontend:
		if s.addHoldersBehind(in.op.Operands[1]) {
			in.role = flushesHolder
		}
	case in.kind == ir.StructWriteM:
		if s.addHolders(in.op.Operands[1], in.keyword) {
			in.role = flushesHolder
		}
	case in.kind == ir.FunctionCall && s.isOwnFrontend && returnsComponent(in.op):
		for _, argument := range in.op.Operands {
			s.addHoldersBehind(argument)
		}
	}
}

func returnsComponent(call *ir.Op) bool {
	return len(call.Results) == 1 && kindOf(call.Results[0].Type) == component
}

// addHolders makes holders of all that v may stand for. It declines unless the function itself makes each of those,
// and no other member has it already.
func (s *holderSearch) addHolders(v *ir.Value, member string) (isAdded bool) {
	var makers []*ir.Op
	for _, alias := range s.namesOf(v) {
		op := alias.Op()
		owner, isOwned := s.members[op]
		switch {
		case kindOf(alias.Type) != aggregate || isInput(alias) || (isOwned && owner != member):
			return false
		case op == nil || len(op.Regions) > 0 || op.Kind == ir.ArithSelect || op.Kind == ir.PolyUnifiableCast:
			// It only passes an aggregate on.
		case op.Kind == ir.ArrayNew || op.Kind == ir.PodNew || op.Kind == ir.LLZKNondet:
			makers = append(makers, op)
		default:
			return false
		}
	}
	for _, op := range makers {
		s.members[op] = member
	}
	return true
}

// addHoldersBehind makes holders of the arrays that v is taken from, in a struct from package circom. It reports
// whether v is such a part, or an input.
func (s *holderSearch) addHoldersBehind(v *ir.Value) (isHeld bool) {
	op := v.Op()
	switch {
	case op == nil:
		return isInput(v)
	case op.Kind == ir.ArrayRead || op.Kind == ir.ArrayExtract:
		return s.addHoldersBehind(op.Operands[0])
	case op.Kind == ir.ArrayNew:
		s.members[op] = ""
		for _, element := range op.Operands { // as for a field of a bus, which is cut out of one flat holder
			s.addHoldersBehind(element)
		}
		return true
	}
	return false
}

// isInput reports whether v is an argument of its function.
func isInput(v *ir.Value) bool { return v.Op() == nil && v.Block().Parent().Kind == ir.FunctionDef }

// namesThatMayChange returns the names that are written through, or that get further names which could be.
func (f *function) namesThatMayChange() map[name]bool {
	mayChange := map[name]bool{}
	f.body.each(func(b *block) {
		for _, yielded := range b.yields {
			mayChange[yielded] = true
		}
	})
	f.body.eachInstr(func(in *instr) {
		switch in.kind {
		case ir.ArrayWrite, ir.ArrayInsert, ir.PodWrite:
			mayChange[in.operands[0]] = true
		case ir.ScfFor, ir.ScfWhile, ir.ArithSelect, ir.PolyUnifiableCast:
			for _, operand := range in.operands {
				mayChange[operand] = true
			}
		}
	})
	return mayChange
}

// A renaming gives each struct.writem that assigns a signal a result, and lets the later ops of its block use that in
// place of the value that was written.
type renaming struct {
	function  *function
	mayChange map[name]bool
	current   map[name]name // the latest name of each value that has been written
}

func (r *renaming) renameIn(b *block) {
	if b == nil {
		return
	}
	hidden := map[name]name{} // what current is to hold again after this block
	for i := range b.instrs {
		in := &b.instrs[i]
		for n, operand := range in.operands {
			in.operands[n] = r.latest(operand)
		}
		for _, inner := range in.blocks {
			r.renameIn(inner)
		}
		if !r.needsResult(in) {
			continue
		}
		written := in.op.Operands[1]
		result := r.addResult(in)
		if written.Op() != nil && written.Op().Kind == ir.FeltConst {
			// Canonical LLZK has one op for all uses of a number, so a later use is most likely not one of the signal.
			// But that is how an arm hands on the signal that it has assigned.
			if at := slices.Index(b.yields, written.ID()); at >= 0 {
				b.yields[at] = result
			}
			continue
		}
		if _, isHidden := hidden[written.ID()]; !isHidden {
			hidden[written.ID()] = r.latest(written.ID())
		}
		r.current[written.ID()] = result
	}
	for i, yielded := range b.yields {
		b.yields[i] = r.latest(yielded)
	}
	for original, before := range hidden {
		r.current[original] = before
	}
}

func (r *renaming) latest(original name) name {
	if renamed, isRenamed := r.current[original]; isRenamed {
		return renamed
	}
	return original
}

// needsResult leaves out an aggregate that may change, since a write through one name must show through all.
func (r *renaming) needsResult(in *instr) bool {
	if in.kind != ir.StructWriteM || in.role == flushesHolder {
		return false
	}
	written := in.op.Operands[1]
	k := kindOf(written.Type)
	return k == felt || (k == aggregate && !r.mayChange[written.ID()])
}

func (r *renaming) addResult(write *instr) (result name) {
	written := write.op.Operands[1]
	write.readMark = assignments.LikelyRead
	if isOtherSignal := isInput(written) || write.operands[1] != written.ID(); isOtherSignal {
		write.readMark = assignments.UnlikelyRead
	}
	result = r.function.names
	r.function.names++
	write.results = []name{result}
	return result
}

// eachInstr visits the instrs of b and of the blocks within it, in the order of the text.
func (b *block) eachInstr(visit func(*instr)) {
	if b == nil {
		return
	}
	for i := range b.instrs {
		visit(&b.instrs[i])
		for _, inner := range b.instrs[i].blocks {
			inner.eachInstr(visit)
		}
	}
}
