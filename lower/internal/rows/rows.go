package rows

import (
	"context"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// Options say which rows to make. Limits must have its defaults filled in.
type Options struct {
	Limits   limits.Limits
	Revision revision.Number
	// ExpandLongSums writes every sum out in each row that has it; see longsums.go.
	ExpandLongSums bool
	// AsFirstReleased repeats a fault of the first release, which could leave out the bound of a cast.
	AsFirstReleased bool
}

// A rowMaker is the state of one call of Lower.
type rowMaker struct {
	// What it is given.
	ctx     context.Context
	opts    Options
	pool    *field.Pool // canonical, so coefficients can be compared with ==
	prime   *big.Int
	main    *scalar.Layout
	program *scalar.Sliced
	// tracksRanges turns on ranges.go, words.go and logic.go. Without it, all that is known is the bits of the values
	// that have been split or packed outside all arms.
	tracksRanges bool

	// What it makes.
	system     *r1cs.System
	wiring     *compiled.Wiring
	wireOfSlot []r1cs.Wire // for each slot of main's memory; noWire until a constraint reads it

	// Where it is in the program.
	frame  *frame
	origin r1cs.Origin // that new rows get
	arm    *arm        // the innermost; nil outside all branches

	// What it remembers. All of it holds in every arm.
	plans          []*plan              // for each function; nil until it is needed
	always         facts                // each arm has more
	bitWires       []bool               // see markBit
	choices        map[r1cs.Wire]choice // what each wire of logic.go stands for
	choiceWires    map[choice]r1cs.Wire // the inverse of choices
	knownSelectors map[string][]expr    // the selectors of the indices that have some, by rowMaker.key
	casts          []*uncheckedCast

	// Buffers, which spare allocations.
	sum       sum
	block     combination // where keep puts terms
	registers []expr      // those of all active frames

	steps         int64 // the work so far
	nextPoll      int64 // the number of steps at which spend next looks at the limit and the context
	expandedTerms int   // see countExpansion
}

// typicalTerms is a guess at the number of terms in a row. It only sizes the first allocation.
const typicalTerms = 5

// Lower returns one row for each constraint, with those of the auxiliary wires that it needs, and
// says where each wire gets its value.
func Lower(
	ctx context.Context, circuit *scalar.Circuit, opts Options,
) (system *r1cs.System, wiring *compiled.Wiring, err error) {
	program, err := circuit.Constrain.Slice(scalar.Constraints)
	if err != nil {
		return nil, nil, err
	}
	m := &rowMaker{
		ctx:            ctx,
		opts:           opts,
		pool:           program.Pool,
		prime:          program.Pool.Prime(),
		tracksRanges:   opts.Revision.CarriesRanges() && slices.ContainsFunc(program.Funcs, needsRanges),
		main:           circuit.Main,
		program:        program,
		system:         r1cs.NewSystem(r1cs.Header{}, program.Pool),
		wiring:         &compiled.Wiring{},
		wireOfSlot:     make([]r1cs.Wire, circuit.Main.Size),
		plans:          make([]*plan, len(program.Funcs)),
		knownSelectors: map[string][]expr{},
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = m.errorOf(cause)
		}
	}()
	constraints := m.planOf(program.Entry).constraints
	m.system.Reserve(constraints, typicalTerms*constraints)
	args := m.addPortWires(circuit)
	m.call(program.Entry, args)
	m.boundRemainingCasts()
	return m.system, m.wiring, nil
}
