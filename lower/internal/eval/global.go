package eval

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A global that nothing writes is a constant, whether or not it is declared as one.
type global struct {
	initial place
	mutable bool
	first   int // where a mutable one's leaves start among the program's globals
}

func writtenGlobals(module *ir.Op) map[*ir.Op]bool {
	written := map[*ir.Op]bool{}
	_ = ir.Walk(module, ir.Visitor{Includes: true, Enter: func(op *ir.Op) error { // it only skips
		if op.Kind == ir.Specification {
			return ir.ErrSkip
		}
		if ref, ok := op.Attrs.Get("name_ref").(ir.SymbolRef); ok && op.Kind == ir.GlobalWrite {
			written[ref.Resolve()] = true
		}
		return nil
	}})
	return written
}

func (e *evaluator) global() *global {
	ref, _ := e.instr.op.Attrs.Get("name_ref").(ir.SymbolRef)
	def := ref.Resolve()
	if def == nil || def.Kind != ir.GlobalDef {
		e.failf("%s is not a global; a symbol is looked up from the root module, so give its full path", ref)
	}
	if g := e.globals[def]; g != nil {
		return g
	}
	g := &global{mutable: e.written[def], first: len(e.tables.Globals)}
	if g.mutable && def.Attrs.Has("constant") {
		e.failf("%s is constant, but the program writes to it", ref)
	}
	g.initial = e.newLocal(e.shapeOf(e.resolve(def.DeclaredType())))
	leaves := g.initial.shape().Leaves()
	if initial := def.Attrs.Get("initial_value"); initial != nil {
		list, isList := initial.(ir.ArrayAttr)
		if !isList {
			list = ir.ArrayAttr{initial}
		}
		if len(list) != leaves {
			e.failf("%s has %d elements, but %d values are given", ref, leaves, len(list))
		}
		for i, a := range list {
			leaf := g.initial.leaf(i)
			e.store(leaf, e.literal(a, kindOf(leaf.shape().Type())))
		}
	}
	if g.mutable {
		if !e.factsOf(g.initial.shape()).scalars {
			e.failf("a global that is written can only hold scalars, and arrays and PODs of them")
		}
		e.spend(leaves)
		for i := range leaves {
			e.tables.Globals = append(e.tables.Globals, e.ref(e.load(g.initial.leaf(i))))
		}
	}
	g.initial.tables.entries = map[tableKey]table{}
	e.globals[def] = g
	return g
}

func (e *evaluator) readGlobal() value {
	g := e.global()
	if !g.mutable {
		return e.read(g.initial)
	}
	current := e.newLocal(g.initial.shape())
	for i := range current.shape().Leaves() {
		leaf := current.leaf(i)
		v := node(kindOf(leaf.shape().Type()), e.emit(scalar.GlobalLoad, 0, scalar.Ref(g.first+i), 0))
		if e.constraining {
			v = e.invalid(v, "a constraint needs a global that witness code writes; such a global is no wire, so pass its value in a member")
		}
		e.store(leaf, v)
	}
	return e.contents(current)
}

func (e *evaluator) writeGlobal(v value) {
	g := e.global()
	next := e.newLocal(g.initial.shape())
	e.assign(next, v)
	for i := range next.shape().Leaves() {
		e.emit(scalar.GlobalStore, 0, scalar.Ref(g.first+i), e.ref(e.loadScalar(next.leaf(i))))
	}
}
