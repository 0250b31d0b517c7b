package curves

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestNoOtherPackageImportsOneCurve(t *testing.T) {
	// Fields do their arithmetic with gnark-crypto's limbs. The benchmarks are no part of the product.
	mayImport := regexp.MustCompile(`/llzkc/(internal/snark/curves|internal/system/field|bench(/.*)?)$`)
	ofOneCurve := regexp.MustCompile(`^github.com/consensys/.*/(bn254|bls\d+-\d+|bw6-\d+)(/|$)`)

	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err)
	found := 0
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if ofOneCurve.MatchString(imported) {
				require.Regexp(t, mayImport, paths[0], "it imports %s", imported)
				found++
			}
		}
	}
	require.Positive(t, found)
}

func TestWhichCurvesThereAre(t *testing.T) {
	for id, want := range map[ecc.ID]struct{ proves, hasPtau bool }{
		ecc.BN254:     {true, true},
		ecc.BLS12_381: {true, true},
		ecc.BLS12_377: {true, false},
		ecc.BW6_761:   {true, false},
		ecc.GRUMPKIN:  {false, false},
		ecc.UNKNOWN:   {false, false},
	} {
		_, proves := Of(id)
		require.Equal(t, want.proves, proves, int(id))
		_, hasPtau := WithPtau(id)
		require.Equal(t, want.hasPtau, hasPtau, int(id))
	}
}
