package ir_test

import (
	"fmt"
	"os"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

const negations = `function.def @f(%x: !felt.type) -> !felt.type {
  %a = felt.neg %x
  %b = felt.neg %a
  function.return %b : !felt.type
}`

func ExampleWalk() {
	module, _ := text.Parse("f.llzk", []byte(negations))
	_ = ir.Walk(module, ir.Visitor{
		Define: func(v *ir.Value) error {
			fmt.Println("define", v.Name)
			return nil
		},
		Use: func(user *ir.Op, operand int) error {
			fmt.Println(user.Name(), "uses", user.Operands[operand].Name)
			return nil
		},
	})
	// Output:
	// define x
	// felt.neg uses x
	// define a
	// felt.neg uses a
	// define b
	// function.return uses b
}

// This pass cancels double negations.
func ExampleRewrite() {
	module, _ := text.Parse("f.llzk", []byte(negations))
	_ = ir.Rewrite(module, ir.Rewriter{Leave: func(op *ir.Op) (*ir.Replacement, error) {
		if op.Kind == ir.FeltNeg {
			if inner := op.Operands[0].Op(); inner != nil && inner.Kind == ir.FeltNeg {
				return &ir.Replacement{Results: inner.Operands}, nil
			}
		}
		return nil, nil
	}})
	_ = text.Print(os.Stdout, module.Child("f"))
	// Output:
	// function.def @f(%x: !felt.type) -> !felt.type {
	//   %a = felt.neg %x : !felt.type
	//   function.return %x : !felt.type
	// }
}
