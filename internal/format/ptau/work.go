package ptau

import (
	"context"

	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// This file estimates the work of reading, in the units of package curves.

// subgroupG2Work is the work of checking that one point of a long list is in G2.
const subgroupG2Work = 40 * curves.G2Weight

// StartMeter starts a step that reads the file. If the file is not prepared, the step says what that costs.
func (f *File) StartMeter(ctx context.Context, step string, work int64) *progress.Meter {
	if !f.Prepared() {
		step += " (a prepared .ptau is much faster)"
	}
	return progress.Start(ctx, step, work)
}

// Groth16Work returns the work of [File.ReadPowers] and [File.ReadLagrange] together.
func (f *File) Groth16Work(domain int) int64 {
	count := max(domain, pointsForRatio)
	work := int64(count)*subgroupG2Work + ratioWork(2*count-1, count) + ratioWork(2*count, 0)
	for section := uint32(tauG1Section); section <= betaSection; section++ {
		work += f.lagrangeWork(section, domain)
	}
	return work
}

// SRSWork returns the work of [File.ReadSRS].
func (f *File) SRSWork(domain int) int64 {
	powers := pointsForRatio*subgroupG2Work + ratioWork(domain+curves.BlindingPowers, pointsForRatio)
	return powers + f.lagrangeWork(tauG1Section, domain)
}

// ratioWork returns the work of checking that so many points in each group are successive powers.
func ratioWork(countG1, countG2 int) int64 {
	return (int64(countG1) + int64(countG2)*curves.G2Weight) * curves.MultiExpWork
}

// lagrangeWork returns the work of lagrangeForm.
func (f *File) lagrangeWork(section uint32, domain int) int64 {
	weight, subgroupWork := int64(1), int64(0)
	if section == tauG2Section {
		weight, subgroupWork = curves.G2Weight, subgroupG2Work
	}
	if !f.Prepared() {
		return weight * curves.ToLagrangeWork(domain)
	}
	return int64(domain) * (subgroupWork + 2*weight*curves.MultiExpWork)
}
