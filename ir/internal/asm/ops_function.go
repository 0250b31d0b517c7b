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
		set(op, "templateParams", canonical)
		if len(args) == 0 {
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
	if err := normalizeDictionaries(op, "res_attrs", len(signature.Results)); err != nil {
		return err
	}
	if op.IsExternal() {
		return nil
	}
	return matching(op, "block arguments", op.Body(0).Args, signature.Inputs)
}

// normalizeDictionaries checks the attribute that holds a dictionary for each argument or result.
func normalizeDictionaries(op *ir.Op, name string, count int) error {
	list, ok := op.Attrs.Get(name).(ir.ArrayAttr)
	if !ok {
		return nil
	}
	if len(list) != count || slices.ContainsFunc(list, func(a ir.Attr) bool { return !is[ir.DictAttr](a) }) {
		return fmt.Errorf("%s must be a list of dictionaries of length %d", name, count)
	}
	if allEmpty(list) {
		remove(op, name)
	}
	return nil
}

func allEmpty(dictionaries ir.ArrayAttr) bool {
	return !slices.ContainsFunc(dictionaries, func(a ir.Attr) bool { return len(a.(ir.DictAttr)) > 0 })
}

// parseFunction reads "‹private› @f(‹%a: ›T ‹{…}›, …) ‹-> results› ‹attributes {…}› ‹{ … }›".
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
		t := p.typ()
		var holder ir.Op
		p.attributes(&holder)
		*types = append(*types, t)
		*dicts = append(*dicts, holder.Attrs)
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
			signature.Results = []ir.Type{p.typ()}
		}
	}
	set(op, "function_type", ir.TypeAttr{Type: p.root.intern(&signature)})
	// Where the signature has no attributes, the dictionary that follows may give them.
	if !allEmpty(argAttrs) {
		set(op, "arg_attrs", argAttrs)
	}
	if !allEmpty(resultAttrs) {
		set(op, "res_attrs", resultAttrs)
	}
	p.keywordAttributes(op)
	if p.kind != '{' {
		op.Regions = []*ir.Region{{}}
		return
	}
	p.region(op, args)
	if op.IsExternal() { // the braces were empty
		p.fail("function.def: the body must end with function.return")
	}
}

func printFunction(p *printer, op *ir.Op) {
	if visibility := op.Attrs.Text("sym_visibility"); visibility != "" {
		p.write(" ", visibility)
	}
	p.definedName(op)
	mark := p.names.open(true)
	signature := op.FunctionType()
	body := op.Body(0)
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
	printResultTypes(p, op, signature.Results)
	p.keywordAttributes(op)
	if body != nil {
		p.region(op, 0)
	}
	p.names.close(mark)
}

func printResultTypes(p *printer, function *ir.Op, results []ir.Type) {
	if len(results) == 0 {
		return
	}
	// A single result stands bare, unless it has attributes or is a function type itself.
	if len(results) == 1 && !function.Attrs.Has("res_attrs") && results[0].String()[0] != '(' {
		p.write(" -> ", results[0].String())
		return
	}
	separator := " -> ("
	for i, t := range results {
		p.write(separator, t.String())
		p.dictionary(" ", function.ResultAttrs(i))
		separator = ", "
	}
	p.write(")")
}
