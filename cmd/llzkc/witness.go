package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

const inputHelp = circuitHelp + `

INPUT is a JSON object by argument name, or an array by position. Integers may be bare,
decimal, 0x, 0o or 0b strings, or true and false, and may be negative. Arrays are nested
or flat, and a circom bus is an object or flat. Members that @compute does not write
are given by path, as in "main.y".
INPUT may also be a witness that llzkc wrote with --wtns or --all, or any .wtns file with
every wire of -O 0. A .r1cs or a .zkey file takes nothing but a witness, unless --wasm
gives it circom's generator. With --names, a source takes and writes circom's witness.`

func newWitnessCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "witness CIRCUIT INPUT",
		Short: "Compute the witness, check every constraint, and print the outputs",
		Long: `Compute a circuit's witness, check every constraint, and print the outputs as a JSON object.

--set overrides a signal as a dishonest prover could, and computes what follows from it.
The exit status is then 1 if a constraint catches that, and 0 if none does. PATH is as
--all prints it, with or without "main.", and may name a whole array or bus. VALUE is an
integer, or JSON as in INPUT.

` + inputHelp,
		Example: `  llzkc witness circuit.circom input.json
  llzkc witness circuit.circom input.json --set isZero.inv=5 --set 'bits=[1,0,1]'
  llzkc witness circuit.llzk input.json --wtns witness.wtns
  llzkc witness circuit.zkey input.json --wasm circuit.wasm --no-check --wtns witness.wtns
  llzkc witness circom.r1cs circom.wtns --wtns optimized.wtns`,
		Args: operands("CIRCUIT", "INPUT"),
	}
	opts := addCompileFlags(cmd)
	wtns := addOutputFlag(cmd, "wtns", "write the witness to a circom .wtns `file` that only you can read")
	all := cmd.Flags().Bool("all", false, "print every signal by its path, in place of the outputs")
	witnessOpts := circuits.WitnessOptions{ShowValues: true}
	cmd.Flags().BoolVar(&witnessOpts.NoCheck, "no-check", false, "do not check the constraints")
	addReduceFlag(cmd, &witnessOpts.Reduce)
	var changes setFlag
	cmd.Flags().Var(&changes, "set", "override a signal, given as `PATH=VALUE`; may be repeated")
	completeWith(cmd, "set")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		witnessOpts.Log = logOf(cmd)
		wtnsFile := privateFile(*wtns)
		if err := checkOutputs(cmd.Context(), args, wtnsFile); err != nil {
			return err
		}
		compile := compileUnoptimized
		if *wtns != "" {
			compile = compileForWTNS
		}
		circuit, input, err := readOperands(cmd.Context(), compile, args[0], args[1], *opts)
		if err != nil {
			return err
		}
		witness, err := changes.witness(cmd.Context(), circuit, input, witnessOpts)
		if err != nil {
			return err
		}
		if err := checkDistinct(circuit.Includes(), wtnsFile); err != nil {
			return err
		}
		if !witnessOpts.NoCheck {
			if err := witness.Check(cmd.Context()); err != nil {
				return err
			}
		}
		if err := writeFiles(cmd.Context(), withContents(wtnsFile, witness.WriteWTNS)); err != nil {
			return err
		}
		isOptimizedUnasked := opts.Optimization == "" && kindOfFile(args[0]) == filekind.R1CS
		if *wtns != "" && opts.Wasm != "" && isOptimizedUnasked {
			cmd.PrintErrln("note: the .wtns file has only the wires that llzkc's optimizer keeps; " +
				"for circom's whole witness, which its .zkey takes, add -O 0")
		}
		if *all {
			return printSignals(atomicfile.NewContextWriter(cmd.Context(), cmd.OutOrStdout()), witness)
		}
		return json.NewEncoder(cmd.OutOrStdout()).Encode(witness.Outputs())
	}
	return cmd
}

// compileForWTNS optimizes, since a .wtns file holds the wires that are left after that. Only a source with
// --names need not, whose file holds circom's wires.
func compileForWTNS(ctx context.Context, path string, opts circuits.Options) (*circuits.Circuit, error) {
	if opts.Names != "" && kindOfFile(path) == filekind.Source {
		return compileUnoptimized(ctx, path, opts)
	}
	return compileOperand(ctx, path, opts)
}

// printSignals writes a JSON object with a line for each signal.
func printSignals(out io.Writer, witness *circuits.Witness) error {
	w, separator := bufio.NewWriter(out), ""
	fmt.Fprint(w, "{")
	for path, value := range witness.Signals() {
		key, err := json.Marshal(path)
		if err == nil {
			_, err = fmt.Fprintf(w, "%s\n  %s: \"%d\"", separator, key, value)
		}
		if err != nil {
			return err
		}
		separator = ","
	}
	fmt.Fprint(w, "\n}\n")
	return w.Flush()
}

// solve returns the circuit and the witness for two operands.
func solve(
	ctx context.Context, compile compiler, circuitPath, inputPath string,
	opts circuits.Options, witnessOpts circuits.WitnessOptions,
) (*circuits.Circuit, *circuits.Witness, error) {
	circuit, input, err := readOperands(ctx, compile, circuitPath, inputPath, opts)
	if err != nil {
		return nil, nil, err
	}
	witness, err := circuit.Witness(ctx, input, witnessOpts)
	return circuit, witness, err
}

// readOperands reads the input before it compiles, so that a mistyped path costs no wait.
func readOperands(
	ctx context.Context, compile compiler, circuitPath, inputPath string, opts circuits.Options,
) (*circuits.Circuit, circuits.Input, error) {
	input, err := readInput(circuitPath, inputPath, opts)
	if err != nil {
		return nil, input, err
	}
	circuit, err := compile(ctx, circuitPath, opts)
	return circuit, input, err
}
