// Package ir holds LLZK programs in memory.
//
// A program is a tree: an [Op] has regions, a [Region] has a [Block], and a block has ops. The
// root is a module. Exported fields are the program itself; methods give what follows from them,
// such as parents, value numbers and symbol tables. Whoever builds or changes a tree calls
// [Op.Link] on its root to bring those up to date. The readers return linked trees.
//
// Types, attributes and locations are shared between ops and must not be changed. A linked tree
// may be read from several goroutines.
package ir
