package eval

// This file evaluates the ops on state that outlives a call: globals, and the RAM.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// globals knows the global.defs that have been used so far.
type globals struct {
	byDef     map[*ir.Op]*global
	isWritten map[*ir.Op]bool // by any op of the module
}

// A global that nothing writes is a constant, whether or not it is declared as one. Any other is state of the
// witness program, which no constraint may need.
type global struct {
	initial   place // it holds only constants, so every function can read it
	isMutable bool
	firstLeaf int // of a mutable one, among the program's globals
}

func newGlobals(module *ir.Op) *globals {
	g := &globals{byDef: map[*ir.Op]*global{}, isWritten: map[*ir.Op]bool{}}
	noteWrite := func(op *ir.Op) error {
		switch op.Kind {
		case ir.Specification:
			return ir.ErrSkip
		case ir.GlobalWrite:
			if ref, isRef := op.Attrs.Get("name_ref").(ir.SymbolRef); isRef {
				g.isWritten[ref.Resolve()] = true
			}
		}
		return nil
	}
	_ = ir.Walk(module, ir.Visitor{Includes: true, Enter: noteWrite}) // noteWrite never fails
	return g
}

// namedGlobal returns the global that the current op names.
func (e *evaluator) namedGlobal() *global {
	ref, _ := e.cursor.op().Attrs.Get("name_ref").(ir.SymbolRef)
	def := ref.Resolve()
	if def == nil || def.Kind != ir.GlobalDef {
		e.cursor.failf("%s is not a global; a symbol is looked up from the root module, so give its full path", ref)
	}
	if g := e.globals.byDef[def]; g != nil {
		return g
	}
	g := &global{isMutable: e.globals.isWritten[def], firstLeaf: len(e.program.Tables().Globals)}
	if g.isMutable && def.Attrs.Has("constant") {
		e.cursor.failf("%s is constant, but the program writes to it", ref)
	}
	g.initial = e.initialValue(ref, def)
	if g.isMutable {
		e.addToProgram(g)
	}
	g.initial.pickLists.startSharing() // each read gives a copy
	e.globals.byDef[def] = g
	return g
}

func (e *evaluator) initialValue(ref ir.SymbolRef, def *ir.Op) place {
	initial := e.storage.newLocal(e.shapes.of(e.resolve(def.DeclaredType())))
	given := def.Attrs.Get("initial_value")
	if given == nil {
		return initial
	}
	list, isList := given.(ir.ArrayAttr)
	if !isList {
		list = ir.ArrayAttr{given}
	}
	if leaves := initial.shape().Leaves(); len(list) != leaves {
		e.cursor.failf("%s has %d elements, but %d values are given", ref, leaves, len(list))
	}
	for i, attr := range list {
		leaf := initial.leaf(i)
		e.storage.store(leaf, e.emit.literal(attr, leaf.kind()))
	}
	return initial
}

// addToProgram gives the leaves of a mutable global their place in the witness program.
func (e *evaluator) addToProgram(g *global) {
	if !e.shapes.hasOnlyScalars(g.initial.shape()) {
		e.cursor.failf("a global that is written can only hold scalars, and arrays and PODs of them")
	}
	leaves := g.initial.shape().Leaves()
	e.budget.Spend(leaves)
	for i := range leaves {
		e.program.AddGlobal(e.emit.ref(e.storage.load(g.initial.leaf(i))))
	}
}

func (e *evaluator) readGlobal() value {
	g := e.namedGlobal()
	if !g.isMutable {
		return e.storage.read(g.initial)
	}
	current := e.storage.newLocal(g.initial.shape())
	for i := range current.shape().Leaves() {
		leaf := current.leaf(i)
		v := e.emit.addValue(leaf.kind(), scalar.Node{Op: scalar.GlobalLoad, B: scalar.Ref(g.firstLeaf + i)})
		if e.side == constraintSide {
			v = e.emit.invalid(v, "a constraint needs a global that witness code writes; "+
				"such a global is no wire, so pass its value in a member")
		}
		e.storage.store(leaf, v)
	}
	return e.storage.contents(current)
}

func (e *evaluator) writeGlobal(v value) {
	g := e.namedGlobal()
	next := e.storage.newLocal(g.initial.shape())
	e.storage.assign(next, v)
	for i := range next.shape().Leaves() {
		stored := e.emit.ref(e.storage.loadScalar(next.leaf(i)))
		e.emit.add(scalar.Node{Op: scalar.GlobalStore, B: scalar.Ref(g.firstLeaf + i), C: stored})
	}
}

func (e *evaluator) loadRAM(address value) value {
	em := e.emit
	return em.addValue(felt, scalar.Node{Op: scalar.RAMLoad, A: em.ref(em.toIndex(mustFit, address))})
}

func (e *evaluator) storeRAM(address, v value) {
	em := e.emit
	em.add(scalar.Node{Op: scalar.RAMStore, A: em.ref(em.toIndex(mustFit, address)), B: em.ref(em.as(felt, v))})
}
