//go:build unix

package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed package.json
var packageJSON []byte

// peers holds the command of each peer, or nil if it is missing.
type peers struct {
	circom, snarkjs, rapidsnark []string
	circomVersion               string
	cxxVersion                  string // empty if the C++ generator cannot be built
	report                      []string
}

// installPackages brings the npm packages, unless the run needs neither a real circuit nor a peer.
func (b *bench) installPackages(ctx context.Context) error {
	needsNone := b.alone && len(b.real)+len(b.files) == 0
	if b.modules != "" || needsNone {
		return nil
	}
	dir, err := b.cached("npm", packageJSON, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "package.json"), packageJSON, 0o666); err != nil {
			return err
		}
		_, err := b.execute(ctx, dir, b.peerLimit, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
		return err
	})
	if err != nil {
		return fmt.Errorf("the real circuits and the peers come from npm: %w", err)
	}
	b.modules = filepath.Join(dir, "node_modules")
	return nil
}

func (b *bench) findPeers(ctx context.Context) {
	p := &b.peers
	if b.alone {
		p.report = []string{"Peers were not timed."}
	}
	if b.modules == "" { // otherwise even a run of llzkc alone may need files that circom and snarkjs make
		return
	}
	// version reports a tool's first lines of output, or that it is missing.
	version := func(name string, lines int, args ...string) string {
		u, err := b.execute(ctx, b.scratch, b.peerLimit, args...)
		if err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			p.report = append(p.report, fmt.Sprintf("%s is missing, so what needs it is skipped: `%s`", name, reason))
			return ""
		}
		all := strings.Split(strings.TrimSpace(string(u.Output)), "\n")
		text := strings.Join(all[:min(lines, len(all))], ", ")
		p.report = append(p.report, name+": "+text)
		return text
	}
	p.circom = []string{"circom"}
	if _, err := exec.LookPath("circom"); err != nil {
		p.circom = []string{"node", filepath.Join(b.modules, "circom2", "cli.js")}
		p.report = append(p.report, "No circom is on the PATH. Its WebAssembly build runs instead, which is slower than the native one.")
	}
	p.circomVersion = version("circom", 2, slices.Concat(p.circom, []string{"--version"})...)
	if p.circomVersion == "" {
		p.circom = nil
	}
	version("Node", 1, "node", "--version")
	snarkjs := filepath.Join(b.modules, "snarkjs")
	if version("snarkjs", 1, "node", "-p", "require(process.argv[1]).version", filepath.Join(snarkjs, "package.json")) != "" {
		p.snarkjs = []string{"node", filepath.Join(snarkjs, "build", "cli.cjs")}
	}
	if _, err := exec.LookPath("rapidsnark"); err == nil {
		p.rapidsnark = []string{"rapidsnark"}
	} else {
		p.report = append(p.report, "No rapidsnark is on the PATH, so what needs it is skipped.")
	}
	if cxx := version("C++", 1, "g++", "--version"); version("Assembler", 1, "nasm", "-v") != "" {
		p.cxxVersion = cxx
	}
}
