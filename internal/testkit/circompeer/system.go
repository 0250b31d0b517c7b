package circompeer

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A namedSystem is a .r1cs file together with its .sym file. Every wire but the constant has a name of its own.
type namedSystem struct {
	*r1cs.System
	names []string // by wire
	wires map[string]r1cs.Wire
	// unwired has the signals that are no wire. circom has none without optimization, while llzkc gives no wire to a
	// signal that no constraint reads.
	unwired []string
}

// signals returns the names of all signals.
func (s namedSystem) signals() []string {
	return slices.Concat(s.names[r1cs.One+1:], s.unwired)
}

func readSystem(rows []byte, symbols string) (namedSystem, error) {
	system, err := iden3.ReadR1CS(rows)
	if err != nil {
		return namedSystem{}, err
	}
	s := namedSystem{
		System: system,
		names:  make([]string, system.Wires),
		wires:  make(map[string]r1cs.Wire, system.Wires),
	}
	for line := range strings.Lines(symbols) {
		if err := s.addSymbol(strings.TrimSuffix(line, "\n")); err != nil {
			return namedSystem{}, err
		}
	}
	for wire := 1; wire < s.Wires; wire++ {
		if s.names[wire] == "" {
			return namedSystem{}, fmt.Errorf("wire %d has no name", wire)
		}
	}
	return s, nil
}

// addSymbol takes a line "label,wire,component,name" of a .sym file.
func (s *namedSystem) addSymbol(line string) error {
	fields := strings.Split(line, ",")
	if len(fields) != 4 {
		return fmt.Errorf("the symbol %q does not have four fields", line)
	}
	name := fields[3]
	if fields[1] == "-1" {
		s.unwired = append(s.unwired, name)
		return nil
	}
	wire, err := strconv.Atoi(fields[1])
	if err != nil || wire < 1 || wire >= s.Wires {
		return fmt.Errorf("the symbol %q has no wire of the system", line)
	}
	if _, isTaken := s.wires[name]; isTaken {
		return fmt.Errorf("two wires are called %s", name)
	}
	if s.names[wire] != "" {
		return fmt.Errorf("wire %d is called both %s and %s", wire, s.names[wire], name)
	}
	s.names[wire] = name
	s.wires[name] = r1cs.Wire(wire)
	return nil
}

// systemOf returns the system of a circuit as other tools get it.
func systemOf(circuit *circuits.Circuit) (namedSystem, error) {
	var rows bytes.Buffer
	if err := circuit.WriteR1CS(&rows); err != nil {
		return namedSystem{}, err
	}
	var symbols strings.Builder
	if err := circuit.WriteSym(&symbols); err != nil {
		return namedSystem{}, err
	}
	system, err := readSystem(rows.Bytes(), symbols.String())
	if err != nil {
		return namedSystem{}, differ("in llzkc's .r1cs and .sym files, %v", err)
	}
	return system, nil
}

func (s namedSystem) spell(row int) string {
	const termsShown = 12
	name := func(wire r1cs.Wire) string { return s.names[wire] }
	return r1cs.Speller{Pool: s.Pool, Name: name, MaxTerms: termsShown}.Row(s.Row(row))
}
