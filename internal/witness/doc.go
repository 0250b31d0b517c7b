// Package witness gives every wire of a circuit's source rows a value, from the circuit's inputs.
//
// # An example
//
// A circuit computes and constrains out = a/b:
//
//	%q = felt.div %a, %b : !F, !F
//	struct.writem %self[@out] = %q : <@Main>, !F
//
// Its rows are b * inverse == 1 and a * inverse == out, where inverse is an auxiliary wire. For a = 6 and b = 2,
// [Solve] takes these steps:
//
//  1. The [Machine] runs the scalar program of @compute, which stores 3 in the slot of out in main's memory. Then it
//     runs the assertions of @constrain.
//  2. The circuit's wiring says which input or slot each wire takes its value from. That gives a, b and out.
//  3. @compute knows nothing of auxiliary wires. Each has a hint, here "1 divided by b", which gives inverse.
//  4. The rows are checked.
//
// Nothing here bears on soundness: a wrong value only makes a row fail.
//
// # Terms
//
//   - An unknown is the wire of an llzk.nondet in @constrain. No program computes it, so the solver finds its value
//     from the rows, as part of step 3.
//   - A wire is open while the solver has no value for it.
//
// # The files
//
//   - solve.go has the steps. given.go deals with members and wires that the input gives, and uncomputed.go explains a
//     row that fails because @compute left a signal out.
//   - machine.go has the machine's state, execute.go its ops, ram.go LLZK's RAM, and log.go the printing of lines.
//   - wiring.go and hint.go are the steps 2 and 3.
//   - unknown.go is the solver. ranges.go and digits.go extend it to rows such as x = b0 + 2*b1 + 4*b2.
//   - fill.go uses it for the wires that a witness of circom lacks.
//   - tamper.go takes the same steps with some signals changed, as a dishonest prover would.
//   - signals.go lists a solution by the paths of its signals.
package witness
