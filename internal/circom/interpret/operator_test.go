package interpret_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An arithmetic is circom's manual in math/big, for one prime. Operands are below the prime, and results need not be.
type arithmetic struct{ prime *big.Int }

func (a arithmetic) signed(x *big.Int) *big.Int {
	if x.Cmp(new(big.Int).Rsh(a.prime, 1)) > 0 {
		return new(big.Int).Sub(x, a.prime)
	}
	return x
}

// mask has as many ones as the prime has bits.
func (a arithmetic) mask() *big.Int {
	one := big.NewInt(1)
	return new(big.Int).Sub(new(big.Int).Lsh(one, uint(a.prime.BitLen())), one)
}

func (a arithmetic) shiftLeft(x *big.Int, bits int64) *big.Int {
	if bits < 0 {
		return new(big.Int).Rsh(x, uint(-bits))
	}
	return new(big.Int).And(new(big.Int).Lsh(x, uint(bits)), a.mask())
}

func truth(holds bool) *big.Int {
	if holds {
		return big.NewInt(1)
	}
	return big.NewInt(0)
}

// results returns the value of each operator on x and y, by its source. It leaves out those that would fail.
func (a arithmetic) results(x, y *big.Int) map[string]*big.Int {
	order := a.signed(x).Cmp(a.signed(y))
	results := map[string]*big.Int{
		"X + Y": new(big.Int).Add(x, y), "X - Y": new(big.Int).Sub(x, y), "X * Y": new(big.Int).Mul(x, y),
		"X ** Y": new(big.Int).Exp(x, y, a.prime), "-X": new(big.Int).Neg(x),
		"X & Y": new(big.Int).And(x, y), "X | Y": new(big.Int).Or(x, y), "X ^ Y": new(big.Int).Xor(x, y),
		"~X":    new(big.Int).Xor(x, a.mask()),
		"X < Y": truth(order < 0), "X <= Y": truth(order <= 0), "X == Y": truth(order == 0),
		"X > Y": truth(order > 0), "X >= Y": truth(order >= 0), "X != Y": truth(order != 0),
		"X && Y": truth(x.Sign() != 0 && y.Sign() != 0), "X || Y": truth(x.Sign() != 0 || y.Sign() != 0),
		"!X": truth(x.Sign() == 0),
	}
	if y.Sign() != 0 {
		results["X / Y"] = new(big.Int).Mul(x, new(big.Int).ModInverse(y, a.prime))
		results[`X \ Y`] = new(big.Int).Div(x, y)
		results["X % Y"] = new(big.Int).Mod(x, y)
	}
	if bits := a.signed(y); bits.BitLen() < 10 {
		results["X << Y"] = a.shiftLeft(x, bits.Int64())
		results["X >> Y"] = a.shiftLeft(x, -bits.Int64())
	}
	return results
}

func (a arithmetic) operands() (operands []*big.Int) {
	half := new(big.Int).Rsh(a.prime, 1)
	operands = []*big.Int{half, new(big.Int).Add(half, big.NewInt(1)), new(big.Int).Lsh(big.NewInt(1), 62)}
	for _, n := range []int64{0, 1, 7, int64(a.prime.BitLen()) - 1, 300, -1, -6} {
		operands = append(operands, new(big.Int).Mod(big.NewInt(n), a.prime))
	}
	return operands
}

// Each operator runs twice: on numbers while compiling, and on signals in the witness.
func TestOperators(t *testing.T) {
	for _, name := range []string{"bn128", "bls12381", "bls12377", "goldilocks", "grumpkin", "pallas", "vesta", "secq256r1"} {
		t.Run(name, func(t *testing.T) {
			f, err := field.Parse(name)
			require.NoError(t, err)
			a := arithmetic{prime: f.Prime()}
			operands := a.operands()
			var body strings.Builder
			var want []string
			for i, x := range operands {
				for j, y := range operands {
					onNumbers := strings.NewReplacer("X", x.String(), "Y", y.String())
					onSignals := strings.NewReplacer("X", fmt.Sprintf("in[%d]", i), "Y", fmt.Sprintf("in[%d]", j))
					for source, result := range a.results(x, y) {
						label := fmt.Sprintf("%s for %d and %d:", strings.ReplaceAll(source, `\`, "div"), i, j)
						fmt.Fprintf(&body, "log(\"%s\", %s, %s);\n", label, onNumbers.Replace(source), onSignals.Replace(source))
						want = append(want, fmt.Sprintf("%s %d %[2]d", label, result.Mod(result, a.prime)))
					}
				}
			}

			source := fmt.Sprintf("template Main() { signal input in[%d];\n%s}\ncomponent main = Main();", len(operands), &body)
			circuit, err := circuits.Compile(t.Context(), "test.circom", []byte(source), circuits.Options{Field: name})
			require.NoError(t, err)
			var log strings.Builder
			_, err = circuit.Witness(t.Context(), circuits.InputByPosition(operands), circuits.WitnessOptions{Log: &log})
			require.NoError(t, err)
			assert.Equal(t, want, strings.Split(strings.TrimSpace(log.String()), "\n"))
		})
	}
}
