// Package interpret runs a circom program without its witness, and leaves a trace of what depends on signals. It
// refuses what circom refuses only by running, such as a constraint that is not quadratic.
//
// # An example
//
//	template Sum(n) {
//	    signal input in[n];
//	    signal output out;
//	    var total = 0;
//	    for (var i = 0; i < n; i++) { total += in[i] * 2**i; }
//	    out <== total;
//	}
//
// In Sum(3), the values of n, i and 2**i are known, and leave nothing behind. Of total, the interpreter knows only
// that it is linear from the first round on. So it records how to compute it; see package trace:
//
//	total = 0 + in[0] * 1
//	repeat 2 { total = total + in[#0] * #1 }      operands: 1 2   2 4
//	out <== total
//
// Each template is run once for each list of arguments, however many components there are of it.
//
// # The nouns
//
//   - The degree of a scalar says what is known of it. It is known, or linear or quadratic in the signals, or else
//     opaque: then only the witness tells. As in circom, it follows from the operators alone, so x - x is linear.
//   - A frame is one run of a template, a function or the definition of a bus.
//   - A cell is one element of a variable. A known one is not stored when it is assigned, but only if the trace
//     turns out to need it there. That is to flush it.
//   - A view is a variable or a signal, or a part of one.
//   - Code is under unknown control if the witness decides whether it runs, or how often. It is traced once, and
//     whatever it assigns is opaque, except for a constant of a function.
//   - Code is unchecked if circom does not run it at compile time: the arms of "?:" with an unknown condition, and
//     what follows a return under unknown control. A fault there stops the witness if it is reached, and not the
//     compiler.
//   - A child is a component that the template which is being run declares.
//   - A rehearsal is a first run of a template, which only finds out the values of its children's input tags.
//
// # Why no constraint is lost
//
// A constraint is recorded wherever it runs, and refused under unknown control or if a side is opaque. The code for
// the constraints leaves out only what is opaque, which thus no constraint reads. A child is constrained once it has
// all its inputs, and one that never gets them is refused.
//
// # Errors
//
// An error travels up as a panic, which [Run] recovers.
//
// Package check has refused most mistakes of type, and most constraints under unknown control. It goes by the text, and
// so must guess where two branches declare one name. The interpreter therefore tests again all that it relies on.
package interpret
