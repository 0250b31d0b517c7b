package main

// This file finds the proving key for a command: in a folder, in a .zkey file, or in the circuit itself.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
)

const (
	throwawayKeyNotice = "warning: this key comes from setup --dev. Whoever made it could forge proofs, " +
		"so it is for development only."
	forgeableKeyNotice = "warning: this .zkey has had no contribution, so anyone can forge its proofs. " +
		"Run 'snarkjs zkey contribute' on it before it guards anything."
)

var errMissingKeys = errors.New("missing --keys, the folder that 'llzkc setup' wrote")

// open returns the key for the circuit, unless an output would replace a file that is read.
func (p *prover) open(circuitPath, inputPath string, outputs ...atomicfile.File) (*circuits.ProvingKey, error) {
	folder := circuits.KeyFolder{Path: p.keys}
	read := []string{circuitPath, inputPath, p.keys}
	open := p.openZKey
	isFolder := p.keys != "" && !isZKey(p.keys)
	if isFolder {
		read = append(read, folder.ProvingKeyPath(), folder.VerifyingKeyPath(), folder.CircuitPath())
		open = p.openFolder
	}
	if err := checkDistinct(read, outputs...); err != nil {
		return nil, err
	}
	key, err := open(circuitPath)
	if err != nil {
		return nil, err
	}
	if err := checkDistinct(key.Circuit().Includes(), outputs...); err != nil {
		return nil, err
	}
	warnOfDevKey(p.cmd, key.VerifyingKey(), !isFolder)
	return key, nil
}

func (p *prover) openFolder(circuitPath string) (*circuits.ProvingKey, error) {
	source, err := readOperand(filekind.AsCircuit, circuitPath, *p.opts)
	if err != nil {
		return nil, err
	}
	return circuits.KeyFolder{Path: p.keys}.OpenFor(p.cmd.Context(), nameOf(circuitPath), source, *p.opts)
}

// openZKey opens the .zkey file of --keys or, without that flag, the one that the circuit is.
func (p *prover) openZKey(circuitPath string) (*circuits.ProvingKey, error) {
	ctx := p.cmd.Context()
	if p.keys == "" {
		circuit, err := compileOperand(ctx, circuitPath, *p.opts)
		if err != nil {
			return nil, err
		}
		key, err := circuit.ProvingKey()
		if errors.Is(err, circuits.ErrNoProvingKey) {
			return nil, usageError(p.cmd, errMissingKeysOrZKey)
		}
		return key, err
	}
	// A mistyped path must not cost the time of compiling.
	if _, err := os.Stat(p.keys); err != nil {
		return nil, err
	}
	circuit, err := compileUnoptimized(ctx, circuitPath, *p.opts)
	if err != nil {
		return nil, err
	}
	return circuit.OpenZKey(ctx, p.keys)
}

var errMissingKeysOrZKey = fmt.Errorf("%w, or a .zkey file", errMissingKeys)

// warnOfDevKey says so if proofs for a key can be forged.
func warnOfDevKey(cmd *cobra.Command, key *circuits.VerifyingKey, isFromZKey bool) {
	switch {
	case key.IsDev() && isFromZKey:
		cmd.PrintErrln(forgeableKeyNotice)
	case key.IsDev():
		cmd.PrintErrln(throwawayKeyNotice)
	}
}

// isZKey reports whether a path is meant as a .zkey file. It is so for a file that starts as one, for one that has
// that name, whose reader then says what is wrong with it, and for a pipe.
func isZKey(path string) bool {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return false
	}
	return isSpecial(path) || kindOfFile(path) == filekind.Zkey || strings.EqualFold(filepath.Ext(path), ".zkey")
}

// mayBringKey reports whether a circuit could be a .zkey file, or a circuit file that holds one.
func mayBringKey(path string) bool {
	return path == stdinPath || isZKey(path) || kindOfFile(path) == filekind.CircuitFile
}

// kindOfFile looks at the start of an operand, unless that is standard input.
func kindOfFile(path string) filekind.Kind {
	if path == stdinPath {
		return filekind.Unknown
	}
	return filekind.OfPath(path)
}
