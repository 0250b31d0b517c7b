package bytecode_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/bytecode"
)

// accepted demands a located error, or a tree that is linked, in scope and can be printed.
func accepted(t *testing.T, src []byte) bool {
	t.Helper()
	module, err := bytecode.Parse("f", src)
	if err != nil {
		if _, located := errors.AsType[*ir.Error](err); !located || module != nil ||
			strings.Contains(err.Error(), "internal error") {
			t.Fatalf("%v\nfor %q", err, src)
		}
		return false
	}
	for _, op := range flatten(module) {
		for _, v := range op.Operands {
			user := op
			for user != nil && user.Block() != v.Block() {
				user = user.Parent()
			}
			if user == nil || v.Type == nil ||
				slices.Index(v.Block().Ops, v.Op()) >= slices.Index(v.Block().Ops, user) {
				t.Fatalf("%s uses a value that is not in scope, for %q", op.Name(), src)
			}
		}
	}
	printed(t, module)
	return true
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, path := range glob(t, "testdata/*.bc") {
		src := read(t, path)
		for n := range src {
			if accepted(t, src[:n]) {
				t.Errorf("%s is accepted when cut to %d bytes", path, n)
			}
		}
	}
}

func TestBitFlips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range glob(t, "testdata/*.bc") {
		original := read(t, path)
		for range 1500 {
			src := slices.Clone(original)
			for range 1 + random.IntN(2) {
				src[random.IntN(len(src))] ^= 1 << random.IntN(8)
			}
			accepted(t, src)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, path := range glob(f, "testdata/*.bc") {
		f.Add(read(f, path))
	}
	f.Fuzz(func(t *testing.T, src []byte) { accepted(t, src) })
}
