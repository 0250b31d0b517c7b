// Package profile attributes the rows and gates of a circuit to its components and source lines.
//
// Every row and gate has an origin: a component and a place in the source. A [Counter] adds them up by origin. If
// main has the subcomponents hash[0] and hash[1], with 240 rows each, and 1 row of its own, the [Profile] says:
//
//	path          instances  own  total
//	main          1          1    481
//	main.hash[*]  2          480  480
//
// Here an instance is one component in main's memory, and a [Node] is all the instances at one path. tree.go finds
// those, and pprof.go and html.go write a profile out.
package profile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Measure is one thing that is counted.
type Measure int

// The measures. Those of the source are before optimization.
const (
	SourceRows Measure = iota
	Rows
	SourceGates
	Gates
	measures // their number
)

func (m Measure) String() string {
	return [measures]string{"source_rows", "rows", "source_gates", "gates"}[m]
}

// A Cost has a count for each Measure.
type Cost [measures]int

func (c *Cost) add(other Cost) {
	for m := range c {
		c[m] += other[m]
	}
}

// A Line is a line of a source file. The rows of a .r1cs file are all on its line 0.
type Line struct {
	File   string
	Number int
}

func (l Line) String() string {
	if l.Number == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Number)
}

// A LineCost is what a line emits.
type LineCost struct {
	Line
	Cost Cost
}

// A Group is a set of instances: those at one path, or those of one struct type.
type Group struct {
	Name      string
	Instances int
	// Own leaves out the subcomponents, which Total includes.
	Own, Total Cost
}

// A Node is the instances at one path.
type Node struct {
	Group
	Struct   string // empty if the instances differ in type
	step     string // the end of Name, after the parent's
	parent   *Node
	children []*Node
	lines    []LineCost // they add up to Own
}

// A Profile lists all that costs anything, the dearest first.
type Profile struct {
	Root       *Node
	Components []*Node
	Structs    []*Group
	Lines      []LineCost
	title      string
	order      Measure
}

// A Counter gathers a Profile from one system at a time, so that they need not all be in memory.
type Counter struct {
	circuit *compiled.Circuit
	tree    *tree
	owners  []uint32 // for a .r1cs file with names, the component of each source row
	sites   map[nodeSite]*Cost
}

type nodeSite struct {
	node *Node
	site uint32
}

// NewCounter starts a profile of a circuit with the given source rows. Unless expand is set, the elements of an array
// share one path.
func NewCounter(c *compiled.Circuit, source *r1cs.System, expand bool) *Counter {
	counter := &Counter{circuit: c, tree: newTree(c, expand), sites: map[nodeSite]*Cost{}}
	if c.Names != nil {
		components := c.Names.Tree()
		counter.owners = make([]uint32, source.Len())
		for i := range counter.owners {
			counter.owners[i] = uint32(components.OfRow(source.Row(i)))
		}
	}
	return counter
}

// AddRows counts the rows of s under m.
func (c *Counter) AddRows(m Measure, s *r1cs.System) {
	for i := range s.Len() {
		c.add(m, s.Origin(i), 1)
	}
}

// AddGates counts the gates of s under m.
func (c *Counter) AddGates(m Measure, s *plonk.System) {
	for i := range s.Gates {
		c.add(m, s.Gates[i].Origin, 1)
	}
}

// AddLookups counts what proves some lookups under m, which is Rows or Gates. The queries of a table share its entries,
// and the first query of all is charged with the challenge.
func (c *Counter) AddLookups(m Measure, set *lookup.Set) {
	if set == nil {
		return
	}
	constraints := func(cost lookup.Cost) int {
		if m == Gates {
			return cost.Gates.Constraints
		}
		return cost.Rows.Constraints
	}
	c.add(m, set.Tables[0].Origins[0], constraints(set.SharedCost()))
	for _, table := range set.Tables {
		unshared := constraints(lookup.TableCost(table.Entries(), table.Width))
		for i, origin := range table.Origins {
			share := unshared / (table.Queries() - i)
			unshared -= share
			c.add(m, origin, share+constraints(lookup.QueryCost(table.Width)))
		}
	}
}

func (c *Counter) add(m Measure, origin r1cs.Origin, count int) {
	if c.circuit.Kind == compiled.FromR1CS {
		row := origin.Site
		origin = r1cs.Origin{}
		if int64(row) < int64(len(c.owners)) {
			origin.Component = c.owners[row]
		}
	}
	in := c.tree.byComponent[origin.Component]
	in.own[m] += count
	key := nodeSite{node: in.node, site: origin.Site}
	cost := c.sites[key]
	if cost == nil {
		cost = new(Cost)
		c.sites[key] = cost
	}
	cost[m]++
}

// Finish returns the profile, sorted by order, and ends the use of c.
func (c *Counter) Finish(order Measure) *Profile {
	p := &Profile{Root: c.tree.nodes[0], Structs: c.tree.sum(), order: order}
	p.title = cmp.Or(p.Root.Struct, c.circuit.File)
	for key, cost := range c.sites {
		key.node.lines = append(key.node.lines, LineCost{c.line(key.site), *cost})
	}
	for _, node := range c.tree.nodes {
		if node.Total != (Cost{}) {
			node.lines = p.mergeLines(node.lines)
			p.Components = append(p.Components, node)
			p.Lines = append(p.Lines, node.lines...)
		}
	}
	p.Lines = p.mergeLines(p.Lines)
	p.Structs = slices.DeleteFunc(p.Structs, func(g *Group) bool { return g.Total == Cost{} })
	// Ties stay in the order of declaration, with a parent before its children.
	slices.SortStableFunc(p.Structs, func(a, b *Group) int { return p.compare(a.Total, b.Total) })
	slices.SortStableFunc(p.Components, func(a, b *Node) int { return p.compare(a.Total, b.Total) })
	for _, node := range p.Components {
		if node.parent != nil {
			node.parent.children = append(node.parent.children, node)
		}
	}
	return p
}

func (c *Counter) line(site uint32) Line {
	if c.circuit.Kind == compiled.FromR1CS {
		return Line{File: c.circuit.File}
	}
	pos := c.circuit.Compute.Sites[site].Best()
	return Line{File: pos.File, Number: pos.Line}
}

// mergeLines adds up the costs of each line, and sorts them.
func (p *Profile) mergeLines(lines []LineCost) (merged []LineCost) {
	slices.SortFunc(lines, func(a, b LineCost) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Number, b.Number))
	})
	for _, line := range lines {
		if last := len(merged) - 1; last >= 0 && merged[last].Line == line.Line {
			merged[last].Cost.add(line.Cost)
		} else {
			merged = append(merged, line)
		}
	}
	slices.SortStableFunc(merged, func(a, b LineCost) int { return p.compare(a.Cost, b.Cost) })
	return merged
}

// compare puts the dearer cost first. The source rows break ties.
func (p *Profile) compare(a, b Cost) int {
	return cmp.Or(cmp.Compare(b[p.order], a[p.order]), cmp.Compare(b[SourceRows], a[SourceRows]))
}
