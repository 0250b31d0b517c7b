package r1cs

// A Port is an input or an output of a circuit: one felt, or an array of them, under one name.
type Port struct {
	Name   string // empty if an argument has none
	Dims   []int  // empty for a single felt
	Public bool
	Wire   Wire   // of the first felt; the others follow in row-major order
	Site   uint32 // of the declaration; 0 in a circuit from a .r1cs file, which has no sites
	// BusRanks says, for a signal of a circom bus, how many of Dims belong to each bus that it is in. The port
	// p.x[2] has the ranks {1} if it stands for p[2].x, and {0} if for p.x[2]. It is nil if that is unknown.
	BusRanks []int
}

// Len returns the number of felts.
func (p Port) Len() int { return Elements(p.Dims) }

// Elements returns the number of elements in an array with the given dimensions.
func Elements(dims []int) int {
	count := 1
	for _, size := range dims {
		count *= size
	}
	return count
}
