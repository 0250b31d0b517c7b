package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
	"github.com/llzkc/llzkc/internal/support/readfile"
)

func newCeremonyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ceremony",
		Short: "Make Groth16 keys among several parties",
		Long: `Make Groth16 keys among several parties. The keys are sound if the Powers of Tau file is,
and at least one party forgot its secret.

Each step prints the number and hash of each contribution that it writes or verifies. A
party publishes its own hash, and looks for it in the output of "verify" or "finalize".`,
		Example: `  llzkc ceremony init circuit.llzkc --ptau powers.ptau -o 0.ceremony
  llzkc ceremony contribute 0.ceremony -o 1.ceremony
  llzkc ceremony contribute 1.ceremony -o 2.ceremony
  llzkc ceremony verify circuit.llzkc 1.ceremony 2.ceremony --ptau powers.ptau
  llzkc ceremony finalize circuit.llzkc 1.ceremony 2.ceremony --ptau powers.ptau --beacon HEX -o keys`,
		// Without a Run of its own, cobra would answer a misspelled step with help and status 0.
		Args: operands(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("missing init, contribute, verify or finalize"))
		},
	}
	cmd.AddCommand(newCeremonyInitCommand(), newContributeCommand(), newCeremonyVerifyCommand(), newFinalizeCommand())
	return cmd
}

func newCeremonyInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init CIRCUIT --ptau FILE -o FILE",
		Short:   "Write the file that the first party contributes to",
		Example: "  llzkc ceremony init circuit.llzkc --ptau powers.ptau -o 0.ceremony",
		Args:    operands("CIRCUIT"),
	}
	start, output := addCeremonyFlags(cmd), addContributionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := output.check(cmd, args[0], *start.ptau); err != nil {
			return err
		}
		ceremony, err := start.replay(cmd, args[0], nil, output.file())
		if err != nil {
			return err
		}
		return output.write(cmd, ceremony.Latest())
	}
	return cmd
}

func newContributeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "contribute PREVIOUS -o FILE",
		Short: "Add a fresh secret to the latest file of a ceremony",
		Long: `Add a fresh secret to the latest file of a ceremony, and print the hash to publish. The
secret comes from the operating system and is never stored. Keep PREVIOUS: verifying
takes every contribution.`,
		Example: "  llzkc ceremony contribute 0.ceremony -o 1.ceremony",
		Args:    operands("PREVIOUS"),
	}
	output := addContributionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := output.check(cmd, args[0]); err != nil {
			return err
		}
		previous, err := readContribution(args[0])
		if err != nil {
			return err
		}
		cmd.PrintErrf("contributing to %s\n", describe(previous))
		next, err := previous.Contribute(cmd.Context())
		if err != nil {
			return err
		}
		return output.write(cmd, next)
	}
	return cmd
}

func newCeremonyVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify CIRCUIT CONTRIBUTION... --ptau FILE",
		Short:   "Verify all contributions, in order, and print their hashes",
		Example: "  llzkc ceremony verify circuit.llzkc 1.ceremony 2.ceremony --ptau powers.ptau",
		Args:    circuitAndContributions,
	}
	start := addCeremonyFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ceremony, err := start.replay(cmd, args[0], args[1:])
		if err != nil {
			return err
		}
		if ceremony.Latest().Number() == 0 {
			return errors.New("the start is right, but the ceremony has no contribution yet")
		}
		return start.printHashes(cmd)
	}
	return cmd
}

func newFinalizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "finalize CIRCUIT CONTRIBUTION... --ptau FILE --beacon HEX -o DIR",
		Short: "Verify all contributions, apply a beacon and write the keys",
		Long: `Verify all contributions, in order, apply a beacon, and write DIR/proving.key,
DIR/verification_key.json and DIR/circuit.llzkc. The same files and beacon always give the
same keys, so anyone can check published keys by running this command again.`,
		Example: "  llzkc ceremony finalize circuit.llzkc 1.ceremony 2.ceremony " +
			"--ptau powers.ptau --beacon HEX -o keys",
		Args: circuitAndContributions,
	}
	start, folder := addCeremonyFlags(cmd), addKeyFolderFlags(cmd)
	beaconText := cmd.Flags().String("beacon", "",
		"public random value of at least 32 `hex` digits that nobody could know before the last contribution")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		beacon, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(*beaconText), "0x"))
		if err != nil || len(beacon) < 16 {
			return usageError(cmd, errors.New("--beacon takes an even number of hexadecimal digits, at least 32"))
		}
		if err := folder.check(cmd, append([]string{*start.ptau}, args...)...); err != nil {
			return err
		}
		ceremony, err := start.replay(cmd, args[0], args[1:], folder.files()...)
		if err != nil {
			return err
		}
		key, _, err := ceremony.Finalize(cmd.Context(), beacon)
		if err != nil {
			return err
		}
		if err := folder.write(cmd, key); err != nil {
			return err
		}
		return start.printHashes(cmd)
	}
	return cmd
}

func circuitAndContributions(cmd *cobra.Command, args []string) error {
	return operands("CIRCUIT", "CONTRIBUTION")(cmd, args[:min(len(args), 2)])
}

// A ceremonyRun starts a ceremony from a command's flags, and remembers what it verified.
type ceremonyRun struct {
	opts     *circuits.Options
	ptau     *string
	verified []string
}

func addCeremonyFlags(cmd *cobra.Command) *ceremonyRun {
	return &ceremonyRun{opts: addCompileFlags(cmd), ptau: cmd.Flags().String("ptau", "", ptauUsage)}
}

// replay starts the ceremony and adds the contributions, holding two at a time.
func (r *ceremonyRun) replay(
	cmd *cobra.Command, circuitPath string, paths []string, outputs ...atomicfile.File,
) (*circuits.Ceremony, error) {
	if *r.ptau == "" {
		return nil, usageError(cmd, errors.New("missing --ptau FILE"))
	}
	for _, path := range paths { // starting can take hours
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		if err := filekind.RefusePath(path, filekind.AsContribution); err != nil {
			return nil, err
		}
	}
	circuit, err := compileApart(cmd.Context(), circuitPath, *r.opts, outputs...)
	if err != nil {
		return nil, err
	}
	suggestPreparing(cmd, *r.ptau, circuit.PtauPower())
	ceremony, err := circuit.StartCeremony(cmd.Context(), *r.ptau)
	if err != nil {
		return nil, err
	}
	r.verified = []string{describe(ceremony.Latest())}
	for _, path := range paths {
		next, err := readContribution(path)
		if err != nil {
			return nil, err
		}
		if err := ceremony.Add(cmd.Context(), next); err != nil {
			return nil, err
		}
		if next.Number() > 0 {
			r.verified = append(r.verified, describe(next))
		}
	}
	return ceremony, nil
}

func (r *ceremonyRun) printHashes(cmd *cobra.Command) error {
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(r.verified, "\n"))
	return err
}

func describe(c *circuits.Contribution) string { return fmt.Sprint(c.Number(), " ", c.Hash()) }

func readContribution(path string) (*circuits.Contribution, error) {
	if err := filekind.RefusePath(path, filekind.AsContribution); err != nil {
		return nil, err
	}
	data, err := readfile.AnySize(path)
	if err != nil {
		return nil, err
	}
	return circuits.OpenContribution(path, data)
}

// A contributionFile is where a command writes a contribution, which cannot be made again.
type contributionFile struct {
	path  *string
	force *bool
}

func addContributionFlags(cmd *cobra.Command) contributionFile {
	return contributionFile{
		addOutputFlag(cmd, "output", "`file` to write"),
		cmd.Flags().Bool("force", false, "replace the file if it exists"),
	}
}

func (f contributionFile) check(cmd *cobra.Command, operands ...string) error {
	if *f.path == "" {
		return usageError(cmd, errors.New("missing -o FILE"))
	}
	return suggestForce(checkOutputs(cmd.Context(), operands, f.file()))
}

func (f contributionFile) file() atomicfile.File {
	file := publicFile(*f.path)
	file.MustBeNew = !*f.force
	return file
}

func (f contributionFile) write(cmd *cobra.Command, c *circuits.Contribution) error {
	if err := writeFiles(cmd.Context(), withContents(f.file(), c.Save)); err != nil {
		return suggestForce(err)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), describe(c))
	return err
}
