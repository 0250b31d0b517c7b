package wasm

import "slices"

// Inline replaces each call in a function by the code of its callee, if that has at most so many instructions. Calls
// within that code stay. It does not change what the function does.
func (m *Module) Inline(index, most int) {
	f := &m.Funcs[index]
	var code []Instruction
	// Calls of one callee never overlap, so they share their variables. This has the first of those for each.
	firsts := map[int64]int{}
	for _, in := range f.Code {
		if in.Op != Call || in.Arg == int64(index) || !m.Funcs[in.Arg].isShorterThan(most) {
			code = append(code, in)
			continue
		}
		callee := &m.Funcs[in.Arg]
		if _, seen := firsts[in.Arg]; !seen {
			firsts[in.Arg] = len(f.Type.Params) + len(f.Locals)
			f.Locals += callee.Type.Params + callee.Locals
		}
		code = appendInlined(code, callee, firsts[in.Arg])
	}
	f.Code = code
}

func (f *Func) isShorterThan(most int) bool { return !f.IsImport() && len(f.Code) <= most }

// appendInlined appends a block that does what a call of f does, with f's variables from the number first on.
func appendInlined(code []Instruction, f *Func, first int) []Instruction {
	for i := range slices.Backward([]byte(f.Type.Params)) {
		code = append(code, Instruction{LocalSet, int64(first + i)})
	}
	for i, kind := range []byte(f.Locals) {
		zero := bare(I32Const)
		if kind == I64[0] {
			zero = bare(I64Const)
		}
		code = append(code, zero, Instruction{LocalSet, int64(first + len(f.Type.Params) + i)})
	}
	block := bare(Block)
	if f.Type.Results != "" {
		block.Arg = int64(f.Type.Results[0])
	}
	code = append(code, block)
	var depth int64 // of the blocks within that one
	for _, in := range f.Code {
		switch {
		case in.Op.argument() == localArgument:
			in.Arg += int64(first)
		case in.Op == Return:
			in = Instruction{Branch, depth}
		case in.Op.opens():
			depth++
		case in.Op == End:
			depth--
		}
		code = append(code, in)
	}
	return code
}
