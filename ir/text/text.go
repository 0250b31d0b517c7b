// Package text reads and writes LLZK in its text form.
package text

import (
	"io"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// DefaultMaxDepth is how deeply regions, types and attributes may nest unless [Options] say otherwise.
const DefaultMaxDepth = limits.DefaultNesting

// Options adjust the reader. The zero value gives the defaults.
type Options struct {
	// MaxDepth is how deeply regions, types and attributes may nest. 0 means DefaultMaxDepth, and
	// more than 10,000 means 10,000.
	MaxDepth int
}

// Parse reads a file with the default options. See [Options.Parse].
func Parse(filename string, src []byte) (*ir.Op, error) {
	return Options{}.Parse(filename, src)
}

// Parse reads the UTF-8 text of a file and returns its module, linked. If the file holds anything
// but a single module, that is wrapped in one. The filename is only used in positions. The error is
// an *[ir.Error].
//
// Parse checks the syntax, that every value is defined before its use and has the type written
// there, and that every op has the operands, results, regions, terminators and attributes of its
// kind. It neither resolves symbols nor loads includes.
func (o Options) Parse(filename string, src []byte) (*ir.Op, error) {
	if o.MaxDepth <= 0 {
		o.MaxDepth = DefaultMaxDepth
	}
	return asm.Parse(filename, src, min(o.MaxDepth, limits.MaxDepth))
}

// Print writes op as LLZK text. Values keep their names and locations are kept; aliases are
// expanded and comments are gone. Reading the output and printing it again gives the same text.
func Print(w io.Writer, op *ir.Op) error { return asm.Print(w, op) }
