package wasm

// This file reads the code of a function.

import (
	"errors"
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

func (d *decoder) readBody(r *reader) {
	f := &d.Funcs[d.undefined]
	d.undefined++
	r.list("groups of variables", maxLocals, func() { readLocals(r, f) })
	checkIntegers(r, f.Locals)

	const usualBytes = 2 // of an instruction
	f.Code = make([]Instruction, 0, min((r.end-r.offset)/usualBytes+1, d.limits.CodeSize))
	for depth := 1; depth > 0 && r.ok(); {
		in := d.readInstruction(r, f, depth)
		f.Code = append(f.Code, in)
		d.instructions++
		switch {
		case d.instructions > d.limits.CodeSize:
			r.fail(errors.New(limits.Exceeded("it has too much code", d.limits.CodeSize, option.CodeSize)))
		case in.Op == End:
			depth--
		case in.Op.opens() && depth > d.limits.Nesting:
			r.fail(errors.New("its blocks are " + limits.TooDeep(d.limits.Nesting)))
		case in.Op.opens():
			depth++
		}
	}
	r.finish()
}

func readLocals(r *reader, f *Func) {
	count := r.unsigned()
	kind := string([]byte{r.byte()})
	if count > int64(maxLocals-len(f.Type.Params)-len(f.Locals)) {
		r.foreign("a function with more than %d variables", maxLocals)
		return
	}
	f.Locals += strings.Repeat(kind, int(count))
}

// readInstruction reads an instruction of f that is within depth blocks, of which the function is one.
func (d *decoder) readInstruction(r *reader, f *Func, depth int) Instruction {
	in := Instruction{Op: Op(r.byte())}
	switch in.Op.argument() {
	case noArgument:
	case constantArgument:
		in.Arg = r.signed()
	case localArgument:
		in.Arg = int64(r.index(len(f.Type.Params) + len(f.Locals)))
	case funcArgument:
		in.Arg = int64(r.index(len(d.Funcs)))
	case labelArgument:
		in.Arg = int64(r.index(depth))
	case offsetArgument:
		r.unsigned()
		in.Arg = r.unsigned()
	case resultArgument:
		result := r.byte()
		if result != NoResult {
			checkIntegers(r, string([]byte{result}))
		}
		in.Arg = int64(result)
	case typeArgument:
		in.Arg = int64(r.index(len(d.Types)))
		r.index(1)
	case memoryArgument:
		r.index(1)
	case unknownOp, globalArgument:
		r.foreign("the instruction 0x%02x", byte(in.Op))
	}
	return in
}
