// Package emit turns the trace of a circom program into LLZK. It decides nothing: package interpret has refused all
// that is wrong, and said of each statement on which sides it counts.
//
// # An example
//
// Each instance of a template becomes a struct, and each statement of its trace goes into @compute, @constrain or
// both. A Repeat becomes an scf.for. An index that grows evenly is computed from the loop's counter, and any other
// operand that changes from round to round is read from a table. So this trace:
//
//	repeat 3 { out[#0] <== in[#1] * #2 }      operands: 0 2 1   1 1 10   2 0 100
//
// gives this @constrain, without the types:
//
//	global.def const @table = [1, 10, 100]
//
//	scf.for %i = %0 to %3 step %1 {
//	  %left = array.read %out[%i]
//	  %j = arith.subi %2, %i
//	  %x = array.read %in[%j]
//	  %k = array.read %table[%i]
//	  %right = felt.mul %x, %k
//	  constrain.eq %left, %right
//	}
//
// # Where things are kept
//
//   - A variable is an array that is changed in place, so no loop or branch yields anything. A single felt is an
//     array of one.
//   - Each signal is a member. So is an input of any component but main, since circom gives it a wire of its own.
//     The parent constrains that member, and passes it to the child's @constrain as the argument.
//   - Each group of children is a member. @compute collects their inputs in arrays until they run.
//   - Where the name of a member is not circom's for what it holds, the attribute llzkc.names gives those.
//
// The evaluator relies on the first three to tell where a signal is assigned: see its holders.go.
//
// docs/language.md describes the attributes that are llzkc's own. Other tools may ignore them.
package emit

import (
	"context"
	"fmt"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A module is the LLZK module that is being built.
type module struct {
	ctx     context.Context
	builder *build.Builder
	pool    *field.Pool
	felt    ir.Type
	symbols symbols

	structs   map[*trace.Template]*component
	functions map[functionKey]string // the symbols
	pending   []func()               // each adds the body of a function that has been declared
	tables    map[string]string      // the symbols, by the type and the contents
	loggers   map[int]string         // the symbols, by the number of values
	types     map[string]ir.Type     // of arrays, so that the builder reads each only once

	annotations []annotation

	// statements counts those that have been emitted, and maxStatements bounds it.
	statements, maxStatements int
	codeSize                  int
}

// A stop is the panic that carries an error up to Module.
type stop struct{ err error }

// Module returns the LLZK for a circuit. The limits must have their defaults filled in.
func Module(ctx context.Context, c *trace.Circuit, bounds limits.Limits) (built *ir.Op, err error) {
	// A statement's ops take about as much memory as this many nodes of the backend, which the limit counts.
	const nodesPerStatement = 16
	name, declaration := fieldOf(c.Pool.Field)
	m := &module{
		ctx:           ctx,
		builder:       build.New(c.Main.Pos.Position(), "circom", declaration...),
		pool:          c.Pool,
		felt:          ir.FeltType{Field: name},
		symbols:       symbols{},
		structs:       map[*trace.Template]*component{},
		functions:     map[functionKey]string{},
		tables:        map[string]string{},
		loggers:       map[int]string{},
		types:         map[string]ir.Type{},
		maxStatements: limits.Product(c.Scale, bounds.CodeSize) / nodesPerStatement,
		codeSize:      bounds.CodeSize,
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			err = ir.Errorf(m.builder.Pos(), "internal error; please report it with this circuit: %v", r)
		}
	}()
	m.builder.SetMain(m.addStruct(c.Main, true).Type())
	for i := 0; i < len(m.pending); i++ { // a body may add to the list
		m.pending[i]()
	}
	built, err = m.builder.Finish()
	if err != nil {
		return nil, fmt.Errorf("%w\nthis is an internal error in the LLZK for circom; please report it", err)
	}
	m.annotate(built)
	return built, nil
}

// fieldOf returns the name of a field and, if LLZK does not know it, the attribute that declares it.
func fieldOf(f *field.Field) (name string, declaration []ir.NamedAttr) {
	for _, builtIn := range []string{"bn128", "goldilocks"} {
		if named, err := field.Named(builtIn); err == nil && named.Prime().Cmp(f.Prime()) == 0 {
			return builtIn, nil
		}
	}
	name = "prime"
	return name, []ir.NamedAttr{{Name: "llzk.fields", Value: ir.ArrayAttr{ir.FieldAttr{Name: name, Prime: f.Prime()}}}}
}

// moveTo sets the place of the ops that follow.
func (m *module) moveTo(pos syntax.Pos) { m.builder.SetPos(pos.Position()) }

// countStatement keeps the module within the limit on code.
func (m *module) countStatement() {
	const statementsBetweenPolls = 1 << 10
	m.statements++
	if m.statements > m.maxStatements {
		message := limits.Exceeded("the circuit's code is too large", m.codeSize, option.CodeSize)
		panic(stop{&limits.Error{Located: ir.Errorf(m.builder.Pos(), "%s", message)}})
	}
	if m.statements%statementsBetweenPolls == 0 && m.ctx.Err() != nil {
		panic(stop{m.ctx.Err()})
	}
}

// arrayOf is build.ArrayOf, but gives equal types one pointer.
func (m *module) arrayOf(element ir.Type, dims ...int) ir.Type {
	if len(dims) == 0 {
		return element
	}
	key := fmt.Sprint(element, dims)
	if m.types[key] == nil {
		m.types[key] = build.ArrayOf(element, dims...)
	}
	return m.types[key]
}

// symbols hands out the names of one scope. It holds, for each name that is taken, the last suffix tried on it.
type symbols map[string]int

// fresh returns name or, if that is taken, one such as "name_2".
func (s symbols) fresh(name string) string {
	candidate := name
	for s[candidate] != 0 {
		s[name]++
		candidate = fmt.Sprintf("%s_%d", name, s[name])
	}
	s[candidate] = 1
	return candidate
}
