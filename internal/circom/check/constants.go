package check

// This file checks the sizes of arrays in functions and buses. They must follow from the text alone, since circom
// compiles a function once for all arguments.

import "github.com/llzkc/llzkc/internal/circom/syntax"

// A history says where a symbol is declared, and where it is assigned after that, if anywhere.
type history struct {
	declaration  *syntax.Declaration
	reassignment *syntax.Access
}

// checkConstantSizes also sets IsConstant on the symbols of the definition.
func (c *checker) checkConstantSizes(def *syntax.Definition) {
	histories := make([]history, def.Symbols) // by the numbers of the symbols
	for _, param := range def.Params {
		param.IsConstant = def.Kind == syntax.Bus
	}
	walkStatements(def.Body, func(s syntax.Stmt) {
		if assignment, isAssignment := s.(*syntax.Assignment); isAssignment && initialized(assignment) == nil {
			for _, target := range flatten(assignment.Target) {
				if access, isAccess := target.(*syntax.Access); isAccess {
					histories[access.Symbol.Number].reassignment = access
				}
			}
		}
	})
	walkStatements(def.Body, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Declaration:
			for _, size := range s.Dims {
				c.requireConstantSize(size, s, histories, def)
			}
			h := &histories[s.Symbol.Number]
			h.declaration = s
			s.Symbol.IsConstant = s.Symbol.Kind == syntax.Variable && len(s.Dims) == 0 && h.reassignment == nil
		case *syntax.Assignment:
			if symbol := initialized(s); symbol != nil && symbol.IsConstant {
				symbol.IsConstant = firstVarying(s.Value) == nil
			}
		}
	})
}

// initialized returns the symbol that an assignment gives its first value, as in "var x = 1", and else nil.
func initialized(s *syntax.Assignment) *syntax.Symbol {
	if target, isAccess := s.Target.(*syntax.Access); isAccess && isInDeclaration(target) {
		return target.Symbol
	}
	return nil
}

// isInDeclaration reports whether the target of an assignment is the very name that declares it.
func isInDeclaration(target *syntax.Access) bool { return target.Pos == target.Symbol.Pos }

// firstVarying returns the first part of an expression that is not constant, or nil. An array never is.
func firstVarying(e syntax.Expr) syntax.Node {
	return firstNode(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Access:
			return !n.Symbol.IsConstant
		case *syntax.Array:
			return true
		}
		return false
	})
}

func (c *checker) requireConstantSize(size syntax.Expr, d *syntax.Declaration, histories []history,
	def *syntax.Definition,
) {
	sibling := firstNode(size, func(n syntax.Node) bool {
		access, isAccess := n.(*syntax.Access)
		if !isAccess {
			return false
		}
		other := histories[access.Symbol.Number].declaration
		return other != nil && other.Pos == d.Pos
	})
	varying := firstVarying(size)
	switch {
	case varying != nil && def.Kind == syntax.Bus:
		c.faults.Add(varying.Start(), "the size of a field can use only numbers, functions and the bus's parameters")
	case varying != nil:
		fault := c.faults.Add(varying.Start(), "the size of an array in a function must be constant, and so cannot "+
			"use a parameter, an array or a variable that changes; write a number that is large enough for every call")
		if access, isAccess := varying.(*syntax.Access); isAccess {
			if again := histories[access.Symbol.Number].reassignment; again != nil {
				fault.Note(again.Pos, "%s is assigned here", access.Name)
			}
		}
	case sibling != nil:
		c.faults.Add(sibling.Start(), "in a function, a size cannot use a variable of its own declaration; "+
			"declare %s in a statement of its own", d.Symbol.Name)
	}
}

// firstNode returns the first node within e that fits, or nil.
func firstNode(e syntax.Expr, fits func(syntax.Node) bool) (first syntax.Node) {
	syntax.Walk(e, func(n syntax.Node) bool {
		if first == nil && fits(n) {
			first = n
		}
		return first == nil
	})
	return first
}
