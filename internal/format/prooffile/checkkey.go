package prooffile

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// CheckGroth16Key refuses the degenerate keys that ParseKey refuses, for a key from another kind of file. Errors
// call its points what verification_key.json calls them.
//
// It lets one of them pass, and reports it as forgeable: a key whose δ is its γ. "snarkjs groth16 setup" makes such
// a key, and only the first contribution changes δ.
func CheckGroth16Key(key curves.Groth16VerifyingKey) (isForgeable bool, err error) {
	isForgeable = key.DeltaG2.Equal(key.GammaG2)
	seen := unrelatedPoints{}
	for _, e := range groth16KeyEntries(key, false) {
		if isForgeable && e.point == key.DeltaG2 {
			continue
		}
		if err := seen.add(pointName(`"`+e.name+`"`), e.point); err != nil {
			return false, err
		}
	}
	for i := range key.K.Len() {
		if err := seen.add(pointName(fmt.Sprintf(`"IC"[%d]`, i)), key.K.At(i)); err != nil {
			return false, err
		}
	}
	return isForgeable, nil
}

// A pointName is the place of a point that is in no JSON file.
type pointName string

func (n pointName) name() string { return string(n) }

func (n pointName) errorf(format string, args ...any) error {
	return fmt.Errorf("%s %s", n, fmt.Sprintf(format, args...))
}
