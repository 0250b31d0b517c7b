package iden3

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Symbol names a signal.
type Symbol struct {
	Label     r1cs.Wire // its wire before any optimization
	Component int
	Name      string
}

// WriteSymbols writes a .sym file: one line "label,wire,component,name" for each symbol, in the
// order given, with wire -1 for a signal that s no longer has. The format has no escapes, so a name
// with a comma or a control character is an error.
func WriteSymbols(w io.Writer, s *r1cs.Outline, symbols iter.Seq[Symbol]) error {
	wires := WiresByLabel(s)
	return WriteSymbolLines(w, func(yield func(SymbolLine) bool) {
		for symbol := range symbols {
			line := SymbolLine{Label: int(symbol.Label), Wire: NoWire, Component: symbol.Component, Name: symbol.Name}
			if int(symbol.Label) < len(wires) {
				line.Wire = int(wires[symbol.Label])
			}
			if !yield(line) {
				return
			}
		}
	})
}

// WriteSymbolLines is [WriteSymbols] for symbols that know their wires.
func WriteSymbolLines(w io.Writer, symbols iter.Seq[SymbolLine]) error {
	out := bufio.NewWriterSize(w, bufferSize)
	var line []byte
	for symbol := range symbols {
		if !fitsSymbolLine(symbol.Name) {
			return fmt.Errorf("a .sym file cannot hold the name %q: "+
				"rename it without commas and control characters", symbol.Name)
		}
		line = line[:0]
		for _, n := range [...]int{symbol.Label, symbol.Wire, symbol.Component} {
			line = strconv.AppendInt(line, int64(n), 10)
			line = append(line, ',')
		}
		line = append(line, symbol.Name...)
		line = append(line, '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WiresByLabel returns each label's wire, or NoWire. It ends with the last label that has one.
func WiresByLabel(s *r1cs.Outline) []int32 {
	labels := 0
	for wire := range r1cs.Wire(s.Wires) {
		labels = max(labels, int(s.Label(wire))+1)
	}
	wires := slices.Repeat([]int32{NoWire}, labels)
	for wire := range r1cs.Wire(s.Wires) {
		wires[s.Label(wire)] = int32(wire)
	}
	return wires
}
