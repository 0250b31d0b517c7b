// Package circuits compiles LLZK programs, computes their witnesses, and proves and verifies them
// with gnark.
//
// Compile a [Circuit] once. It then gives a [Witness] for each [Input], and keys that prove and
// verify witnesses. Circuits, witnesses, keys and proofs do not change after they are made, and
// goroutines may share them. [ProvingKey.ProveBatch] proves many inputs into a file that it can resume.
//
// Importing the package silences gnark's process-wide logger, which would write to standard output.
// A program that wants that log calls gnark's logger.Set or logger.SetOutput.
//
// # Errors
//
// A [*FalseError] means that the statement is false: a constraint or an assertion fails, or a proof
// does not verify. Any other error says nothing about the statement. Of those, an [*InputError]
// blames the values that were given, and the context's own error means that the work was called
// off. A located fault in the text of a circuit or an input also matches [*ir.Error] under
// [errors.As]. No error holds the value of an input or a wire, and the package prints nothing.
package circuits
