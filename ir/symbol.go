package ir

import "fmt"

// SymbolRef names a definition by its path, such as @Template::@Struct.
type SymbolRef struct {
	Path []string
	// Root is the module in which the reference was written, or the root of that module.
	Root *Op
}

func (r SymbolRef) String() string { return join(r.Path, "::", Symbol) }

// Resolve returns the definition that r names, or nil. It does not look at template parameters
// or struct members, which one-part references may also name: use [Op.Child] for those.
func (r SymbolRef) Resolve() *Op {
	if r.Root == nil {
		return nil
	}
	return r.Root.Lookup(r.Path...)
}

// ResolveAs is like [SymbolRef.Resolve], but fails unless r names a definition of the given kind.
func (r SymbolRef) ResolveAs(kind Kind) (*Op, error) {
	def := r.Resolve()
	if def == nil {
		return nil, fmt.Errorf("%s is not defined; a symbol is looked up from the root module, "+
			"so give its full path", r)
	}
	if def.Kind != kind {
		return nil, fmt.Errorf("%s is a %s, not a %s", r, def.Name(), kind)
	}
	return def, nil
}

// SymbolName returns the name that op defines, or "".
func (op *Op) SymbolName() string { return op.Attrs.Text("sym_name") }

// Root returns the module from which references in op resolve: the nearest one that has llzk.lang,
// op itself included, or else the outermost op.
func (op *Op) Root() *Op {
	for op.Parent() != nil && (op.Kind != Module || !op.Attrs.Has("llzk.lang")) {
		op = op.Parent()
	}
	return op
}

// Lookup follows path from the root of op through modules, templates, structs and includes.
// It returns nil if a step is missing.
func (op *Op) Lookup(path ...string) *Op {
	found := op.Root()
	for _, name := range path {
		found = found.Child(name)
		if found == nil {
			return nil
		}
	}
	return found
}

// Child returns the op called name directly in a module, template, struct or included file, or nil.
func (op *Op) Child(name string) *Op {
	if module := op.Included(); module != nil {
		op = module
	}
	if op.scope == nil {
		return nil
	}
	return op.scope.symbols[name]
}

// SetIncluded attaches to an include.from op the module of its file. The module stays the root of
// its own tree, so several includes may share it.
func (op *Op) SetIncluded(module *Op) { op.scope = &scope{included: module} }

// Included returns the module that [Op.SetIncluded] attached, or nil.
func (op *Op) Included() *Op {
	if op.scope == nil {
		return nil
	}
	return op.scope.included
}
