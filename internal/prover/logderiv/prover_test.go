package logderiv_test

import (
	"hash"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	cs "github.com/consensys/gnark/constraint/bn254"
	"github.com/consensys/gnark/constraint/solver"
	frontendcs "github.com/consensys/gnark/frontend/cs"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/sha3"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
)

// A prover calls gnark itself, so no check of package backend stands in its way. It may change any input.
type prover struct {
	t       *testing.T
	scheme  snark.Scheme
	sample  lookuptest.Sample
	circuit *backend.Circuit
	groth16 groth16.ProvingKey
	plonk   plonk.ProvingKey
	vk      *snark.VerifyingKey

	system  constraint.ConstraintSystem
	witness witness.Witness
	inputs  fr.Vector // the memory of the witness
}

func eachProver(t *testing.T, sample lookuptest.Sample, test func(*testing.T, *prover)) {
	for _, scheme := range []snark.Scheme{snark.Groth16, snark.PLONK} {
		t.Run(scheme.String(), func(t *testing.T) {
			p := &prover{t: t, scheme: scheme, sample: sample}
			p.reset()
			pk, vk, err := p.circuit.ThrowawaySetup()
			require.NoError(t, err)
			p.vk = vk
			p.groth16, p.plonk, err = pk.CopyNative()
			require.NoError(t, err)
			require.NoError(t, p.verify(p.mustProve()), "the honest witness")
			test(t, p)
		})
	}
}

// reset makes the prover honest again.
func (p *prover) reset() {
	var err error
	if p.scheme == snark.PLONK {
		p.circuit, err = backend.FromGates(lowertest.Gates(p.sample.Rows), p.sample.Lookups)
	} else {
		p.circuit, err = backend.FromRows(p.sample.Rows, p.sample.Lookups)
	}
	require.NoError(p.t, err)
	p.system = p.circuit.Gnark()
	p.witness, err = p.circuit.Witness(p.sample.Assignment)
	require.NoError(p.t, err)
	p.inputs = p.witness.Vector().(fr.Vector)
}

// inputOf returns the place of a wire of the rows among the inputs, which lack the constant.
func inputOf(w r1cs.Wire) int { return int(w) - 1 }

// multiplicityOf returns the place of an entry's multiplicity among the inputs, which end with those.
func (p *prover) multiplicityOf(table, entry int) int {
	place := len(p.inputs) + entry
	for _, later := range p.sample.Lookups.Tables[table:] {
		place -= later.Entries()
	}
	return place
}

// add adds to an input.
func (p *prover) add(input int, x fr.Element) { p.inputs[input].Add(&p.inputs[input], &x) }

func (p *prover) prove(options ...gnarkbackend.ProverOption) (proof *snark.Proof, err error) {
	proof = &snark.Proof{Scheme: p.scheme, Curve: p.vk.Curve, HasCommitment: true}
	if p.scheme == snark.PLONK {
		proof.PLONK, err = plonk.Prove(p.system, p.plonk, p.witness, options...)
		return proof, err
	}
	options = slices.Insert(options, 0, gnarkbackend.WithProverHashToFieldFunction(sha3.NewLegacyKeccak256()))
	proof.Groth16, err = groth16.Prove(p.system, p.groth16, p.witness, options...)
	return proof, err
}

func (p *prover) mustProve(options ...gnarkbackend.ProverOption) *snark.Proof {
	p.t.Helper()
	proof, err := p.prove(options...)
	require.NoError(p.t, err)
	return proof
}

func (p *prover) verify(proof *snark.Proof, options ...gnarkbackend.VerifierOption) error {
	return backend.Verify(p.vk, proof, p.sample.Rows.Pool, p.sample.Public(), options...)
}

// requireStuck requires that gnark's solver fails in the argument, and not in the sample's own row.
func (p *prover) requireStuck(about string, options ...gnarkbackend.ProverOption) {
	p.t.Helper()
	_, err := p.prove(options...)
	var unsatisfied *cs.UnsatisfiedConstraintError
	require.ErrorAs(p.t, err, &unsatisfied, about)
	require.GreaterOrEqual(p.t, unsatisfied.CID, p.sample.Rows.Len(), about)
}

// commitToAnother changes the prover's system, so that it commits to the value of one input in place of another's.
// The constraints stay those of the key.
func (p *prover) commitToAnother(input, standIn int) {
	if p.scheme == snark.Groth16 {
		input, standIn = input+1, standIn+1 // wire 0 is the constant
	}
	commitHint := solver.GetHintID(frontendcs.Bsb22CommitmentComputePlaceholder)
	var generic constraint.BlueprintGenericHint
	for i := range p.system.GetNbInstructions() {
		instruction := p.system.GetInstruction(i)
		if solver.HintID(instruction.Calldata[1]) != commitHint {
			continue
		}
		var hint constraint.HintMapping
		generic.DecompressHint(&hint, instruction)
		for _, sum := range hint.Inputs {
			if len(sum) == 1 && sum[0].WireID() == input {
				sum[0].VID = uint32(standIn)
			}
		}
		inPlace := instruction.Calldata[:0]
		generic.CompressHint(hint, &inPlace)
	}
}

// withFixedMask takes the randomness out of a Groth16 commitment. PLONK's does not come from a hint.
func withFixedMask() gnarkbackend.ProverOption {
	return func(config *gnarkbackend.ProverConfig) error {
		for _, hint := range solver.GetRegisteredHints() {
			if solver.GetHintName(hint) == "github.com/consensys/gnark/internal/hints.Randomize" {
				fixed := func(_ *big.Int, _, outputs []*big.Int) error {
					outputs[0].SetInt64(1)
					return nil
				}
				config.SolverOpts = append(config.SolverOpts, solver.OverrideHint(solver.GetHintID(hint), fixed))
			}
		}
		return nil
	}
}

// A watchedHash is Keccak, and remembers the challenge that it gave last.
type watchedHash struct {
	hash.Hash
	challenge fr.Element
}

func newWatchedHash() *watchedHash { return &watchedHash{Hash: sha3.NewLegacyKeccak256()} }

func (h *watchedHash) Sum(b []byte) []byte {
	h.challenge.SetBytes(h.Hash.Sum(nil))
	return h.Hash.Sum(b)
}

// A riggedHash gives one challenge for every commitment.
type riggedHash struct {
	hash.Hash
	challenge fr.Element
}

func (h riggedHash) Sum(b []byte) []byte { return append(b, h.challenge.Marshal()...) }

func ratio(numerator, denominator int64) fr.Element {
	var x, y fr.Element
	return *x.Div(x.SetInt64(numerator), y.SetInt64(denominator))
}

func integer(x int64) fr.Element { return ratio(x, 1) }
