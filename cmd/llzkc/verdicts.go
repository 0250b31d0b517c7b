package main

// This file prints lint's verdicts on the outputs, and writes its forgeries.

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// maxPrintedStops is how many places are printed at which a proof stopped. --json has them all.
const maxPrintedStops = 5

func printVerdicts(cmd *cobra.Command, report *circuits.LintReport) {
	if len(report.Outputs) == 0 {
		return
	}
	for _, stop := range report.Stops[:min(len(report.Stops), maxPrintedStops)] {
		cmd.PrintErrln(stop)
	}
	if more := len(report.Stops) - maxPrintedStops; more > 0 {
		cmd.PrintErrf("and %d more such places, which --json lists\n", more)
	}
	fixed := ""
	if report.Fixed > 0 {
		fixed = fmt.Sprintf(", %d fixed for this input", report.Fixed)
	}
	cmd.PrintErrf("outputs: %d determined, %d free%s, %d undecided\n",
		report.Determined, report.Free, fixed, report.Undecided)
}

// forgeryFile describes one witness of a forgery. It may hold the secrets of INPUT.
func forgeryFile(folder string, number int, which string) atomicfile.File {
	file := fileInFolder(folder, fmt.Sprintf("%d-%s.wtns", number, which))
	file.Mode = atomicfile.Private
	return file
}

// writeForgeries writes both witnesses of each free output, unless folder is empty.
func writeForgeries(cmd *cobra.Command, operands []string, folder string, report *circuits.LintReport) error {
	if folder == "" {
		return nil
	}
	var files []atomicfile.File
	var notes []string
	for _, finding := range report.Findings {
		e := finding.Evidence
		if e == nil || e.Second == nil {
			continue
		}
		first := withContents(forgeryFile(folder, len(notes)+1, "first"), e.First.WriteWTNS)
		second := withContents(forgeryFile(folder, len(notes)+1, "second"), e.Second.WriteWTNS)
		files = append(files, first, second)
		notes = append(notes, fmt.Sprintf("wrote %s and %s, which differ in %s", first.Path, second.Path, finding.Path))
	}
	if err := checkDistinct(operands, files...); err != nil {
		return err
	}
	if err := writeFiles(cmd.Context(), files...); err != nil {
		return err
	}
	for _, note := range notes {
		cmd.PrintErrln(usertext.Printable(note))
	}
	return nil
}
