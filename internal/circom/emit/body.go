package emit

// This file emits statements.

import (
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A body is an LLZK function that is being built from a trace, for one side.
type body struct {
	*module
	side      trace.Sides
	operands  *operands
	component *component // nil in a free function
	self      *ir.Value

	// block is where ops go now. What does not change within a loop goes to a block around it instead. That is
	// possible because a loop is added to its block only when it is complete.
	block *build.Block
	// levels has the function's own block, and then the body of each open Repeat.
	levels []*level
	// scopes has the function's own block, and then that of each open If and While.
	scopes []*scope
	// first is the position of the current statement's operands, in the first round of every open Repeat.
	first int

	signals  map[*trace.Signal]holder
	children map[*trace.Group]*ir.Value
	staged   map[stagedKey]*ir.Value
}

func (m *module) newBody(block *build.Block, side trace.Sides, operands *operands) *body {
	return &body{
		module:   m,
		side:     side,
		operands: operands,
		block:    block,
		levels:   []*level{newLevel(block, nil, round{})},
		scopes:   []*scope{newScope(block)},
		signals:  map[*trace.Signal]holder{},
		children: map[*trace.Group]*ir.Value{},
		staged:   map[stagedKey]*ir.Value{},
	}
}

// addAll emits those of some statements that count on this side. Their operands start at first.
func (b *body) addAll(stmts []*trace.Stmt, first int) {
	for _, s := range stmts {
		if s.Sides&b.side != 0 {
			b.first = first
			b.moveTo(s.Pos)
			b.countStatement()
			b.add(s)
		}
		first += s.Width
	}
}

func (b *body) add(s *trace.Stmt) {
	switch {
	case s.Kind == trace.Constrain, s.Kind == trace.Define && b.side == trace.Constraints:
		b.block.Op(ir.ConstrainEq, b.value(s.Args[0]), b.value(s.Args[1]))
	case s.Kind == trace.Store, s.Kind == trace.Define:
		b.store(s.Args[0], b.value(s.Args[1]))
	case s.Kind == trace.Assert:
		b.addAssert(s)
	case s.Kind == trace.Log:
		b.addLog(s)
	case s.Kind == trace.Call:
		b.addCall(s)
	case s.Kind == trace.ComputeChild:
		b.computeChild(s.Args[0])
	case s.Kind == trace.ConstrainChild:
		b.constrainChild(s.Args[0])
	case s.Kind == trace.If, s.Kind == trace.Guard:
		b.addIf(s)
	case s.Kind == trace.While:
		b.addWhile(s)
	case s.Kind == trace.Repeat:
		b.addRepeat(s)
	default:
		panic("a statement of an unknown kind")
	}
}

func (b *body) addAssert(s *trace.Stmt) {
	spec := build.Spec{Kind: ir.BoolAssert, Operands: []*ir.Value{b.condition(s.Args[0])}}
	if s.Text != "" {
		spec.Attrs = ir.DictAttr{{Name: "msg", Value: ir.StringAttr(s.Text)}}
	}
	b.block.Add(spec)
}

// within makes inner the current block while do runs.
func (b *body) within(inner *build.Block, do func()) *build.Block {
	outer := b.block
	b.block = inner
	do()
	b.block = outer
	return inner
}

// arm returns a block with some statements. With isScope, the variables that they declare end with it.
func (b *body) arm(stmts []*trace.Stmt, first int, isScope bool) *build.Block {
	return b.within(b.block.NewBlock(), func() {
		outer := b.scopes
		if isScope {
			b.scopes = append(b.scopes, newScope(b.block))
		}
		b.addAll(stmts, first)
		b.scopes = outer
	})
}

func (b *body) addIf(s *trace.Stmt) {
	condition := b.condition(s.Args[0])
	first := b.first + s.Own
	then := b.arm(s.Body, first, s.Kind == trace.If)
	var otherwise *build.Block
	if len(s.Else) > 0 {
		otherwise = b.arm(s.Else, first+trace.Width(s.Body), true)
	}
	b.moveTo(s.Pos)
	b.block.If(condition, then, otherwise)
}

func (b *body) addWhile(s *trace.Stmt) {
	test := b.within(b.block.NewBlock(), func() { b.block.End(b.condition(s.Args[0])) })
	round := b.arm(s.Body, b.first+s.Own, true)
	b.moveTo(s.Pos)
	b.block.While(nil, test, round)
}

func (b *body) addRepeat(s *trace.Stmt) {
	loop := b.within(b.block.NewBlock(ir.IndexType{}), func() {
		outer := b.levels
		rounds := round{count: s.Count, width: trace.Width(s.Body)}
		b.levels = append(b.levels, newLevel(b.block, b.block.Args()[0], rounds))
		b.addAll(s.Body, b.first)
		b.levels = outer
	})
	b.moveTo(s.Pos)
	b.block.For(b.index(0), b.index(int64(s.Count)), b.index(1), nil, loop)
}
