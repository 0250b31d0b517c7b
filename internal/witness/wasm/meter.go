package wasm

// A Metering says how a module is to bound its own running.
//
// The module keeps a count of fuel, which starts at 0, and pays one unit for each instruction before it runs it. When
// the count falls below 0 it calls the host, which gives it more or ends the run. That call is also the one chance that
// Go has to pause the goroutine, since it cannot interrupt machine code that it did not compile.
type Metering struct {
	// Refuel is the index of an import that takes the count as an i64, and returns the new one.
	Refuel int
	// TooDeep is the index of an import that must end the run. It is called when recursion goes beyond MaxDepth.
	TooDeep  int
	MaxDepth int
	// MinCharge is the least that one round of a loop pays.
	MinCharge int
	// MaxLength bounds the instructions in the metered module. Metering can turn one into twenty.
	MaxLength int
}

// lightCost is the most that a stretch of code may cost if it is to be paid for by the code around it, or by its
// callers. That spares the smallest and busiest functions the counting. In return, a branch that is not taken is paid
// for if it is light.
const lightCost = 400

// growCost is what memory.grow counts as, since it leaves the machine code for the runtime.
const growCost = 256

// The globals that a metered module has.
const (
	fuelGlobal  = iota
	depthGlobal // how many more calls may nest
)

// A meter adds the counting to a module.
type meter struct {
	*Module
	Metering
	// owed has what the caller must pay for a call of each function, or unmetered.
	owed []int
	room int // how many more instructions the metered functions may have
}

const unmetered = -1

// Meter makes the module, which must have no globals, pay for all that it runs. It reports false if the module
// gets too long, which is then of no use.
func (m *Module) Meter(metering Metering) (fits bool) {
	m.Globals = []int64{fuelGlobal: 0, depthGlobal: int64(metering.MaxDepth)}
	t := meter{Module: m, Metering: metering, owed: make([]int, len(m.Funcs)), room: metering.MaxLength}
	for i := range m.Funcs {
		t.owed[i] = unmetered
		if m.Funcs[i].IsImport() {
			t.owed[i] = m.Funcs[i].Cost
		}
	}
	for _, i := range m.calleesFirst() {
		if !t.meterFunc(i) {
			return false
		}
	}
	return true
}

// calleesFirst orders the functions that have code so that each comes after those that it calls, except where a call
// closes a cycle.
func (m *Module) calleesFirst() (order []int) {
	type visit struct{ index, next int } // a function, and the instruction that the search goes on at
	seen := make([]bool, len(m.Funcs))
	var path []visit
	enter := func(index int) {
		if !seen[index] && !m.Funcs[index].IsImport() {
			seen[index] = true
			path = append(path, visit{index: index})
		}
	}
	for root := range m.Funcs {
		enter(root)
		for len(path) > 0 {
			top := &path[len(path)-1]
			in := m.Funcs[top.index].Code[top.next]
			top.next++
			switch {
			case top.next == len(m.Funcs[top.index].Code):
				order = append(order, top.index)
				path = path[:len(path)-1]
			case in.Op == Call:
				enter(int(in.Arg))
			}
		}
	}
	return order
}

// mayRecur reports whether an instruction is a call that could close a cycle. Functions are metered after their
// callees, so every cycle has an indirect call, or one to a function that is not yet metered.
func (t *meter) mayRecur(in Instruction) bool {
	return in.Op == CallIndirect || in.Op == Call && t.owed[in.Arg] == unmetered
}

func (t *meter) meterFunc(index int) (fits bool) {
	f := &t.Funcs[index]
	charges, owed := t.findCharges(f.Code)
	code := make([]Instruction, 0, min(len(f.Code)+len(charges)*chargeLength, t.room))
	for i, in := range f.Code {
		if charge, due := charges[i]; due {
			code = t.appendCharge(code, charge)
		}
		if t.mayRecur(in) {
			code = t.appendDeepCall(code, in)
		} else {
			code = append(code, in)
		}
		if len(code) > t.room {
			return false
		}
	}
	f.Code = code
	t.room -= len(code)
	t.owed[index] = owed
	return true
}

// A stretch is a function, a block, a loop or one arm of an if. Only a loop runs more than once each time that the
// stretch around it does.
type stretch struct {
	start  int // its first instruction
	isLoop bool
	cost   int // of all in it that does not pay for itself
}

// findCharges returns what to pay before which instructions, and what is left for the caller to pay.
func (t *meter) findCharges(code []Instruction) (charges map[int]int, owed int) {
	charges = map[int]int{}
	open := []stretch{{}, {}} // the caller and the function
	for i, in := range code {
		inner := &open[len(open)-1]
		inner.cost += t.cost(in)
		if (in.Op == End || in.Op == Else) && len(open) > 1 {
			open = open[:len(open)-1]
			if inner.isLoop || inner.cost > lightCost {
				charges[inner.start] = max(inner.cost, t.MinCharge)
			} else {
				open[len(open)-1].cost += inner.cost
			}
		}
		if in.Op.opens() || in.Op == Else {
			open = append(open, stretch{start: i + 1, isLoop: in.Op == Loop})
		}
	}
	return charges, open[0].cost
}

func (t *meter) cost(in Instruction) int {
	switch {
	case t.mayRecur(in):
		// The callee owes lightCost at most. One more makes the stretch with this call pay for itself.
		return lightCost + 1
	case in.Op == Call:
		return 1 + t.owed[in.Arg]
	case in.Op == MemoryGrow:
		return growCost
	}
	return 1
}

// chargeLength is how many instructions appendCharge appends.
const chargeLength = 12

func (t *meter) appendCharge(code []Instruction, cost int) []Instruction {
	code = appendSubtract(code, fuelGlobal, cost)
	return appendIfNegative(code, fuelGlobal, t.refuel()...)
}

func (t *meter) refuel() []Instruction {
	return []Instruction{{GlobalGet, fuelGlobal}, {Call, int64(t.Refuel)}, {GlobalSet, fuelGlobal}}
}

// appendDeepCall appends a call that may recur. The host is called after it, since what follows is already paid for.
// Thousands of nested calls of a long function could otherwise finish with no pause.
func (t *meter) appendDeepCall(code []Instruction, call Instruction) []Instruction {
	code = appendSubtract(code, depthGlobal, 1)
	code = appendIfNegative(code, depthGlobal, Instruction{Call, int64(t.TooDeep)})
	code = append(code, call)
	code = append(code, t.refuel()...)
	return appendSubtract(code, depthGlobal, -1)
}

func appendSubtract(code []Instruction, global int64, n int) []Instruction {
	return append(code,
		Instruction{GlobalGet, global}, Instruction{I64Const, int64(n)}, bare(I64Sub), Instruction{GlobalSet, global})
}

func appendIfNegative(code []Instruction, global int64, then ...Instruction) []Instruction {
	code = append(code, Instruction{GlobalGet, global}, Instruction{I64Const, 0}, bare(I64LessThan), bare(If))
	code = append(code, then...)
	return append(code, bare(End))
}
