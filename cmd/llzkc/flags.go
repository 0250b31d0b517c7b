package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/llzkc/llzkc/circuits"
)

// addCompileFlags gives cmd the flags of every command that compiles, and returns what they set.
func addCompileFlags(cmd *cobra.Command) *circuits.Options {
	opts, flags := new(circuits.Options), cmd.Flags()
	flags.StringVar((*string)(&opts.Backend), "backend", "", "proof `system`: groth16 or plonk (default groth16)")
	flags.StringVarP((*string)(&opts.Optimization), "optimize", "O", "",
		"optimization `level`: 0 (none), 1 (constants and copies) or 2 (all, the default)")
	flags.BoolVar(&opts.Lookups, "lookups", false,
		"look up ranges and constant tables; proofs get faster, but cost more gas, and snarkjs cannot verify them")
	flags.StringVar((*string)(&opts.Semantics), "semantics", "",
		"`rules` for comparisons and shifts: circom or llzk (default: by the module's llzk.lang)")
	flags.IntVar(&opts.Revision, "revision", 0,
		"make the constraints as an earlier release did; `number` 1 is the first release (default: the latest)")
	completeWith(cmd, "backend", string(circuits.Groth16), string(circuits.PLONK))
	completeWith(cmd, "optimize", string(circuits.O0), string(circuits.O1), string(circuits.O2))
	completeWith(cmd, "semantics", string(circuits.Circom), string(circuits.LLZK))
	flags.Var((*wasmFlag)(&opts.Wasm), "wasm",
		"circom's witness generator, a .wasm `file`, for a .r1cs or a .zkey file")
	flags.Var((*fileName)(&opts.Names), "names",
		"circom's .sym `file`: it names the wires of a .r1cs or a .zkey file, or puts a source's in circom's order")
	opts.CacheDir = cacheDir()
	addSourceFlags(cmd, opts)
	addLimitFlags(cmd, opts)
	return opts
}

// cacheDir returns the folder for the machine code of generators, or "" if there is to be none.
func cacheDir() string {
	if dir, isSet := os.LookupEnv("LLZKC_CACHE_DIR"); isSet {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "llzkc", "generators")
}

// addSourceFlags gives cmd the flags that say which circuit a source stands for.
func addSourceFlags(cmd *cobra.Command, opts *circuits.Options) {
	flags := cmd.Flags()
	flags.StringVar(&opts.Main, "main", "",
		"main `component`, in place of the file's: a call such as 'Poseidon(2)' for circom, a struct for LLZK")
	flags.Func("public", "`names` of the public inputs of circom source, such as a,b; may be repeated",
		func(list string) error {
			opts.Public = appendNames(opts.Public, list)
			return nil
		})
	flags.StringVar(&opts.Field, "field", "",
		"`name` or prime of the field, for circom source or a module that names none (default bn254)")
	addIncludeFlags(cmd, opts)
	completeWith(cmd, "main")
	completeWith(cmd, "public")
	completeWith(cmd, "field", "bn254", "bls12-381", "bls12-377", "bw6-761",
		"goldilocks", "grumpkin", "pallas", "vesta", "secq256r1")
}

func addIncludeFlags(cmd *cobra.Command, opts *circuits.Options) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&opts.IncludeDirs, "include", "I", nil,
		"`folder` to search for included files, after the including file's own; may be repeated")
	// The two flags share one value, so the folders stay in the order of the command line.
	flags.VarP(flags.Lookup("include").Value, "library", "l", "`folder` to search, as with -I; this is circom's name")
}

// appendNames appends those of a list such as "a, b". The result is never nil, so an empty list still counts as given.
func appendNames(names []string, list string) []string {
	if names == nil {
		names = []string{}
	}
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	return append(names, strings.FieldsFunc(list, isSeparator)...)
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

// A wasmFlag is the value of --wasm. circom's flag of that name takes no file, so its users type "--wasm --sym".
type wasmFlag fileName

const adviceForGenerator = "llzkc needs no witness generator: " +
	"'llzkc witness' takes the source, or the file of 'compile -o'"

func (f *wasmFlag) String() string { return string(*f) }
func (*wasmFlag) Type() string     { return "file" }

func (f *wasmFlag) Set(value string) error {
	if strings.HasPrefix(value, "-") {
		return errors.New("it takes the .wasm file of a .r1cs or a .zkey file; for a source, " + adviceForGenerator)
	}
	return (*fileName)(f).Set(value)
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

// oneOrMore requires at least one positional argument.
func oneOrMore(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return operands(name)(cmd, args[:min(len(args), 1)])
	}
}

func usageError(cmd *cobra.Command, err error) error {
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown {
		err = fmt.Errorf("%w%s", err, adviceForCircomFlag(unknown.GetSpecifiedName()))
	}
	if bare, lacksValue := errors.AsType[*pflag.ValueRequiredError](err); lacksValue && bare.GetFlag().Name == "wasm" {
		err = fmt.Errorf("%w; for a source, %s", err, adviceForGenerator)
	}
	return fmt.Errorf("%w\nUsage: %s\nRun '%s --help' for more", err, cmd.UseLine(), cmd.CommandPath())
}

// adviceForCircomFlag says what stands in for a flag of circom's that llzkc lacks. It is "" for any other flag.
func adviceForCircomFlag(name string) string {
	switch name {
	case "O0", "O1", "O2":
		return "; write -O " + name[1:]
	case "prime", "p":
		return "; choose the prime with --field"
	case "sym":
		return "; give circom's .sym file with --names"
	case "zkey":
		return "; give the .zkey file as the circuit, or with --keys"
	case "c":
		return "; " + adviceForGenerator
	}
	return ""
}
