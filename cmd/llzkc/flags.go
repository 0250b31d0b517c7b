package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
)

// addCompileFlags gives cmd the flags of every command that compiles, and returns what they set.
func addCompileFlags(cmd *cobra.Command) *circuits.Options {
	opts, flags := new(circuits.Options), cmd.Flags()
	flags.StringVar((*string)(&opts.Backend), "backend", "", "proof `system`: groth16 or plonk (default groth16)")
	flags.StringVarP((*string)(&opts.Optimization), "optimize", "O", "",
		"optimization `level`: 0 (none), 1 (constants and copies) or 2 (all, the default)")
	flags.StringVar(&opts.Main, "main", "", "entry `struct`, in place of the module's llzk.main")
	flags.StringVar(&opts.Field, "field", "",
		"`name` or prime of the field, for a module that names none (default bn254)")
	flags.StringVar((*string)(&opts.Semantics), "semantics", "",
		"`rules` for comparisons and shifts: circom or llzk (default: by the module's llzk.lang)")
	flags.IntVar(&opts.Revision, "revision", 0,
		"make the constraints as an earlier release did; `number` 1 is the first release (default: the latest)")
	completeWith(cmd, "backend", string(circuits.Groth16), string(circuits.PLONK))
	completeWith(cmd, "optimize", string(circuits.O0), string(circuits.O1), string(circuits.O2))
	completeWith(cmd, "field", "bn254", "bls12-381", "bls12-377", "bw6-761")
	completeWith(cmd, "semantics", string(circuits.Circom), string(circuits.LLZK))
	completeWith(cmd, "main")
	addIncludeFlag(cmd, opts)
	addLimitFlags(cmd, opts)
	return opts
}

func addIncludeFlag(cmd *cobra.Command, opts *circuits.Options) {
	cmd.Flags().StringArrayVarP(&opts.IncludeDirs, "include", "I", nil,
		"`folder` to search for included files, after the including file's own; may be repeated")
}

// addReduceFlag is for every command that reads an INPUT.
func addReduceFlag(cmd *cobra.Command, reduce *bool) {
	cmd.Flags().BoolVar(reduce, "reduce", false, "take the input's integers modulo the prime, as circom does")
}

// addOutputFlag gives cmd a flag that names a file to write, and returns the name or "" without it.
func addOutputFlag(cmd *cobra.Command, name, usage string) *string {
	path, shorthand := new(string), ""
	if name == "output" {
		shorthand = "o"
	}
	cmd.Flags().VarP((*fileName)(path), name, shorthand, usage)
	return path
}

// A fileName is the value of a flag that must not be empty.
type fileName string

func (f *fileName) String() string { return string(*f) }
func (*fileName) Type() string     { return "file" }

func (f *fileName) Set(value string) error {
	if value == "" {
		return errors.New("the file name is empty")
	}
	*f = fileName(value)
	return nil
}

// A stageFlag is the value of --dump. It is checked when it is set, so that a typo costs no compiling.
type stageFlag string

func stageNames() []string {
	return []string{string(circuits.Scalar), string(circuits.Rows), string(circuits.Gates)}
}

func (f *stageFlag) String() string { return string(*f) }
func (*stageFlag) Type() string     { return "stage" }

func (f *stageFlag) Set(value string) error {
	if !slices.Contains(stageNames(), value) {
		return errors.New("use scalar, rows or gates")
	}
	*f = stageFlag(value)
	return nil
}

// operands requires exactly the named positional arguments.
func operands(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return usageError(cmd, fmt.Errorf("missing %s", strings.Join(names[len(args):], " and ")))
		case len(args) > len(names):
			return usageError(cmd, fmt.Errorf("unexpected argument %q", args[len(names)]))
		}
		return nil
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nRun '%s --help' for more", err, cmd.UseLine(), cmd.CommandPath())
}
