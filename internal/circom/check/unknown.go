package check

// This file finds out which variables are unknown at each statement of a template.
//
// As in circom, it follows only single variables, and both arms of every branch. Arrays and parameters count as known
// here, whatever is assigned to them. The interpreter finds out about those, when the code runs.

import (
	"cmp"
	"math/big"
	"slices"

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
	// shaping lists the statements that an unknown condition around them would make wrong.
	shaping []shapingStatement
	// isMadePlainly says, for the name of each component that has been made, whether that was ever without a ?:.
	isMadePlainly map[string]bool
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
			checker:    c,
			def:        def,
			isFollowed: new(big.Int),
			unknown:    new(big.Int),
			causes:     map[*syntax.Symbol]cause{},

			isMadePlainly: map[string]bool{},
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

// A mark has the lengths of a flow's lists at the start of a branch or a loop.
type mark struct{ changed, shaping int }

func (f *flow) mark() mark { return mark{changed: len(f.changed), shaping: len(f.shaping)} }

func (f *flow) visitIf(s *syntax.If) {
	start := f.mark()
	culprit := f.unknownAccess(s.Cond)
	before := f.copyOfUnknown(s.Pos)
	f.visit(s.Then)
	afterThen := f.unknown
	f.unknown = before
	f.visit(s.Else)
	f.unknown.Or(f.unknown, afterThen)
	if culprit != nil {
		f.endUnknownControl(start, culprit)
	}
}

// visitLoop goes through the body again for as long as that makes a further variable unknown.
func (f *flow) visitLoop(s *syntax.Loop) {
	start := f.mark()
	for goesOn := true; goesOn; {
		f.changed, f.shaping = f.changed[:start.changed], f.shaping[:start.shaping]
		before := f.copyOfUnknown(s.Pos)
		f.visit(s.Body)
		f.visit(s.Step)
		f.unknown.Or(f.unknown, before)
		goesOn = slices.ContainsFunc(f.changedSince(start, s.Cond.Start()), func(symbol *syntax.Symbol) bool {
			return f.unknown.Bit(symbol.Number) > before.Bit(symbol.Number)
		})
	}
	if culprit := f.unknownAccess(s.Cond); culprit != nil {
		f.endUnknownControl(start, culprit)
	}
	// circom does not tell the code around a loop what it has changed. So after "if (x) { while (n < 2) n++; }",
	// n still counts as known here.
	f.changed = f.changed[:start.changed]
}

// endUnknownControl follows a branch or a loop whose condition is unknown because of culprit.
func (f *flow) endUnknownControl(start mark, culprit *syntax.Access) {
	for _, s := range f.shaping[start.shaping:] {
		f.refuseUnderUnknown(s, culprit)
	}
	f.shaping = f.shaping[:start.shaping]
	for _, symbol := range f.changedSince(start, culprit.Pos) {
		f.makeUnknown(symbol, cause{at: culprit.Pos, isCondition: true})
	}
}

// changedSince returns the single variables from before a condition that the code under it has changed.
//
// circom goes by their names. So in "var i; if (x) { var i = 1; }", the outer i counts too.
func (f *flow) changedSince(start mark, condition syntax.Pos) (symbols []*syntax.Symbol) {
	for _, symbol := range f.changed[start.changed:] {
		f.spend(1, condition)
		for symbol != nil && symbol.Offset > condition.Offset {
			f.spend(1, condition)
			symbol = f.hides[symbol]
		}
		if symbol != nil && f.isFollowed.Bit(symbol.Number) == 1 {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// unknownAccess is unknownPart for an expression in which no anonymous component can stand.
func (f *flow) unknownAccess(e syntax.Expr) *syntax.Access {
	access, _ := f.unknownPart(e).(*syntax.Access)
	return access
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
		return f.unknown.Bit(e.Symbol.Number) == 1 || f.isMistakenForSignal[e.Symbol]
	}
	return !f.isTag[e]
}
