package eval

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

// A cursor knows where in the source the evaluation is, and makes the errors that point there.
//
// Only the methods below move it. Each runs a function at the new position, and then puts back the whole cursor.
// They do not use defer, so after a panic the cursor still says where that happened.
type cursor struct {
	instr *instr        // the op being evaluated
	frame *frame        // the innermost call, or nil
	loop  *unrolledLoop // the innermost loop that is being unrolled, or nil
	// openRegions counts the regions around the op, through all calls.
	openRegions int
}

// A frame is one call of an LLZK function.
type frame struct {
	callee
	variables
	caller      *frame
	call        *instr // the op that made the call or, without a caller, the definition that is being evaluated
	depth       int    // the number of frames around this one
	openRegions int    // the cursor's count when the call began
}

// An unrolledLoop is a loop whose rounds are being evaluated one by one.
type unrolledLoop struct {
	outer  *unrolledLoop
	instr  *instr
	frame  *frame
	rounds int
}

// atDefinition runs do at an op that is in no function's body, such as a struct.member or a function.def.
func (c *cursor) atDefinition(op *ir.Op, do func()) { c.at(&instr{op: op}, do) }

// at runs do at an instr.
func (c *cursor) at(in *instr, do func()) {
	before := *c
	c.instr = in
	do()
	*c = before
}

// atEach runs do at each of the instrs in turn.
func (c *cursor) atEach(instrs []instr, do func(*instr)) {
	before := *c
	for i := range instrs {
		c.instr = &instrs[i]
		do(c.instr)
	}
	*c = before
}

// inFrame runs do within a call.
func (c *cursor) inFrame(f *frame, do func()) {
	before := *c
	c.frame = f
	do()
	*c = before
}

// inLoop runs do within the current op, which is a loop. do counts the rounds.
func (c *cursor) inLoop(do func(*unrolledLoop)) {
	before := *c
	c.loop = &unrolledLoop{outer: c.loop, instr: c.instr, frame: c.frame}
	do(c.loop)
	*c = before
}

// inRegion runs do within one more region.
func (c *cursor) inRegion(do func()) {
	before := *c
	c.openRegions++
	do()
	*c = before
}

// op returns the op being evaluated.
func (c *cursor) op() *ir.Op { return c.instr.op }

// valueOf returns the value of a name in the innermost call.
func (c *cursor) valueOf(name *ir.Value) value { return c.frame.env[name.ID()] }

// recursesOnWitness reports whether a call of f from here would be a recursion whose depth the witness decides.
// That is so if f is running already, and a region has been entered since it was called.
func (c *cursor) recursesOnWitness(f callee) bool {
	if c.openRegions == 0 {
		return false
	}
	for running := c.frame; running != nil; running = running.caller {
		if running.callee == f && running.openRegions < c.openRegions {
			return true
		}
	}
	return false
}

// atLongestLoop returns a cursor at the open loop with the most rounds, which is most likely the one that never
// ends. Among equals it takes the outermost. Outside all loops it returns c.
func (c *cursor) atLongestLoop() *cursor {
	longest := c.loop
	if longest == nil {
		return c
	}
	for loop := c.loop; loop != nil; loop = loop.outer {
		if loop.rounds >= longest.rounds {
			longest = loop
		}
	}
	return &cursor{instr: longest.instr, frame: longest.frame}
}

// maxNotes bounds the chain of calls that an error shows.
const maxNotes = 12

// errorf returns an error at the current op, with the chain of calls that led there.
func (c *cursor) errorf(format string, args ...any) *ir.Error {
	err := ir.Errorf(c.op().Pos, format, args...)
	// An op that was built in memory has no place in any LLZK, and so its source stands in both.
	if source, isKnown := c.op().Source(); isKnown && source != err.Pos {
		err.Notes = append(err.Notes, ir.Note{Pos: source, Msg: "compiled from here"})
	}
	for f := c.frame; f != nil && len(err.Notes) < maxNotes; f = f.caller {
		verb := "called"
		if f.caller == nil {
			verb = "defined"
		}
		note := ir.Note{Pos: f.call.op.Pos, Msg: fmt.Sprintf("in %s, %s here", f.callee, verb)}
		err.Notes = append(err.Notes, note)
	}
	return err
}

// failf ends the evaluation with an error at the current op.
func (c *cursor) failf(format string, args ...any) { panic(bailout{c.errorf(format, args...)}) }

// check fails at the current op if err is not nil. Any position that err has is dropped.
func (c *cursor) check(err error) {
	if err == nil {
		return
	}
	if located, isLocated := errors.AsType[*ir.Error](err); isLocated {
		c.failf("%s", located.Msg)
	}
	c.failf("%v", err)
}
