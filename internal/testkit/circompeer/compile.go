package circompeer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// A Refusal says that circom does not compile a program.
type Refusal struct {
	Message string // all that circom printed, without colours
	Crashed bool   // circom panicked or ran out of stack or memory, so it may have meant to take the program
}

func (r *Refusal) Error() string { return "circom refuses the program:\n" + r.Message }

// A Build is what circom made of a program. Goroutines may share it.
type Build struct {
	peer   *Peer
	dir    string // of circom's files
	stem   string // their name, without an extension
	system namedSystem
}

// circom's exit statuses. Any other is a crash.
const (
	statusCompiled = 0
	statusRefused  = 1
)

// Compile runs "circom --O0" on a program. The files go into dir, which must exist and outlast the build. The error
// is a [*Refusal] if circom does not take the program. circom never gives up on an endless loop, so give ctx a
// deadline if there may be one.
func (p *Peer) Compile(ctx context.Context, program Program, dir string) (*Build, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	arguments, err := program.arguments(dir)
	if err != nil {
		return nil, err
	}
	run, err := p.runCircom(ctx, arguments)
	if err != nil {
		return nil, err
	}
	if run.Status != statusCompiled {
		return nil, &Refusal{Message: colours.ReplaceAllString(run.Output, ""), Crashed: run.Status != statusRefused}
	}
	stem := strings.TrimSuffix(filepath.Base(program.Path), filepath.Ext(program.Path))
	build := &Build{peer: p, dir: dir, stem: stem}
	if err := build.read(); err != nil {
		return nil, fmt.Errorf("reading circom's files for %s: %w", program.Path, err)
	}
	return build, nil
}

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

// arguments returns circom's command line. Its paths are absolute, since the npm build has no working folder.
func (p Program) arguments(outputDir string) ([]string, error) {
	path, err := filepath.Abs(p.Path)
	if err != nil {
		return nil, err
	}
	arguments := []string{path, "--O0", "--r1cs", "--sym", "-o", outputDir, "--prime", cmp.Or(p.Prime, "bn128")}
	if !p.NoWitnesses {
		arguments = append(arguments, "--wasm")
	}
	for _, dir := range p.IncludeDirs {
		dir, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, "-l", dir)
	}
	return arguments, nil
}

func (p *Peer) runCircom(ctx context.Context, arguments []string) (reply, error) {
	if p.native == "" {
		return p.ask(ctx, request{Job: "compile", Package: p.npmRoot, Arguments: arguments})
	}
	command := exec.CommandContext(ctx, p.native, arguments...)
	output, err := command.CombinedOutput()
	if ctx.Err() != nil {
		return reply{}, ctx.Err()
	}
	_, exited := errors.AsType[*exec.ExitError](err)
	if err != nil && !exited {
		return reply{}, fmt.Errorf("running LLZKC_CIRCOM: %w", err)
	}
	return reply{Status: command.ProcessState.ExitCode(), Output: string(output)}, nil
}

func (b *Build) read() error {
	rows, err := os.ReadFile(filepath.Join(b.dir, b.stem+".r1cs"))
	if err != nil {
		return err
	}
	symbols, err := os.ReadFile(filepath.Join(b.dir, b.stem+".sym"))
	if err != nil {
		return err
	}
	b.system, err = readSystem(rows, string(symbols))
	if err != nil {
		return err
	}
	if len(b.system.unwired) > 0 {
		return fmt.Errorf("the signal %s has no wire", b.system.unwired[0])
	}
	return nil
}

// Rows returns the number of circom's constraints.
func (b *Build) Rows() int { return b.system.Len() }
