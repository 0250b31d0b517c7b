package curves

// Work is an estimate of time, for a [progress.Meter]. Its unit is one addition in G1. Multiplying a point by a
// number takes about one unit for each bit of the number.
const (
	// G2Weight is how many times longer any work takes in G2 than in G1.
	G2Weight = 2
	// MultiplyWork is the work of multiplying one point by a number as large as the field.
	MultiplyWork = 254
	// MultiExpWork is the work for each point of a multi-exponentiation of many thousand points.
	MultiExpWork = 25

	// A multi-exponentiation of few points takes multiExpStartWork, and smallMultiExpWork for each of them.
	multiExpStartWork = 25 * MultiplyWork
	smallMultiExpWork = 60
)

// ToLagrangeWork returns the work of [Arithmetic.ToLagrange] in G1, for a domain of the given size.
func ToLagrangeWork(size int) int64 {
	var multiplications int64
	for half := size / 2; half >= 1; half /= 2 {
		blocks := size / (2 * half)
		multiplications += int64(size/2 - (blocks - 1)) // the first factor is 1 in each block but one
	}
	return multiplications * MultiplyWork
}
