// Package build makes LLZK modules from Go, as a frontend for another language does.
//
// A [Builder] holds one module, and a [Block] is a place in it where ops are added, one after another.
// These lines:
//
//	b := build.New(pos, "mylang")
//	body := b.Func("power", []ir.Type{felt, felt}, []ir.Type{felt})
//	args := body.Args()
//	body.End(body.Op(ir.FeltPow, args[0], args[1]))
//	module, err := b.Finish()
//
// make this module, in which each op also has pos as its location:
//
//	module attributes {llzk.lang = "mylang"} {
//	  function.def @power(%0: !felt.type, %1: !felt.type) -> !felt.type
//	      attributes {function.allow_non_native_field_ops} {
//	    %2 = felt.pow %0, %1 : !felt.type, !felt.type
//	    function.return %2 : !felt.type
//	  }
//	}
//
// The module is linked and verified. It can be printed with package text, and compiled with
// circuits.CompileModule or lower.Module.
//
// # What is filled in
//
// The builder supplies what follows from the rest: result types, by the rules of package types; attributes
// that have a default; the attributes that divide operands into groups; the terminator of each block; the
// root from which each symbol resolves; and the function.allow_* flags. It never allows constraints in
// @compute, or witness ops in @constrain.
//
// # Order
//
// Any number of blocks may be open at once. So @compute and @constrain can be built side by side, and a
// struct or function can be defined in the middle of another, when it is first needed. A member, global
// or callee must be defined before an op that takes its result type from it. The callee's body may come later.
//
// The blocks of an op such as scf.if come first, from [Block.NewBlock]. The op is added when they are
// complete, and its results have the types of the values that they end with.
//
// # Errors
//
// No method that adds something returns an error. The builder keeps the first, with the position of the op
// at fault, and [Builder.Finish] returns it. Until then an op that could not be made gives one stand-in
// result of type none, so that the caller can carry on. Whatever needs the whole module, such as most type
// checks, is found by Finish.
//
// A Builder and its blocks are for one goroutine. Slices and numbers that are passed in are copied, but a
// type must not change once it has been passed. The methods of package ir that follow links, such as
// [ir.Value.Op], give their answers only after Finish.
package build
