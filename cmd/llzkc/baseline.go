package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

const maxBaselineFile = 64 << 20

// baselineFlags are the flags of lint that read and write a baseline.
type baselineFlags struct{ toRead, toWrite, reason string }

func addBaselineFlags(cmd *cobra.Command) *baselineFlags {
	b, flags := new(baselineFlags), cmd.Flags()
	flags.Var((*fileName)(&b.toRead), "baseline", "accept the findings that this `file` lists")
	flags.Var((*fileName)(&b.toWrite), "write-baseline",
		"make or update a baseline `file`, so that it accepts all findings")
	flags.StringVar(&b.reason, "reason", "", "`text` that says why --write-baseline accepts the new findings")
	return b
}

// read checks the flags and returns the entries so far. It comes before compiling, so that a slip costs no time.
func (b *baselineFlags) read(cmd *cobra.Command, operands []string) ([]circuits.BaselineEntry, error) {
	isWriting := b.toWrite != ""
	switch {
	case isWriting && b.toRead != "":
		return nil, usageError(cmd, errors.New("--write-baseline reads its file too, so leave out --baseline"))
	case isWriting && strings.TrimSpace(b.reason) == "":
		return nil, usageError(cmd, errors.New("--write-baseline needs a --reason for the findings that it accepts"))
	case !isWriting && b.reason != "":
		return nil, usageError(cmd, errors.New("--reason is only for --write-baseline"))
	}
	if err := checkOutputs(cmd.Context(), operands, publicFile(b.toWrite)); err != nil {
		return nil, err
	}
	path := cmp.Or(b.toRead, b.toWrite)
	if path == "" || (isWriting && isSpecial(path)) {
		return nil, nil
	}
	// Reading the file that is to be written keeps its reasons, and keeps any other file from being replaced.
	data, err := readfile.Path(path, maxBaselineFile)
	if isWriting && len(data) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return circuits.ParseBaseline(path, data)
}

// finish tells of the stale entries, and writes the new baseline if one was asked for.
func (b *baselineFlags) finish(cmd *cobra.Command, review *circuits.LintReview) error {
	for _, entry := range review.Stale {
		subject := strings.TrimSpace(entry.Kind + " " + entry.Path)
		cmd.PrintErrln(forTerminal(fmt.Sprintf("note: the baseline's entry for %s in %s accepts no finding any more",
			usertext.Printable(subject), usertext.Printable(entry.File))))
	}
	if b.toWrite == "" {
		return nil
	}
	write := func(w io.Writer) error { return review.WriteBaseline(w, b.reason) }
	if err := writeFiles(cmd.Context(), withContents(publicFile(b.toWrite), write)); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s: %d added, %d removed\n",
		usertext.Printable(b.toWrite), len(review.Findings), len(review.Stale))
	return nil
}
