package check

// This file finds out which variables are unknown at each statement of a template.
//
// As in circom, it follows only single variables, and both arms of every branch. Arrays and parameters count as known
// here, whatever is assigned to them. The interpreter finds out about those, when the code runs.

import (
	"cmp"
	"math/big"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// A flow goes through one template or bus.
type flow struct {
	*checker
	def *syntax.Definition
	// isFollowed and unknown have a bit for each symbol, by its number.
	isFollowed, unknown *big.Int
	// causes has, for a variable, the place that last made it unknown.
	causes map[*syntax.Symbol]cause
	// changed lists the variables that have been declared or assigned.
	changed []*syntax.Symbol
	// atLoopStart has the variables that have ever been unknown at the start of a round. With that, a loop within a
	// loop does not start afresh each time.
	atLoopStart map[*syntax.Loop]*big.Int
	// condition is the unknown part of the condition of a branch or a loop around the current statement, or nil.
	condition syntax.Expr
}

type cause struct {
	at          syntax.Pos
	isCondition bool
}

func (c *checker) checkUnknowns() {
	for _, def := range c.reached {
		if def.Kind == syntax.Function {
			continue
		}
		f := &flow{
			checker:     c,
			def:         def,
			isFollowed:  new(big.Int),
			unknown:     new(big.Int),
			causes:      map[*syntax.Symbol]cause{},
			atLoopStart: map[*syntax.Loop]*big.Int{},
		}
		f.visit(def.Body)
	}
}

// visit goes through a statement, which may be nil.
func (f *flow) visit(s syntax.Stmt) {
	if s == nil {
		return
	}
	f.spend(1, s.Start())
	switch s := s.(type) {
	case *syntax.Block:
		for _, inner := range s.Stmts {
			f.visit(inner)
		}
	case *syntax.Declaration:
		f.visitDeclaration(s)
	case *syntax.Assignment:
		f.visitAssignment(s)
	case *syntax.Constraint:
		f.requireConstraint(s.Pos, s.Left, s.Right)
	case *syntax.If:
		f.visitIf(s)
	case *syntax.Loop:
		f.visitLoop(s)
	}
}

func (f *flow) declareVariable(d *syntax.Declaration) {
	if len(d.Dims) == 0 {
		f.isFollowed.SetBit(f.isFollowed, d.Symbol.Number, 1)
	}
	f.unknown.SetBit(f.unknown, d.Symbol.Number, 0)
	f.changed = append(f.changed, d.Symbol)
}

func (f *flow) assignVariable(target *syntax.Access, value syntax.Expr) {
	symbol := target.Symbol
	if f.isFollowed.Bit(symbol.Number) == 0 {
		return
	}
	f.changed = append(f.changed, symbol)
	if f.unknownPart(value) == nil {
		f.unknown.SetBit(f.unknown, symbol.Number, 0)
	} else {
		f.makeUnknown(symbol, cause{at: target.Pos})
	}
}

func (f *flow) makeUnknown(symbol *syntax.Symbol, why cause) {
	if f.unknown.Bit(symbol.Number) == 0 {
		f.unknown.SetBit(f.unknown, symbol.Number, 1)
		f.causes[symbol] = why
	}
}

// copyOfUnknown returns the variables that are unknown now.
func (f *flow) copyOfUnknown(at syntax.Pos) *big.Int {
	const wordsPerStep = 8
	f.spend(len(f.unknown.Bits())/wordsPerStep, at)
	return new(big.Int).Set(f.unknown)
}

func (f *flow) visitIf(s *syntax.If) {
	outer, firstChange := f.condition, len(f.changed)
	unknownPart := f.unknownPart(s.Cond)
	if unknownPart != nil {
		f.condition = unknownPart
	}
	before := f.copyOfUnknown(s.Pos)
	f.visit(s.Then)
	afterThen := f.unknown
	f.unknown = before
	f.visit(s.Else)
	f.unknown.Or(f.unknown, afterThen)
	f.condition = outer
	if unknownPart != nil {
		f.forgetChanges(firstChange, s.Cond)
	}
}

// visitLoop goes through the body until no further variable is unknown at the start of a round.
func (f *flow) visitLoop(s *syntax.Loop) {
	outer, firstChange := f.condition, len(f.changed)
	if earlier := f.atLoopStart[s]; earlier != nil {
		f.unknown.Or(f.unknown, earlier)
	}
	var unknownPart syntax.Expr
	for isSettled := false; !isSettled; {
		unknownPart = f.unknownPart(s.Cond)
		if unknownPart != nil {
			f.condition = unknownPart
		}
		start := f.copyOfUnknown(s.Pos)
		f.atLoopStart[s] = start
		f.changed = f.changed[:firstChange]
		f.visit(s.Body)
		f.visit(s.Step)
		f.unknown.Or(f.unknown, start)
		isSettled = f.unknown.Cmp(start) == 0
	}
	f.condition = outer
	if unknownPart != nil {
		f.forgetChanges(firstChange, s.Cond)
	}
}

// forgetChanges makes unknown the variables that code under an unknown condition has changed.
//
// circom goes by their names. So in "var i; if (x) { var i = 1; }", the outer i becomes unknown too.
func (f *flow) forgetChanges(first int, condition syntax.Expr) {
	at := condition.Start()
	for _, symbol := range f.changed[first:] {
		f.spend(1, at)
		for symbol != nil && symbol.Offset > at.Offset {
			symbol = f.hides[symbol]
		}
		if symbol != nil && f.isFollowed.Bit(symbol.Number) == 1 {
			f.makeUnknown(symbol, cause{at: at, isCondition: true})
		}
	}
}

// unknownPart returns the first access or anonymous component that makes an expression unknown, or nil.
func (f *flow) unknownPart(e syntax.Expr) (part syntax.Expr) {
	syntax.Walk(e, func(n syntax.Node) bool {
		f.spend(1, n.Start())
		switch n := n.(type) {
		case *syntax.Anonymous:
			part = cmp.Or(part, syntax.Expr(n))
		case *syntax.Access: // whose indices do not count
			if f.isUnknown(n) {
				part = cmp.Or(part, syntax.Expr(n))
			}
		default:
			return part == nil
		}
		return false
	})
	return part
}

func (f *flow) isUnknown(e *syntax.Access) bool {
	if e.Symbol.Kind == syntax.Variable {
		return f.unknown.Bit(e.Symbol.Number) == 1
	}
	return !f.isTag[e]
}
