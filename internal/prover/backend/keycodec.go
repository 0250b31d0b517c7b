package backend

import (
	"cmp"
	"errors"
	"slices"

	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

// This file moves the points of a key into the sections of a file and back. gnark's own encoding is not used,
// since it may change, and since its reader allocates whatever a file's length fields ask for.

// keyParts holds the bytes of each section of a proving key file.
type keyParts [keySections][]byte

// A keyLayout says which points of gnark's keys each section holds. Writing and reading share it, so they agree.
type keyLayout struct {
	verifierG1, verifierG2 pointSection
	proverG1, proverG2     pointSection
}

// A pointSection holds some single points, and then some lists.
type pointSection struct {
	singles []curves.Point
	lists   []curves.Points
}

func groth16Layout(pk curves.Groth16ProvingKey, vk curves.Groth16VerifyingKey, hasCommitment bool) keyLayout {
	layout := keyLayout{
		verifierG1: pointSection{
			singles: []curves.Point{vk.AlphaG1, vk.BetaG1, vk.DeltaG1},
			lists:   []curves.Points{vk.K},
		},
		verifierG2: pointSection{singles: []curves.Point{vk.BetaG2, vk.GammaG2, vk.DeltaG2}},
		proverG1:   pointSection{lists: []curves.Points{pk.AG1, pk.BG1, pk.K, pk.Z}},
		proverG2:   pointSection{lists: []curves.Points{pk.BG2}},
	}
	if hasCommitment {
		g, minusSigmaG := vk.Commitment()
		basis, sigmaBasis := pk.Commitment()
		layout.verifierG2.singles = append(layout.verifierG2.singles, g, minusSigmaG)
		layout.proverG1.lists = append(layout.proverG1.lists, basis, sigmaBasis)
	}
	return layout
}

func plonkLayout(pk curves.PLONKProvingKey, vk curves.PLONKVerifyingKey, hasCommitment bool) keyLayout {
	layout := keyLayout{
		verifierG1: pointSection{
			singles: []curves.Point{vk.GeneratorG1, vk.Ql, vk.Qr, vk.Qm, vk.Qo, vk.Qk, vk.S1, vk.S2, vk.S3},
		},
		verifierG2: pointSection{singles: []curves.Point{vk.GeneratorG2, vk.TauG2}},
		proverG1:   pointSection{lists: []curves.Points{pk.Powers, pk.Lagrange}},
	}
	if hasCommitment {
		qcp, _ := vk.Commitment()
		layout.verifierG1.singles = append(layout.verifierG1.singles, qcp)
	}
	return layout
}

func (s pointSection) encode(group curves.Group) []byte {
	singles := []curves.Points{group.List(s.singles...)}
	return group.Encode(slices.Concat(singles, s.lists)...)
}

// A pointDecoder is a group's Decode or DecodeOnCurve.
type pointDecoder func(data []byte, count int) (curves.Points, error)

// decode sets the section's points from data. There is one length for each of its lists.
func (s pointSection) decode(decode pointDecoder, data []byte, lengths ...int) error {
	count := len(s.singles)
	for _, length := range lengths {
		count += length
	}
	all, err := decode(data, count)
	if err != nil {
		return err
	}
	for i, single := range s.singles {
		single.Set(all.At(i))
	}
	next := len(s.singles)
	for i, length := range lengths {
		s.lists[i].Set(all.Slice(next, next+length))
		next += length
	}
	return nil
}

// encode returns all sections but the summary.
func (pk *ProvingKey) encode() keyParts {
	curve := pk.circuit.curve
	var parts keyParts
	var layout keyLayout
	hasCommitment := pk.verifying.HasCommitment
	if pk.verifying.Scheme == snark.Groth16 {
		proving := curve.Groth16ProvingKey(pk.groth16)
		layout = groth16Layout(proving, curve.Groth16VerifyingKey(pk.verifying.Groth16), hasCommitment)
		parts[infinitySection] = encodeFlags(slices.Concat(proving.InfinityA.Get(), proving.InfinityB.Get()))
	} else {
		proving := curve.PLONKProvingKey(pk.plonk)
		layout = plonkLayout(proving, curve.PLONKVerifyingKey(pk.verifying.PLONK), hasCommitment)
	}
	parts[verifierG1Section] = layout.verifierG1.encode(curve.G1())
	parts[verifierG2Section] = layout.verifierG2.encode(curve.G2())
	parts[proverG1Section] = layout.proverG1.encode(curve.G1())
	parts[proverG2Section] = layout.proverG2.encode(curve.G2())
	return parts
}

// decode gives a key from newKey its points, and derives all that is not stored.
//
// The verifier's points are checked for the subgroup. The prover's are checked for the curve only: the full check
// costs more than a proof, and a wrong point gives a proof that the verifying key then refuses.
func (pk *ProvingKey) decode(parts keyParts) error {
	if pk.verifying.Scheme == snark.Groth16 {
		return pk.decodeGroth16(parts)
	}
	return pk.decodePLONK(parts)
}

var errDegenerateKey = errors.New("a point of its verifying key is at infinity")

func (pk *ProvingKey) decodeGroth16(parts keyParts) error {
	curve := pk.circuit.curve
	pk.groth16 = groth16.NewProvingKey(curve.ID())
	pk.verifying.Groth16 = groth16.NewVerifyingKey(curve.ID())
	proving := curve.Groth16ProvingKey(pk.groth16)
	verifying := curve.Groth16VerifyingKey(pk.verifying.Groth16)

	internal, secret, public := pk.circuit.system.GetNbVariables() // the constant is among the public wires
	wires := public + secret + internal
	flags := parts[infinitySection] // one for each wire's A, and then one for each wire's B
	if len(flags) != 2*wires || slices.Max(flags) > 1 {
		return errors.New("its flags do not fit the circuit's wires")
	}
	inA := proving.InfinityA.Set(decodeFlags(flags[:wires]))
	inB := proving.InfinityB.Set(decodeFlags(flags[wires:]))

	domain := pk.circuit.domain()
	proverLengths := []int{inA, inB, wires - public, domain - 1}
	if pk.verifying.HasCommitment {
		committed := len(pk.circuit.system.GetCommitments().(constraint.Groth16Commitments)[0].PrivateCommitted)
		public++ // the verifier knows the challenge too
		proverLengths = []int{inA, inB, wires - public - committed, domain - 1, committed, committed}
	}
	layout := groth16Layout(proving, verifying, pk.verifying.HasCommitment)
	err := cmp.Or(
		layout.verifierG1.decode(curve.G1().Decode, parts[verifierG1Section], public),
		layout.verifierG2.decode(curve.G2().Decode, parts[verifierG2Section]),
		layout.proverG1.decode(curve.G1().DecodeOnCurve, parts[proverG1Section], proverLengths...),
		layout.proverG2.decode(curve.G2().DecodeOnCurve, parts[proverG2Section], inB),
	)
	if err != nil {
		return err
	}
	if anyAtInfinity(layout.verifierG1.singles) || anyAtInfinity(layout.verifierG2.singles) {
		return errDegenerateKey
	}

	// The file has the points that both keys share only once.
	proving.AlphaG1.Set(verifying.AlphaG1)
	proving.BetaG1.Set(verifying.BetaG1)
	proving.DeltaG1.Set(verifying.DeltaG1)
	proving.BetaG2.Set(verifying.BetaG2)
	proving.DeltaG2.Set(verifying.DeltaG2)
	proving.SetDomain(uint64(domain))
	return verifying.Precompute()
}

func (pk *ProvingKey) decodePLONK(parts keyParts) error {
	if len(parts[proverG2Section]) > 0 || len(parts[infinitySection]) > 0 {
		return errors.New("it has sections that PLONK does not use")
	}
	curve := pk.circuit.curve
	pk.plonk = gnarkplonk.NewProvingKey(curve.ID())
	pk.verifying.PLONK = gnarkplonk.NewVerifyingKey(curve.ID())
	proving := curve.PLONKProvingKey(pk.plonk)
	verifying := curve.PLONKVerifyingKey(pk.verifying.PLONK)

	domain := pk.circuit.domain()
	layout := plonkLayout(proving, verifying, pk.verifying.HasCommitment)
	err := cmp.Or(
		layout.verifierG1.decode(curve.G1().Decode, parts[verifierG1Section]),
		layout.verifierG2.decode(curve.G2().Decode, parts[verifierG2Section]),
		layout.proverG1.decode(curve.G1().DecodeOnCurve, parts[proverG1Section], domain+curves.BlindingPowers, domain),
	)
	if err != nil {
		return err
	}
	// The other points in G1 may be at infinity, as is the commitment to a selector that is 0 in every gate.
	if verifying.GeneratorG1.IsInfinity() || anyAtInfinity(layout.verifierG2.singles) {
		return errDegenerateKey
	}
	if pk.verifying.HasCommitment {
		qcp, challengeGate := verifying.Commitment()
		if qcp.IsInfinity() {
			return errDegenerateKey
		}
		*challengeGate = uint64(pk.circuit.system.GetCommitments().CommitmentIndexes()[0])
	}

	*verifying.Public = uint64(pk.verifying.Public)
	verifying.Precompute()
	proving.SetVerifyingKey(pk.verifying.PLONK)
	return verifying.SetDomain(uint64(domain))
}

func anyAtInfinity(points []curves.Point) bool {
	return slices.ContainsFunc(points, curves.Point.IsInfinity)
}

// encodeFlags returns a byte for each flag: 1 if it is set, and else 0.
func encodeFlags(flags []bool) []byte {
	data := make([]byte, len(flags))
	for i, isSet := range flags {
		if isSet {
			data[i] = 1
		}
	}
	return data
}

func decodeFlags(data []byte) []bool {
	flags := make([]bool, len(data))
	for i, b := range data {
		flags[i] = b == 1
	}
	return flags
}
