// Package bytecode reads LLZK that is stored as MLIR bytecode, which is what the circom frontend
// writes by default.
//
// It reads version 6 of the format, as LLVM 20 writes it, with the dialects of LLZK 2 and 3. The
// result is what package text gives for the same program, except that values have no names.
//
// # The file
//
// A file is a list of sections. Most are tables, whose items the ops refer to by number: strings, the names
// of ops, and entries, each of which is a type or an attribute. For the op
//
//	%c = felt.const 7
//
// the file holds the number of the name felt.const, that of the entry for its location, that of the entry
// !felt.type, and that of a list of properties. Properties are the attributes that an op's kind defines,
// stored without their names; here the list holds the number of the entry #felt<const 7>. A later use of
// %c is a number too. An entry is decoded when it is first referred to.
//
// # Positions
//
// Bytecode has no lines. The Pos of an op is the file position in its location. If there is none,
// its File is the name of the bytecode file and the definitions around the op, as in
// "a.llzk(@Main::@compute)", its Line counts the ops of the innermost of them from 1, and its Column
// is 1. A fault in the encoding is on line 1, in the column of the byte at which it shows.
//
// # Limits
//
// Regions, types and attributes may nest as deeply as [Options] say. Types and attributes refer to each
// other by number, so a small file can stand for a huge program; one that expands far beyond its own size
// is refused. Properties that the reader does not know are an error, since they may change the statement.
package bytecode

import (
	"bytes"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
)

const magic = "ML\xefR"

// Is reports whether src begins with the magic number of MLIR bytecode.
func Is(src []byte) bool { return bytes.HasPrefix(src, []byte(magic)) }

// Options adjust the reader. The zero value gives the defaults.
type Options struct {
	// MaxDepth is how deeply regions, types and attributes may nest. 0 means 500, and more than
	// 10,000 means 10,000.
	MaxDepth int
}

// Parse reads a file with the default options. See [Options.Parse].
func Parse(name string, src []byte) (*ir.Op, error) { return Options{}.Parse(name, src) }

// Parse reads a bytecode file and returns its module, linked. If the file holds anything but a
// single module, that is wrapped in one. The name is only used in positions. The error is an
// *[ir.Error].
//
// Parse checks that every value is defined before its use, and that every op has the operands,
// results, regions, terminators and attributes of its kind. It neither resolves symbols nor loads
// includes.
func (o Options) Parse(name string, src []byte) (_ *ir.Op, err error) {
	if o.MaxDepth <= 0 {
		o.MaxDepth = limits.DefaultNesting
	}
	whole := &cursor{file: name, src: string(src), end: len(src)}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *ir.Error:
			err = fault
		default:
			err = ir.Errorf(whole.position(), "internal error in the reader, please report it: %v", fault)
		}
	}()
	if !Is(src) {
		whole.fail("this is not MLIR bytecode: the magic number is missing")
	}
	r := &reader{file: readFile(whole), bounds: boundsFor(len(src), min(o.MaxDepth, limits.MaxDepth))}
	module := r.topLevel()
	if err := module.Link(); err != nil {
		return nil, err
	}
	return module, nil
}

// reader builds the ops of one file.
type reader struct {
	*file
	bounds
	root   *root
	values valueScope
	place  *place
	extent extent // of what has been referred to since the current entry began
}
