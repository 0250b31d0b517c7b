package prooffile_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// each damages one file at a time.
func (f files) each(visit func(original []byte, with func([]byte) files)) {
	visit(f.key, func(b []byte) files { return files{b, f.public, f.proof} })
	visit(f.public, func(b []byte) files { return files{f.key, b, f.proof} })
	visit(f.proof, func(b []byte) files { return files{f.key, f.public, b} })
}

func TestTruncatedFiles(t *testing.T) {
	for _, backend := range backends {
		sample(backend).each(func(original []byte, with func([]byte) files) {
			for n := len(bytes.TrimSpace(original)) - 1; n >= 0; n -= 1 + n/50 {
				require.ErrorAs(t, with(original[:n]).verify(), new(*circuits.InputError), "%d bytes", n)
			}
		})
	}
}

// canonical spells files as llzkc does, without the development mark.
func (f files) canonical() files {
	return files{
		set(must(must(circuits.ParseVerifyingKey("", f.key)).MarshalJSON()), "dev", ""),
		must(circuits.MarshalPublic(must(circuits.ParsePublic("", f.public)))),
		must(must(circuits.ParseProof("", f.proof)).MarshalJSON()),
	}
}

// A flip passes only if it changes no value, as one in the case of the curve's name does.
func TestFlippedBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, backend := range backends {
		f := sample(backend)
		f.each(func(original []byte, with func([]byte) files) {
			for range 200 {
				damaged := slices.Clone(original)
				damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				err := with(damaged).verify()
				runtime.ReadMemStats(&after)
				require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20))
				if err == nil {
					require.Equal(t, f.canonical(), with(damaged).canonical())
				} else {
					require.NotContains(t, err.Error(), "internal error")
				}
			}
		})
	}
}

// fuzz requires that a parser refuses with an InputError, or gives what survives a round trip.
func fuzz[T any](
	f *testing.F, seed func(files) []byte, parse func(string, []byte) (T, error), marshal func(T) ([]byte, error),
) {
	for _, backend := range backends {
		for _, curve := range curves {
			f.Add(seed(samples()[kind{backend, curve}]))
		}
		f.Add(seed(committedSample(backend)))
	}
	f.Add([]byte(`{"protocol": "gnark-plonk", "curve": "bn128", "nPublic": 0, "power": 28, "Ql": [0, 1, 0]}`))
	f.Add([]byte("\xff\xfe[\x001\x00]\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := parse("fuzz.json", data)
		if err != nil {
			require.ErrorAs(t, err, new(*circuits.InputError))
			return
		}
		text := must(marshal(parsed))
		require.Equal(t, text, must(marshal(must(parse("again.json", text)))))
	})
}

func FuzzKey(f *testing.F) {
	fuzz(f, func(s files) []byte { return s.key }, circuits.ParseVerifyingKey, (*circuits.VerifyingKey).MarshalJSON)
}

func FuzzProof(f *testing.F) {
	fuzz(f, func(s files) []byte { return s.proof }, circuits.ParseProof, (*circuits.Proof).MarshalJSON)
}

func FuzzPublic(f *testing.F) {
	fuzz(f, func(s files) []byte { return s.public }, circuits.ParsePublic, circuits.MarshalPublic)
}
