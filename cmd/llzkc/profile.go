package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/analysis/profile"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

func newProfileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile CIRCUIT",
		Short: "Show which components and source lines the rows and gates come from",
		Long: `Count Groth16's rows and PLONK's gates by component, by struct type and by source line,
before optimization (-O0) and after. --backend says which of the two orders the lists.

A component's counts include its subcomponents, except for those marked "own". In a path,
[*] stands for all elements of an array.

` + circuitHelp,
		Example: `  llzkc profile circuit.llzk --top 30
  llzkc profile circuit.llzk --html flame.html
  llzkc profile circuit.llzk --pprof rows.pprof && go tool pprof -top rows.pprof`,
		Args: operands("CIRCUIT"),
	}
	opts := addCompileFlags(cmd)
	html := addOutputFlag(cmd, "html", "write a flame graph to a self-contained HTML `file`")
	pprof := addOutputFlag(cmd, "pprof", "write a `file` for go tool pprof")
	asJSON := cmd.Flags().Bool("json", false, "print the whole profile as a JSON object")
	top := cmd.Flags().Int("top", 10, "show the first `N` entries of each table, or all for 0")
	var profileOpts circuits.ProfileOptions
	cmd.Flags().BoolVar(&profileOpts.ExpandArrays, "expand-arrays", false,
		"list each element of an array of components apart")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *top < 0 {
			return usageError(cmd, errors.New("--top must not be negative"))
		}
		htmlFile, pprofFile := publicFile(*html), publicFile(*pprof)
		if err := checkOutputs(cmd.Context(), args, htmlFile, pprofFile); err != nil {
			return err
		}
		circuit, err := compileApart(cmd.Context(), args[0], *opts, htmlFile, pprofFile)
		if err != nil {
			return err
		}
		p, err := circuit.Profile(cmd.Context(), profileOpts)
		if err != nil {
			return err
		}
		err = writeFiles(cmd.Context(), withContents(htmlFile, p.WriteHTML), withContents(pprofFile, p.WritePprof))
		if err != nil {
			return err
		}
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(p)
		}
		return printProfile(cmd.OutOrStdout(), p, *top)
	}
	return cmd
}

func printProfile(out io.Writer, p *circuits.Profile, top int) error {
	const costHeading = "rows -O0\trows\tgates -O0\tgates\t"
	const componentHeading = costHeading + "own rows\town gates\tinstances\t  "
	cells := func(c circuits.Cost) string {
		return fmt.Sprintf("%d\t%d\t%d\t%d\t", c.SourceRows, c.Rows, c.SourceGates, c.Gates)
	}
	component := func(c circuits.ComponentCost) string {
		name := cmp.Or(c.Path, c.Struct)
		if c.Path != "" && c.Struct != "" {
			name += " (" + c.Struct + ")"
		}
		return fmt.Sprintf("%s%d\t%d\t%d\t  %s", cells(c.Total), c.Own.Rows, c.Own.Gates, c.Instances,
			usertext.Printable(name))
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(w, "%s\n%s  total\n", costHeading, cells(p.Total))
	printTable(w, componentHeading+"component", p.Components, top, component)
	printTable(w, componentHeading+"struct", p.Structs, top, component)
	printTable(w, costHeading+"  line", p.Lines, top, func(l circuits.LineCost) string {
		return cells(l.Cost) + "  " + usertext.Printable(profile.Line{File: l.File, Number: l.Line}.String())
	})
	return w.Flush()
}

func printTable[T any](w io.Writer, heading string, entries []T, top int, format func(T) string) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s\n", heading)
	for i, entry := range entries {
		if i == top && top > 0 {
			fmt.Fprintf(w, "  ... and %d more; --top 0 shows all\n", len(entries)-top)
			break
		}
		fmt.Fprintln(w, format(entry))
	}
}
