package asm

import (
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
)

// parser reads one file by recursive descent.
type parser struct {
	lexer
	table *table

	depth, maxDepth int // of the regions, types and attributes that are being read
	deepest         int // the greatest depth since the current alias began

	aliases  map[string]*alias // nil until the first is met
	expanded int               // bytes that aliases have stood for so far
	root     *rootScope
	names    names
	op       *ir.Op // the innermost op being read

	ops      slab[ir.Op]
	values   slab[ir.Value]
	pointers slab[*ir.Value]
}

// slab hands out small slices from larger allocations.
type slab[T any] []T

// slabSize is how many items a slab allocates at a time.
const slabSize = 128

func (s *slab[T]) take(n int) []T {
	if len(*s) < n {
		*s = make([]T, max(n, slabSize))
	}
	taken := (*s)[:n:n]
	*s = (*s)[n:]
	return taken
}

// Parse reads LLZK text into a linked module, refusing what nests deeper than maxDepth.
func Parse(filename string, src []byte, maxDepth int) (_ *ir.Op, err error) {
	p := &parser{lexer: lexer{file: filename, src: string(src)}, table: ops(), maxDepth: maxDepth}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *ir.Error:
			err = fault
		default:
			err = p.errorAt(p.start, "internal error in the reader, please report it: %v", fault)
		}
	}()
	module := p.topLevel()
	if err := module.Link(); err != nil {
		return nil, err
	}
	return module, nil
}

// topLevel reads the file. As in MLIR, anything but a single module is wrapped in one.
func (p *parser) topLevel() *ir.Op {
	body := &ir.Block{}
	wrapper := &ir.Op{Kind: ir.Module, Pos: p.position(0), Regions: []*ir.Region{{Blocks: []*ir.Block{body}}}}
	p.root = newRootScope(wrapper)
	p.op = wrapper
	p.names.visible = map[string]namedValues{}
	p.next()
	for p.kind != tokEOF {
		if p.kind == tokHash || p.kind == tokBang {
			p.aliasDefinition()
		} else {
			body.Ops = append(body.Ops, p.operation())
		}
	}
	switch {
	case len(body.Ops) == 0:
		p.failAt(0, "the file holds no LLZK module")
	case len(body.Ops) == 1 && body.Ops[0].Kind == ir.Module:
		return body.Ops[0]
	}
	p.complete(wrapper)
	return wrapper
}

// enter and leave stand around every recursive rule.
func (p *parser) enter() {
	p.depth++
	p.reach(p.depth)
}

func (p *parser) leave() { p.depth-- }

// reach notes that the text nests so deeply, and refuses it if that is beyond the limit.
func (p *parser) reach(depth int) {
	p.deepest = max(p.deepest, depth)
	if depth > p.maxDepth {
		p.failAt(p.start, "%s", limits.TooDeep(p.maxDepth))
	}
}

// fail reports a fault of the current op as a whole.
func (p *parser) fail(format string, args ...any) { panic(ir.Errorf(p.op.Pos, format, args...)) }

func (p *parser) operation() *ir.Op {
	var few [2]resultName // room on the stack for the names of most ops
	names, count := p.resultNames(few[:0])
	op := &p.ops.take(1)[0]
	op.Pos = p.position(p.start)
	outerOp := p.op
	outerRoot := p.root // a module may set another for its body
	p.op = op
	switch p.kind {
	case tokWord:
		p.customOp(op, count)
	case tokString:
		p.genericOp(op)
	default:
		panic(p.expected("an op"))
	}
	op.Loc = p.optionalLocation()
	p.complete(op)
	p.bindResults(op, names, count)
	p.op = outerOp
	p.root = outerRoot
	return op
}

func (p *parser) complete(op *ir.Op) {
	if err := p.table.complete(op); err != nil {
		panic(err)
	}
}

// customOp reads an op in its own syntax, from its name on.
func (p *parser) customOp(op *ir.Op, numResults int) {
	name := p.text()
	def := p.table.byName[name]
	switch {
	case def != nil:
		op.Kind = def.kind
		p.next()
		def.parse(p, op)
	case isSpecification(name):
		p.specification(op, numResults)
	default:
		p.refuseOldOp(name)
		if !strings.Contains(name, ".") {
			panic(p.expected("an op"))
		}
		p.fail("unknown op '%.60s': it is no part of LLZK 2.0 or later, arith or scf", name)
	}
}

// region reads "{ ops }" and adds it to the regions of op.
//
// If args is not nil, it holds the arguments of the block, which the op's syntax has declared. Otherwise a
// label may declare some, as in "{ ^bb0(%x: index): ops }". A region with neither label, args nor ops has no block.
func (p *parser) region(op *ir.Op, args []*ir.Value) {
	p.enter()
	opening := p.start
	p.expect('{')
	mark := p.names.open(isolated(op.Kind))
	present := args != nil
	if p.kind == tokLabel && !present {
		p.next()
		present = true
		if p.kind == '(' {
			p.list('(', ')', func() {
				arg := p.newArgument()
				p.expect(':')
				arg.Type = p.typ()
				arg.Loc = p.optionalLocation()
				args = append(args, arg)
			})
		}
		p.expect(':')
	}
	for i, arg := range args {
		p.bind(arg.Name, args[i:i+1])
	}
	block := &ir.Block{Args: args}
	for !p.accept('}') {
		switch p.kind {
		case tokEOF:
			p.failAt(opening, "this '{' is not closed before the file ends")
		case tokLabel:
			p.failAt(p.start, "regions with several blocks are not supported; use scf.if, scf.for or scf.while")
		}
		block.Ops = append(block.Ops, p.operation())
	}
	p.names.close(mark)
	region := &ir.Region{}
	if present || len(block.Ops) > 0 {
		region.Blocks = []*ir.Block{block}
	}
	op.Regions = append(op.Regions, region)
	p.leave()
}

// isolated reports whether the regions of such an op cannot see the values around it.
func isolated(kind ir.Kind) bool {
	switch kind {
	case ir.Module, ir.PolyTemplate, ir.StructDef, ir.FunctionDef, ir.PolyExpr:
		return true
	}
	return false
}

// attributes reads the optional dictionary of an op.
func (p *parser) attributes(op *ir.Op) {
	if p.kind == '{' {
		op.Attrs = append(op.Attrs, p.dictionary()...)
	}
}

// keywordAttributes reads the optional "attributes {…}" of an op whose body could be taken for a dictionary.
func (p *parser) keywordAttributes(op *ir.Op) {
	if p.acceptWord("attributes") {
		op.Attrs = append(op.Attrs, p.dictionary()...)
	}
}

// results gives op a result of each type.
func (p *parser) results(op *ir.Op, types ...ir.Type) {
	op.Results = p.pointers.take(len(types))
	for i, t := range types {
		op.Results[i] = &p.values.take(1)[0]
		op.Results[i].Type = t
	}
}
