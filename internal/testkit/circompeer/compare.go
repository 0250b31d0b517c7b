package circompeer

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Compare checks that a circuit, compiled with [Program.Options], is circom's system. It must have:
//
//   - signals of the same names, also those that no constraint reads;
//   - the same public wires in the same order, and as many private inputs;
//   - the same constraints on those names, each as often. Their order does not count, nor a constant factor, nor how
//     A*B - C is arranged, nor a constraint that says 0 = 0.
func (b *Build) Compare(circuit *circuits.Circuit) error {
	ours, err := systemOf(circuit)
	if err != nil {
		return err
	}
	if err := b.compareNames(ours.signals()); err != nil {
		return err
	}
	if err := compareHeaders(b.system, ours); err != nil {
		return err
	}
	return compareRows(b.system, ours)
}

// compareNames checks that llzkc has each of circom's signals once, and no other.
func (b *Build) compareNames(ours []string) error {
	seen := make([]bool, b.system.Wires)
	seen[r1cs.One] = true
	for _, name := range ours {
		wire, known := b.system.wires[name]
		if !known {
			return differ("only llzkc has the signal %s", name)
		}
		if seen[wire] {
			return differ("llzkc has the signal %s twice", name)
		}
		seen[wire] = true
	}
	missing := slices.Index(seen, false)
	if missing >= 0 {
		return differ("only circom has the signal %s", b.system.names[missing])
	}
	return nil
}

func compareHeaders(theirs, ours namedSystem) error {
	if theirs.Pool.Prime().Cmp(ours.Pool.Prime()) != 0 {
		return differ("the prime is %v in circom and %v in llzkc", theirs.Pool.Prime(), ours.Pool.Prime())
	}
	if countPorts(theirs) != countPorts(ours) {
		return differ("circom has %s, and llzkc %s", countPorts(theirs), countPorts(ours))
	}
	for wire := 1; wire <= theirs.Public(); wire++ {
		if theirs.names[wire] != ours.names[wire] {
			return differ("public wire %d is %s in circom and %s in llzkc", wire, theirs.names[wire], ours.names[wire])
		}
	}
	return nil
}

func countPorts(s namedSystem) string {
	return fmt.Sprintf("%d outputs, %d public and %d private inputs", s.Outputs, s.PublicInputs, s.PrivateInputs)
}
