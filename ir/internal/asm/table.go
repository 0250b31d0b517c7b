package asm

import (
	"slices"
	"sync"

	"github.com/llzkc/llzkc/ir"
)

// opDef is all that is known about one kind of op.
type opDef struct {
	kind                       ir.Kind
	operands, results, regions arity
	attrs                      []attrDef // the attributes that the op's own syntax spells out
	ends                       []ir.Kind // the terminator of each region; the last entry repeats
	terminator                 bool      // it may only be the last op of a block
	effect                     bool      // it may constrain, assert or write

	// normalize brings attributes into their one canonical form, and checks what the counts above cannot say.
	normalize func(*ir.Op) error
	// derived says that the source may leave out the only result, as the dialect's type rule gives it.
	derived bool

	takes    []class    // what each operand may be; the last entry repeats
	gives    class      // what the first result may be, if the type rule does not settle it
	needs    permission // what the enclosing function must allow
	parents  []ir.Kind  // what a definition may stand in
	external bool       // it reaches beyond its template, which a poly.expr may do only to read a constant
	// verify checks the rest, once the op's shape, classes and types are known to be valid.
	verify func(*verifier, *ir.Op) error

	parse func(*parser, *ir.Op)
	print func(*printer, *ir.Op)
}

// arity is a count, or a least count.
type arity struct {
	n      int
	orMore bool
}

func exactly(n int) arity { return arity{n: n} }
func atLeast(n int) arity { return arity{n: n, orMore: true} }

// attrDef describes an attribute that a kind of op defines.
type attrDef struct {
	name     string
	valid    func(ir.Attr) bool
	optional bool
}

func is[T ir.Attr](a ir.Attr) bool {
	_, ok := a.(T)
	return ok
}

func required[T ir.Attr](name string) attrDef { return attrDef{name: name, valid: is[T]} }
func optional[T ir.Attr](name string) attrDef {
	return attrDef{name: name, valid: is[T], optional: true}
}

// flatSymbol is a required reference of one part.
func flatSymbol(name string) attrDef {
	return attrDef{name: name, valid: func(a ir.Attr) bool {
		ref, _ := a.(ir.SymbolRef)
		return len(ref.Path) == 1
	}}
}

func symName() attrDef { return required[ir.StringAttr]("sym_name") }

// each returns a copy of def for every kind.
func each(def opDef, kinds ...ir.Kind) []opDef {
	defs := make([]opDef, len(kinds))
	for i, kind := range kinds {
		def.kind = kind
		defs[i] = def
	}
	return defs
}

// hasAttr reports whether the op's own syntax spells out the attribute called name.
func (def *opDef) hasAttr(name string) bool {
	return slices.ContainsFunc(def.attrs, func(attr attrDef) bool { return attr.name == name })
}

// terminatorOf returns the kind of op that ends a region. def.ends must not be empty.
func (def *opDef) terminatorOf(region int) ir.Kind { return def.ends[min(region, len(def.ends)-1)] }

// needing returns def with a permission that it needs.
func (def opDef) needing(p permission) opDef {
	def.needs = p
	return def
}

// checkedBy returns def with its verification.
func (def opDef) checkedBy(verify func(*verifier, *ir.Op) error) opDef {
	def.verify = verify
	return def
}

// within returns def with the ops that it may stand in.
func (def opDef) within(parents ...ir.Kind) opDef {
	def.parents = parents
	return def
}

// table holds the definitions of all ops.
type table struct {
	byKind [256]*opDef // has room for any ir.Kind; nil for Unknown and Specification
	byName map[string]*opDef
}

var ops = sync.OnceValue(func() *table {
	t := &table{byName: map[string]*opDef{}}
	all := slices.Concat(moduleOps(), feltOps(), boolOps(), castOps(), arrayOps(), podOps(), structOps(),
		functionOps(), constrainOps(), globalOps(), ramOps(), valueOps(), polyOps(), arithOps(), scfOps())
	for _, def := range all {
		t.byKind[def.kind] = &def
		t.byName[def.kind.String()] = &def
	}
	t.byName["module"] = t.byKind[ir.Module]
	return t
})

// SetName gives op the kind that its name stands for.
func SetName(op *ir.Op, name string) { ops().setName(op, name) }

func (t *table) setName(op *ir.Op, name string) {
	switch def := t.byName[name]; {
	case def != nil:
		op.Kind = def.kind
	case isSpecification(name):
		op.Kind = ir.Specification
		op.ForeignName = name
	default:
		op.Kind = ir.Unknown
		op.ForeignName = name
	}
}
