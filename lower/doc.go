// Package lower turns an LLZK module into constraints: rank-1 rows for Groth16, or gates for PLONK.
//
// Use it to read or analyze the constraints of a module. To compute witnesses and proofs, use
// [github.com/llzkc/llzkc/circuits], which is built on this package.
//
//	system, err := lower.Module(ctx, module, lower.Options{})
//	optimized, err := system.Optimize(ctx, lower.OptimizeOptions{Level: 2})
//	for _, row := range optimized.Rows() {
//		// row.A * row.B == row.C
//	}
//
// This package is the one driver of four stages, each in a folder of lower/internal:
//
//  1. eval does all that is known at compile time, and leaves programs over single values.
//  2. rows turns the program of @constrain into rows. [Module] runs these two.
//  3. optimizer makes the rows fewer. [System.Optimize] runs it.
//  4. gates turns rows into gates. [System.Gates] runs it.
//
// docs/architecture.md follows an example through them.
package lower
