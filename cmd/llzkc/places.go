package main

import (
	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/readfile"
)

// readOperandAs reads an operand, unless its start shows that it does not belong in its place.
func readOperandAs(place filekind.Place, path string, opts circuits.Options) ([]byte, error) {
	file, err := openOperand(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	whole, err := filekind.Peek(nameOf(path), file, place)
	if err != nil {
		return nil, err
	}
	return readfile.All(nameOf(path), whole, opts.Limits.FileSize)
}
