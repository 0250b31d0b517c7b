package emit

// This file emits the operands of a trace, each in the outermost block in which it can be computed.

import (
	"encoding/binary"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A level is the block of a function or of a Repeat, with the values that it has and that have no effect.
type level struct {
	round
	block   *build.Block
	counter *ir.Value // of a Repeat
	known   map[valueKey]*ir.Value
}

// A valueKey says how a value of a level is made.
type valueKey struct {
	kind   ir.Kind
	x, y   *ir.Value
	number int64
	name   string
}

func newLevel(block *build.Block, counter *ir.Value, r round) *level {
	return &level{round: r, block: block, counter: counter, known: map[valueKey]*ir.Value{}}
}

// A leveled is a value, with the number of the level that has it.
type leveled struct {
	value *ir.Value
	level int
}

// once returns a value of a level, and has add emit it there if it is new.
func (b *body) once(level int, key valueKey, add func(*build.Block) *ir.Value) leveled {
	l := b.levels[level]
	if l.known[key] == nil {
		l.known[key] = add(l.block)
	}
	return leveled{value: l.known[key], level: level}
}

func (b *body) index(n int64) *ir.Value {
	return b.once(0, valueKey{kind: ir.ArithConstant, number: n}, func(block *build.Block) *ir.Value {
		return block.Const(ir.IndexType{}, big.NewInt(n))
	}).value
}

func (b *body) constant(v field.Value) *ir.Value {
	return b.once(0, valueKey{kind: ir.FeltConst, number: int64(v)}, func(block *build.Block) *ir.Value {
		return block.Const(b.felt, b.pool.Big(v))
	}).value
}

// operand emits a Constant or an Index of the current statement.
func (b *body) operand(e *trace.Expr) leveled {
	loops := make([]round, len(b.levels)-1)
	for d := range loops {
		loops[d] = b.levels[d+1].round
	}
	isIndex := e.Kind == trace.Index
	switch c := b.operands.columnAt(b.first+int(e.Operand), loops, isIndex); {
	case c.table != nil:
		return b.readTable(c, isIndex)
	case isIndex:
		return b.affine(c)
	default:
		return leveled{value: b.constant(field.Value(c.first))}
	}
}

// affine emits first + step*counter + ..., with a term for each loop.
func (b *body) affine(c column) leveled {
	sum := leveled{value: b.index(c.first)}
	for d, step := range c.steps {
		if step == 0 {
			continue
		}
		level := d + 1
		term := leveled{value: b.levels[level].counter, level: level}
		kind := ir.ArithAddI
		if step < 0 {
			kind, step = ir.ArithSubI, -step
		}
		if step != 1 {
			term = b.indexOp(level, ir.ArithMulI, term.value, b.index(step))
		}
		if kind == ir.ArithAddI && sum.value == b.index(0) {
			sum = term
		} else {
			sum = b.indexOp(level, kind, sum.value, term.value)
		}
	}
	return sum
}

func (b *body) indexOp(level int, kind ir.Kind, x, y *ir.Value) leveled {
	return b.once(level, valueKey{kind: kind, x: x, y: y}, func(block *build.Block) *ir.Value {
		return block.Op(kind, x, y)
	})
}

func (b *body) readTable(c column, isIndex bool) leveled {
	var dims []int
	var counters []*ir.Value
	innermost := 0
	for d, isVaried := range c.isVaried {
		if isVaried {
			innermost = d + 1
			dims = append(dims, b.levels[innermost].count)
			counters = append(counters, b.levels[innermost].counter)
		}
	}
	symbol := b.table(c.table, dims, isIndex)
	table := b.once(0, valueKey{kind: ir.GlobalRead, name: symbol}, func(block *build.Block) *ir.Value {
		return block.ReadGlobal(build.Symbol(symbol))
	}).value
	key := valueKey{kind: ir.ArrayRead, x: table, name: fmt.Sprint(c.isVaried[:innermost])}
	return b.once(innermost, key, func(block *build.Block) *ir.Value {
		return block.Op(ir.ArrayRead, append([]*ir.Value{table}, counters...)...)
	})
}

// table returns the symbol of a constant global with the given values, which equal tables share.
func (m *module) table(values []int64, dims []int, isIndex bool) string {
	key := fmt.Append(nil, isIndex, dims)
	for _, v := range values {
		key = binary.AppendVarint(key, v)
	}
	if symbol, exists := m.tables[string(key)]; exists {
		return symbol
	}
	element := m.felt
	if isIndex {
		element = ir.IndexType{}
	}
	numbers := make([]*big.Int, len(values))
	for i, v := range values {
		if isIndex {
			numbers[i] = big.NewInt(v)
		} else {
			numbers[i] = m.pool.Big(field.Value(v))
		}
	}
	symbol := m.symbols.fresh("table")
	m.builder.Global(symbol, m.arrayOf(element, dims...), numbers...)
	m.tables[string(key)] = symbol
	return symbol
}
