package circuits

import (
	"cmp"
	"context"
	"io"

	"github.com/llzkc/llzkc/internal/analysis/profile"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/lower"
)

// A Cost counts Groth16's rows without the binding rows, and PLONK's gates without the public wires.
// SourceRows and SourceGates are those before optimization. Only Rows and Gates include what proves any lookups.
type Cost struct {
	SourceRows  int `json:"source_rows"`
	Rows        int `json:"rows"`
	SourceGates int `json:"source_gates"`
	Gates       int `json:"gates"`
}

// A ComponentCost is the cost of all instances at one path, or of one struct type.
type ComponentCost struct {
	// Path is such as main.layer[*].hash, where [*] stands for all elements. It is empty in
	// Profile.Structs.
	Path string `json:"path,omitempty"`
	// Struct is empty if the instances differ in type, or come from a .r1cs file.
	Struct    string `json:"struct,omitempty"`
	Instances int    `json:"instances"`
	// Own leaves out the subcomponents, which Total includes.
	Own   Cost `json:"own"`
	Total Cost `json:"total"`
}

// A LineCost is the cost of a line, in the frontend's source if the LLZK records one. A .r1cs file has
// only its name.
type LineCost struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Cost Cost   `json:"cost"`
}

// A Profile says where a circuit's rows and gates come from. Its lists leave out what costs nothing,
// and start with what costs the circuit's backend most.
type Profile struct {
	Total      Cost            `json:"total"`
	Components []ComponentCost `json:"components"`
	Structs    []ComponentCost `json:"structs"`
	Lines      []LineCost      `json:"lines"`

	counted *profile.Profile
}

// ProfileOptions adjust [Circuit.Profile].
type ProfileOptions struct {
	// ExpandArrays gives each element of an array of components its own path.
	ExpandArrays bool
}

// Profile attributes each row and gate to the component and line whose constraint it descends from.
// To count for the other backend too, it optimizes the circuit once more.
func (c *Circuit) Profile(ctx context.Context, opts ProfileOptions) (*Profile, error) {
	own, err := c.target.Load()
	if err != nil {
		return nil, err
	}
	forOtherBackend := c.options.optimizing()
	forOtherBackend.ForGates = !forOtherBackend.ForGates
	other, err := c.deriveLikeTarget(ctx, forOtherBackend)
	if err != nil {
		return nil, err
	}
	progress.Step(c.options.reporting(ctx), "profiling")
	unoptimized, err := c.derive(ctx, lower.OptimizeOptions{Level: 0}, true)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	forRows, forGates := own, other
	order := profile.Rows // the lists start with what costs the circuit's own backend most
	if c.Backend() == PLONK {
		forRows, forGates = other, own
		order = profile.Gates
	}
	source, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	counter := profile.NewCounter(c.program, source, opts.ExpandArrays)
	counter.AddRows(profile.SourceRows, unoptimized.Rows)
	counter.AddRows(profile.Rows, forRows.Rows)
	counter.AddLookups(profile.Rows, forRows.Lookups)
	counter.AddGates(profile.Gates, forGates.Gates)
	counter.AddLookups(profile.Gates, forGates.Lookups)
	counter.AddGates(profile.SourceGates, unoptimized.Gates)
	return newProfile(counter.Finish(order)), nil
}

func newProfile(counted *profile.Profile) *Profile {
	cost := func(c profile.Cost) Cost {
		return Cost{c[profile.SourceRows], c[profile.Rows], c[profile.SourceGates], c[profile.Gates]}
	}
	p := &Profile{cost(counted.Root.Total), []ComponentCost{}, []ComponentCost{}, []LineCost{}, counted}
	for _, n := range counted.Components {
		p.Components = append(p.Components, ComponentCost{n.Name, n.Struct, n.Instances, cost(n.Own), cost(n.Total)})
	}
	for _, g := range counted.Structs {
		p.Structs = append(p.Structs, ComponentCost{"", g.Name, g.Instances, cost(g.Own), cost(g.Total)})
	}
	for _, line := range counted.Lines {
		p.Lines = append(p.Lines, LineCost{line.File, line.Number, cost(line.Cost)})
	}
	return p
}

// WritePprof writes what [Circuit.Profile] counted as a file for "go tool pprof". Its sample types
// have the JSON names of [Cost], and its functions are the paths of the components.
func (p *Profile) WritePprof(w io.Writer) error { return p.counted.WritePprof(w) }

// WriteHTML writes what [Circuit.Profile] counted as a flame graph, in one page that loads nothing else.
func (p *Profile) WriteHTML(w io.Writer) error { return p.counted.WriteHTML(w) }
