package wasm

import "math"

// Effort estimates the work of turning the module into machine code, in steps of up to about 50 nanoseconds.
//
// A size limit would not do: wazero takes a time that grows with the square of the branches in one function, so that a
// file of 100 kB can take many minutes. The weights come from timing it on the worst functions that were found.
func (m *Module) Effort() int64 {
	var effort float64
	for i := range m.Funcs {
		effort += m.effortOf(&m.Funcs[i])
	}
	return int64(min(effort, math.MaxInt64/2))
}

func (m *Module) effortOf(f *Func) float64 {
	const (
		stepsPerBulk = 16
		// wazero holds about 600 bytes for each unit of bulk in the function that it works on. Dividing the square of
		// the bulk by this keeps one function to about a gigabyte at the default limit.
		bulkDivisor = 1 << 14
		// The variables multiply the work on branches. Few of them are no faster than minVariables.
		minVariables     = 16
		variablesPerStep = 16
		stepsPerCopy     = 4
	)
	var bulk float64
	for _, in := range f.Code {
		bulk += in.Op.bulk()
	}
	tangle := float64(branchWeight(f.Code) + m.stackHeight(f.Code))
	variables := float64(max(len(f.Type.Params)+len(f.Locals), minVariables))

	effort := (bulk + variables) * stepsPerBulk
	effort += bulk * bulk / bulkDivisor
	effort += tangle * tangle * variables / variablesPerStep
	effort += float64(addressCopies(f.Code)) * stepsPerCopy
	return effort
}

// bulk returns how much machine code an instruction gives, compared to an addition. One that can trap gives code for
// the check, and for the trap.
func (op Op) bulk() float64 {
	switch {
	case op == CallIndirect:
		return 32
	case op.argument() == offsetArgument, op.divides():
		return 8
	case op == Call, op == MemoryGrow:
		return 4
	}
	return 1
}

// branchWeight counts the places where paths part or join; a metered loop has an if. Those deep within loops
// count as several.
func branchWeight(code []Instruction) (weight int64) {
	const loopsPerWeight = 8
	loops := []int64{0} // how many are around each open block
	for _, in := range code {
		around := loops[len(loops)-1]
		switch in.Op {
		case Loop:
			loops = append(loops, around+1)
		case Block, If:
			loops = append(loops, around)
		case End:
			loops = loops[:max(len(loops)-1, 1)]
		}
		if in.Op == Block || in.Op == If || in.Op == BranchIf {
			weight += 1 + around/loopsPerWeight
		}
	}
	return weight
}

// addressCopies counts another cost. wazero lists the addresses that it has checked on every path to an instruction,
// and copies that list wherever paths part or join.
func addressCopies(code []Instruction) (copies int64) {
	type block struct {
		isOptional    bool // an if without an else, whose checks do not count after it
		checkedBefore int64
	}
	open := []block{{}} // the function
	var checked int64
	for _, in := range code {
		inner := &open[len(open)-1]
		switch {
		case in.Op.argument() == offsetArgument:
			checked++
		case in.Op.opens():
			copies += checked
			open = append(open, block{isOptional: in.Op == If, checkedBefore: checked})
		case in.Op == BranchIf:
			copies += checked
		case in.Op == Else:
			copies += checked
			inner.isOptional = false
		case in.Op == End:
			copies += checked
			if inner.isOptional {
				checked = inner.checkedBefore
			}
			open = open[:max(len(open)-1, 1)]
		}
	}
	return copies
}

// stackHeight returns how many values the code has on its stack at most.
func (m *Module) stackHeight(code []Instruction) int64 {
	type block struct{ floor, results int64 } // Its code cannot go below the height at its start.
	open := []block{{}}
	var height, most int64
	for _, in := range code {
		inner := open[len(open)-1]
		height = max(inner.floor, height+m.growth(in))
		switch {
		case in.Op.opens() && in.Arg == NoResult:
			open = append(open, block{floor: height})
		case in.Op.opens():
			open = append(open, block{floor: height, results: 1})
		case in.Op == Else:
			height = inner.floor
		case in.Op == End:
			height = inner.floor + inner.results
			open = open[:max(len(open)-1, 1)]
		}
		most = max(most, height)
	}
	return most
}

// growth returns how many more values an instruction leaves than it takes.
func (m *Module) growth(in Instruction) int64 {
	var callee Type
	switch in.Op {
	case Call:
		callee = m.Funcs[in.Arg].Type
	case CallIndirect:
		callee = m.Types[in.Arg]
	}
	return int64(int(opKinds[in.Op].growth) + len(callee.Results) - len(callee.Params))
}
