package eval

// This file has every rule that exists only for the output of upstream's circom frontend. That output does not
// always mean, by LLZK's rules, what the circom source means.
//
// circom's arithmetic is no workaround, but the meaning of the language: see Semantics and arithmetic.go.

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// Workarounds is a set of the rules below. A function gets all of them if its module is in circom, but for those in
// [Options.Without]. Any other function gets none.
type Workarounds uint16

// The workarounds.
const (
	// FalseNondetFlags reads an llzk.nondet of type i1 as false. The frontend starts the flag of an early return
	// so, and tests it before it is set:
	//
	//	%returned = llzk.nondet : i1
	//	scf.if %returned { ... } else { ... }
	//
	// Without it, a constraint that depends on the flag is refused.
	FalseNondetFlags Workarounds = 1 << iota

	// NoFlowThroughSkippedArms lets nothing flow through an arm that a known condition rules out. circom decides
	// such a branch before it makes any constraint, so there %x may be 0:
	//
	//	%q = felt.div %one, %x
	//	%r = scf.if %true -> !F { scf.yield %y } else { scf.yield %q }
	//	constrain.eq %r, %z
	//
	// Without it, the division restricts %x: see skipped.go.
	NoFlowThroughSkippedArms

	// UnusedOpenConstants allows reading a poly.expr that has no value, as long as no constraint depends on it. The
	// frontend reads every expression at the start of each function, also those of branches that are not taken:
	//
	//	poly.expr @size { %n = llzk.nondet : !F  poly.yield %n : !F }
	//	%unused = poly.read_const @size : !F
	//
	// Without it, the read is refused.
	UnusedOpenConstants

	// SizesFromUse gives a value to a poly.expr that comes from an llzk.nondet and sizes arrays. It is the greatest
	// length that any of those arrays has grown to. The frontend writes the number of anonymous components in a
	// loop so. Here it is 3:
	//
	//	%children = array.new : !array.type<@count x !Child>
	//	array.write %children[%i2] = %child
	//	%n = poly.read_const @count : index
	//
	// Without it, @count has no value.
	SizesFromUse

	// FeltTemplateArguments skips a cast to index that only passes an argument to a template. The frontend casts
	// every argument of a family's element, even one that is negative or has 200 bits:
	//
	//	%k = cast.toindex %large : !F
	//	%child = function.call @Add::@Add::@compute(%x) {(%k)} : (!F) -> !struct.type<@Add::@Add<[#identity]>>
	//
	// Without it, the cast fails, and the call is refused.
	FeltTemplateArguments

	// DistrustFamilyMaps keeps the affine map of a family from naming an element that was set up and never computed.
	// The frontend writes the identity map, whatever the arguments are. This child is a @Scale<[6]>, though it may
	// be element 1:
	//
	//	%state = pod.new {@count = %one} (%six) : !pod.type<[@count: index, @comp: !struct.type<@Scale<[#identity]>>]>
	//
	// Constraining such an element is refused. Without this rule, it gets the constraints of @Scale<[1]>.
	DistrustFamilyMaps

	// ComputeEmptySlots computes a subcomponent that @compute never stores, on inputs that are 0. The frontend
	// constrains every element of an array of components, also one that the source leaves empty:
	//
	//	%children = array.new : !array.type<2 x !Child>
	//	array.write %children[%i0] = %child
	//	struct.writem %self[@children] = %children
	//
	// Without it, all wires of the second child are 0, which its constraints may not allow.
	ComputeEmptySlots

	// IgnoreEmptyInputs ignores what is passed to @constrain for an input that has no elements. The frontend never
	// stores such an input of a family's element, so the size of the member that it passes is only a guess:
	//
	//	function.def @constrain(%self: !Self, %in: !array.type<0 x !F>)
	//	function.call @Sum::@Sum::@constrain(%child, %twoElements) : (!Sum, !array.type<? x !F>) -> ()
	//
	// Without it, the call is refused.
	IgnoreEmptyInputs

	// ResizeResults cuts an array that a function returns to the size of the variable that receives it, or pads it
	// with 0, as circom does. The frontend gives the function's result the type of that variable, with a cast:
	//
	//	%result = poly.unifiable_cast %threeElements : (!poly.tvar<@T_arg0>) -> !poly.tvar<@T_return>
	//	function.return %result : !poly.tvar<@T_return>
	//
	// Without it, the cast is refused unless @T_return has three elements too.
	ResizeResults

	// AllWorkarounds has all of the above.
	AllWorkarounds Workarounds = 1<<iota - 1
)

// workaroundsFor returns the workarounds that the functions of a module get.
func workaroundsFor(module *ir.Op, opts Options) Workarounds {
	language := languageOf(module)
	// Older versions of the frontend name no language. Then only the user can say so, by asking for its semantics.
	isSaidByUser := language == "" && opts.Semantics == Circom && opts.Revision.InfersCircomFromSemantics()
	if language == "circom" || isSaidByUser {
		return AllWorkarounds &^ opts.Without
	}
	return 0
}

func (f *function) uses(w Workarounds) bool { return f.workarounds&w != 0 }

// uses reports whether a workaround holds for the current op.
func (e *evaluator) uses(w Workarounds) bool { return e.cursor.frame.function.uses(w) }

// circomNotes are what the workarounds remember about one instance of a struct.
type circomNotes struct {
	// sizes has those of SizesFromUse, by the symbol of the poly.expr.
	sizes map[string]*sharedSize
	// pendingChildren counts, for DistrustFamilyMaps, the children that are set up and not yet computed. The key is
	// their struct.def.
	pendingChildren map[*ir.Op]int
}

func newCircomNotes() circomNotes {
	return circomNotes{sizes: map[string]*sharedSize{}, pendingChildren: map[*ir.Op]int{}}
}

// UnusedOpenConstants

// openConstant returns the stand-in for a constant that has no value.
func (e *evaluator) openConstant(ref ir.SymbolRef, k kind) value {
	reason := fmt.Sprintf("a constraint needs %s, which has no value at compile time; %s", ref, tryConcrete)
	return e.emit.invalid(known(k, 0), reason)
}

// SizesFromUse

// A sharedSize is the value so far of a poly.expr that sizes growing arrays.
type sharedSize struct {
	ref    ir.SymbolRef
	length int
	// isSettled is set once it has been read, since a loop over the components may then rely on it.
	isSettled bool
}

func (size *sharedSize) growTo(length int, c *cursor) {
	if length <= size.length {
		return
	}
	if size.isSettled {
		c.failf("%s has no value at compile time, and was read before this array showed how large it is; %s",
			size.ref, tryConcrete)
	}
	size.length = length
}

// shareSize is for a blank value that the current op has made. If that is an array whose length is a poly.expr with
// an llzk.nondet, it lets the array share its length with the others of that expression.
func (e *evaluator) shareSize(blank value) {
	if !e.uses(SizesFromUse) || !blank.isGrowing() || !blank.place().growth.isOpen(0) {
		return
	}
	declared, isArray := e.cursor.op().Results[0].Type.(*ir.ArrayType)
	owner := e.structs.byInstance[e.cursor.frame.instance]
	if !isArray || owner == nil {
		return
	}
	ref, _ := declared.Dims[0].(ir.SymbolRef)
	template := owner.instance.Def().Enclosing(ir.PolyTemplate)
	if len(ref.Path) != 1 || template == nil {
		return
	}
	symbol := ref.Path[0]
	expr := template.Child(symbol)
	if expr == nil || expr.Kind != ir.PolyExpr || !e.library.function(expr).hasNondet {
		return
	}
	if owner.circom.sizes[symbol] == nil {
		owner.circom.sizes[symbol] = &sharedSize{ref: ref}
	}
	array := blank.place()
	array.growth = &growth{declared: array.growth.declared, shared: owner.circom.sizes[symbol]}
}

// readSharedSize returns the value of an open constant, if shareSize has given it arrays.
func (e *evaluator) readSharedSize(ref ir.SymbolRef, k kind) (length value, found bool) {
	owner := e.structs.byInstance[e.cursor.frame.instance]
	if owner == nil {
		return value{}, false
	}
	size := owner.circom.sizes[ref.Path[0]]
	if size == nil {
		return value{}, false
	}
	size.isSettled = true
	return e.emit.literal(indexAttr(int64(size.length)), k), true
}

// FeltTemplateArguments

// keepFeltArguments marks the casts of f whose results are used only as arguments of templates.
func (f *function) keepFeltArguments() {
	if !f.uses(FeltTemplateArguments) {
		return
	}
	usesAsArgument := map[name]int{}
	var casts []*instr
	f.body.each(func(b *block) {
		for i := range b.instrs {
			in := &b.instrs[i]
			for _, argument := range templateArguments(in.op) {
				usesAsArgument[argument]++
			}
			canFail := in.kind == ir.CastToIndex && (in.keyword == "" || in.keyword == mustFit)
			if canFail && kindOf(in.op.Operands[0].Type) == felt {
				casts = append(casts, in)
			}
		}
	})
	if len(usesAsArgument) == 0 {
		return
	}
	uses := f.countUses()
	f.feltArguments = map[name]bool{}
	for _, cast := range casts {
		result := cast.results[0]
		if count := usesAsArgument[result]; count > 0 && count == uses[result].all {
			cast.keepsFelt = true
			f.feltArguments[result] = true
		}
	}
}

// templateArguments returns the names that a call or a pod.new passes to its result type through the identity map.
func templateArguments(op *ir.Op) (found []name) {
	if (op.Kind != ir.FunctionCall && op.Kind != ir.PodNew) || len(op.Results) != 1 {
		return nil
	}
	_, groups := op.SplitOperands()
	// ApplyMaps only serves to visit the maps in order. None is applied, so nothing can fail.
	_, _ = polymorphic.ApplyMaps(op.Results[0].Type, func(i int, m *ir.AffineMap) (dims, syms []int64, ok bool) {
		isIdentity := len(m.Results) == 1 && m.Results[0].Kind == ir.AffineDim
		if isIdentity && i < len(groups) && len(groups[i].Dims) == 1 && len(groups[i].Syms) == 0 {
			found = append(found, groups[i].Dims[0].ID())
		}
		return nil, nil, false
	})
	return found
}

// feltArgument returns the number in a group of map operands, if that is one felt whose cast was skipped.
func (e *evaluator) feltArgument(group ir.MapOperands) (n *big.Int, isFelt bool) {
	if len(group.Dims) != 1 || !e.cursor.frame.function.feltArguments[group.Dims[0].ID()] {
		return nil, false
	}
	argument := e.emit.untied(e.emit.as(felt, e.cursor.valueOf(group.Dims[0])))
	if argument.isNode() {
		e.cursor.failf("a template argument must be known at compile time, but depends on the witness")
	}
	return e.program.pool.Big(argument.constant()), true
}

// largeArguments are the felts that no affine map can take, in the order of their maps.
type largeArguments []ir.Attr

// passOrKeep answers polymorphic.ApplyMaps for an identity map. A number that is too large leaves the map in the
// type, and is kept for fillIn.
func (large *largeArguments) passOrKeep(n *big.Int) (dims, syms []int64, ok bool) {
	if n.IsInt64() {
		return []int64{n.Int64()}, nil, true
	}
	*large = append(*large, ir.FeltAttr{Value: n})
	return nil, nil, false
}

// fillIn puts the felts in place of the maps that are left among the arguments of a struct type.
func (large largeArguments) fillIn(t ir.Type) ir.Type {
	named, isStruct := t.(*ir.StructType)
	if !isStruct || len(large) == 0 {
		return t
	}
	args := slices.Clone(named.Args)
	for i, arg := range args {
		if _, isMap := arg.(*ir.AffineMap); isMap && len(large) > 0 {
			args[i] = large[0]
			large = large[1:]
		}
	}
	return &ir.StructType{Name: named.Name, Args: args}
}

// DistrustFamilyMaps

// noteChildrenSetUp is for a pod.new of the given type. The frontend sets a child up by making a POD with a record
// for it, and computes it once its last input has been given.
func (e *evaluator) noteChildrenSetUp(t ir.Type) {
	pod, isPod := t.(*ir.PodType)
	if !isPod || !e.uses(DistrustFamilyMaps) {
		return
	}
	for _, record := range pod.Records {
		if child, isStruct := record.Type.(*ir.StructType); isStruct {
			e.addPendingChildren(child.Name.Resolve(), 1)
		}
	}
}

func (e *evaluator) noteChildComputed(def *ir.Op) { e.addPendingChildren(def, -1) }

func (e *evaluator) addPendingChildren(def *ir.Op, change int) {
	if e.self != nil && e.side == witnessSide {
		e.self.circom.pendingChildren[def] += change
	}
}

// mayAssumeInstance reports whether an element of a family of self, which is never computed, may be taken to have
// the type that its indices give.
//
// With the workaround that holds only for a slot which the source leaves empty. Nothing else reads the wires of
// that, so any instance will do.
func (e *evaluator) mayAssumeInstance(t ir.Type) bool {
	child, isStruct := t.(*ir.StructType)
	if !isStruct || !e.structs.functionFor(e.self, e.side).function.uses(DistrustFamilyMaps) {
		return true
	}
	def := child.Name.Resolve()
	// A child that was set up has arguments, and so constraints, of its own.
	if e.self.circom.pendingChildren[def] > 0 {
		return false
	}
	// The empty slots of a recursive template would have empty slots again, for ever.
	for f := e.cursor.frame; f != nil; f = f.caller {
		if f.instance.Def() == def {
			return false
		}
	}
	return def != e.self.instance.Def()
}

// ComputeEmptySlots

// computeEmptySlot is for a subcomponent, in a slot of self, that @compute has not stored. One whose computation
// could stop the witness is left at 0 all the same.
func (e *evaluator) computeEmptySlot(child *structInstance, slot int) {
	c := e.structs.functionFor(child, witnessSide)
	if !c.function.uses(ComputeEmptySlots) {
		return
	}
	var zeros []value
	for _, input := range e.shapes.ofInputs(c) {
		if !e.shapes.hasOnlyScalars(input) {
			return
		}
		zeros = append(zeros, e.storage.read(e.storage.newLocal(input)))
	}
	address := e.emit.addAddress(scalar.SelfAddress, slot)
	s, operands := e.componentFunction(child, c, address, zeros)
	if e.isHarmless(s.index, map[int]bool{}) {
		e.emitCall(scalar.Call, s, operands)
	}
}

// isHarmless reports whether a scalar function always ends without failing, and changes nothing but components.
func (c *compilation) isHarmless(function int, seen map[int]bool) bool {
	const nodesPerStep = 16
	if seen[function] {
		return true
	}
	seen[function] = true
	fn := c.program.Func(function)
	c.budget.Spend(len(fn.Nodes) / nodesPerStep)
	mayHarm := func(n scalar.Node) bool {
		switch n.Op {
		case scalar.Call:
			return !c.isHarmless(int(n.A), seen)
		case scalar.Assert, scalar.Index, scalar.Repeat, scalar.GlobalStore, scalar.RAMStore:
			return true
		}
		return n.Op.MayFail()
	}
	return !fn.Recursive && !slices.ContainsFunc(fn.Nodes, mayHarm)
}

// IgnoreEmptyInputs

// dropEmptyInputs replaces, in place, each argument for an input of c that has no leaves.
func (e *evaluator) dropEmptyInputs(c callee, args []value) {
	if !c.function.uses(IgnoreEmptyInputs) {
		return
	}
	for i, input := range e.shapes.ofInputs(c) {
		if i < len(args) && input.Leaves() == 0 {
			args[i] = aggregateAt(e.storage.newLocal(input))
		}
	}
}

// ResizeResults

// resizeResult is for the operand of a poly.unifiable_cast. If the cast is that of a function's result, it gives an
// array of felts the sizes of the type.
func (e *evaluator) resizeResult(v value, to ir.Type) value {
	if v.kind != aggregate || !e.uses(ResizeResults) || !e.castsResult() {
		return v
	}
	if array, isArray := to.(*ir.ArrayType); !isArray || kindOf(array.Elem) != felt {
		return v
	}
	if v.isChoice() {
		return e.storage.replaceAlternatives(v, func(v value) value { return e.resizeResult(v, to) })
	}
	wanted := e.shapes.of(to)
	dims := v.place().shape().Dims()
	if v.isGrowing() || wanted.IsLeaf() || len(dims) != len(wanted.Dims()) || slices.Equal(dims, wanted.Dims()) {
		return v
	}
	resized := e.storage.newLocal(wanted)
	e.budget.Spend(wanted.Leaves())
	for i := range wanted.Leaves() {
		e.storage.store(resized.leaf(i), known(felt, field.Zero))
	}
	e.storage.copyOverlap(resized, v.place(), len(dims))
	return aggregateAt(resized)
}

// castsResult reports whether the current op casts to a type variable, and to or from the one that its function
// returns.
func (e *evaluator) castsResult() bool {
	def := e.cursor.frame.function.def
	if def.Kind != ir.FunctionDef || len(def.FunctionType().Results) != 1 {
		return false
	}
	returned := def.FunctionType().Results[0]
	from, to := e.cursor.op().Operands[0].Type, e.cursor.op().Results[0].Type
	_, returnsVariable := returned.(ir.TypeVar)
	_, castsToVariable := to.(ir.TypeVar)
	return returnsVariable && castsToVariable && (to == returned || from == returned)
}
