package ir

import "errors"

// ErrSkip is returned by the Enter function of a [Visitor] or [Rewriter] to pass over an op and
// everything in it. It never comes back from [Walk] or [Rewrite].
var ErrSkip = errors.New("skip this op")

// A Visitor says what [Walk] does. Any function may be nil.
type Visitor struct {
	Enter  func(op *Op) error
	Use    func(user *Op, operand int) error
	Define func(v *Value) error
	Leave  func(op *Op) error
	// Includes makes the walk go on into the module of an include.from, once for each file.
	Includes bool
}

// Walk visits op and the ops in it in source order. For each it calls Enter, Use for each operand,
// Define for a block's arguments ahead of that block's ops, Define for each result, and Leave. So a
// value is defined before it is used. Regions are entered whatever the kind of their op.
//
// The first error other than [ErrSkip] ends the walk and is returned as it is. The visitor must not
// add or remove ops; use [Rewrite] for that.
func Walk(op *Op, v Visitor) error {
	w := walker{Visitor: v}
	return w.op(op)
}

type walker struct {
	Visitor
	included map[*Op]bool
}

func (w *walker) op(op *Op) error {
	if w.Enter != nil {
		if err := w.Enter(op); err != nil {
			return unlessSkip(err)
		}
	}
	for i := 0; w.Use != nil && i < len(op.Operands); i++ {
		if err := w.Use(op, i); unlessSkip(err) != nil {
			return err
		}
	}
	if err := w.contents(op); err != nil {
		return err
	}
	if err := w.define(op.Results); err != nil {
		return err
	}
	if w.Leave == nil {
		return nil
	}
	return unlessSkip(w.Leave(op))
}

func (w *walker) contents(op *Op) error {
	if module := op.Included(); w.Includes && module != nil && !w.included[module] {
		if w.included == nil {
			w.included = map[*Op]bool{}
		}
		w.included[module] = true
		return w.op(module)
	}
	for block := range op.blocks {
		if err := w.define(block.Args); err != nil {
			return err
		}
		for _, inner := range block.Ops {
			if err := w.op(inner); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) define(values []*Value) error {
	for i := 0; w.Define != nil && i < len(values); i++ {
		if err := w.Define(values[i]); unlessSkip(err) != nil {
			return err
		}
	}
	return nil
}

func unlessSkip(err error) error {
	if errors.Is(err, ErrSkip) {
		return nil
	}
	return err
}

// blocks yields the blocks of op in source order. The default of a switch is its region 0, but is written last.
func (op *Op) blocks(yield func(*Block) bool) {
	first := 0
	if op.Kind == ScfIndexSwitch {
		first = 1
	}
	for i := range op.Regions {
		for _, block := range op.Regions[(first+i)%len(op.Regions)].Blocks {
			if !yield(block) {
				return
			}
		}
	}
}

// Uses returns the values that op needs from around it: its operands and what its regions capture,
// each once, in the order of their first use.
func (op *Op) Uses() []*Value {
	var uses []*Value
	seen := map[*Value]bool{}
	_ = Walk(op, Visitor{ // neither function fails
		Define: func(v *Value) error {
			seen[v] = true
			return nil
		},
		Use: func(user *Op, operand int) error {
			if v := user.Operands[operand]; !seen[v] {
				seen[v] = true
				uses = append(uses, v)
			}
			return nil
		},
	})
	return uses
}
