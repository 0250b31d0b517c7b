// Package inputs reads the values of a circuit's inputs, and of members that the user supplies, from
// JSON or from Go integers.
//
// Take a main with the inputs a and p, where p is an array of two buses that have the signals x and y. These all give
// the same values:
//
//	{"a": 1, "p": [{"x": 2, "y": 3}, {"x": 4, "y": 5}]}
//	{"a": 1, "p": [2, 3, 4, 5]}
//	{"a": 1, "p.x": [2, 4], "p.y": [3, 5]}
//	{"main.a": 1, "p[0]": [2, 3], "p[1].x": 4, "p[1].y": 5}
//
// Reading them takes four things:
//
//   - A [Form] says what may be given. It comes from the circuit.
//   - A part is whatever a key can name, such as p, p[1] or p.x. It knows its shape, and the cell of each of its
//     integers. A record is a part with fields, such as one bus.
//   - A target is a part together with the name that the user gave it, for errors.
//   - A sheet holds the cells. It refuses a second value for one, and at the end any input that has none.
//
// Inputs are secrets, so an error gives a position, a name and a shape, and never a value.
package inputs

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Form says which values may be given.
type Form struct {
	Ports []r1cs.Port
	// HasSourceNames says that the name of a port in an array of buses has its indices, as "p[1].x" has.
	HasSourceNames bool
	// Members is the layout of main, whose signals may be given by a path such as "main.k.v[2]".
	Members *scalar.Layout
	// IsAuxiliary reports whether a wire may be given by its number, as in "main.$aux7".
	IsAuxiliary func(wire int) bool
	// Wires, if it is set, has the paths of all that may be given. The values count as those of auxiliary wires.
	Wires *compiled.Names
	// IsOfGenerator says that the ports are from a .sym file. That has the public inputs first, so a position means
	// nothing, and it lacks the inputs of size 0.
	IsOfGenerator bool
	// Reduce takes integers modulo the prime. Without it, a magnitude must be below the prime.
	Reduce bool
}

// A sheet is a Form that is being filled in. It has a cell for each leaf of the inputs, and takes the
// other values as they come.
type sheet struct {
	Form
	ports    portList
	integers *integerParser

	inputs  part   // all of them, as a record
	byPort  []part // where each port is in inputs
	members part   // made when a path first needs it
	// takesSome is set if any signals may be given, and none must: see some.go.
	takesSome bool

	cells  []field.Value  // in the flat order of inputs
	filled []bool         // for each cell
	values compiled.Given // gets members and auxiliary wires at once, and the inputs from finish
}

func newSheet(form Form, pool *field.Pool) *sheet {
	s := &sheet{Form: form, ports: form.Ports, integers: newIntegerParser(pool, form.Reduce)}
	s.inputs, s.byPort = arrangeForm(form)
	s.cells = make([]field.Value, s.inputs.count())
	s.filled = make([]bool, len(s.cells))
	s.values = compiled.Given{Members: map[int]field.Value{}, Auxiliary: map[int]field.Value{}}
	return s
}

const (
	mainName        = "main"
	auxiliaryPrefix = "main.$aux"
)

// isSignalPath reports whether key is written as "witness --all" writes names, and is not the name of an
// input. Such keys are resolved after all others, for the reason that resolve gives.
func (s *sheet) isSignalPath(key string) bool {
	if s.takesSome {
		return false
	}
	if key != mainName && !strings.HasPrefix(key, mainName+".") {
		return false
	}
	_, isInput := s.inputs.find("." + key)
	return !isInput
}

// resolve returns what a key at the top of the input names.
//
// If main has both an input and a member called x, both have the path "main.x". It names the input
// unless that has a value already.
func (s *sheet) resolve(key string) (target, error) {
	if s.takesSome {
		return s.resolveSignal(key)
	}
	if s.Wires != nil {
		return s.resolveWire(key)
	}
	if !s.isSignalPath(key) {
		input, found := s.inputs.find("." + key)
		if !found {
			return target{}, s.unknown(key)
		}
		return target{name: key, whole: input}, nil
	}
	path := strings.TrimPrefix(key, mainName)
	input, isInput := s.inputs.find(path)
	member, isMember := s.findMember(path)
	isMainItself := path == ""
	switch {
	case isMember && (!isInput || isMainItself || s.isStarted(input)):
		return target{name: key, whole: member}, nil
	case isInput:
		return target{name: key, whole: input}, nil
	}
	wire, err := strconv.Atoi(strings.TrimPrefix(key, auxiliaryPrefix))
	if err == nil && s.IsAuxiliary != nil && s.IsAuxiliary(wire) {
		return target{name: key, whole: part{area: auxiliaryArea, offset: wire}}, nil
	}
	return target{}, fmt.Errorf("%.64q is the path of no input or member; %s lists the paths",
		key, option.SourceSymbols)
}

// resolveWire returns the wire that has a path. If two have it, that is the first one without a value.
func (s *sheet) resolveWire(path string) (target, error) {
	wires := s.Wires.WiresNamed(path)
	if len(wires) == 0 {
		return target{}, fmt.Errorf("%.200q is the path of no wire in %s; a signal that has the wire -1 there "+
			"was optimized away, and takes no value", path, s.Wires.File)
	}
	wire := wires[0]
	if _, isGiven := s.values.Auxiliary[int(wire)]; isGiven && len(wires) > 1 {
		wire = wires[1]
	}
	return target{name: path, whole: part{area: auxiliaryArea, offset: int(wire)}}, nil
}

// findMember follows a path such as ".k.v[2]" from main.
func (s *sheet) findMember(path string) (member part, found bool) {
	if s.Members == nil {
		return part{}, false
	}
	if s.members.record == nil {
		s.members = memberParts{}.of(s.Members)
	}
	return s.members.find(path)
}

// unknown is the error for a key that names no input.
func (s *sheet) unknown(key string) error {
	if _, isMember := s.findMember("." + key); isMember {
		return fmt.Errorf("unknown input %.64q; %s, and its member is called %.70q",
			key, s.ports.signature(), mainName+"."+key)
	}
	return s.ports.unknown(key)
}

// isStarted reports whether some integer of an input has a value.
func (s *sheet) isStarted(input part) bool {
	for cell := range input.offsets {
		if s.filled[cell] {
			return true
		}
	}
	return false
}

// set gives one integer its value, and reports false if it had one.
func (s *sheet) set(in area, offset int, v field.Value) bool {
	if in == inputArea {
		isNew := !s.filled[offset]
		s.cells[offset] = v
		s.filled[offset] = true
		return isNew
	}
	given := s.values.Members
	if in == auxiliaryArea {
		given = s.values.Auxiliary
	}
	_, isOld := given[offset]
	given[offset] = v
	return !isOld
}

// port returns input i as a target.
func (s *sheet) port(i int) target {
	return target{name: s.ports[i].Name, position: i + 1, whole: s.byPort[i]}
}

// finish returns the values, or an error if an input lacks one.
func (s *sheet) finish() (compiled.Given, error) {
	s.values.Inputs = make([]field.Value, 0, len(s.cells))
	for i, port := range s.byPort {
		first := len(s.values.Inputs)
		for cell := range port.offsets {
			if !s.filled[cell] {
				return compiled.Given{}, s.lacks(i, len(s.values.Inputs)-first)
			}
			s.values.Inputs = append(s.values.Inputs, s.cells[cell])
		}
	}
	return s.values, nil
}

// lacks is the error for a leaf of a port that was given no value by name.
func (s *sheet) lacks(port, leaf int) error {
	if s.isStarted(s.byPort[port]) {
		return s.port(port).at(indices(s.byPort[port].axes, leaf)).fault(missing)
	}
	if !s.ports.hasOwnName(port) {
		return s.ports.unnamed(port)
	}
	return s.port(port).fault(missing)
}
