// Package bytecode reads LLZK that is stored as MLIR bytecode.
package bytecode

import (
	"bytes"

	"github.com/llzkc/llzkc/ir"
)

const magic = "ML\xefR"

// Is reports whether src begins with the magic number of MLIR bytecode.
func Is(src []byte) bool { return bytes.HasPrefix(src, []byte(magic)) }

// Parse reads a bytecode file and returns its module, linked. The error is an *[ir.Error].
func Parse(name string, src []byte) (*ir.Op, error) {
	return nil, ir.Errorf(ir.Position{File: name}, "MLIR bytecode of %d bytes cannot be read yet; write the file as text", len(src))
}
