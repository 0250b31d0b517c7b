package scalar

import (
	"errors"
	"fmt"
)

// Check returns an error if the program breaks one of the rules that later stages rely on. A program
// that does comes from a fault in llzkc, never from one in the circuit. The rules are:
//
//   - A function starts with its parameters.
//   - An operand is a constant, or an earlier node that has a value.
//   - Every If has an Else and an End, every Loop has a Repeat, and they nest.
//   - A call passes as many arguments as its callee takes, and its Results follow it at once.
//   - A Set writes a Var, and a cell is one of an Array.
//   - A Log has as many operands as its format takes.
//   - Every number that refers to a table is within it.
func (p *Program) Check() error { return p.check(false) }

// Check is [Program.Check] with the rules that slicing adds: each jump has its target, each Array has its
// cells, and no Tie, Reach or CallUnfilled is left.
func (s *Sliced) Check() error { return s.check(true) }

func (p *Program) check(isSliced bool) error {
	if p.Entry < 0 || p.Entry >= len(p.Funcs) {
		return fmt.Errorf("the entry f%d does not exist", p.Entry)
	}
	for i, f := range p.Funcs {
		c := &checker{program: p, f: f, isSliced: isSliced}
		if err := c.function(); err != nil {
			return fmt.Errorf("f%d: %w", i, err)
		}
	}
	return nil
}

// A checker goes through the nodes of one function in order.
type checker struct {
	program  *Program
	f        *Func
	isSliced bool
	here     Ref   // the node being checked
	open     []Ref // each If, Else or Loop that is not closed yet, the innermost last
}

func (c *checker) function() error {
	if c.f.Params > len(c.f.Nodes) {
		return fmt.Errorf("it has %d parameters, but only %d nodes", c.f.Params, len(c.f.Nodes))
	}
	for i := range c.f.Nodes {
		c.here = Ref(i)
		n := &c.f.Nodes[i]
		if err := c.node(n); err != nil {
			return fmt.Errorf("%%%d (%s): %w", i, n.Op, err)
		}
	}
	if len(c.open) > 0 {
		return fmt.Errorf("%%%d is never closed", c.open[len(c.open)-1])
	}
	c.here = Ref(len(c.f.Nodes))
	if err := c.operands(c.f.Results); err != nil {
		return fmt.Errorf("results: %w", err)
	}
	return nil
}

// node checks what holds for every op, and then what holds for that of n.
func (c *checker) node(n *Node) error {
	switch {
	case !n.Op.isKnown():
		return errors.New("the op is unknown")
	case c.isSliced && (n.Op > NumOps || n.Op == CallUnfilled):
		return errors.New("slicing should have removed this op")
	case (n.Op == Param) != (int(c.here) < c.f.Params):
		return errors.New("the parameters must be the first nodes")
	case n.Op != Param && !isWithin(int(n.Site), len(c.program.Sites)):
		return errors.New("its site does not exist")
	}
	if err := c.operandsOf(n); err != nil {
		return err
	}
	switch n.Op {
	case If, Else, End, Loop, Repeat:
		return c.control(n)
	case Call, CallUnfilled:
		return c.call(n)
	case Result:
		return c.result(n)
	case Set:
		return c.comesFrom(n.A, Var)
	case CellLoad, CellStore:
		return c.comesFrom(n.A, Array)
	}
	return c.numbers(n)
}

func (c *checker) operandsOf(n *Node) error {
	if n.Op == Result {
		return nil // its operand is a call, which has no value; result checks it
	}
	var operands []Ref
	n.EachOperand(func(r *Ref) { operands = append(operands, *r) })
	if n.Op.Operands()&UsesList != 0 {
		if n.B < 0 || n.C < 0 || int(n.B)+int(n.C) > len(c.f.Lists) {
			return errors.New("its list is beyond the function's lists")
		}
		operands = append(operands, c.f.List(n)...)
	}
	return c.operands(operands)
}

func (c *checker) operands(refs []Ref) error {
	for _, r := range refs {
		switch {
		case r.IsConstant():
			if !isWithin(int(^r), len(c.program.Constants)) {
				return fmt.Errorf("the constant %d does not exist", ^r)
			}
		case r >= c.here:
			return fmt.Errorf("the operand %%%d does not come before it", r)
		case !c.f.Nodes[r].Op.hasValue():
			return fmt.Errorf("the operand %%%d has no value", r)
		}
	}
	return nil
}

func (c *checker) control(n *Node) error {
	var err error
	switch n.Op {
	case Else:
		err = c.close(If)
	case End:
		err = c.close(Else)
	case Repeat:
		err = c.close(Loop)
	}
	if n.Op == If || n.Op == Else || n.Op == Loop {
		c.open = append(c.open, c.here)
	}
	return err
}

// close ends the innermost open node, which must have the op opening.
func (c *checker) close(opening Op) error {
	if len(c.open) == 0 || c.f.Nodes[c.open[len(c.open)-1]].Op != opening {
		return fmt.Errorf("it closes no %s", opening)
	}
	opener := c.open[len(c.open)-1]
	c.open = c.open[:len(c.open)-1]
	if !c.isSliced {
		return nil
	}
	if c.f.Nodes[opener].B != c.here {
		return fmt.Errorf("%%%d does not jump to it", opener)
	}
	if opening == Loop && c.f.Nodes[c.here].B != opener {
		return fmt.Errorf("it does not jump back to %%%d", opener)
	}
	return nil
}

func (c *checker) call(n *Node) error {
	if !isWithin(int(n.A), len(c.program.Funcs)) {
		return fmt.Errorf("f%d does not exist", n.A)
	}
	if params := c.program.Funcs[n.A].Params; int(n.C) != params {
		return fmt.Errorf("it passes %d arguments, but f%d takes %d", n.C, n.A, params)
	}
	return nil
}

// result relies on the node before having been checked.
func (c *checker) result(n *Node) error {
	followsCall := false
	if c.here > 0 {
		previous := &c.f.Nodes[c.here-1]
		isCall := previous.Op == Call || previous.Op == CallUnfilled
		followsCall = isCall && n.A == c.here-1 || previous.Op == Result && previous.A == n.A
	}
	if !followsCall {
		return errors.New("it does not follow its call")
	}
	callee := c.f.Nodes[n.A].A
	if !isWithin(int(n.B), len(c.program.Funcs[callee].Results)) {
		return fmt.Errorf("f%d has no result %d", callee, n.B)
	}
	return nil
}

func (c *checker) comesFrom(operand Ref, op Op) error {
	if operand.IsConstant() || c.f.Nodes[operand].Op != op {
		return fmt.Errorf("its first operand is no %s", op)
	}
	return nil
}

// numbers checks the fields of n that are no operands.
func (c *checker) numbers(n *Node) error {
	switch n.Op {
	case GlobalLoad, GlobalStore:
		if !isWithin(int(n.B), len(c.program.Globals)) {
			return fmt.Errorf("the global leaf %d does not exist", n.B)
		}
	case Load, Store:
		if c.f.Component != nil && n.A == SelfAddress && !isWithin(int(n.B), c.f.Component.Size) {
			return fmt.Errorf("its component has no slot %d", n.B)
		}
	case Array:
		if c.isSliced && int(n.B)+int(n.C) > c.f.Cells {
			return errors.New("its cells are beyond those of the function")
		}
	case ConstrainIn:
		if n.A <= 0 || n.C == 0 || n.C%n.A != 0 {
			return fmt.Errorf("its list is not made of rows of %d", n.A)
		}
	case Log:
		count, err := CountLogValues(c.program.Sites[n.Site].LogFormat())
		if err != nil || count != int(n.C) {
			return fmt.Errorf("its format is not one for %d felts", n.C)
		}
	case Invalid:
		// A circuit file keeps no faults: it holds only programs for witnesses, which ignore them.
		if !c.isSliced && !isWithin(int(n.B), len(c.program.Faults)) {
			return fmt.Errorf("the fault %d does not exist", n.B)
		}
	}
	return nil
}

func isWithin(i, length int) bool { return 0 <= i && i < length }
