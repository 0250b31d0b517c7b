// Package placement finds, by circom's .sym file, where the signals of a compiled source stand in circom's witness.
//
// llzkc can then compute the witness for a key that was made from circom's .r1cs file. Say that the .sym file is
//
//	1,1,0,main.out
//	2,2,0,main.in
//	3,-1,0,main.copy
//	4,3,0,main.square
//
// Its second column is the wire, or -1 where circom has optimized the signal away. So circom's witness is 1 and then
// the values of main.out, main.in and main.square.
//
// Only names are compared here, so a source with other constraints over the same signals gets a placement too. That
// cannot give a wrong proof: the key holds the constraints, and every proof is verified against it.
package placement

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Match returns the placement that the symbols of the .sym file called file give to a circuit with a program. An
// error says how the two differ, and calls the circuit "the source".
func Match(c *compiled.Circuit, file string, symbols []compiled.Symbol) (*compiled.Placement, error) {
	m := matcher{circuit: c, file: file, symbols: symbols}
	m.listSignals()
	symbolNames := m.symbolNames()
	signalOf, err := m.pair(symbolNames, m.names)
	if err != nil {
		// The names of anonymous components change with every edit of the file, even of its line ends.
		signalOf, err = m.pair(numberAnonymous(symbolNames), numberAnonymous(m.names))
	}
	if err != nil {
		return nil, err
	}
	p, err := m.place(signalOf)
	if err != nil {
		return nil, err
	}
	return p, m.checkPublic(p)
}

type matcher struct {
	circuit *compiled.Circuit
	file    string
	symbols []compiled.Symbol

	signals []compiled.Signal // all that the circuit has
	names   []string          // the path of each
}

// listSignals lists the wires after the constant, and then the signals that have none.
func (m *matcher) listSignals() {
	c := m.circuit
	add := func(s compiled.Signal) {
		m.signals = append(m.signals, s)
		m.names = append(m.names, c.SignalName(s))
	}
	for wire := r1cs.One + 1; int(wire) < c.Source.Wires; wire++ {
		add(compiled.Signal(wire))
	}
	for slot := range c.UnreadSlots() {
		add(c.UnreadSignal(slot))
	}
}

func (m *matcher) symbolNames() []string {
	names := make([]string, len(m.symbols))
	for i, symbol := range m.symbols {
		names[i] = symbol.Name
	}
	return names
}

// pair returns the signal of each symbol. It is given a key for each symbol and for each signal, and pairs equal keys.
func (m *matcher) pair(symbolKeys, signalKeys []string) ([]compiled.Signal, error) {
	byKey := make(map[string]int, len(signalKeys))
	for i, key := range slices.Backward(signalKeys) { // an input and a member of LLZK may share a path; the input wins
		byKey[key] = i
	}
	signalOf := make([]compiled.Signal, len(m.symbols))
	isNamed := make([]bool, len(m.signals))
	for line, key := range symbolKeys {
		i, found := byKey[key]
		if found {
			signalOf[line] = m.signals[i]
			isNamed[i] = true
		} else if m.symbols[line].Wire != compiled.NoWire || m.circuit.HasSourceNames() {
			return nil, m.misfit("it has the signal %s, which the source lacks", m.symbols[line].Name)
		}
	}
	// A source with more signals is most often the same template with larger arguments.
	if i := slices.Index(isNamed, false); i >= 0 && m.circuit.HasSourceNames() && listsEverySignal(m.symbols) {
		return nil, m.misfit("it lacks the source's signal %s", m.names[i])
	}
	return signalOf, nil
}

// listsEverySignal reports whether no line seems to have been taken out, as people do with those of removed signals to
// make the file smaller. circom numbers the labels from 1 without a gap.
func listsEverySignal(symbols []compiled.Symbol) bool {
	return !slices.ContainsFunc(symbols, func(s compiled.Symbol) bool { return s.Label > len(symbols) })
}

func (m *matcher) misfit(how, name string) error {
	return fmt.Errorf("%s is not from this source: %s; give the source, with the main component and the libraries, "+
		"that circom compiled it from", m.file, fmt.Sprintf(how, usertext.Printable(name)))
}

// place puts the signals in the order of circom's wires.
func (m *matcher) place(signalOf []compiled.Signal) (*compiled.Placement, error) {
	// Each wire needs a line of its own, so a larger number in the file leaves a gap, and allocates nothing.
	signals := make([]compiled.Signal, 1+len(m.symbols))
	wires := 1
	for line, symbol := range m.symbols {
		wires = max(wires, symbol.Wire+1)
		if symbol.Wire > 0 && symbol.Wire < len(signals) {
			signals[symbol.Wire] = signalOf[line]
		}
	}
	for wire := 1; wire < wires; wire++ {
		if wire == len(signals) || signals[wire] == compiled.Signal(r1cs.One) {
			return nil, fmt.Errorf("%s names no signal for wire %d; give the whole file as circom wrote it",
				m.file, wire)
		}
	}
	return &compiled.Placement{File: m.file, Signals: slices.Clone(signals[:wires])}, nil
}

// checkPublic requires that the source's public values come first, in its own order. Else a proof would be for other
// public values than those that the source gives.
func (m *matcher) checkPublic(p *compiled.Placement) error {
	for wire := 1; wire <= m.circuit.Source.Public(); wire++ {
		inFile := "nothing"
		if wire < len(p.Signals) {
			if int(p.Signals[wire]) == wire {
				continue
			}
			inFile = usertext.Printable(m.circuit.SignalName(p.Signals[wire]))
		}
		return fmt.Errorf("%s is not from this source: public value %d is %s in the source, "+
			"but the file has %s there; make the same inputs public as when circom compiled it, "+
			"in the main component or with %s",
			m.file, wire, m.circuit.PrintableName(r1cs.Wire(wire)), inFile, option.Public)
	}
	return nil
}
