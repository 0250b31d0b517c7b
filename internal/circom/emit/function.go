package emit

// This file emits free functions and their calls.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A functionKey names an LLZK function. One trace gives one for each side that calls it: that for the constraints
// has no assertions, and computes nothing that is opaque.
type functionKey struct {
	function *trace.Function
	side     trace.Sides
}

func (b *body) addCall(s *trace.Stmt) {
	f := s.Function
	args := b.values(s.Args[:len(f.Params)])
	results := b.block.Call(build.Symbol(b.declare(f, b.side)), args...)
	if f.Result == nil {
		return
	}
	// Only the statements right after the call read its target, so the result itself can stand for that.
	target := s.Args[len(f.Params)].Storage
	b.scopes[target.Depth].variables[target] = holder{value: results[0], isFelt: len(target.Dims) == 0}
}

// declare returns the symbol of a function. Its body is added later, since it may call itself.
func (m *module) declare(f *trace.Function, side trace.Sides) string {
	key := functionKey{function: f, side: side}
	if symbol, exists := m.functions[key]; exists {
		return symbol
	}
	var inputs, results []ir.Type
	for _, param := range f.Params {
		inputs = append(inputs, m.arrayOf(m.felt, param.Dims...))
	}
	if f.Result != nil {
		results = append(results, m.arrayOf(m.felt, f.Result.Dims...))
	}
	symbol := m.symbols.fresh(f.Name)
	m.functions[key] = symbol
	caller := m.builder.Pos()
	m.moveTo(f.Pos)
	block := m.builder.Func(symbol, inputs, results)
	m.builder.SetPos(caller)
	m.pending = append(m.pending, func() { m.newBody(block, side, newOperands(f.Body)).addFunction(f) })
	return symbol
}

func (b *body) addFunction(f *trace.Function) {
	b.moveTo(f.Pos)
	for i, arg := range b.block.Args() {
		b.scopes[0].variables[f.Params[i]] = b.parameter(f.Params[i], arg)
	}
	b.addAll(f.Body.Stmts, 0)
	b.moveTo(f.Pos)
	if f.Result != nil {
		b.block.End(b.whole(b.variable(f.Result), f.Result.Dims))
	}
}

// parameter returns the holder for an argument. circom passes by value, so one that is written is copied first.
func (b *body) parameter(s *trace.Storage, arg *ir.Value) holder {
	switch {
	case !s.IsWritten:
		return holder{value: arg, isFelt: len(s.Dims) == 0}
	case len(s.Dims) == 0:
		return holder{value: b.block.TypedOp(ir.ArrayNew, b.arrayOf(b.felt, 1), arg)}
	}
	return holder{value: b.block.Op(ir.ArrayExtract, arg)}
}

// addLog emits a call of a function that does nothing. LLZK has no op that prints, and llzkc goes by the attribute.
func (b *body) addLog(s *trace.Stmt) {
	count := len(s.Args)
	if b.loggers[count] == "" {
		b.loggers[count] = b.symbols.fresh("log")
		b.builder.Func(b.loggers[count], slices.Repeat([]ir.Type{b.felt}, count), nil)
	}
	b.block.Add(build.Spec{Kind: ir.FunctionCall, Operands: b.values(s.Args), Attrs: ir.DictAttr{
		{Name: "callee", Value: build.Symbol(b.loggers[count])},
		{Name: "llzkc.log", Value: ir.StringAttr(s.Text)},
	}})
}
