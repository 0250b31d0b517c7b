package wasm

import (
	"fmt"
	"strconv"
	"strings"
)

// Assemble turns the text of a function's code into instructions, and adds the last end:
//
//	local.get 0  i32.load 4  if  call $slow  end  ;; a comment
//
// An argument follows its instruction as a number, or as the name of one of m's functions. The offset of a load or a
// store may be left out if it is 0. Blocks have no results.
func (m *Module) Assemble(text string) ([]Instruction, error) {
	var code []Instruction
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";;")
		for word := range strings.FieldsSeq(line) {
			if op, isOp := opsByName[word]; isOp {
				code = append(code, bare(op))
				continue
			}
			arg, isArg := m.parseArgument(word)
			if !isArg || len(code) == 0 {
				return nil, fmt.Errorf("%q is no instruction, number or function", word)
			}
			code[len(code)-1].Arg = arg
		}
	}
	return append(code, bare(End)), nil
}

// bare returns an instruction with the argument that it has if the text gives none.
func bare(op Op) Instruction {
	if op.opens() {
		return Instruction{Op: op, Arg: NoResult}
	}
	return Instruction{Op: op}
}

func (m *Module) parseArgument(word string) (arg int64, ok bool) {
	if name, isName := strings.CutPrefix(word, "$"); isName {
		index := m.Find(name)
		return int64(index), index >= 0
	}
	arg, err := strconv.ParseInt(word, 0, 64)
	return arg, err == nil
}
