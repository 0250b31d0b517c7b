// Package unique proves that variables are determined by the inputs.
//
// Think of any two solutions of the rows that have the same inputs. A variable is known once it is proved to have the
// same value in both, and open until then. The difference of a sum is its value in one solution less that in the other,
// to which only its open variables add. Each rule takes rows and known variables, and makes more variables known:
//
//   - reading.go says what one row tells about differences.
//   - digits.go has sums of bits and limbs, and alias.go those that can reach past the prime.
//   - cases.go splits on whether a known factor is zero, and refute.go rules out that it is.
//   - selector.go has one-hot selectors, quotient.go division with remainder, and square.go square roots.
//
// The first two are cheap, and run whenever something is learned. The others are dear. They run on each component by
// itself, where equal components share the result (parts.go), and then on what is left of the whole.
//
// A variable that stays open may be determined all the same.
package unique

import (
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// The dear rules may read baseBudget terms, and budgetPerTerm for each term of the system.
const (
	baseBudget    = 20_000_000
	budgetPerTerm = 20
)

// A Question asks which variables some inputs determine.
type Question struct {
	Inputs, Outputs []equations.Var
	// Parts only serve speed. Each must come after those that it contains.
	Parts []Part
}

// A Proof is the answer to a Question.
type Proof struct {
	// IsKnown says for each variable whether it is proved to be determined.
	IsKnown []bool
	// HasNoSolution says that the rows contradict each other. All variables are then known, for what that is worth.
	HasNoSolution bool
	// Suspects are the rows that would determine something, if only a factor could not be zero.
	Suspects []Suspect

	system *equations.System
	causes []equations.Var
}

// A Suspect is a row with a factor that the inputs determine, and that may be zero.
type Suspect struct {
	Row    int32
	Factor equations.Sum
}

// A prover is the state of Prove, for the whole system or for one part.
type prover struct {
	*bounds.State
	ctx     context.Context
	maxWork int

	isKnown []bool
	// isWanted is false for a hint that only one row has, like the inverse in a test for zero. Nothing would follow
	// from knowing it, so no dear rule is spent on it.
	isWanted []bool
	learned  []equations.Var // in the order in which they became known
	agenda   *equations.Agenda
	waiting  map[int32]waitingSum
	isInCase bool
}

// Prove answers a question about the solutions that a state stands for. It leaves the ranges as they are.
func Prove(ctx context.Context, state *bounds.State, q Question) (*Proof, error) {
	isKnown := make([]bool, state.Vars)
	isWanted := make([]bool, state.Vars)
	mayHold := state.Propagate(0)
	for v := range equations.Var(state.Vars) {
		isKnown[v] = state.IsFixed(v) || !mayHold
		isWanted[v] = len(state.Uses(v)) > 1
	}
	for _, v := range q.Inputs {
		isKnown[v] = true
	}
	for _, v := range q.Outputs {
		isWanted[v] = true
	}
	p := newProver(ctx, state, isKnown, isWanted)
	p.readAll()
	p.maxWork = p.Work + baseBudget + budgetPerTerm*p.Terms
	p.proveParts(q.Parts)
	p.sweepUntilStuck()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	proof := &Proof{IsKnown: isKnown, HasNoSolution: !mayHold, Suspects: p.suspects()}
	proof.system, proof.causes = state.System, p.causes()
	return proof, nil
}

func newProver(ctx context.Context, state *bounds.State, isKnown, isWanted []bool) *prover {
	return &prover{
		State: state, ctx: ctx, isKnown: isKnown, isWanted: isWanted,
		agenda: state.NewAgenda(), waiting: map[int32]waitingSum{},
	}
}

func (p *prover) isOpen(v equations.Var) bool { return !p.isKnown[v] }

func (p *prover) learn(v equations.Var) {
	if !p.isKnown[v] {
		p.isKnown[v] = true
		p.learned = append(p.learned, v)
		p.agenda.Touch(v)
	}
}

func (p *prover) learnAll(sum equations.Sum) {
	for _, t := range sum {
		p.learn(t.Var)
	}
}

// readAll applies the cheap rules to all rows, until they find no more.
func (p *prover) readAll() {
	for i := range p.Rows {
		p.applyCheapRules(&p.Rows[i])
	}
	p.settle(bounds.Unlimited)
}

// settle applies the cheap rules to the rows on the agenda, until it has read about effort terms.
func (p *prover) settle(effort int) {
	for maxWork := p.Work + effort; p.Work < maxWork; {
		row, found := p.agenda.Next()
		if !found {
			break
		}
		if !equations.IsBeyond(&p.Rows[row], effort) && !p.mayWait(row) {
			p.applyCheapRules(&p.Rows[row])
		}
	}
	p.agenda.Clear()
}

// isStuck reports whether a row has a variable that is worth the dear rules.
func (p *prover) isStuck(row *equations.Row) bool {
	for v := range row.Vars {
		if p.isOpen(v) && p.isWanted[v] {
			return true
		}
	}
	return false
}

func (p *prover) isSpent() bool { return p.Work >= p.maxWork || p.ctx.Err() != nil }

// sweepUntilStuck applies the dear rules until they find no more. Cases are followed far only if nothing else helps.
func (p *prover) sweepUntilStuck() {
	for hasLearned := true; hasLearned; {
		hasLearned = p.sweep(shortCase) || p.sweep(longCase)
	}
}

// sweep tries the dear rules on each row in turn, and reports whether it learned anything.
func (p *prover) sweep(caseEffort int) bool {
	atStart := len(p.learned)
	isClustered := make([]bool, len(p.Rows))
	for i := range int32(len(p.Rows)) {
		p.Work++
		if !p.isStuck(&p.Rows[i]) {
			continue
		}
		if p.isSpent() {
			return false
		}
		p.applyDearRules(i, caseEffort, isClustered)
		p.settle(bounds.Unlimited)
	}
	return len(p.learned) > atStart
}

func (p *prover) applyDearRules(number int32, caseEffort int, isClustered []bool) {
	row := &p.Rows[number]
	r := p.read(row)
	if _, hasWaited := p.waiting[number]; hasWaited && r.factor == nil {
		p.useDifference(r.open)
	}
	switch {
	case r.isConditional():
		p.splitCases(r, caseEffort)
	case caseEffort == longCase: // the other rules do not depend on the effort, and have just been tried
	case len(r.open) == 0:
		p.useSquare(row)
	case len(r.other) > 0:
		p.useQuotient(r)
	case p.useSelector(r.open) || p.useAliasCheck(r.open):
	case !isClustered[number]:
		p.solveTogether(number, isClustered)
	}
}

// The limits of solveTogether. They suffice for the product of two numbers of 128 limbs.
const (
	maxClusterTerms    = 500_000
	maxEliminationWork = 15_000_000
)

// solveTogether combines a linear row with its neighbours, and marks them all.
func (p *prover) solveTogether(number int32, isClustered []bool) {
	view := equations.LinearView{
		Equation: func(row int32) equations.Sum {
			if r := p.read(&p.Rows[row]); r.factor == nil && !isClustered[row] {
				return r.open
			}
			return nil
		},
		IsWide: p.WideAround(number),
	}
	sums, rows, searchWork := p.Cluster(number, view, maxClusterTerms)
	for _, row := range rows {
		isClustered[row] = true
	}
	derived, eliminationWork := p.Eliminate(sums, view, min(maxEliminationWork, p.maxWork-p.Work))
	p.Work += searchWork + eliminationWork
	for _, sum := range derived {
		p.useDifference(sum.Filter(p.isOpen))
	}
}

// suspects returns those of wanted variables first.
func (p *prover) suspects() []Suspect {
	var wanted, others []Suspect
	for i := range int32(len(p.Rows)) {
		row := &p.Rows[i]
		if row.IsLinear() {
			continue
		}
		switch r := p.read(row); {
		case r.factor == nil || p.IsNonzero(r.factor):
		case r.isConditional() && p.isStuck(row):
			wanted = append(wanted, Suspect{Row: i, Factor: r.factor})
		case r.isConditional() || p.hasOpenHint(r.open):
			others = append(others, Suspect{Row: i, Factor: r.factor})
		}
	}
	return slices.Concat(wanted, others)
}

func (p *prover) hasOpenHint(open equations.Sum) bool {
	return slices.ContainsFunc(open, func(t equations.Term) bool { return p.Definition(t.Var) == nil })
}
