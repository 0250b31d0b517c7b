package circuits

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/prover/ceremony"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// A Ceremony is the verified part of a Groth16 setup among several parties. Its keys are sound if the
// Powers of Tau file is, and one party forgot its secret. Goroutines must not share it.
//
// If a context ends, the functions of a ceremony return as [Circuit.Setup] does.
type Ceremony struct {
	// circuit is startedFor, or an earlier revision of it if the contributions were made for that.
	circuit, startedFor *Circuit
	ptauPath            string
	backend             *backend.Circuit
	start               *ceremony.Start
	latest              *Contribution
}

// A Contribution is what one party of a [Ceremony] hands to the next. It holds no secret.
type Contribution struct {
	name   string
	digest container.Digest
	state  *ceremony.State
}

// StartCeremony starts a ceremony from a Powers of Tau file, as [Circuit.Setup] takes it. The start is
// deterministic, so anyone can audit a ceremony by starting it again and adding its contributions.
func (c *Circuit) StartCeremony(ctx context.Context, ptauPath string) (*Ceremony, error) {
	if c.Backend() != Groth16 {
		return nil, errors.New("PLONK needs no ceremony for each circuit; " +
			"set it up from the Powers of Tau file directly")
	}
	ctx = c.options.reporting(ctx)
	progress.Step(ctx, "starting the ceremony")
	cer := &Ceremony{circuit: c, startedFor: c, ptauPath: ptauPath}
	err := await(ctx, func() (err error) {
		cer.backend, err = c.backendCircuit()
		if err != nil {
			return err
		}
		cer.start, err = withPtau(ctx, ptauPath, cer.backend.StartCeremony)
		return err
	})
	if err != nil {
		return nil, err
	}
	cer.latest = newContribution(c.digest(), cer.start.State)
	return cer, nil
}

func newContribution(digest container.Digest, state *ceremony.State) *Contribution {
	return &Contribution{fmt.Sprint("contribution ", state.Number), digest, state}
}

// Latest returns what the next party contributes to: the last contribution that was added, or
// number 0, which is the start.
func (c *Ceremony) Latest() *Contribution { return c.latest }

// Add verifies that next was made to [Ceremony.Latest], and makes it the latest. Before the first
// contribution it also accepts the start itself. The error is a [*FalseError] if next is tampered
// with, out of order or from another ceremony; the ceremony is then unchanged.
//
// If the first contribution comes from a ceremony that an earlier release started from the circuit's
// source, the ceremony starts again as that release did.
func (c *Ceremony) Add(ctx context.Context, next *Contribution) error {
	if next.digest != c.circuit.digest() {
		return c.addFromEarlierRevision(ctx, next)
	}
	latest := c.latest.state
	if latest.Number == 0 && next.Number() == 0 {
		if !bytes.Equal(next.state.Hash, latest.Hash) {
			return &FalseError{fmt.Errorf("%s: its ceremony did not start from this circuit and Powers of Tau file",
				next.name)}
		}
		return nil
	}
	progress.Step(c.circuit.options.reporting(ctx), fmt.Sprint("verifying contribution ", next.Number()))
	err := await(ctx, func() error { return latest.Verify(next.state) })
	if errors.Is(err, ceremony.ErrInvalid) {
		return &FalseError{fmt.Errorf("%s: %w", next.name, err)}
	}
	if err == nil {
		c.latest = next
	}
	return err
}

func (c *Ceremony) addFromEarlierRevision(ctx context.Context, next *Contribution) error {
	if c.latest.Number() > 0 {
		return &FalseError{&anotherCircuitError{name: next.name, want: next.digest, have: c.circuit.digest()}}
	}
	earlier, err := c.startedFor.withDigest(ctx, next.name, next.digest)
	if _, differs := errors.AsType[*anotherCircuitError](err); differs {
		return &FalseError{err}
	}
	if err != nil {
		return err
	}
	restarted, err := earlier.StartCeremony(ctx, c.ptauPath)
	if err != nil {
		return err
	}
	if err := restarted.Add(ctx, next); err != nil {
		return err
	}
	restarted.startedFor = c.startedFor
	*c = *restarted
	return nil
}

// minBeacon is the length of a beacon that could hold 128 bits that nobody foresaw.
const minBeacon = 16

// Finalize makes the keys from the contributions so far, of which there must be at least one. The
// beacon is a public random value of at least 16 bytes that nobody could know before the last
// contribution. The same contributions and beacon always give the same keys.
func (c *Ceremony) Finalize(ctx context.Context, beacon []byte) (*ProvingKey, *VerifyingKey, error) {
	last, beacon := c.latest.state, bytes.Clone(beacon)
	if last.Number == 0 {
		return nil, nil, errors.New("the ceremony has no contribution, so anyone could forge proofs for its keys; " +
			"contribute first")
	}
	if len(beacon) < minBeacon {
		return nil, nil, fmt.Errorf("the beacon has %d bytes, but needs at least %d", len(beacon), minBeacon)
	}
	ctx = c.circuit.options.reporting(ctx)
	progress.Step(ctx, "making the keys")
	var key *backend.ProvingKey
	err := await(ctx, func() (err error) {
		key, err = c.backend.Seal(ctx, c.start, last, beacon)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	pk := c.circuit.newProvingKey(key, false)
	pk.openedFor = c.startedFor
	return pk, pk.verifying, nil
}

// OpenContribution opens a file from [Contribution.Save], which errors call name. The file may come
// from anyone: its points are checked here, and its place in a ceremony by [Ceremony.Add].
func OpenContribution(name string, data []byte) (*Contribution, error) {
	if err := filekind.Refuse(name, data, filekind.AsContribution); err != nil {
		return nil, err
	}
	state, digest, err := ceremony.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Contribution{name, digest, state}, nil
}

// Contribute returns the next contribution, made with a fresh secret from the operating system that is
// never stored. It needs neither the circuit nor the Powers of Tau file.
func (c *Contribution) Contribute(ctx context.Context) (*Contribution, error) {
	var next *ceremony.State
	err := await(ctx, func() (err error) {
		next, err = c.state.Contribute(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return newContribution(c.digest, next), nil
}

// Save writes the contribution as a file that every later release opens.
func (c *Contribution) Save(w io.Writer) error { return c.state.Write(w, c.digest) }

// Number returns how many contributions the ceremony has with this one. It is 0 for the start.
func (c *Contribution) Number() int { return c.state.Number }

// Hash identifies the contribution and all before it, in hexadecimal. A party publishes the hash of
// its own, and later looks for it among those of the finished ceremony.
func (c *Contribution) Hash() string { return hex.EncodeToString(c.state.Hash) }
