package interpret

// This file declares and assigns signals, and knows which of their felts have a value.

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// A signal is one declared signal, array or bus of an instance. The parents of that instance refer to it too.
type signal struct {
	*trace.Signal
	shape   shape
	storage *trace.Storage
	tags    *tagState
	// isAssigned has an entry for each felt. It is nil for an input, which always has its value.
	isAssigned []bool
	// inputOffset is, for an input, the number of felts in the inputs before it.
	inputOffset int
}

func (f *frame) declareSignal(d *syntax.Declaration, dims []int) *signal {
	run := f.template
	f.claimName(d.Symbol.Name)
	s := &signal{
		Signal: &trace.Signal{Pos: d.Symbol.Pos, Name: d.Symbol.Name, Kind: d.Symbol.Kind, Dims: dims},
		shape:  f.shapeOf(d, dims),
	}
	size := s.shape.size()
	f.addSignals(size)
	f.budget.signals += size
	if s.shape.bus != nil {
		f.spend(s.shape.weight())
		s.IsBus = true
		s.Dims = []int{size}
		s.Pieces = appendPieces(nil, s.Name, s.shape, 0)
	}
	s.storage = &trace.Storage{Dims: s.Dims, Signal: s.Signal}
	s.tags = newTagState(s.Name, d.Tags, s.shape, 1)
	if s.Kind == syntax.Input {
		s.tags.receive(s.Name, run.inputTags)
		s.inputOffset = run.inputSize
		run.inputSize += size
		run.inputs = append(run.inputs, s)
	} else {
		s.isAssigned = make([]bool, size)
	}
	run.signals[s.Name] = s
	run.Signals = append(run.Signals, s.Signal)
	return s
}

// assignedFlags returns an entry for each felt of the whole signal that a view is in, or nil if the template that is
// running cannot assign it.
func (v *view) assignedFlags() []bool {
	switch {
	case v.child == nil:
		return v.signal.isAssigned
	case v.signal.Kind == syntax.Input:
		return v.child.isAssigned[v.signal.inputOffset:][:v.signal.shape.size()]
	}
	return nil
}

// nameOf returns the name of felt i of a view of a signal, such as "hash.inputs[1]".
func (v *view) nameOf(i int) string {
	name := feltName(v.signal.Name, v.signal.shape, v.offset+i)
	if v.child != nil {
		return v.child.name + "." + name
	}
	return name
}

// requireAssigned fails if felt i of a view of a signal has no value yet. Unchecked code may read it, and gets 0.
func (f *frame) requireAssigned(v *view, i int) {
	if flags := v.assignedFlags(); flags != nil && !flags[v.offset+i] && !f.control.isUnchecked {
		f.fail("%s is read before it is assigned; give it a value with <== or <-- first", v.nameOf(i))
	}
}

// assignSignal runs <== or <-- on a signal of the template, or on an input of a child.
func (f *frame) assignSignal(p *place, op syntax.AssignOp, v *value) {
	f.checkSignalAssignment(p, op, v)
	if op == syntax.Constrain {
		f.passTags(p, v.tags)
	} else {
		f.passTags(p, nil) // nothing vouches for a value that no constraint ties to its source
	}
	store := func(i int) {
		s := f.element(v, i)
		switch {
		case op == syntax.Hint:
			f.record(trace.Store, trace.Witness, f.load(&p.view, i), s.expr())
		case s.degree == opaque:
			f.failNotQuadratic()
		default:
			f.record(trace.Define, trace.Both, f.load(&p.view, i), s.expr())
		}
		if p.unknown == nil {
			f.markAssigned(&p.view, i)
		}
	}
	if p.isScalar() {
		store(0)
	} else {
		f.forEachElement(p.flatDims(), store)
	}
	// It could be any felt, so circom counts all as assigned. In a bus it counts none.
	if p.unknown != nil && !p.signal.IsBus {
		whole := placeOfSignal(p.signal, p.child).view
		f.spend(whole.size())
		for i := range whole.size() {
			f.markAssigned(&whole, i)
		}
	}
	if p.child != nil {
		f.runIfComplete(p.child)
	}
}

func (f *frame) checkSignalAssignment(p *place, op syntax.AssignOp, v *value) {
	switch {
	case op == syntax.Set:
		f.fail("%s is a signal; assign it with <==, or with <-- and a constraint of its own", p.signal.Name)
	case !p.equals(v.shape):
		f.fail("%s is assigned to %s, which is %s", v.shape, p.signal.Name, p.shape)
	case op == syntax.Constrain:
		f.requireKnownControl("a constraint")
		if p.unknown != nil {
			f.fail("a constraint cannot choose its signal by an index that depends on signals")
		}
	case f.control.isInUnknownLoop:
		f.fail("%s is assigned in a loop whose condition depends on signals, so it could be assigned twice; "+
			"compute it in a variable, and assign it after the loop", p.signal.Name)
	}
}

// An assignment says that one felt of a signal has got its value.
type assignment struct {
	signal *signal
	child  *child
	felt   int
}

func (f *frame) markAssigned(v *view, i int) {
	if v.assignedFlags()[v.offset+i] {
		f.fail("%s is assigned twice; a signal gets its value once, so use a variable, or a signal for each value",
			v.nameOf(i))
	}
	a := assignment{signal: v.signal, child: v.child, felt: v.offset + i}
	a.set(true)
	if f.control.isUnknown {
		f.template.assignments = append(f.template.assignments, a)
	}
}

func (a assignment) flag() *bool {
	whole := view{signal: a.signal, child: a.child}
	return &whole.assignedFlags()[a.felt]
}

// set does or undoes an assignment.
func (a assignment) set(isAssigned bool) {
	*a.flag() = isAssigned
	change := 1
	if isAssigned {
		change = -1
	}
	if a.child == nil {
		a.signal.tags.countUnassigned(a.signal.shape.bus, a.felt, change)
		return
	}
	a.child.unassigned += change
	if !isAssigned {
		a.child.isComputed = false
	}
}

// markAssignments returns a mark for undoAssignments.
func (run *templateRun) markAssignments() int {
	if run == nil {
		return 0
	}
	return len(run.assignments)
}

// undoAssignments undoes those since a mark, and returns them.
func (run *templateRun) undoAssignments(mark int) (undone []assignment) {
	if run == nil {
		return nil
	}
	undone = append(undone, run.assignments[mark:]...)
	run.assignments = run.assignments[:mark]
	for _, a := range undone {
		a.set(false)
	}
	return undone
}

// redoAssignments follows a branch under unknown control. What either arm has assigned counts as assigned.
func (f *frame) redoAssignments(ofFirstArm []assignment) {
	run := f.template
	if run == nil {
		return
	}
	for _, a := range ofFirstArm {
		if !*a.flag() {
			a.set(true)
			run.assignments = append(run.assignments, a)
		}
	}
	if f.control.isUnknown {
		return
	}
	for _, a := range run.assignments {
		if a.child != nil {
			f.finishAfterBranch(a.child)
		}
	}
	run.assignments = nil
}
