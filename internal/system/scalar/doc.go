// Package scalar is the form that a circuit has between LLZK and rows: functions over single values.
//
// Evaluation (lower/internal/eval) removes all that is known at compile time: templates, arrays, PODs, and
// the loops and branches that do not depend on the witness. This @constrain, for example,
//
//	%v0  = array.read %v[%i0] : <2 x !F>, !F
//	%v1  = array.read %v[%i1] : <2 x !F>, !F
//	%p   = felt.mul %v0, %v1 : !F, !F
//	%out = struct.readm %self[@out] : <@Product>, !F
//	constrain.eq %out, %p : !F, !F
//
// becomes a function with one parameter for the component and one for each element of the array:
//
//	func f0(%0, %1, %2) {  // entry; %0 is a @Product
//	  %3 = mul %1, %2
//	  %4 = load %0[0]  // self.out
//	  constrain %4, %3
//	}
//
// The terms are these:
//
//   - A node is one operation, and stands for its own result. An operand, or [Ref], is an earlier node of the
//     same function or a constant.
//   - A value has 64 bits. It is a [field.Value], an index as a plain int64, a truth value as 0 or 1, or an
//     address. The op that uses it says which.
//   - The members of all components lie in one memory, with a slot for each scalar. A [Layout] says where.
//   - A site is the place in the source that a node comes from.
//   - A slice is a program without the nodes that some goal does not need; see [Program.Slice].
//
// Control flow is structured. Each arm of an If leaves its results in its own nodes, and a Select after the
// End picks one. A Loop changes only its Vars.
//
// [Builder] makes a program, [Program.Check] checks its invariants, and [Program.Print] prints it, as
// "llzkc compile --dump scalar" does.
package scalar
