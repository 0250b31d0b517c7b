package ptau

import (
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// ReadLagrange returns the Lagrange form of the result of [File.ReadPowers]. It is the same whether the file is
// prepared or not.
func (f *File) ReadLagrange(meter *progress.Meter, powers curves.Powers) (curves.Lagrange, error) {
	domain := powers.TauG2.Len()
	var lagrange curves.Lagrange
	for _, list := range []struct {
		section uint32
		powers  curves.Points
		result  *curves.Points
	}{
		{tauG1Section, powers.TauG1.Slice(0, domain), &lagrange.TauG1},
		{tauG2Section, powers.TauG2, &lagrange.TauG2},
		{alphaSection, powers.AlphaTauG1, &lagrange.AlphaTauG1},
		{betaSection, powers.BetaTauG1, &lagrange.BetaTauG1},
	} {
		var err error
		if *list.result, err = f.lagrangeForm(meter, list.section, list.powers); err != nil {
			return curves.Lagrange{}, err
		}
	}
	return lagrange, nil
}

// lagrangeForm returns the Lagrange form of the checked powers from a section. It takes that from the file if it
// can, and then trusts it only as far as it fits those powers.
func (f *File) lagrangeForm(meter *progress.Meter, section uint32, powers curves.Points) (curves.Points, error) {
	group, arithmetic := f.groupOf(section)
	if !f.Prepared() {
		return arithmetic.ToLagrange(meter, powers)
	}

	prepared, domain := section+preparedOffset, powers.Len()
	first := domain - 1 // the smaller domains come first, and have 1 + 2 + 4 + ... + domain/2 points
	if f.sections[prepared].Size < (int64(first)+int64(domain))*int64(group.PointBytes) {
		return nil, damaged("section %d has the wrong size for power %d", prepared, f.Power)
	}
	lagrange, err := f.readPoints(group, prepared, first, domain)
	if err != nil {
		return nil, err
	}
	lagrange = curves.FromSnarkjsOrder(f.Curve, group, lagrange)
	if !f.Curve.IsLagrangeForm(lagrange, powers) {
		return nil, damaged("section %d: its prepared points do not fit its powers", prepared)
	}
	return lagrange, meter.Add(f.lagrangeWork(section, domain))
}

// groupOf returns the group of a section of powers.
func (f *File) groupOf(section uint32) (curves.Group, curves.Arithmetic) {
	if section == tauG2Section {
		return f.Curve.G2(), f.Curve.InG2()
	}
	return f.Curve.G1(), f.Curve.InG1()
}
