package rows

// This file confines restrictions to the arm that they stand in. In
//
//	scf.if %c { constrain.eq %x, %y }
//
// x and y may differ while c is 0, so the row is c * (x - y) == 0.

// An arm is one side of a branch on wires.
//
// In an arm that is not taken, the restricting rows say nothing, so the values that it computes may be anything.
// That does no harm: they leave the arm only through a Select on the same condition, which then ignores them.
type arm struct {
	outer     *arm  // the arm that the branch stands in, or nil
	condition expr  // 1 if this side is chosen, whether or not the branch is reached
	taken     *expr // the result of isTaken, once that has been needed
	depth     int   // the number of arms around it
	facts     facts // what holds only if it is taken
}

func (m *rowMaker) enterBranch(condition expr) {
	inner := &arm{outer: m.arm, condition: condition}
	if m.arm != nil {
		inner.depth = m.arm.depth + 1
	}
	m.arm = inner
}

func (m *rowMaker) enterOtherArm() {
	condition := m.not(m.arm.condition)
	m.leaveBranch()
	m.enterBranch(condition)
}

func (m *rowMaker) leaveBranch() { m.arm = m.arm.outer }

// within runs do as if the program were in the given arm, or for nil outside all. Rows restrict that arm, and only
// its facts are in force.
func (m *rowMaker) within(a *arm, do func()) {
	current := m.arm
	m.arm = a
	do()
	m.arm = current
}

// innermost takes two arms of which one is, or stands within, the other, and returns that one. Either may be nil.
func innermost(a, b *arm) *arm {
	if a == nil || (b != nil && b.depth > a.depth) {
		return b
	}
	return a
}

// isTaken returns the product of an arm's condition and those of the arms around it. If one of those is not taken,
// the product is 0, whatever the conditions within it hold.
func (m *rowMaker) isTaken(a *arm) expr {
	if a.taken == nil {
		taken := a.condition
		if a.outer != nil {
			taken = m.mul(m.isTaken(a.outer), taken)
		}
		a.taken = &taken
	}
	return *a.taken
}

// require adds a row that makes x zero if the current arm is taken, and says nothing if it is not.
func (m *rowMaker) require(x expr) {
	if x.isConstantZero() {
		return
	}
	if m.arm != nil {
		x = m.mul(m.isTaken(m.arm), x)
	}
	m.addZeroRow(x)
}

// requireZero is require for a constraint of the source, from which later ops may learn.
func (m *rowMaker) requireZero(x expr) {
	m.require(x)
	m.learnZero(x)
}

// requireValue requires a truth value to be 1 if holds is set, and else to be 0.
func (m *rowMaker) requireValue(truth expr, holds bool) {
	if holds {
		m.require(m.not(truth))
	} else {
		m.require(truth)
	}
}

// never is for a restriction that no value can meet. Within an arm it requires that the arm is not taken, and
// returns. Outside all arms the circuit has no witness, which is an error.
func (m *rowMaker) never(reason string) {
	if m.arm == nil {
		m.failf("this constraint can never hold: %s", reason)
	}
	m.require(m.one())
}
