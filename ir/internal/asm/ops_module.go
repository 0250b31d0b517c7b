package asm

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// moduleOps are the ops that make up a file: builtin.module and include.from.
func moduleOps() []opDef {
	return []opDef{{
		kind: ir.Module, regions: exactly(1), attrs: []attrDef{optional[ir.StringAttr]("sym_name")},
		normalize: func(op *ir.Op) error {
			if op.Attrs.Has("veridise.lang") {
				return ir.Errorf(op.Pos, "veridise.lang "+oldSyntax+"write llzk.lang")
			}
			return noArguments(op)
		},
		verify: verifyModule,
		parse: func(p *parser, op *ir.Op) {
			if p.kind == tokSymbol {
				p.definedName(op)
			}
			// The symbols in its attributes resolve from the module itself. So do those in its body, unless
			// it is an inner module without llzk.lang.
			outer := p.root
			p.root = newRootScope(op)
			p.keywordAttributes(op)
			if !op.Attrs.Has("llzk.lang") && p.depth > 0 {
				p.root = outer
			}
			p.region(op, nil)
		},
		print: func(p *printer, op *ir.Op) {
			if op.Attrs.Has("sym_name") {
				p.definedName(op)
			}
			p.keywordAttributes(op)
			p.region(op, 0)
		},
	}, {
		kind: ir.IncludeFrom, attrs: []attrDef{symName(), required[ir.StringAttr]("path")},
		parents: []ir.Kind{ir.Module},
		verify: func(_ *verifier, op *ir.Op) error {
			if op.Included() == nil {
				return errors.New("the file is not loaded; read the program with package load")
			}
			return nil
		},
		parse: func(p *parser, op *ir.Op) {
			set(op, "path", ir.StringAttr(p.stringLiteral()))
			p.expectWord("as")
			p.definedName(op)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", op.Attrs.Get("path").String(), " as")
			p.definedName(op)
			p.attributes(op)
		},
	}}
}

func verifyModule(v *verifier, module *ir.Op) error {
	if module.Function() != nil {
		return errors.New("it cannot stand in a function")
	}
	attr := module.Attrs.Get("llzk.main")
	if attr == nil {
		return nil
	}
	main, _ := attr.(ir.TypeAttr)
	if classOf(main.Type) == aStruct {
		if err := v.typ(main.Type); err != nil {
			return err
		}
		if types.IsConcrete(main.Type) {
			return nil
		}
	}
	return fmt.Errorf("llzk.main must be a struct type with concrete arguments, not %.200s", attr)
}

func (p *parser) definedName(op *ir.Op)  { set(op, "sym_name", ir.StringAttr(p.symbolName())) }
func (p *printer) definedName(op *ir.Op) { p.write(" ", ir.Symbol(op.SymbolName())) }

// noArguments is for ops whose regions take none.
func noArguments(op *ir.Op) error {
	for i := range op.Regions {
		if block := op.Body(i); block != nil && len(block.Args) > 0 {
			return matching(op, "block arguments", block.Args, nil)
		}
	}
	return nil
}

// container is the syntax "@name { … }".
func container(kind ir.Kind, ends ...ir.Kind) opDef {
	return opDef{
		kind: kind, regions: exactly(1), attrs: []attrDef{symName()}, ends: ends,
		normalize: func(op *ir.Op) error {
			if op.Attrs.Has("const_params") {
				return ir.Errorf(op.Pos, oldParameters)
			}
			return noArguments(op)
		},
		parse: func(p *parser, op *ir.Op) {
			p.definedName(op)
			if kind == ir.StructDef && p.kind == '<' {
				p.fail(oldParameters)
			}
			p.region(op, nil)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.definedName(op)
			p.region(op, 0)
			p.attributes(op)
		},
	}
}
