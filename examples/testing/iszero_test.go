// Package testing_test shows how to test a circuit from Go. docs/testing.md goes with it.
package testing_test

import (
	"testing"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/circuits/circuittest"
)

type signals = circuittest.Signals

func TestIsZero(t *testing.T) {
	circuit := circuittest.Compile(t, "iszero.circom", circuits.Options{Main: "IsZero()"})
	for in, out := range map[int]int{0: 1, 1: 0, -1: 0} {
		circuittest.ExpectOutput(t, circuit, signals{"in": in}, signals{"out": out})
	}
	circuittest.ExpectCaught(t, circuit, signals{"in": 5}, signals{"inverse": 0}, "")
	circuittest.ExpectMaxRows(t, circuit, 2)
}

func TestNoneIsZero(t *testing.T) {
	circuit := circuittest.Compile(t, "iszero.circom", circuits.Options{Main: "NoneIsZero(3)"})
	circuittest.ExpectPass(t, circuit, signals{"in": []byte("abc")})
	circuittest.ExpectFail(t, circuit, signals{"in": []int{1, 0, 3}}, "main.isZero[1].out")
}

func TestFiles(t *testing.T) {
	circuittest.RunFiles(t, "*.test.json", circuittest.FileOptions{})
}
