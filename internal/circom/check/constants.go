package check

// This file checks the sizes of arrays in functions and buses. They must follow from the text alone, since circom
// compiles a function once for all arguments.

import "github.com/llzkc/llzkc/internal/circom/syntax"

// constants has what is known of the symbols of one definition, by their numbers.
type constants []struct {
	// isConstant is set for a parameter of a bus, and for a single variable that has a constant value from its
	// declaration, and is assigned nowhere else.
	isConstant   bool
	reassignment *syntax.Access
	declaration  *syntax.Declaration
}

func (c *checker) checkConstantSizes(def *syntax.Definition) {
	symbols := make(constants, def.Symbols)
	for _, param := range def.Params {
		symbols[param.Number].isConstant = def.Kind == syntax.Bus
	}
	walkStatements(def.Body, func(s syntax.Stmt) {
		if assignment, isAssignment := s.(*syntax.Assignment); isAssignment && initialized(assignment) == nil {
			for _, target := range flatten(assignment.Target) {
				if access, isAccess := target.(*syntax.Access); isAccess {
					symbols[access.Symbol.Number].reassignment = access
				}
			}
		}
	})
	walkStatements(def.Body, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Declaration:
			for _, size := range s.Dims {
				c.requireConstantSize(size, s, symbols, def)
			}
			known := &symbols[s.Symbol.Number]
			known.declaration = s
			known.isConstant = s.Symbol.Kind == syntax.Variable && len(s.Dims) == 0 && known.reassignment == nil
		case *syntax.Assignment:
			if symbol := initialized(s); symbol != nil && symbols[symbol.Number].isConstant {
				symbols[symbol.Number].isConstant = symbols.firstVarying(s.Value) == nil
			}
		}
	})
}

// initialized returns the symbol that an assignment gives its first value, as in "var x = 1", and else nil.
func initialized(s *syntax.Assignment) *syntax.Symbol {
	if target, isAccess := s.Target.(*syntax.Access); isAccess && target.Pos == target.Symbol.Pos {
		return target.Symbol
	}
	return nil
}

// firstVarying returns the first part of an expression that is not constant, or nil. An array never is.
func (symbols constants) firstVarying(e syntax.Expr) syntax.Node {
	return firstNode(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Access:
			return !symbols[n.Symbol.Number].isConstant
		case *syntax.Array:
			return true
		}
		return false
	})
}

func (c *checker) requireConstantSize(size syntax.Expr, d *syntax.Declaration, symbols constants,
	def *syntax.Definition,
) {
	sibling := firstNode(size, func(n syntax.Node) bool {
		access, isAccess := n.(*syntax.Access)
		if !isAccess {
			return false
		}
		other := symbols[access.Symbol.Number].declaration
		return other != nil && other.Pos == d.Pos
	})
	varying := symbols.firstVarying(size)
	switch {
	case varying != nil && def.Kind == syntax.Bus:
		c.faults.Add(varying.Start(), "the size of a field can use only numbers, functions and the bus's parameters")
	case varying != nil:
		fault := c.faults.Add(varying.Start(), "the size of an array in a function must be constant, and so cannot use "+
			"a parameter, an array or a variable that changes; write a number that is large enough for every call")
		if access, isAccess := varying.(*syntax.Access); isAccess {
			if again := symbols[access.Symbol.Number].reassignment; again != nil {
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
