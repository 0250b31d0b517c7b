package eval

// This file evaluates the attribute with which a call also prints a line:
//
//	function.call @log(%x) : (!F) -> () {llzkc.log = "x is %d"}
//
// LLZK has no op that prints. If the callee is empty, other tools see a call that does nothing.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

const logAttr = "llzkc.log"

// log leaves the Log node for a call that has the attribute. Only the witness side prints, so a function that both
// sides call prints once.
func (e *evaluator) log(call *ir.Op, args []value) {
	e.checkLog(call, args)
	if e.side != witnessSide {
		return
	}
	operands := make([]scalar.Ref, len(args))
	for i, arg := range args {
		operands[i] = e.emit.ref(e.emit.as(felt, arg))
	}
	list := e.emit.addList(operands)
	e.emit.add(scalar.Node{Op: scalar.Log, B: list, C: scalar.Ref(len(operands))})
	// The cost of a function decides whether it is inlined, and so the order of rows. The node must not add to it.
	e.budget.Spare(-1)
}

func (e *evaluator) checkLog(call *ir.Op, args []value) {
	const bytesPerStep = 64
	format, isText := call.Attrs.Get(logAttr).(ir.StringAttr)
	if !isText {
		e.cursor.failf(`%s must be a string, such as "x is %%d"`, logAttr)
	}
	e.budget.SpendInsteadOf(len(format)/bytesPerStep, 0)
	count, err := scalar.CountLogValues(string(format))
	if err != nil {
		e.cursor.failf("in %s, %v", logAttr, err)
	}
	if count != len(args) {
		e.cursor.failf(`%s must have one "%%d" for each operand of the call: %d, not %d`, logAttr, len(args), count)
	}
	for _, arg := range args {
		if arg.kind != felt && arg.kind != unset {
			e.cursor.failf("%s can only print felts, not %s", logAttr, arg.kind)
		}
	}
}

// messageOf returns the message for the site of an op.
func messageOf(op *ir.Op) string {
	if op.Kind == ir.FunctionCall && op.Attrs.Has(logAttr) {
		return scalar.LogMessage(op.Attrs.Text(logAttr))
	}
	return op.Attrs.Text("msg")
}
