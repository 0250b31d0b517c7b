package asm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

func podOps() []opDef {
	attrs := []attrDef{required[ir.StringAttr]("record_name")}
	normalize := func(op *ir.Op) error {
		if ref, ok := op.Attrs.Get("record_name").(ir.SymbolRef); ok && len(ref.Path) == 1 { // up to LLZK 2.1
			set(op, "record_name", ir.StringAttr(ref.Path[0]))
		}
		return nil
	}
	return []opDef{{
		kind: ir.PodNew, operands: atLeast(0), results: exactly(1),
		attrs:     withMapOperands(required[ir.ArrayAttr]("initializedRecords")),
		normalize: normalizePodNew, gives: aPod, verify: verifyPodNew,
		parse: func(p *parser, op *ir.Op) {
			var records ir.ArrayAttr
			if p.kind == '{' {
				p.list('{', '}', func() {
					records = append(records, ir.StringAttr(p.symbolName()))
					p.expect('=')
					p.operand(op)
				})
			}
			set(op, "initializedRecords", records)
			p.mapGroups(op)
			p.resultType(op, ':', podHead)
			p.derivedAttributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			values, groups := op.SplitOperands()
			separator := " { "
			for i, record := range op.Attrs.Get("initializedRecords").(ir.ArrayAttr) {
				p.write(separator, ir.Symbol(string(record.(ir.StringAttr))), " = ", p.uses(values[i]))
				separator = ", "
			}
			if len(values) > 0 {
				p.write(" }")
			}
			p.mapGroups(" ", groups, "")
			p.write(" : ", p.shortType(podHead, op.Results[0]))
			p.attributes(op)
		},
	}, {
		kind: ir.PodRead, operands: exactly(1), results: exactly(1), attrs: attrs, normalize: normalize,
		takes: []class{aPod},
		parse: func(p *parser, op *ir.Op) {
			set(op, "record_name", ir.StringAttr(p.selected(op)))
			p.loaded(op, podHead)
		},
		print: func(p *printer, op *ir.Op) {
			p.selected(op, "record_name")
			p.loaded(op, podHead)
		},
	}, {
		kind: ir.PodWrite, operands: exactly(2), attrs: attrs, normalize: normalize, effect: true,
		takes: []class{aPod, aValue}, verify: verifyStore,
		parse: func(p *parser, op *ir.Op) {
			set(op, "record_name", ir.StringAttr(p.selected(op)))
			p.stored(op, podHead)
		},
		print: func(p *printer, op *ir.Op) {
			p.selected(op, "record_name")
			p.stored(op, podHead, op.Operands[1])
		},
	}}
}

func normalizePodNew(op *ir.Op) error {
	plain, err := normalizeMapOperands(op)
	if err != nil {
		return err
	}
	if !op.Attrs.Has("initializedRecords") {
		set(op, "initializedRecords", ir.ArrayAttr{})
	}
	records, _ := op.Attrs.Get("initializedRecords").(ir.ArrayAttr)
	if len(records) != plain || slices.ContainsFunc(records, func(a ir.Attr) bool { return !is[ir.StringAttr](a) }) {
		return errors.New("initializedRecords must hold one string for each value")
	}
	if name, ok := repeated(records, func(a ir.Attr) string { return string(a.(ir.StringAttr)) }); ok {
		return fmt.Errorf("record %s is given twice", ir.Symbol(name))
	}
	return nil
}

func verifyPodNew(_ *verifier, op *ir.Op) error {
	pod := op.Results[0].Type
	values, groups := op.SplitOperands()
	for i, name := range op.Attrs.Get("initializedRecords").(ir.ArrayAttr) {
		want, err := types.Record(pod, string(name.(ir.StringAttr)))
		if err != nil {
			return err
		}
		if !types.Unify(values[i].Type, want) {
			return mismatch("the value of record "+name.String(), values[i].Type, want)
		}
	}
	if len(groups) == 0 {
		return nil
	}
	// The groups are for the first affine maps of the type. Substitute serves to visit them in order.
	var maps []*ir.AffineMap
	_, err := types.Substitute(pod, func(a ir.Attr) (ir.Attr, error) {
		if m, ok := a.(*ir.AffineMap); ok && len(maps) < len(groups) {
			maps = append(maps, m)
		}
		return nil, nil
	})
	return cmp.Or(err, verifyMapOperands(groups, maps))
}

// selected reads "%container[@name]" and returns the name.
func (p *parser) selected(op *ir.Op) string {
	p.operand(op)
	p.expect('[')
	name := p.symbolName()
	p.expect(']')
	return name
}

func (p *printer) selected(op *ir.Op, attr string) {
	p.write(" ", p.uses(op.Operands[0]), "[", ir.Symbol(op.Attrs.Text(attr)), "]")
}
