// Package circuits compiles circom and LLZK programs, computes their witnesses, and proves and verifies
// them with gnark.
//
// # From a source to a proof
//
//  1. [CompileFile], [Compile] or [CompileFS] makes a [Circuit] from circom source, from LLZK text or
//     bytecode, from circom's .r1cs file, or from a file that [Circuit.Save] wrote. [CompileModule] takes
//     LLZK that is in memory. [Options] has the backend, the optimization level and the [Limits].
//  2. [Circuit.Setup] makes keys from a Powers of Tau file, [Circuit.StartCeremony] makes Groth16 keys
//     among several parties, and [Circuit.DevSetup] makes throwaway ones. [ProvingKey.Save] and
//     [Circuit.OpenProvingKey] store and open them. Keys fit one constraint system, so a [KeyFolder]
//     keeps the saved circuit with them.
//  3. [Circuit.Witness] computes and checks the [Witness] of an [Input].
//  4. [ProvingKey.Prove] proves it. [ProvingKey.ProveBatch] proves many inputs into a file that it can
//     resume.
//  5. [VerifyingKey.Verify] checks the proof. A verifier needs no circuit, only [ParseVerifyingKey],
//     [ParsePublic] and [ParseProof]. For a chain, use [VerifyingKey.WriteSolidity] and [Calldata].
//
// Circuits, witnesses, keys and proofs do not change after they are made, and goroutines may share them.
// A [Limiter] bounds the proofs and setups that run at once, including those that were called off.
//
// # With the keys of snarkjs
//
// A Groth16 .zkey file compiles as a circuit, and brings its [Circuit.ProvingKey]. [Options].Wasm gives it
// circom's witness generator. For faster witnesses and better errors, compile the circom source with
// [Options].Names, and take the key from [Circuit.OpenZKey]. [ProvingKey.WriteZKey] goes the other way.
//
// # Inside a gnark circuit
//
// [Circuit.Gadget] gives a [Gadget], which applies the circuit to variables of your own gnark circuit.
// Give gnark's prover its [Gadget.SolverOption], and end Define with [BindPublic], since gnark's
// Groth16 does not tie a proof to a public variable that no constraint uses.
//
// # Inspecting and exporting
//
// [Circuit.Size] and [Circuit.Inputs] describe a circuit, [Circuit.Profile] says where its rows come
// from, and [Circuit.Lint] looks for ways in which it proves too little. For other tools there are
// [Circuit.WriteR1CS], [Witness.WriteWTNS], [Circuit.WriteLLZK], [Circuit.WriteFlattened] and [Circuit.Gnark].
// [Circuit.Dump] prints the constraints, and package [github.com/llzkc/llzkc/lower] gives them as values.
//
// # Testing
//
// [Circuit.Tamper] computes a witness with some signals changed, to see whether a constraint catches that, and
// [Witness.Compare] holds signals against the values that they should have. Package
// [github.com/llzkc/llzkc/circuits/circuittest] builds tests of those.
//
// # Logging
//
// The lines that a circuit prints, as with circom's log, go to [WitnessOptions].Log.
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
// [errors.As]. No error holds the value of an input or a wire unless [WitnessOptions] asks for that,
// and the package prints nothing.
package circuits
