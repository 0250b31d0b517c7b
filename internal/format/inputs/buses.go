package inputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Upstream's circom frontend turns a bus that main takes into one port for each of its signals. For example,
// "input Point() p[2]" becomes the ports p.x[2] and p.y[2]. This file puts the buses together again.

// maxBusDepth bounds the recursion over a name with very many dots.
const maxBusDepth = 64

// A strand is a port as seen from one of the buses that it is in. From main, the port p.x[2] has the name "p.x" and
// the dimensions [2]. From within one bus of p, it has the name "x" and no dimensions.
//
// The route of a port is the number of the field that it is in, at each depth from main down.
type strand struct {
	port  int
	name  string // what is left of the port's name
	dims  []int  // and of its dimensions
	ranks []int  // and of its BusRanks
}

// arrange returns a record of all inputs, in which the ports of a bus form one field, and says where in
// that record each port is.
func arrange(ports portList) (inputs part, byPort []part) {
	uses := map[string]int{}
	for _, port := range ports {
		uses[port.Name]++
	}
	strands := make([]strand, len(ports))
	for i, port := range ports {
		strands[i] = strand{port: i, name: port.Name, dims: port.Dims, ranks: port.BusRanks}
		if port.Name == "" || uses[port.Name] > 1 {
			strands[i].name = fmt.Sprintf("$arg%d", i)
		}
	}
	routes := make([][]int, len(ports))
	inputs = part{record: gather(strands, routes, false)}
	for _, route := range routes {
		port := inputs
		for _, field := range route {
			port = port.field(field)
		}
		byPort = append(byPort, port)
	}
	return inputs, byPort
}

// gather makes a record of strands, and adds to the route of each port the field that it went into.
// inGuessedArray says that the record is within an array of buses whose dimensions were guessed.
func gather(strands []strand, routes [][]int, inGuessedArray bool) *record {
	r := newRecord()
	r.orderUnknown = inGuessedArray && len(strands) > 1
	for _, g := range groupByBus(strands, routes) {
		for _, s := range g.strands {
			routes[s.port] = append(routes[s.port], len(r.fields))
		}
		field := arrayOf(part{}, g.strands[0].dims, 1)
		if g.isBus {
			field = bus(g.strands, routes, inGuessedArray)
			r.orderUnknown = r.orderUnknown || field.record.orderUnknown
		}
		field.offset = r.count
		r.add("."+g.name, field)
	}
	return r
}

// A group is one field of a record: a bus with all its strands, or a single strand.
type group struct {
	name    string
	isBus   bool
	strands []strand
}

// groupByBus groups strands by the first segment of their names. If there is a port p beside a port
// p.x, then p is no bus, and both are fields of their own.
func groupByBus(strands []strand, routes [][]int) (groups []group) {
	isWholeName := map[string]bool{}
	for _, s := range strands {
		isWholeName[s.name] = true
	}
	buses := map[string]int{}
	for _, s := range strands {
		name, rest, dotted := strings.Cut(s.name, ".")
		if !dotted || isWholeName[name] || len(routes[s.port]) >= maxBusDepth {
			groups = append(groups, group{name: s.name, strands: []strand{s}})
			continue
		}
		if _, seen := buses[name]; !seen {
			buses[name] = len(groups)
			groups = append(groups, group{name: name, isBus: true})
		}
		s.name = rest
		g := &groups[buses[name]]
		g.strands = append(g.strands, s)
	}
	return groups
}

// bus returns the bus, or array of buses, that has these strands.
//
// If their BusRanks are unknown, all leading dimensions that they share are taken to be those of an array of
// buses. A wrong guess does no harm to an input that names the fields, since a field of an array of buses
// is an array too. It would change the flat order, so flat lists are then refused.
func bus(strands []strand, routes [][]int, inGuessedArray bool) part {
	dims := strands[0].dims // is cut down to what all strands start with
	for _, s := range strands {
		for len(dims) > len(s.dims) || !slices.Equal(dims, s.dims[:len(dims)]) {
			dims = dims[:len(dims)-1]
		}
	}
	if ranks := strands[0].ranks; len(ranks) > 0 && ranks[0] <= len(dims) {
		dims = dims[:ranks[0]] // the circuit says how many of them are the bus's own
	} else if r1cs.Elements(dims) > 1 {
		inGuessedArray = true
	}
	for i := range strands {
		s := &strands[i]
		s.dims = s.dims[len(dims):]
		if len(s.ranks) > 0 {
			s.ranks = s.ranks[1:]
		}
	}
	fields := gather(strands, routes, inGuessedArray)
	return arrayOf(part{record: fields}, dims, fields.count)
}
