package circomgen_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circomgen"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

func compile(t *testing.T, p circomgen.Program) error {
	t.Helper()
	_, err := circuits.Compile(t.Context(), "program.circom", []byte(p.Source), circuits.Options{Field: p.Prime, Optimization: circuits.O0})
	return err
}

func TestASeedAlwaysGivesTheSameProgram(t *testing.T) {
	first := circomgen.Valid(1)
	assert.Equal(t, first, circomgen.Valid(1))
	assert.NotEqual(t, first, circomgen.Valid(2))
}

func TestValidProgramsCompile(t *testing.T) {
	for seed := range uint64(60) {
		p := circomgen.Valid(seed)
		require.NoError(t, compile(t, p), "seed %d:\n%s", seed, p.Source)
	}
}

func TestEachFaultIsRefusedForItsReason(t *testing.T) {
	for seed, fault := range circomgen.Faults() {
		t.Run(fault.Name, func(t *testing.T) {
			assert.ErrorContains(t, compile(t, circomgen.Faulty(uint64(seed), fault)), fault.Reason)
		})
	}
}

// TestAgreesWithCircom compares 48 programs. For others, set LLZKC_CIRCOMGEN_COUNT and LLZKC_CIRCOMGEN_FIRST, which is
// the first seed. If LLZKC_CIRCOMGEN_KEEP names a folder, each program that fails is saved there.
//
// A few programs in a thousand meet a bug of circom. docs/circom.md lists those.
func TestAgreesWithCircom(t *testing.T) {
	peer := circompeer.New(t)
	first := setting(t, "LLZKC_CIRCOMGEN_FIRST", "0")
	var accepted, refused, crashes, witnesses, failures int
	for n := range setting(t, "LLZKC_CIRCOMGEN_COUNT", "48") {
		seed := first + n
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, checkVerdict := programFor(seed)
			t.Cleanup(func() { keepIfFailed(t, p, seed) })
			checkVerdict(t)
			agreed, err := compare(t, peer, p.Source, p.Prime)
			if errors.Is(err, errCrash) {
				crashes++
				t.Skip(err)
			}
			require.NoError(t, err)
			if agreed.isAccepted {
				accepted++
			} else {
				refused++
			}
			witnesses += agreed.witnesses
			failures += agreed.failures
		})
	}
	t.Logf("both accept %d programs and refuse %d, and circom crashes on %d; both give %d witnesses and fail on %d inputs",
		accepted, refused, crashes, witnesses, failures)
	assert.LessOrEqual(t, 10*crashes, accepted, "the generator must avoid what crashes circom")
	assert.GreaterOrEqual(t, witnesses, failures, "most inputs must have a witness to compare")
}

// programFor returns a program, and a check of what llzkc makes of it. Of every four, two are valid, one is careless
// and one has a fault.
func programFor(seed uint64) (circomgen.Program, func(*testing.T)) {
	switch seed % 4 {
	case 0:
		return circomgen.Careless(seed), func(*testing.T) {}
	case 1:
		faults := circomgen.Faults()
		fault := faults[seed/4%uint64(len(faults))]
		p := circomgen.Faulty(seed, fault)
		return p, func(t *testing.T) { require.ErrorContains(t, compile(t, p), fault.Reason) }
	}
	p := circomgen.Valid(seed)
	return p, func(t *testing.T) { require.NoError(t, compile(t, p)) }
}

func setting(t *testing.T, name, otherwise string) uint64 {
	t.Helper()
	n, err := strconv.ParseUint(cmp.Or(os.Getenv(name), otherwise), 10, 64)
	require.NoError(t, err, name)
	return n
}

func keepIfFailed(t *testing.T, p circomgen.Program, seed uint64) {
	if dir := os.Getenv("LLZKC_CIRCOMGEN_KEEP"); dir != "" && (t.Failed() || t.Skipped()) {
		name := fmt.Sprintf("%d-%s.circom", seed, p.Prime)
		assert.NoError(t, os.MkdirAll(dir, 0o700))
		assert.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(p.Source), 0o600))
	}
}
