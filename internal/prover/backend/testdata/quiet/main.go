// Command quiet proves and verifies, and must print nothing. gnark silences itself in test binaries.
package main

import (
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func main() {
	f, err := field.Named("bn254")
	must(err)
	s := r1cstest.System(f, 2, 1)
	circuit, err := backend.FromRows(s, nil)
	must(err)
	pk, vk, err := circuit.ThrowawaySetup()
	must(err)
	a := r1cstest.Assign(s, 3)
	proof, err := pk.Prove(a)
	must(err)
	must(backend.Verify(vk, proof, a.Pool, a.Values[1:]))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
