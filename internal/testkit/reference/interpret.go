// Package reference supports tests of the compiler with plain interpreters and generators of programs.
// [Compute] runs @compute on one input, for the programs of [Generate]. [Provable] runs @constrain on
// all assignments, for those of [GenerateTiny]. The interpreters are slow, and share no code with the
// evaluator or the field arithmetic, so that a fault there cannot hide in both.
package reference

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/ir"
)

// ErrStopped says that the program has no witness for its inputs.
var ErrStopped = errors.New("the program stops")

// Settings say what the ops on felts mean.
type Settings struct {
	Prime  *big.Int
	Circom bool
}

type machine struct {
	Settings
	globals map[*ir.Op]*value
	ram     map[int64]*value
}

type failure struct{ error }

func stop(reason string) { panic(failure{fmt.Errorf("%w: %s", ErrStopped, reason)}) }

// catch, when deferred, turns a failure into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

func unknownOp(op *ir.Op) failure {
	return failure{ir.Errorf(op.Pos, "the reference does not know %s", op.Name())}
}

// Compute runs @Main::@compute on the leaves of its arguments, and returns those of its public members.
func Compute(module *ir.Op, settings Settings, inputs []*big.Int) (outputs []*big.Int, err error) {
	defer catch(&err)
	m := &machine{settings, map[*ir.Op]*value{}, map[int64]*value{}}
	main := module.Lookup("Main")
	var args []*value
	for _, t := range main.Child("compute").FunctionType().Inputs {
		arg := zero(t)
		for _, leaf := range arg.leaves() {
			leaf.number, inputs = mod(inputs[0], m.Prime), inputs[1:]
		}
		args = append(args, arg)
	}
	self := m.call(main.Child("compute"), args)[0]
	for _, op := range main.Body(0).Ops {
		if op.Kind == ir.StructMember && op.Attrs.Has("llzk.pub") {
			for _, leaf := range member(self, op.SymbolName(), op.DeclaredType()).leaves() {
				outputs = append(outputs, leaf.number)
			}
		}
	}
	return outputs, nil
}

func member(component *value, name string, t ir.Type) *value {
	if v := component.members[name]; v != nil {
		return v.clone()
	}
	return zero(t)
}

// call passes copies. What comes back of a copy that was never written is the caller's own storage.
func (m *machine) call(function *ir.Op, args []*value) []*value {
	copies := make([]*value, len(args))
	for i, arg := range args {
		copies[i] = arg.clone()
	}
	results := frame{m, map[*ir.Value]*value{}}.run(function.Body(0), copies)
	for r, result := range results {
		for i, copied := range copies {
			if original := copied.counterpart(result, args[i]); original != nil && !copied.wasWritten() {
				results[r] = original
			}
		}
	}
	return results
}

type frame struct {
	*machine
	values map[*ir.Value]*value
}

// run returns the operands of the block's terminator.
func (f frame) run(b *ir.Block, args []*value) (operands []*value) {
	if b == nil {
		return nil
	}
	for i, arg := range b.Args {
		f.values[arg] = args[i]
	}
	for n, op := range b.Ops {
		operands = nil
		for _, operand := range op.Operands {
			operands = append(operands, f.values[operand])
		}
		if n < len(b.Ops)-1 {
			for i, result := range f.execute(op, operands) {
				f.values[op.Results[i]] = result
			}
		}
	}
	return operands
}

func (f frame) execute(op *ir.Op, in []*value) []*value {
	switch op.Kind {
	case ir.ArrayWrite, ir.ArrayInsert:
		in[0].at(in[1 : len(in)-1]).assign(in[len(in)-1])
	case ir.PodWrite:
		in[0].record(op.Operands[0].Type, op.Attrs.Text("record_name")).assign(in[1])
	case ir.StructWriteM:
		in[0].members[op.Attrs.Text("member_name")] = in[1].clone()
	case ir.GlobalWrite:
		f.global(op).assign(in[0])
	case ir.RAMStore:
		f.ram[in[0].number.Int64()] = in[1]
	case ir.BoolAssert:
		if !in[0].holds() {
			stop("an assertion fails")
		}
	case ir.FunctionCall:
		return f.call(op.Attrs.Get("callee").(ir.SymbolRef).Resolve(), in)
	case ir.ScfIf:
		if in[0].holds() {
			return f.run(op.Body(0), nil)
		}
		return f.run(op.Body(1), nil)
	case ir.ScfIndexSwitch:
		for i, label := range op.Attrs.Get("cases").(ir.ArrayAttr) {
			if label.(ir.IntAttr).Value.Cmp(in[0].number) == 0 {
				return f.run(op.Body(i+1), nil)
			}
		}
		return f.run(op.Body(0), nil)
	case ir.ScfFor:
		state := in[3:]
		if in[2].number.Sign() <= 0 {
			stop("a step is not positive")
		}
		for i := in[0].number; i.Cmp(in[1].number) < 0; i = new(big.Int).Add(i, in[2].number) {
			state = f.run(op.Body(0), append([]*value{scalar(i)}, state...))
		}
		return state
	case ir.ScfWhile:
		state := f.run(op.Body(0), in)
		for state[0].holds() {
			state = f.run(op.Body(0), f.run(op.Body(1), state[1:]))
		}
		return state[1:]
	default:
		return []*value{f.evaluate(op, in)}
	}
	return nil
}

func (f frame) evaluate(op *ir.Op, in []*value) *value {
	t := op.Results[0].Type
	switch op.Kind {
	case ir.FeltConst, ir.ArithConstant:
		return f.literal(op.Attrs.Get("value"), t)
	case ir.ArithSelect:
		if in[0].holds() {
			return in[1]
		}
		return in[2]
	case ir.LLZKNondet, ir.StructNew:
		return zero(t)
	case ir.ArrayNew:
		array := zero(t)
		for i, element := range array.below(len(t.(*ir.ArrayType).Dims))[:len(in)] {
			element.assign(in[i])
		}
		return array
	case ir.ArrayRead, ir.ArrayExtract:
		if _, shares := t.(*ir.PodType); shares {
			return in[0].at(in[1:])
		}
		return in[0].at(in[1:]).clone()
	case ir.PodNew:
		pod := zero(t)
		names, _ := op.Attrs.Get("initializedRecords").(ir.ArrayAttr)
		for i, name := range names {
			pod.record(t, string(name.(ir.StringAttr))).assign(in[i])
		}
		return pod
	case ir.PodRead:
		return in[0].record(op.Operands[0].Type, op.Attrs.Text("record_name")).clone()
	case ir.StructReadM:
		return member(in[0], op.Attrs.Text("member_name"), t)
	case ir.GlobalRead:
		return f.global(op).clone()
	case ir.RAMLoad:
		if v := f.ram[in[0].number.Int64()]; v != nil {
			return v
		}
		return zero(t)
	}
	if len(in) > 0 {
		if v := f.arithmetic(op, in[0].number, in[len(in)-1].number); v != nil {
			return v
		}
	}
	panic(unknownOp(op))
}

func (m *machine) arithmetic(op *ir.Op, a, b *big.Int) *value {
	switch op.Kind {
	case ir.BoolCmp:
		if m.Circom {
			a, b = signed(a, m.Prime), signed(b, m.Prime)
		}
		return compare(op.Attrs.Text("predicate"), a, b)
	case ir.BoolNot:
		return truth(a.Sign() == 0)
	case ir.CastToFelt:
		return scalar(mod(m.toFelt(op.Attrs.Text("overflow"), a), m.Prime))
	case ir.CastToIndex:
		return scalar(toIndex(op.Attrs.Text("overflow"), a))
	}
	if result := m.feltOp(op.Kind, a, b); result != nil {
		return scalar(mod(result, m.Prime))
	}
	return integerOp(op, a, b)
}

func (m *machine) literal(a ir.Attr, t ir.Type) *value {
	var n *big.Int
	switch a := a.(type) {
	case ir.BoolAttr:
		return truth(bool(a))
	case ir.FeltAttr:
		n = a.Value
	case ir.IntAttr:
		n = a.Value
	}
	if _, isFelt := t.(ir.FeltType); isFelt {
		n = mod(n, m.Prime)
	}
	return scalar(n)
}

func (m *machine) global(op *ir.Op) *value {
	def := op.Attrs.Get("name_ref").(ir.SymbolRef).Resolve()
	if m.globals[def] == nil {
		t := def.DeclaredType()
		m.globals[def] = zero(t)
		if array, isArray := t.(*ir.ArrayType); isArray {
			t = array.Elem
		}
		initial := def.Attrs.Get("initial_value")
		list, isList := initial.(ir.ArrayAttr)
		if !isList && initial != nil {
			list = ir.ArrayAttr{initial}
		}
		for i, a := range list {
			m.globals[def].leaves()[i].assign(m.literal(a, t))
		}
	}
	return m.globals[def]
}
