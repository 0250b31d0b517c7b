// Package check resolves the names in a circom program, and refuses what circom refuses before it runs anything.
//
// Most of that would show anyway when the code runs. But circom also looks at code that never runs, and a circuit that
// compiles here must compile there. So the rules are circom's, as running it has shown them, also where they are
// stricter or looser than one would expect.
//
// # The passes
//
// Each pass relies on those before it, and runs only if they have found nothing.
//
//  1. Names, in all definitions: each is declared, and each call has as many arguments as it needs.
//  2. Form, in all definitions: what a template, a function or a bus may hold, and where an anonymous component, a
//     tuple or _ may stand.
//  3. Types, in the definitions that main reaches. Parameters have no declared types, so a definition is checked once
//     for each list of ranks that its arguments have. This pass also has the rules on two declarations of one name.
//  4. Unknowns, in the same definitions: nothing that shapes the circuit may depend on signals.
//
// # The nouns
//
//   - Main reaches a definition if its text, or that of one which it reaches, has a call of it, even in dead code.
//   - The rank of a value is its number of dimensions. Their sizes are not known until the code runs.
//   - The ports of a template are its inputs and outputs, and those of a bus are its fields.
//   - A value is unknown if it may depend on a signal.
package check

import (
	"context"

	"github.com/llzkc/llzkc/internal/circom/project"
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
)

// A checker holds what lasts for the whole program.
type checker struct {
	*project.Program
	ctx    context.Context
	limits limits.Limits
	faults syntax.Faults
	steps  int

	// hides has, for a symbol that is declared where its name is visible already, the symbol from further out.
	hides map[*syntax.Symbol]*syntax.Symbol
	ports map[*syntax.Definition]*ports

	// The pass on types leaves these: the definitions that main reaches, and the accesses that end in a tag.
	reached []*syntax.Definition
	isTag   map[*syntax.Access]bool
	// isMistakenForSignal has the variables that circom counts as unknown because of their names; see namesakes.go.
	isMistakenForSignal map[*syntax.Symbol]bool
}

// A stop is the panic that ends checking early.
type stop struct{ err error }

// Program fills in the fields of the tree that are marked "resolved", and checks it. The mistakes come back as
// *ir.Error values joined by errors.Join. The limits must have their defaults filled in.
func Program(ctx context.Context, program *project.Program, bounds limits.Limits) (err error) {
	c := &checker{
		Program: program,
		ctx:     ctx,
		limits:  bounds,
		hides:   map[*syntax.Symbol]*syntax.Symbol{},
		ports:   map[*syntax.Definition]*ports{},
		isTag:   map[*syntax.Access]bool{},

		isMistakenForSignal: map[*syntax.Symbol]bool{},
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	for _, pass := range []func(){c.resolveNames, c.checkForms, c.checkTypes, c.checkUnknowns} {
		pass()
		if err := c.faults.Err(); err != nil {
			return err
		}
	}
	return nil
}

// spend counts work in the passes that may go over some code many times.
func (c *checker) spend(steps int, at syntax.Pos) {
	const stepsBetweenPolls = 1 << 14
	before := c.steps
	c.steps = limits.Sum(c.steps, steps)
	if c.steps/stepsBetweenPolls == before/stepsBetweenPolls {
		return
	}
	if err := c.ctx.Err(); err != nil {
		panic(stop{err})
	}
	if c.steps >= c.limits.Steps {
		message := limits.Exceeded("checking this takes too many steps", c.limits.Steps, option.Steps)
		panic(stop{&limits.Error{Located: ir.Errorf(at.Position(), "%s", message)}})
	}
}

// walkStatements calls visit for s and each statement within it, in the order of the source.
func walkStatements(s syntax.Stmt, visit func(syntax.Stmt)) {
	syntax.Walk(s, func(n syntax.Node) bool {
		inner, isStatement := n.(syntax.Stmt)
		if isStatement {
			visit(inner)
		}
		return isStatement
	})
}
