package circuits_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// twoRevisions is a source whose revisions differ only in what the optimizer keeps: the first keeps x, and the second
// the bit w.
type twoRevisions struct {
	source        []byte
	input         circuits.Input
	first, latest *circuits.Circuit
}

func newTwoRevisions(t *testing.T) (r twoRevisions) {
	r.source = equations(t, "w*(w-1) == 0; x == a+b+w; a*y == x; b*z == x; c*c == x")
	r.input = circuits.InputJSON("input.json", []byte("[1, 2, 2, 1, 4, 4, 2]"))
	var err error
	r.first, err = circuits.Compile(t.Context(), "c.llzk", r.source, circuits.Options{Revision: 1})
	require.NoError(t, err)
	r.latest, err = circuits.Compile(t.Context(), "c.llzk", r.source, circuits.Options{})
	require.NoError(t, err)
	require.NotEqual(t, r.first.Digest(), r.latest.Digest())
	return r
}

func TestKeyFolderGivesOnlyTheRevisionThatIsAskedFor(t *testing.T) {
	r := newTwoRevisions(t)
	for made, circuit := range map[int]*circuits.Circuit{1: r.first, 2: r.latest} {
		key, _, err := circuit.DevSetup(t.Context())
		require.NoError(t, err)
		keys := circuits.KeyFolder{Path: t.TempDir()}
		_, err = keys.Save(t.Context(), key)
		require.NoError(t, err)
		for asked := range 3 {
			opened, err := keys.OpenFor(t.Context(), "c.llzk", r.source, circuits.Options{Revision: asked})
			if asked != 0 && asked != made {
				require.ErrorContains(t, err, "the keys are for another revision")
				continue
			}
			require.NoError(t, err)
			require.Equal(t, circuit.Digest(), opened.Circuit().Digest())
		}
	}
}

func TestWitnessFileOfTheFirstRevisionIsStillRead(t *testing.T) {
	r := newTwoRevisions(t)
	stored, witness := witnessAndFile(t, r.first, r.input)

	for _, circuit := range []*circuits.Circuit{r.first, r.latest, reopened(t, r.first)} {
		read, err := circuit.Witness(t.Context(), stored, circuits.WitnessOptions{})
		require.NoError(t, err)
		require.Equal(t, witness.Public(), read.Public())
	}
	onlyLatest, err := circuits.Compile(t.Context(), "c.llzk", r.source, circuits.Options{Revision: 2})
	require.NoError(t, err)
	_, err = onlyLatest.Witness(t.Context(), stored, circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError))
}

func TestZKeyOfTheFirstRevisionStillFits(t *testing.T) {
	r := newTwoRevisions(t)
	own, _, err := r.first.DevSetup(t.Context())
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, own.WriteZKey(t.Context(), &file))
	key, err := r.latest.OpenProvingKey("c.zkey", file.Bytes())
	require.NoError(t, err)
	_, err = proveInput(t.Context(), key, r.input)
	require.NoError(t, err)
}
