package polymorphic_test

import (
	"fmt"
	"log"
	"math/big"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/polymorphic"
)

// A Tree of N leaves holds two trees of half as many. The functions of the structs are left out.
const tree = `module attributes {llzk.lang, llzk.main = !struct.type<@Tree::@Tree<[8]>>} {
  poly.template @Tree {
    poly.param @N : index
    poly.expr @Half {
      %n = poly.read_const @N : index
      %two = arith.constant 2 : index
      %half = arith.divui %n, %two : index
      poly.yield %half : index
    }
    struct.def @Tree {
      struct.member @leaves : !array.type<@N x !felt.type>
      struct.member @left : !struct.type<@Tree::@Tree<[@Half]>>
      struct.member @right : !struct.type<@Tree::@Tree<[@Half]>>
    }
  }
}`

// evaluate is an Evaluator for the few ops that the example has.
func evaluate(expr *ir.Op, in *polymorphic.Instance) (ir.Attr, error) {
	values := make([]*big.Int, expr.NumValues())
	for _, op := range expr.Body(0).Ops {
		operand := func(i int) *big.Int { return values[op.Operands[i].ID()] }
		var result *big.Int
		switch op.Kind {
		case ir.PolyReadConst:
			constant, err := in.Constant(op.Attrs.Get("const_name").(ir.SymbolRef))
			if err != nil {
				return nil, err
			}
			result = ir.Number(constant)
		case ir.ArithConstant:
			result = ir.Number(op.Attrs.Get("value"))
		case ir.ArithDivUI:
			result = new(big.Int).Quo(operand(0), operand(1))
		case ir.PolyYield:
			return ir.IntAttr{Value: operand(0), Type: ir.IndexType{}}, nil
		default:
			return nil, ir.Errorf(op.Pos, "cannot evaluate %s", op.Name())
		}
		values[op.Results[0].ID()] = result
	}
	return nil, ir.Errorf(expr.Pos, "the expression yields nothing")
}

// This finds every instance that main needs, and the types that their members have there.
func Example() {
	module, err := text.Parse("tree.llzk", []byte(tree))
	if err != nil {
		log.Fatal(err)
	}
	templates := polymorphic.New(evaluate)
	seen := map[*polymorphic.Instance]bool{}

	main := module.Attrs.Get("llzk.main").(ir.TypeAttr).Type.(*ir.StructType)
	pending := []*ir.StructType{main}
	for len(pending) > 0 {
		instance, err := templates.Struct(pending[0])
		if err != nil {
			log.Fatal(err)
		}
		pending = pending[1:]
		if seen[instance] { // equal arguments give the same instance
			continue
		}
		seen[instance] = true
		for _, member := range instance.Def().Body(0).Ops {
			t, err := instance.Type(member.DeclaredType())
			if err != nil {
				log.Fatal(err)
			}
			if child, isStruct := t.(*ir.StructType); isStruct {
				pending = append(pending, child)
			} else {
				fmt.Println(instance, "has", member.SymbolName(), "of type", t)
			}
		}
	}
	fmt.Println(templates.Len(), "instances")
	// Output:
	// @Tree<[8]> has leaves of type !array.type<8 x !felt.type>
	// @Tree<[4]> has leaves of type !array.type<4 x !felt.type>
	// @Tree<[2]> has leaves of type !array.type<2 x !felt.type>
	// @Tree<[1]> has leaves of type !array.type<1 x !felt.type>
	// @Tree<[0]> has leaves of type !array.type<0 x !felt.type>
	// 5 instances
}
