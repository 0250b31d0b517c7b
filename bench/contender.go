//go:build unix

// This file times the proofs of several forms of one circuit against each other.

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/circuits"
)

// A contender is one compiled form of a circuit, with its keys and its witness in a folder of its own.
type contender struct {
	dir           string
	hasStandInKey bool
	size          circuits.Size
	quickest      usage
}

func (c *contender) String() string {
	if c == nil {
		return absent
	}
	return fmt.Sprintf("%s; %d rows, %d nonzeros", c.quickest, c.size.Constraints, c.size.Nonzeros)
}

// takeTurns proves each contender in turn, as often as -repeat says, so that a slow spell of the machine hits them alike.
func (b *bench) takeTurns(ctx context.Context, contenders []*contender) error {
	for range b.repeat {
		for _, c := range contenders {
			if err := b.takeTurn(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeTurn times one proof, unless c is nil.
func (b *bench) takeTurn(ctx context.Context, c *contender) error {
	if c == nil {
		return nil
	}
	u, err := b.runLLZKC(ctx, c.dir, "prove", compiledFile, ourWitness, "--keys", "keys", "-o", "out")
	if c.hasStandInKey {
		err = expectRefusedProof(err)
	}
	if err == nil && (c.quickest.CPU == 0 || u.CPU < c.quickest.CPU) {
		c.quickest = u
	}
	return err
}

// expectRefusedProof takes the result of a proof with a stand-in key. Its last step, verifying, must fail.
func expectRefusedProof(err error) error {
	switch {
	case err == nil:
		return errors.New("llzkc did not notice that a proof with a stand-in key is invalid")
	case strings.Contains(err.Error(), "gave a proof that does not verify"):
		return nil
	}
	return err
}
