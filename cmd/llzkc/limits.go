package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// addLimitFlags gives cmd the named limit flags, or all of them. Its help has one line for them all.
func addLimitFlags(cmd *cobra.Command, opts *circuits.Options, only ...option.Name) {
	all := (*limits.Limits)(&opts.Limits)
	for _, s := range all.Settings() {
		if len(only) > 0 && !slices.Contains(only, s.Option) {
			continue
		}
		name := strings.TrimPrefix(s.Option.Flag(), "--")
		cmd.Flags().Func(name, s.Counts, func(text string) (err error) {
			*s.Value, err = strconv.Atoi(text)
			if err != nil {
				return fmt.Errorf("give a whole number up to %d", s.Max)
			}
			return all.Check()
		})
		cmd.Flag(name).Hidden = true
	}
	cmd.SetUsageTemplate(cmd.UsageTemplate() +
		"\nRun \"llzkc help limits\" for --max-file-size and the other limits.\n")
}

func newLimitsTopic() *cobra.Command {
	var table strings.Builder
	for _, s := range new(limits.Limits).Settings() {
		preset := strconv.Itoa(s.Default)
		if s.Default == 0 {
			preset = "see below"
		}
		fmt.Fprintf(&table, "  %-20s%-50s%s\n", s.Option.Flag()+" N", s.Counts, preset)
	}
	return &cobra.Command{
		Use:   "limits",
		Short: "Flags that bound the work a circuit can ask for",
		Long: fmt.Sprintf(`Every command that takes a CIRCUIT has these flags, and so have check and test; fmt has the
first two. The last column is the default.

%s
By default a regular file may have %d bytes, and a pipe or a device %d.
Steps and code size are granted once, and once more for every 2^20 signals of the circuit.
A circuit file does not keep its limits, so give the flags to each command. For example:

  llzkc witness circuit.llzkc input.json --max-steps 1000000000`,
			&table, limits.DefaultFileSize, limits.DefaultStreamSize),
	}
}
