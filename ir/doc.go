// Package ir holds LLZK programs in memory.
//
// Take this function:
//
//	function.def @double(%x: !felt.type) -> !felt.type {
//	  %y = felt.add %x, %x
//	  function.return %y : !felt.type
//	}
//
// It is an [Op] of the [Kind] FunctionDef. Its name and its signature are attributes: constant data,
// of type [Attr]. It has one [Region], which is a body, and that has one [Block], which is a list of
// ops. %x is an argument of the block and %y is the result of the felt.add; each is a [Value], with a
// [Type]. The values that an op uses are its operands. The last op, which hands values out of the block,
// is its terminator.
//
// So a program is a tree, with a module at its root. @double is a symbol: the name of a definition,
// which a [SymbolRef] refers to. A dialect is a group of ops whose names begin alike, such as felt.
//
// # Linking
//
// Exported fields are the program itself. Methods give what follows from them, such as the parent of an op,
// the number of a value, or the definition of a symbol. To link a tree is to work those out: whoever
// changes one by hand calls [Op.Link] on its root. The readers, package build and [Rewrite] all leave
// their trees linked.
//
// Types, attributes and locations are shared between ops and must not be changed. A linked tree
// may be read from several goroutines.
package ir
