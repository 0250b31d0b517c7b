package interpret

// This file makes the children of a template, and runs each when it has all its inputs.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A childArray is a declared component or array of components.
type childArray struct {
	symbol   *syntax.Symbol
	dims     []int
	children []*child // nil where none has been made
}

// A child is one component.
type child struct {
	name string // such as "eq[2]"
	pos  syntax.Pos

	// group is nil while the child waits for its tags; see rehearsal.go.
	group   *group
	number  int // within the group
	waiting *waitingChild

	isAssigned []bool // for each felt of the inputs
	unassigned int

	// isComputed is set if the code that is running has computed the child, and isEverComputed if any arm has.
	isComputed, isEverComputed bool
	isConstrained              bool
}

// A group is the children of one declaration that are the same instance.
type group struct {
	*trace.Group
	instance *instance
	children *trace.Storage
	signals  map[*signal]*trace.Storage
}

type groupKey struct {
	declaration syntax.Node
	instance    *instance
}

// storageOf returns the storage for one signal of all the group's children.
func (g *group) storageOf(s *signal) *trace.Storage {
	if g.signals[s] == nil {
		g.signals[s] = &trace.Storage{Dims: s.Dims, Signal: s.Signal, Group: g.Group}
	}
	return g.signals[s]
}

func (f *frame) declareChildren(symbol *syntax.Symbol, dims []int) *childArray {
	f.claimName(symbol.Name)
	size := f.checkedSize(dims, 1)
	f.spend(size)
	return &childArray{symbol: symbol, dims: dims, children: make([]*child, size)}
}

// isWholeChild reports whether an access names a child, and not one of its signals.
func (f *frame) isWholeChild(e *syntax.Access) bool {
	array := f.bindings[e.Symbol.Number].children
	return array != nil && len(e.Steps) == len(array.dims)
}

// chosenCall returns the call in "T(1)", or the one that counts in "n > 1 ? T(1) : T(2)".
func (f *frame) chosenCall(e syntax.Expr) *syntax.Call {
	switch e := e.(type) {
	case *syntax.Call:
		return e
	case *syntax.Conditional:
		if f.evalKnown(e.Cond, "the choice of a template") != field.Zero {
			return f.chosenCall(e.Then)
		}
		return f.chosenCall(e.Else)
	}
	f.failAt(e.Start(), "a component can only be given a template, as in c = Template(...)")
	return nil
}

// assignChild runs "target = T(args)".
func (f *frame) assignChild(target *syntax.Access, right syntax.Expr) {
	call := f.chosenCall(right)
	array := f.bindings[target.Symbol.Number].children
	at := f.indexChildren(target, array)
	if at.unknown != nil {
		f.fail("the index of a component that is made must be known at compile time, but depends on signals")
	}
	name := elementName(target.Name, array.dims, at.offset)
	if array.children[at.offset] != nil {
		f.fail("the component %s is made twice; use an array of components, with an element for each", name)
	}
	array.children[at.offset] = f.makeChild(call, origin{declaration: array.symbol, name: target.Name}, name)
}

// An origin is the declaration that a child belongs to.
type origin struct {
	declaration syntax.Node
	name        string
}

func (f *frame) makeChild(call *syntax.Call, from origin, name string) *child {
	f.requireKnownControl("a component")
	c := &child{name: name, pos: f.at}
	args := f.knownArguments(call)
	tags, areSettled := f.tagsForNextChild(call)
	f.template.children = append(f.template.children, c)
	if !areSettled {
		f.makeWait(c, call, args, from)
		return c
	}
	f.join(c, from, f.instantiate(call, args, tags, name))
	f.runIfComplete(c) // it may have no inputs
	return c
}

// join adds a child to the group for its instance.
func (f *frame) join(c *child, from origin, made *instance) {
	run := f.template
	key := groupKey{declaration: from.declaration, instance: made}
	g := run.groups[key]
	if g == nil {
		g = &group{
			Group:    &trace.Group{Pos: from.declaration.Start(), Name: from.name, Template: made.Template},
			instance: made,
			signals:  map[*signal]*trace.Storage{},
		}
		g.children = &trace.Storage{Group: g.Group}
		run.groups[key] = g
		run.Groups = append(run.Groups, g.Group)
	}
	f.addSignals(max(made.size, 1))
	f.budget.signals += 1 + made.inputSize
	c.group = g
	c.number = len(g.Names)
	g.Names = append(g.Names, c.name)
	c.isAssigned = make([]bool, made.inputSize)
	c.unassigned = made.inputSize
}

// runIfComplete records the run of a child that has all its inputs. Under unknown control that is only its witness,
// and its constraints follow the branch.
func (f *frame) runIfComplete(c *child) {
	if c.unassigned > 0 {
		return
	}
	if !c.isComputed {
		f.record(trace.ComputeChild, trace.Witness, c.expr())
		c.isComputed = true
		c.isEverComputed = true
	}
	if !c.isConstrained && !f.control.isUnknown {
		f.record(trace.ConstrainChild, trace.Constraints, c.expr())
		c.isConstrained = true
	}
}

// finishAfterBranch is for a child to whose inputs an arm under unknown control has assigned.
func (f *frame) finishAfterBranch(c *child) {
	// An arm that gave it its last input has computed it. If another arm runs, it gets no input and stays 0.
	c.isComputed = c.isEverComputed
	f.runIfComplete(c)
}

func (c *child) expr() *trace.Expr { return loadExpr(c.group.children, indexExpr(c.number)) }

// firstUnassigned returns the name of an input that a child still lacks.
func (c *child) firstUnassigned() string {
	for _, s := range c.group.instance.inputs {
		input := placeOfSignal(s, c).view
		if i := slices.Index(input.assignedFlags(), false); i >= 0 {
			return input.nameOf(i)
		}
	}
	return ""
}

// requireCompleteChildren ends a template. It makes sure that the constraints of every child are in the trace.
func (f *frame) requireCompleteChildren() {
	for _, c := range f.template.children {
		if !c.isConstrained {
			f.failAt(c.pos, "the input %s is never assigned; a component must get all its inputs", c.firstUnassigned())
		}
	}
}
