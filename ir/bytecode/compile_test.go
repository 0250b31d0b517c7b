package bytecode_test

import (
	"bytes"
	"testing"

	"github.com/llzkc/llzkc/circuits"
)

func r1csOf(t *testing.T, path string) []byte {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), path, circuits.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := circuit.WriteR1CS(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestSamplesCompileAsTheirTwins(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, twin string) {
		if want := r1csOf(t, twin); !bytes.Equal(r1csOf(t, sample), want) {
			t.Error("the .r1cs files differ")
		}
	})
}
