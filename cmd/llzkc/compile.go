package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/cost"
)

const circuitHelp = `CIRCUIT is circom source, LLZK as text or bytecode, a file from "compile -o", a .r1cs file,
or a Groth16 .zkey file.`

const zkeySummaryNotice = "note: a .zkey counts every public value as an output, and no private inputs. " +
	"Its nonzeros are those of two of the three parts of each row."

const lookupsNotice = "note: --lookups would at least halve the domain; " +
	"its proofs cost more gas, and snarkjs cannot verify them"

// How many inputs a summary lists.
const (
	maxInputsInText = 20
	maxInputsInJSON = 10_000
)

const sizeFormat = `constraints:    %d
binding rows:   %d
wires:          %d
nonzeros:       %d
public outputs: %d
public inputs:  %d
private inputs: %d
`

func newCompileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compile CIRCUIT",
		Short: "Compile a circuit and print its sizes and inputs",
		Long: `Compile a circuit and print its sizes, the Powers of Tau file that it needs, and its inputs.

` + circuitHelp + `

For Groth16, "constraints" counts the rows, without the binding rows that tie a proof to
its public values. For PLONK it counts the gates and the public wires. The prover pays
for the "domain": the constraints and binding rows, rounded up to a power of two.`,
		Example: `  llzkc compile circuit.circom -o circuit.llzkc
  llzkc compile circuit.circom -l lib --r1cs circuit.r1cs --sym circuit.sym
  llzkc compile poseidon.circom --main 'Poseidon(2)' --public inputs
  llzkc compile circuit.circom --lookups -o circuit.llzkc
  llzkc compile circuit.circom --llzk circuit.llzk
  llzkc compile circuit.llzk --backend plonk --json
  llzkc compile circuit.llzk --input-template input.json
  llzkc compile circuit.llzk -O 0 --dump rows
  llzkc compile circuit.zkey --wasm circuit.wasm -o circuit.llzkc
  llzkc compile circom.r1cs --r1cs optimized.r1cs`,
		Args: operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	output := addOutputFlag(cmd, "output",
		"write the compiled circuit, with its witness program, to a `file` that other commands take as CIRCUIT")
	r1cs := addOutputFlag(cmd, "r1cs", "write the rank-1 rows to a circom .r1cs `file`")
	sym := addOutputFlag(cmd, "sym", "write the names of the wires to a circom .sym `file`")
	llzk := addOutputFlag(cmd, "llzk", "write the LLZK of circom source to a text `file`")
	template := addOutputFlag(cmd, "input-template",
		"write an input of zeros to a new JSON `file` that only you can read")
	asJSON := cmd.Flags().Bool("json", false, "print the summary as a JSON object")
	var dump stageFlag
	cmd.Flags().Var(&dump, "dump", "print a `stage` in place of the summary: scalar, rows or gates")
	completeWith(cmd, "dump", stageNames()...)
	cmd.MarkFlagsMutuallyExclusive("dump", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		templateFile := privateFile(*template)
		templateFile.MustBeNew = true
		outputs := []atomicfile.File{
			publicFile(*output), publicFile(*r1cs), publicFile(*sym), publicFile(*llzk), templateFile,
		}
		if err := checkOutputs(cmd.Context(), args, outputs...); err != nil {
			return explainKeptTemplate(err)
		}
		circuit, err := compileApart(cmd.Context(), args[0], *opts, outputs...)
		if err != nil {
			return err
		}
		warnings, err := circuit.Warnings()
		if err != nil {
			return err
		}
		for _, warning := range spellFindings(args[0], warnings) {
			cmd.PrintErrln(warning)
		}
		err = writeFiles(cmd.Context(),
			withContents(publicFile(*output), circuit.Save),
			withContents(publicFile(*r1cs), circuit.WriteR1CS),
			withContents(publicFile(*sym), circuit.WriteSym),
			withContents(publicFile(*llzk), circuit.WriteLLZK),
			withContents(templateFile, circuit.WriteInputTemplate),
		)
		if err != nil {
			return explainKeptTemplate(err)
		}
		if removed := circuit.RemovedInputs(); removed > 0 {
			cmd.PrintErrf("note: the optimizer removed %d of %d private inputs\n",
				removed, circuit.Size().PrivateInputs)
		}
		if key, err := circuit.ProvingKey(); err == nil {
			warnOfDevKey(cmd, key.VerifyingKey(), true)
			cmd.PrintErrln(zkeySummaryNotice)
		} else if circuit.Size().Nonzeros == 0 {
			cmd.PrintErrln("note: no constraint is left, so any public values can be proved")
		}
		if opts.Lookups && !circuit.HasLookups() {
			cmd.PrintErrln("note: lookups would not make this circuit's proofs faster, so it has none")
		}
		if dump != "" {
			out := atomicfile.NewContextWriter(cmd.Context(), cmd.OutOrStdout())
			return circuit.Dump(cmd.Context(), out, circuits.Stage(dump))
		}
		wouldHalve, err := circuit.LookupsWouldHalve(cmd.Context())
		if err != nil {
			return err
		}
		if wouldHalve {
			cmd.PrintErrln(lookupsNotice)
		}
		if *asJSON {
			s := summarize(circuit, maxInputsInJSON)
			s.Warnings = warnings
			return json.NewEncoder(cmd.OutOrStdout()).Encode(s)
		}
		return summarize(circuit, maxInputsInText).print(cmd.OutOrStdout())
	}
	return cmd
}

// explainKeptTemplate says what to do if err is about an input template that is there already.
func explainKeptTemplate(err error) error {
	if exists, ok := errors.AsType[*atomicfile.ExistsError](err); ok {
		return fmt.Errorf("%s exists, and may hold a filled-in input; remove it, or give --input-template another name",
			exists.Path)
	}
	return err
}

// A summary is what compile prints.
type summary struct {
	circuits.Size
	Domain int `json:"domain"`
	// Excess is how many rows must go to halve the domain, or 0 if none is smaller.
	Excess        int                  `json:"rows_over_half_domain"`
	Lookups       bool                 `json:"lookups,omitempty"`
	PtauCurve     string               `json:"ptau_curve,omitempty"`
	PtauPower     int                  `json:"ptau_power,omitempty"`
	Inputs        []circuits.InputPort `json:"inputs"`
	InputsOmitted int                  `json:"inputs_omitted,omitempty"`
	RemovedInputs int                  `json:"private_inputs_removed,omitempty"`
	Warnings      []circuits.Finding   `json:"warnings,omitempty"`
}

func summarize(circuit *circuits.Circuit, maxInputs int) summary {
	s := summary{Size: circuit.Size(), PtauCurve: circuit.PtauCurve(), Inputs: circuit.Inputs()}
	s.RemovedInputs = circuit.RemovedInputs()
	s.Lookups = circuit.HasLookups()
	rows := s.Constraints + s.BindingRows
	s.Domain = cost.Domain(rows)
	if s.Domain > 2 {
		s.Excess = rows - s.Domain/2
	}
	if s.PtauCurve != "" {
		s.PtauPower = circuit.PtauPower()
	}
	if len(s.Inputs) > maxInputs {
		s.Inputs, s.InputsOmitted = s.Inputs[:maxInputs], len(s.Inputs)-maxInputs
	}
	return s
}

func (s summary) print(out io.Writer) error {
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, sizeFormat, s.Constraints, s.BindingRows, s.Wires, s.Nonzeros, s.PublicOutputs, s.PublicInputs,
		s.PrivateInputs)
	fmt.Fprintf(w, "domain:         %d", s.Domain)
	if s.Excess > 0 {
		fmt.Fprintf(w, " (%d rows used; %d fewer would fit %d)", s.Constraints+s.BindingRows, s.Excess, s.Domain/2)
	}
	fmt.Fprintln(w)
	if s.Lookups {
		fmt.Fprintln(w, "lookups:        yes, so proofs have a commitment")
	}
	if s.PtauCurve != "" {
		fmt.Fprintf(w, "ptau:           %s, power %d or more\n", s.PtauCurve, s.PtauPower)
	}
	if len(s.Inputs) > 0 {
		fmt.Fprintln(w, "inputs:")
	}
	for i, port := range s.Inputs {
		visibility := "private"
		if port.Public {
			visibility = "public"
		}
		fmt.Fprintf(w, "  %-7s  %s", visibility, cmp.Or(usertext.Printable(port.Name), fmt.Sprintf("#%d", i+1)))
		for _, length := range port.Shape {
			fmt.Fprintf(w, "[%d]", length)
		}
		fmt.Fprintln(w)
	}
	if s.InputsOmitted > 0 {
		fmt.Fprintf(w, "  ... and %d more; --input-template writes all\n", s.InputsOmitted)
	}
	return w.Flush()
}
