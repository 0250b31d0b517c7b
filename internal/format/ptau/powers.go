package ptau

import (
	"errors"

	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// pointsForRatio is how many points of a list it takes to check by what number they grow.
const pointsForRatio = 2

var errKnownSecret = errors.New("the secrets of the Powers of Tau file are trivial, as in a file that nobody has " +
	"contributed to, so anyone could forge proofs; use the result of a public ceremony")

// ReadPowers reads and checks what Groth16 needs for a domain of the given size.
func (f *File) ReadPowers(meter *progress.Meter, domain int) (curves.Powers, error) {
	count := max(domain, pointsForRatio)
	powers, err := f.readTau(meter, 2*count-1, count)
	if err != nil {
		return curves.Powers{}, err
	}
	if err := f.readAlphaAndBeta(meter, &powers, count); err != nil {
		return curves.Powers{}, err
	}
	// Points that were read only to be checked go.
	return curves.Powers{
		TauG1:      powers.TauG1.Slice(0, 2*domain-1),
		TauG2:      powers.TauG2.Slice(0, domain),
		AlphaTauG1: powers.AlphaTauG1.Slice(0, domain),
		BetaTauG1:  powers.BetaTauG1.Slice(0, domain),
		BetaG2:     powers.BetaG2,
	}, nil
}

// ReadSRS reads and checks what PLONK needs for a domain of the given size.
func (f *File) ReadSRS(meter *progress.Meter, domain int) (curves.SRS, error) {
	powers, err := f.readTau(meter, domain+curves.BlindingPowers, pointsForRatio)
	if err != nil {
		return curves.SRS{}, err
	}
	lagrange, err := f.lagrangeForm(meter, tauG1Section, powers.TauG1.Slice(0, domain))
	if err != nil {
		return curves.SRS{}, err
	}
	return f.Curve.SRSOfPowers(powers, lagrange), nil
}

// readTau reads and checks the first powers of τ alone, at least two in each group.
func (f *File) readTau(meter *progress.Meter, countG1, countG2 int) (curves.Powers, error) {
	g1, g2 := f.Curve.G1(), f.Curve.G2()
	inG1, err := f.readPoints(g1, tauG1Section, 0, countG1)
	if err != nil {
		return curves.Powers{}, err
	}
	inG2, err := f.readPoints(g2, tauG2Section, 0, countG2)
	if err != nil {
		return curves.Powers{}, err
	}
	if err := meter.Add(int64(countG2) * subgroupG2Work); err != nil {
		return curves.Powers{}, err
	}
	if !inG1.At(0).Equal(g1.Generator) || !inG2.At(0).Equal(g2.Generator) {
		return curves.Powers{}, damaged("its powers do not start with the generators")
	}
	if !f.Curve.SameRatio(inG1, inG2) {
		return curves.Powers{}, damaged("its points are not the powers of one number")
	}
	isZero := inG1.At(1).IsInfinity()
	isRootOfUnity := inG1.Slice(1, countG1).Contains(g1.Generator) // some power of τ is 1 again
	if isZero || isRootOfUnity {
		return curves.Powers{}, errKnownSecret
	}
	return curves.Powers{TauG1: inG1, TauG2: inG2}, meter.Add(ratioWork(countG1, countG2))
}

// readAlphaAndBeta adds count multiples of α and of β to powers of τ that have been checked, and checks them too.
func (f *File) readAlphaAndBeta(meter *progress.Meter, powers *curves.Powers, count int) error {
	g1, g2 := f.Curve.G1(), f.Curve.G2()
	alphaTau, err := f.readPoints(g1, alphaSection, 0, count)
	if err != nil {
		return err
	}
	betaTau, err := f.readPoints(g1, betaSection, 0, count)
	if err != nil {
		return err
	}
	betaG2, err := f.readPoints(g2, betaG2Section, 0, 1)
	if err != nil {
		return err
	}

	alpha, beta := alphaTau.At(0), betaTau.At(0)
	// A secret is trivial if it is 0 or a power of τ, of which 1 is the first.
	isTrivial := func(secret curves.Point) bool { return secret.IsInfinity() || powers.TauG1.Contains(secret) }
	if isTrivial(alpha) || isTrivial(beta) || alpha.Equal(beta) {
		return errKnownSecret
	}
	tau := powers.TauG2.Slice(0, pointsForRatio)
	growByTau := f.Curve.SameRatio(alphaTau, tau) && f.Curve.SameRatio(betaTau, tau)
	betasAgree := f.Curve.SameRatio(g1.List(g1.Generator, beta), g2.List(g2.Generator, betaG2.At(0)))
	if !growByTau || !betasAgree {
		return damaged("its multiples of alpha and beta do not fit its powers")
	}
	powers.AlphaTauG1 = alphaTau
	powers.BetaTauG1 = betaTau
	powers.BetaG2 = betaG2.At(0)
	return meter.Add(ratioWork(2*count, 0))
}

// readPoints reads some points of a section, and checks that they are in their group.
func (f *File) readPoints(group curves.Group, section uint32, first, count int) (curves.Points, error) {
	pointBytes := int64(group.PointBytes)
	data, err := f.sections[section].ReadPart(int64(first)*pointBytes, int64(count)*pointBytes)
	if err != nil {
		return nil, reword(err)
	}
	points, err := group.Decode(data, count)
	if err != nil {
		return nil, damaged("section %d: %w", section, err)
	}
	return points, nil
}
