package iden3

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/ir"
)

// NoWire is the wire of a signal that was optimized away.
const NoWire = compiled.NoWire

// A SymbolLine is one line of a .sym file: "label,wire,component,name".
type SymbolLine = compiled.Symbol

// mostInSymbolLine is the largest number of a line. A count of such numbers still fits every int.
const mostInSymbolLine = math.MaxInt32 - 1

// shortestSymbolLine bounds how many lines of a file can be signals.
const shortestSymbolLine = len("1,1,0,a\n")

// IsSymbols reports whether data starts as a .sym file does. The first line is enough.
func IsSymbols(data []byte) bool {
	const searchedBytes = 1024
	start, err := usertext.Decode("", data[:min(len(data), searchedBytes)])
	if err != nil {
		return false
	}
	first, _, _ := strings.Cut(strings.TrimSpace(string(start)), "\n")
	symbol, fault := parseSymbolLine(first)
	// A row of four numbers is some other table.
	return fault == nil && strings.HasPrefix(symbol.Name, "main")
}

// ReadSymbols reads a .sym file, and returns its lines in order. Errors call it name. The names share the memory
// of one copy of the text.
//
// No two lines have the same label, but they may have the same wire: circom 0.5 lists a wire under the name of
// each signal that is equal to it. circom 2 keeps one of those, and gives the others NoWire.
func ReadSymbols(name string, data []byte) ([]SymbolLine, error) {
	// The text may be hundreds of megabytes, so it is decoded straight into the string.
	var decoded strings.Builder
	decoded.Grow(len(data))
	if _, err := io.Copy(&decoded, usertext.NewReader(bytes.NewReader(data))); err != nil {
		return nil, fmt.Errorf("decode %s: %w", name, err)
	}
	text := decoded.String()
	most := min(strings.Count(text, "\n"), len(text)/shortestSymbolLine) + 1
	symbols := make([]SymbolLine, 0, most)
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		symbol, fault := parseSymbolLine(line)
		if fault != nil {
			return nil, ir.Errorf(ir.Position{File: name, Line: number, Column: fault.column},
				"%s; each line of a .sym file is label,wire,component,name, as in 1,1,0,main.out", fault.reason)
		}
		symbols = append(symbols, symbol)
	}
	if len(symbols) == 0 {
		return nil, fmt.Errorf("%s: the file lists no signals; have circom write it again", name)
	}
	if earlier, later, found := repeatedLabel(symbols); found {
		return nil, ir.Errorf(ir.Position{File: name, Line: lineOfSymbol(text, later), Column: 1},
			"label %d is also on line %d; give the .sym file of one circuit, as circom wrote it",
			symbols[later].Label, lineOfSymbol(text, earlier))
	}
	return symbols, nil
}

// A lineFault says what is wrong with a line. It quotes nothing, since a file that is no .sym may hold secrets.
type lineFault struct {
	column int
	reason string
}

func parseSymbolLine(line string) (SymbolLine, *lineFault) {
	var symbol SymbolLine
	rest := line
	column := func() int { return len(line) - len(rest) + 1 }
	for _, field := range [...]struct {
		role  string
		least int64
		value *int
	}{
		{"label", 0, &symbol.Label},
		{"wire", NoWire, &symbol.Wire},
		{"component", 0, &symbol.Component},
	} {
		digits, after, found := strings.Cut(rest, ",")
		if !found {
			return SymbolLine{}, &lineFault{column(), "the line has fewer than four fields"}
		}
		n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 32)
		if err != nil || n < field.least || n > mostInSymbolLine {
			reason := "the " + field.role + " is not a number from " +
				strconv.FormatInt(field.least, 10) + " to " + strconv.Itoa(mostInSymbolLine)
			return SymbolLine{}, &lineFault{column(), reason}
		}
		*field.value, rest = int(n), after
	}
	name := strings.TrimSpace(rest)
	switch {
	case name == "":
		return SymbolLine{}, &lineFault{column(), "the name is missing"}
	case !fitsSymbolLine(name):
		return SymbolLine{}, &lineFault{column(), "the name has a comma or a control character"}
	}
	symbol.Name = name
	return symbol, nil
}

// fitsSymbolLine reports whether a .sym file can hold a name. The format has no escapes.
func fitsSymbolLine(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r == ',' || unicode.IsControl(r) })
}

// repeatedLabel returns the indices of two symbols that have the same label, if there are any.
func repeatedLabel(symbols []SymbolLine) (earlier, later int, found bool) {
	// circom 2 writes the labels in order, and then there is nothing to sort.
	rises := true
	for i := 1; i < len(symbols) && rises; i++ {
		rises = symbols[i-1].Label < symbols[i].Label
	}
	if rises {
		return 0, 0, false
	}
	order := make([]int, len(symbols))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(symbols[a].Label, symbols[b].Label), cmp.Compare(a, b))
	})
	for i := 1; i < len(order); i++ {
		if symbols[order[i-1]].Label == symbols[order[i]].Label {
			return order[i-1], order[i], true
		}
	}
	return 0, 0, false
}

// lineOfSymbol returns the number of the line that has the symbol with the given index. Blank lines have none.
func lineOfSymbol(text string, index int) int {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if index == 0 {
			break
		}
		index--
	}
	return number
}
