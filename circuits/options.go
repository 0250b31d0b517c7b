package circuits

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/lower"
)

// Options say how to compile a circuit. The zero value means Groth16 at [O2], with everything else
// taken from the module.
type Options struct {
	Backend      Backend
	Optimization Optimization
	// Lookups replaces range checks and reads of constant tables with lookups, if that makes a proof faster. The proofs
	// then have a commitment: they cost more gas, and snarkjs cannot verify them. See [Circuit.HasLookups].
	Lookups bool
	// ShareLongSums gives a long sum that many rows repeat a wire of its own at [O0] too, as the other levels do.
	// It is for a circuit that is only run or looked at: that needs no optimizing, and no sums of quadratic size.
	ShareLongSums bool
	// Main names the entry struct, in place of the module's llzk.main. For circom source it is a call such as
	// "Poseidon(2)", in place of the file's main component.
	Main string
	// Public names the public inputs of circom source. If it is nil, they are those that the file's main
	// component lists, or none with Main. Any other kind of circuit refuses it.
	Public []string
	// Field is the field of circom source, or of a module that does not name one itself: a prime, a name such as
	// "bn254" (the default), "bls12-381", "bls12-377" or "bw6-761", or any name that circom has for a prime.
	Field string
	// Semantics is by default [Circom] for a module whose llzk.lang is "circom", and else [LLZK]. circom source
	// refuses [LLZK].
	Semantics Semantics
	// IncludeDirs are searched in order for an included file, after the folder of the including one. For circom
	// source, the node_modules folders above that file come last.
	IncludeDirs []string
	// Wasm is the path of circom's witness generator, for a .r1cs or a .zkey file. The circuit then takes the inputs
	// that its source takes, and not only a .wtns file.
	Wasm string
	// Names is the path of circom's .sym file. It gives the signals of a .r1cs or a .zkey file their paths.
	//
	// For a source, it says in which order circom's witness has the signals. [Circuit.OpenZKey] then takes a key that
	// was made from circom's .r1cs file, and the .wtns files that are read and written are in circom's order.
	Names string
	// CacheDir is a folder in which the machine code of a generator is kept, so that later processes need not compile
	// it again. Only its owner may be able to write to it. Without one, nothing is kept.
	CacheDir string
	// Revision asks for the constraint system that an earlier release made of the source, so that keys
	// from that release still fit. 1 is the first release, which took no circom source. 0 means the latest revision.
	Revision int
	// Limits hold for compiling or opening the circuit, and for each of its witnesses.
	Limits Limits
	// Progress, if set, is told each long step as it starts, such as "optimizing" or "proving": while compiling,
	// and later in the circuit's setups, ceremonies and proofs. The longest also report each percent, as in
	// "setting up 42%". The words are for people, and may change. Any goroutine may call it.
	Progress func(step string)

	files fs.FS // where includes, Wasm and Names are, if not on disk
}

// Limits bound the work that a circuit can ask for. A field that is 0 means its default, and one that
// is negative or too large to keep to is an error. The error for going past a limit names its field.
//
// Steps and CodeSize are granted once, and once more for every 2^20 signals of the circuit. A witness gets its Steps
// once more for every 2^16.
type Limits struct {
	FileSize  int // bytes in a circuit, an included file or an input; 2 GiB, or 256 MiB from a pipe
	Nesting   int // levels of regions, types, attributes or includes; 500
	ArraySize int // elements in one array, POD or component with its subcomponents; 2^26
	Instances int // distinct instances of templates; 100,000
	CallDepth int // nested calls; 2,000
	Steps     int // steps to compile, or to compute one witness; 250,000,000
	CodeSize  int // operations and large constants left after unrolling; 16,000,000
	Rows      int // rows before optimization; 2^26
}

// A Backend is a proof system.
type Backend string

// The backends.
const (
	Groth16 Backend = "groth16"
	PLONK   Backend = "plonk"
)

// An Optimization is a level of effort in making the constraint system smaller. The same public
// values are provable at every level.
type Optimization string

// The optimization levels.
const (
	O0 Optimization = "0" // one row for each constraint of the source
	O1 Optimization = "1" // without constants and copies
	O2 Optimization = "2" // as fast to prove as llzkc can make it
)

func levels() []Optimization { return []Optimization{O0, O1, O2} }

func (o Optimization) level() int { return slices.Index(levels(), o) }

// Semantics settles the meaning of the operations on which circom and LLZK disagree.
type Semantics string

const (
	// Circom compares field elements as signed, and shifts as circom does.
	Circom Semantics = "circom"
	// LLZK compares field elements as unsigned, and shifts left modulo the prime.
	LLZK Semantics = "llzk"
)

// reporting returns a context whose steps go to o.Progress, if that is set.
func (o Options) reporting(ctx context.Context) context.Context {
	if o.Progress == nil {
		return ctx
	}
	return progress.With(ctx, o.Progress)
}

// optimizing returns the options with which the rows to prove are optimized.
func (o Options) optimizing() lower.OptimizeOptions {
	return lower.OptimizeOptions{Level: o.Optimization.level(), ForGates: o.Backend == PLONK}
}

// expandsLongSums reports whether the source rows are to have every sum written out.
func (o Options) expandsLongSums() bool { return o.Optimization == O0 && !o.ShareLongSums }

func (o Options) revision() revision.Number {
	return cmp.Or(revision.Number(o.Revision), revision.Latest)
}

// resolve checks the options and fills in the defaults that do not depend on the module.
func (o Options) resolve() (Options, error) {
	o.Backend = cmp.Or(o.Backend, Groth16)
	o.Optimization = cmp.Or(o.Optimization, O2)
	switch {
	case !slices.Contains([]Backend{Groth16, PLONK}, o.Backend):
		return o, fmt.Errorf("unknown backend %q; use groth16 or plonk", o.Backend)
	case o.Optimization.level() < 0:
		return o, fmt.Errorf("unknown optimization level %q; use 0, 1 or 2", o.Optimization)
	case !slices.Contains([]Semantics{"", Circom, LLZK}, o.Semantics):
		return o, fmt.Errorf("unknown semantics %q; use circom or llzk", o.Semantics)
	}
	if err := cmp.Or(o.revision().Check(), o.checkLookups()); err != nil {
		return o, err
	}
	if err := limits.Limits(o.Limits).Check(); err != nil {
		return o, err
	}
	o.Limits = Limits(limits.Limits(o.Limits).WithDefaults())
	return o, nil
}
