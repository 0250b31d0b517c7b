// Package asm defines every op: its shape, its attributes, its verification, and its text in both
// directions. Packages text, bytecode, build and verify are thin layers over it.
//
// Each op is one entry, an opDef, in the file of its dialect, ops_*.go. The other files are the lexer,
// parser, printer and verifier that the entries use. Result types come from package types.
//
// # One op, from text to a verified module
//
//	%i = cast.toindex %x
//
// This is the custom form: the op's own syntax. Any op may also be written in generic form, as in
// "cast.toindex"(%x) : (!felt.type) -> index.
//
//  1. The parser reads the result's name, finds the entry for cast.toindex, and calls its parse function,
//     which reads the operand.
//  2. [Complete] checks the op's shape, which is how many operands, results and regions it has, and fills in
//     what the text leaves out. The entry's normalize function adds the attribute overflow = "assert". The
//     entry says that the result is derived, so its type comes from the dialect's type rule.
//  3. Once the module is linked, [Verify] checks the rest. The entry names the class of the operand, which is
//     the kinds of type that it may have: a felt. It also names a permission that the enclosing function must
//     have, function.allow_non_native_field_ops.
//
// A reader of another format fills an ir.Op as the generic form gives it, calls [SetName] and,
// innermost ops first, [Complete], and at last links the root. The builder calls [CompleteBuilt] instead.
//
// To intern a type is to replace it by the first equal one that was read, so that equal types are one pointer.
// In comments that show syntax, ‹x› is an optional part.
package asm
