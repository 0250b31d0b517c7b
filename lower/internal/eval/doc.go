// Package eval is the first stage of the compiler. It runs a circuit's functions as far as it can without the
// witness, and leaves the rest as programs over single values: see package scalar.
//
// # An example
//
// This @constrain says that out is twice the product of the elements of v:
//
//	function.def @constrain(%self: !Main, %v: !array.type<2 x !F>) {
//	  %two = felt.const 2 : !F
//	  %product = scf.for %i = %i0 to %i2 step %i1 iter_args(%sofar = %two) -> (!F) {
//	    %element = array.read %v[%i] : <2 x !F>, !F
//	    %next = felt.mul %sofar, %element : !F, !F
//	    scf.yield %next : !F
//	  }
//	  %out = struct.readm %self[@out] : !Main, !F
//	  constrain.eq %out, %product : !F, !F
//	  function.return
//	}
//
// The evaluator goes through the ops as an interpreter would, and gives each name a value. %two is known, and so
// are the bounds of the loop, so it runs both rounds. %v is a place whose two leaves hold the parameters of the
// scalar function, and array.read just looks one up. None of that leaves any code. The products cannot be
// computed yet, so each leaves a node, and so do the read of a member and the constraint:
//
//	func f1(%0, %1, %2) {  // entry; %0 is a @Main
//	  %3 = mul 2, %1
//	  %4 = mul %3, %2
//	  %5 = load %0[0]  // self.out
//	  constrain %5, %4
//	}
//
// The same code evaluates @compute. A struct's functions are evaluated once for each instance, however many
// components there are of it.
//
// # The nouns
//
// docs/glossary.md has those that the whole compiler uses. These are the evaluator's own.
//
//   - The side is what a function is evaluated for: the witness, or the constraints. A @product is evaluated once
//     for each side.
//   - A value is what a name or a leaf stands for. A scalar is known, or else it is a node, whose result depends
//     on the witness. A value that was never written is unset.
//   - An object is one array, POD or set of members, with an identity: a write through one of its names shows
//     through all. Package bindings holds its leaves. A place is an object, or a part of one.
//   - An open leaf is one whose type does not say its size, such as !array.type<? x !F> within a POD. It holds a
//     whole aggregate or component as its value.
//   - A growing array is one that was made without its sizes. It is as large as the indices used on it.
//   - A choice is an aggregate or component that the witness picks, as in "arith.select %wire, %a, %b". It lists
//     the alternatives, each with a guard: a truth value that holds if it is the one.
//   - A region is code that runs, or runs again, depending on the witness: an arm of a branch on a wire, or a loop
//     on one. It is narrower than MLIR's word, since an arm with a known condition is simply run.
//   - A selection is a part of an array at indices that depend on the witness.
//   - To spill an array is to move its leaves to cells, which the witness program indexes when it runs.
//   - A node is fallible if it can fail, as a division by a wire can, or is computed from one that can. A tie
//     records that the source computes a value from a fallible one, the cause, although folding has hidden that.
//   - A specialization is the scalar function that is made from an LLZK function for one pattern of arguments.
//     Values cross its border as tokens, which are a flat list of their shapes and leaves.
//   - A location says where in memory a finished component lies, and a layout where its leaves lie within it.
//
// # The parts, and their files
//
// Some parts last for the whole circuit. eval.go makes them, and has the entry point.
//
//	cursor      knows the op, calls and loops being evaluated      cursor.go
//	budget      counts the work, and stops at the limits           package budget
//	program     holds the scalar functions and their tables        program.go
//	library     prepares each LLZK function for evaluation         library.go, elide.go, constantrun.go
//	shapes      knows the leaves of each type                      shapes.go
//	structs     knows the instances of structs                     structs.go
//	layouts     gives the members of each instance their slots     layouts.go, names.go
//	flows       reads the data flow off code that is not run       package dataflow
//
// The other parts are made anew for each scalar function. A part uses only those above it in this list. All of
// them handle the values of value.go.
//
//	emitter      adds nodes, or folds them away                    emitter.go, fold.go, arithmetic.go, integer.go
//	             and keeps the ties of scalars                     tie.go, risk.go
//	storage      holds the objects                                 storage.go, growing.go, component.go, conform.go
//	             and follows them through branches                 region.go, branch.go, choice.go, spill.go
//	             and keeps their ties                              storagetie.go, rejected.go
//	selection    reads and writes at indices from the witness      selection.go
//	witnessLoop  leaves a loop that the witness ends               witnessloop.go, carried.go
//	constrainer  turns constraints into those of scalars           constrain.go
//	border       turns values into tokens, and back                token.go
//	skippedCode  ties what flows through code that is not run      skipped.go
//	evaluator    gives each op its meaning                         evaluator.go, exec.go
//	             for data                                          aggregate.go, member.go, global.go, template.go
//	             for control                                       control.go, call.go, specialize.go, log.go
//	             for components                                    structcall.go, result.go, main.go
//
// On request, holders.go finds where signals are assigned, and marks.go shows that in the program: see [Marked].
//
// Two files gather the exceptions. workarounds.go has the rules that exist only for the output of upstream's
// circom frontend, and firstrelease.go the faults that can be repeated to make the first release's rows again.
//
// # Errors
//
// An error ends the evaluation, so it travels up as a panic, which [Evaluate] recovers. Some things are an error
// only if a constraint depends on them, such as reading an element that was never written. Those leave an Invalid
// node, and slicing reports it.
package eval
