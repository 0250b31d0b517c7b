package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
)

func newProveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove CIRCUIT (INPUT | --batch FILE) [--keys KEYS] -o OUT",
		Short: "Prove an input or a batch of inputs with the keys from setup or a .zkey file",
		Long: `Compute the witness, prove it, write OUT/proof.json and OUT/public.json, and print the
outputs as a JSON object.

KEYS is the folder that setup wrote, or a Groth16 .zkey file of snarkjs. CIRCUIT is then
the key's .r1cs file, or its circom source with circom's .sym file as --names. A .zkey may
also be the CIRCUIT itself, and needs no --keys.

` + inputHelp + `

With --batch, prove each line of FILE, and append one JSON result for each to the file OUT.
A bad input does not stop the batch, and the same command resumes it after an interruption.
FILE may be a pipe, or "-" for standard input; to resume, send the same lines again.
The exit status is 0 if every input has a proof, 1 if the rest are false statements, and
2 if an input is malformed or the batch did not finish.`,
		Example: `  llzkc prove circuit.llzkc input.json --keys keys -o out
  llzkc prove circuit.llzkc --batch inputs.jsonl --keys keys -o results.jsonl --jobs 2
  llzkc prove circuit.zkey witness.wtns -o out
  llzkc prove circuit.zkey input.json --wasm circuit.wasm -o out
  llzkc prove circuit.circom input.json --keys circuit.zkey --names circuit.sym -o out`,
	}
	p := prover{cmd: cmd, opts: addCompileFlags(cmd)}
	p.output = addOutputFlag(cmd, "output",
		"`folder` for proof.json and public.json; with --batch, the file of results")
	flags := cmd.Flags()
	flags.StringVar(&p.keys, "keys", "", "`folder` that setup wrote, or a .zkey file")
	flags.BoolVar(&p.showValues, "show-values", false,
		"show the values of a failing constraint's signals, which are secrets")
	addReduceFlag(cmd, &p.reduce)
	batchPath := flags.String("batch", "", "prove each line of a JSON Lines `file`, or of standard input for \"-\"")
	jobs := flags.Int("jobs", 0, "with --batch, prove up to `N` inputs at once (default: the number of cores, up to 4)")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		isBatch, names := flags.Changed("batch"), []string{"CIRCUIT", "INPUT"}
		if isBatch {
			names = names[:1]
		}
		switch err := operands(names...)(cmd, args); {
		case err != nil:
			return err
		case p.keys == "" && !mayBringKey(args[0]):
			return cmp.Or(filekind.RefusePath(args[0], filekind.AsCircuit), usageError(cmd, errMissingKeysOrZKey))
		case *p.output == "":
			return usageError(cmd, errors.New("missing -o"))
		case p.showValues && isBatch:
			return usageError(cmd, errors.New("--show-values is for one input; run it on the line that fails"))
		case flags.Changed("jobs") && !isBatch:
			return usageError(cmd, errors.New("--jobs needs --batch"))
		case flags.Changed("jobs") && *jobs < 1:
			return usageError(cmd, errors.New("--jobs must be 1 or more"))
		}
		return nil
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if flags.Changed("batch") {
			return p.proveBatch(args[0], *batchPath, *jobs)
		}
		return p.proveOne(args[0], args[1])
	}
	return cmd
}

// A prover holds the flags that both forms of prove take.
type prover struct {
	cmd        *cobra.Command
	opts       *circuits.Options
	output     *string
	keys       string
	showValues bool
	reduce     bool
}

func (p *prover) proveOne(circuitPath, inputPath string) error {
	ctx, folder := p.cmd.Context(), *p.output
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder; give -o a folder for proof.json and public.json", folder)
	}
	proofFile, publicValuesFile := fileInFolder(folder, "proof.json"), fileInFolder(folder, "public.json")
	if err := checkOutputs(ctx, []string{circuitPath, inputPath}, proofFile, publicValuesFile); err != nil {
		return err
	}
	input, err := readInput(circuitPath, inputPath, *p.opts)
	if err != nil {
		return err
	}
	key, err := p.open(circuitPath, inputPath, proofFile, publicValuesFile)
	if err != nil {
		return err
	}
	witnessOpts := circuits.WitnessOptions{ShowValues: p.showValues, Reduce: p.reduce, Log: logOf(p.cmd)}
	witness, err := key.Circuit().Witness(ctx, input, witnessOpts)
	if err != nil {
		return err
	}
	if p.keys == "" {
		collectEagerly()
	}
	proof, err := key.Prove(ctx, witness)
	if err != nil {
		return err
	}
	marshalPublic := func() ([]byte, error) { return circuits.MarshalPublic(witness.Public()) }
	err = writeFiles(ctx,
		withContents(proofFile, writeMarshaled(proof.MarshalJSON)),
		withContents(publicValuesFile, writeMarshaled(marshalPublic)),
	)
	if err != nil {
		return err
	}
	return json.NewEncoder(p.cmd.OutOrStdout()).Encode(witness.Outputs())
}
