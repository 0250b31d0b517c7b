package asm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

func functionOps() []opDef {
	return []opDef{terminator(ir.FunctionReturn).checkedBy(verifyReturn), {
		kind: ir.FunctionDef, regions: exactly(1), ends: []ir.Kind{ir.FunctionReturn},
		attrs: []attrDef{
			symName(), required[ir.TypeAttr]("function_type"), optional[ir.StringAttr]("sym_visibility"),
			optional[ir.ArrayAttr]("arg_attrs"), optional[ir.ArrayAttr]("res_attrs"),
		},
		normalize: normalizeFunction, parse: parseFunction, print: printFunction,
		parents: []ir.Kind{ir.Module, ir.PolyTemplate, ir.StructDef}, verify: verifyFunction,
	}, {
		kind: ir.FunctionCall, operands: atLeast(0), results: atLeast(0), effect: true,
		attrs:     withMapOperands(required[ir.SymbolRef]("callee"), optional[ir.ArrayAttr]("templateParams")),
		normalize: normalizeCall, external: true, verify: verifyCall,
		parse: func(p *parser, op *ir.Op) {
			set(op, "callee", p.symbolRef())
			if args := p.templateArguments(); len(args) > 0 {
				set(op, "templateParams", args)
			}
			arguments := p.operandsIn(op, '(', ')')
			p.bracedMapGroups(op)
			p.signature(op, arguments)
			p.derivedAttributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			arguments, groups := op.SplitOperands()
			p.write(" ", op.Attrs.Get("callee").String())
			if args, ok := op.Attrs.Get("templateParams").(ir.ArrayAttr); ok {
				p.write("<[", commas(args, bareInteger), "]>")
			}
			p.write("(", p.uses(arguments...), ")")
			p.mapGroups(" {", groups, "}")
			p.signature(op, arguments)
			p.attributes(op)
		},
	}}
}

// bareInteger spells an attribute where the context gives the type of an integer other than i1.
func bareInteger(a ir.Attr) string {
	if n, ok := a.(ir.IntAttr); ok && n.Type != (ir.BoolType{}) {
		return n.Value.String()
	}
	return a.String()
}

// terminator is the syntax "‹{attributes}› ‹%v, … : T, …›".
func terminator(kind ir.Kind) opDef {
	return opDef{
		kind: kind, operands: atLeast(0), terminator: true,
		parse: func(p *parser, op *ir.Op) {
			p.attributes(op)
			p.typedOperands(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.attributes(op)
			p.typedOperands(op.Operands)
		},
	}
}

func normalizeCall(op *ir.Op) error {
	if args, ok := op.Attrs.Get("templateParams").(ir.ArrayAttr); ok {
		canonical := make(ir.ArrayAttr, len(args))
		for i, arg := range args {
			if !isArgument(arg) {
				return fmt.Errorf("%.60s cannot be a template argument", arg)
			}
			canonical[i] = canonicalArgument(arg)
		}
		if set(op, "templateParams", canonical); len(args) == 0 {
			remove(op, "templateParams")
		}
	}
	_, err := normalizeMapOperands(op)
	return err
}

func normalizeFunction(op *ir.Op) error {
	signature := op.FunctionType()
	if signature == nil {
		return errors.New("the attribute function_type must be a function type")
	}
	if err := enum("sym_visibility", "public", "private", "nested")(op); err != nil {
		return err
	}
	if err := normalizeDictionaries(op, "arg_attrs", len(signature.Inputs)); err != nil {
		return err
	}
	if err := normalizeDictionaries(op, "res_attrs", len(signature.Results)); err != nil || op.IsExternal() {
		return err
	}
	return matching(op, "block arguments", op.Body(0).Args, signature.Inputs)
}

// normalizeDictionaries drops a list of dictionaries that are all empty.
func normalizeDictionaries(op *ir.Op, name string, count int) error {
	list, ok := op.Attrs.Get(name).(ir.ArrayAttr)
	if !ok {
		return nil
	}
	if len(list) != count || slices.ContainsFunc(list, func(a ir.Attr) bool { return !is[ir.DictAttr](a) }) {
		return fmt.Errorf("%s must be a list of dictionaries of length %d", name, count)
	}
	if !slices.ContainsFunc(list, func(a ir.Attr) bool { return len(a.(ir.DictAttr)) > 0 }) {
		remove(op, name)
	}
	return nil
}

func parseFunction(p *parser, op *ir.Op) {
	if p.kind == tokWord {
		set(op, "sym_visibility", ir.StringAttr(p.take(tokWord, "a visibility")))
	}
	p.definedName(op)
	var (
		signature             ir.FunctionType
		args                  []*ir.Value
		argAttrs, resultAttrs ir.ArrayAttr
	)
	typeWithAttrs := func(types *[]ir.Type, dicts *ir.ArrayAttr) ir.Type {
		t, holder := p.typ(), ir.Op{}
		p.attributes(&holder)
		*types, *dicts = append(*types, t), append(*dicts, holder.Attrs)
		return t
	}
	p.list('(', ')', func() {
		arg := &ir.Value{}
		if p.kind == tokValue {
			arg = p.newArgument()
			args = append(args, arg)
			p.expect(':')
		}
		arg.Type = typeWithAttrs(&signature.Inputs, &argAttrs)
		arg.Loc = p.optionalLocation()
	})
	if len(args) > 0 && len(args) != len(argAttrs) {
		p.fail("either all arguments have names, or none")
	}
	if p.accept(tokArrow) {
		if p.kind == '(' {
			p.list('(', ')', func() { typeWithAttrs(&signature.Results, &resultAttrs) })
		} else {
			signature.Results, resultAttrs = []ir.Type{p.typ()}, ir.ArrayAttr{ir.DictAttr{}}
		}
	}
	set(op, "function_type", ir.TypeAttr{Type: p.root.intern(&signature)})
	set(op, "arg_attrs", argAttrs)
	set(op, "res_attrs", resultAttrs)
	for _, name := range []string{"arg_attrs", "res_attrs"} { // if empty, the dictionary may give them
		_ = normalizeDictionaries(op, name, len(op.Attrs.Get(name).(ir.ArrayAttr)))
	}
	p.keywordAttributes(op)
	if p.kind != '{' {
		op.Regions = []*ir.Region{{}}
		return
	}
	if p.region(op, args); op.IsExternal() {
		p.fail("function.def: the body must end with function.return")
	}
}

func printFunction(p *printer, op *ir.Op) {
	if visibility := op.Attrs.Text("sym_visibility"); visibility != "" {
		p.write(" ", visibility)
	}
	p.definedName(op)
	mark, signature, body := p.names.open(true), op.FunctionType(), op.Body(0)
	p.fresh = 0
	p.write("(")
	for i, t := range signature.Inputs {
		if i > 0 {
			p.write(", ")
		}
		if body != nil {
			p.write(p.declare(body.Args[i]), ": ")
		}
		p.write(t.String())
		p.dictionary(" ", op.ArgAttrs(i))
		if body != nil {
			p.location(body.Args[i].Loc)
		}
	}
	p.write(")")
	if results := signature.Results; len(results) == 1 && !op.Attrs.Has("res_attrs") && results[0].String()[0] != '(' {
		p.write(" -> ", results[0].String())
	} else if len(results) > 0 {
		separator := " -> ("
		for i, t := range results {
			p.write(separator, t.String())
			p.dictionary(" ", op.ResultAttrs(i))
			separator = ", "
		}
		p.write(")")
	}
	p.keywordAttributes(op)
	if body != nil {
		p.region(op, 0)
	}
	p.names.close(mark)
}
