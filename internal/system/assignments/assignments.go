// Package assignments finds the nodes of a witness program that assign a signal, and changes what they assign.
//
// # An example
//
// An ordinary program does not show where a signal gets its value. For
//
//	b <== a;  c <== b * b;
//
// it has "%2 = mul %1, %1", and at its end stores %1 in b and %2 in c. Another value in the store of b would not reach
// c, and another value for %1 would change a too. So the evaluator can be asked for a marked program, in which each
// assignment is a Copy that nothing folds:
//
//	%2 = copy %1       // b is assigned
//	%3 = mul %2, %2
//	%4 = copy %3       // c is assigned
//	store %0[0], %2
//	store %0[1], %4
//
// To override b is then to give %2 a constant as its operand. All components of one instance share their function, so
// that is done in a copy of it, which only the call for the one component uses. The witness machine needs to know
// nothing of this.
package assignments

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Mark says what a Copy node of a marked program stands for. It is in the node's field B, which is otherwise 0.
type Mark scalar.Ref

// The marks.
const (
	unmarked Mark = iota
	// Assigned is the value that a statement gives to a signal.
	Assigned
	// Merged is the value of a signal after a branch that assigns it. Its operand selects between the two arms.
	Merged
	// LikelyRead is for LLZK that writes a value to a member, and goes on to use that value. Such a use may be a read
	// of the signal, or of a variable that the signal was assigned from. The operand is the Assigned node.
	LikelyRead
	// UnlikelyRead is the same for a value that is an input or another signal already.
	UnlikelyRead
)

// Node returns the node that marks an operand.
func (m Mark) Node(operand scalar.Ref) scalar.Node {
	return scalar.Node{Op: scalar.Copy, A: operand, B: scalar.Ref(m)}
}

// markOf returns the mark of an operand of f.
func markOf(f *scalar.Func, r scalar.Ref) Mark {
	if r.IsConstant() || f.Nodes[r].Op != scalar.Copy {
		return unmarked
	}
	return Mark(f.Nodes[r].B)
}

// A Program is a marked witness program. It does not change, so goroutines may share it.
type Program struct {
	code     *scalar.Sliced
	outlines []outline // for each function
}

// An outline says how one function fills the memory of its component. Offsets count from the component's address.
type outline struct {
	stored   map[int]scalar.Ref // the operand that is stored at each offset
	children []child            // by rising offset
}

// A child is a subcomponent that a function computes.
type child struct {
	offset, size int
	calls        []scalar.Ref // several, if the witness chooses among them
}

// New returns the Program for marked code. Code without marks serves too, but has no assignments to find.
func New(code *scalar.Sliced) *Program {
	p := &Program{code: code, outlines: make([]outline, len(code.Funcs))}
	for i, f := range code.Funcs {
		p.outlines[i] = outline{stored: storesOf(f), children: p.childrenOf(f)}
	}
	return p
}

func storesOf(f *scalar.Func) map[int]scalar.Ref {
	stored := map[int]scalar.Ref{}
	for _, n := range f.Nodes {
		if n.Op == scalar.Store {
			stored[int(n.B)] = n.C
		}
	}
	return stored
}

// childrenOf returns the subcomponents that f computes, either in their members or elsewhere, to be moved there.
func (p *Program) childrenOf(f *scalar.Func) []child {
	movedTo := map[scalar.Ref]scalar.Ref{}
	for _, n := range f.Nodes {
		if n.Op == scalar.Move && f.Nodes[n.B].Op == scalar.Alloc {
			movedTo[n.B] = n.A
		}
	}
	var children []child
	numberAt := map[int]int{}
	for i, n := range f.Nodes {
		if n.Op != scalar.Call || p.code.Funcs[n.A].Component == nil {
			continue
		}
		address := f.List(&n)[scalar.SelfAddress]
		if target, isMoved := movedTo[address]; isMoved {
			address = target
		}
		offset, isMember := offsetFromSelf(f, address)
		if !isMember {
			continue
		}
		if _, isKnown := numberAt[offset]; !isKnown {
			numberAt[offset] = len(children)
			children = append(children, child{offset: offset, size: p.code.Funcs[n.A].Component.Size})
		}
		c := &children[numberAt[offset]]
		c.calls = append(c.calls, scalar.Ref(i))
	}
	slices.SortFunc(children, func(a, b child) int { return cmp.Compare(a.offset, b.offset) })
	return children
}

// offsetFromSelf returns how far an address lies within the component that f runs on.
func offsetFromSelf(f *scalar.Func, address scalar.Ref) (offset int, isWithin bool) {
	if address == scalar.SelfAddress { // as when an entry converts the inputs, and then calls main's function
		return 0, true
	}
	n := f.Nodes[address]
	return int(n.B), n.Op == scalar.Address && n.A == scalar.SelfAddress
}

// childAt returns the child in which an offset lies. It has no calls if there is none.
func (o outline) childAt(offset int) child {
	i, found := slices.BinarySearchFunc(o.children, offset, func(c child, offset int) int {
		if offset >= c.offset+c.size {
			return -1
		}
		return max(c.offset-offset, 0)
	})
	if !found {
		return child{}
	}
	return o.children[i]
}

// marksAt returns the marks, among the nodes of one function, that give the signal at an offset its value.
func (p *Program) marksAt(function, offset int) (marks []scalar.Ref) {
	f, o := p.code.Funcs[function], p.outlines[function]
	if stored, isStored := o.stored[offset]; isStored {
		return appendMarks(nil, f, stored)
	}
	// A child stores its own inputs, but it is the parent that assigns them.
	c := o.childAt(offset)
	for _, call := range c.calls {
		n := &f.Nodes[call]
		stored, isStored := p.outlines[n.A].stored[offset-c.offset]
		isParameter := isStored && !stored.IsConstant() && int(stored) < p.code.Funcs[n.A].Params
		if isParameter {
			marks = appendMarks(marks, f, f.List(n)[stored])
		}
	}
	return marks
}

// appendMarks appends r if it is the mark of an assignment, and then those that it merges.
func appendMarks(marks []scalar.Ref, f *scalar.Func, r scalar.Ref) []scalar.Ref {
	seen := map[scalar.Ref]bool{}
	for pending := []scalar.Ref{r}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		mark := markOf(f, next)
		if seen[next] || (mark != Assigned && mark != Merged) {
			continue
		}
		seen[next] = true
		marks = append(marks, next)
		if mark == Merged {
			arms := f.Nodes[f.Nodes[next].A]
			pending = append(pending, arms.B, arms.C)
		}
	}
	return marks
}

// Site returns the place of the statement that assigns a slot of main's memory. If the witness chooses among several,
// it is one of those. found is false for a slot that nothing assigns.
func (p *Program) Site(slot int) (site scalar.Site, found bool) {
	function, offset := p.code.Entry, slot
	for {
		f := p.code.Funcs[function]
		for _, mark := range p.marksAt(function, offset) {
			if markOf(f, mark) == Assigned {
				return p.code.Sites[f.Nodes[mark].Site], true
			}
		}
		c := p.outlines[function].childAt(offset)
		if len(c.calls) == 0 {
			return scalar.Site{}, false
		}
		function = int(f.Nodes[c.calls[0]].A)
		offset -= c.offset
	}
}
