package merkle_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/mimc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// The tree of input.json has 256 leaves, whose secrets are 1000, 1001, and so on.
const (
	leaves      = 256
	firstSecret = 1000
)

type membership struct {
	Secret   uint64   `json:"secret"`
	Siblings []string `json:"siblings"`
	IsRight  []int    `json:"is_right"`
}

// open builds the tree with gnark-crypto, and returns its root and the path of one leaf.
func open(leaf int) (root string, path membership) {
	hash := func(elements ...fr.Element) fr.Element { return mimc.NewFieldHasher().SumElements(elements) }
	path.Secret = uint64(firstSecret + leaf)
	nodes := make([]fr.Element, leaves)
	for i := range nodes {
		nodes[i] = hash(fr.NewElement(uint64(firstSecret + i)))
	}
	for at := leaf; len(nodes) > 1; at /= 2 {
		path.Siblings = append(path.Siblings, nodes[at^1].String())
		path.IsRight = append(path.IsRight, at%2)
		for i := range len(nodes) / 2 {
			nodes[i] = hash(nodes[2*i], nodes[2*i+1])
		}
		nodes = nodes[:len(nodes)/2]
	}
	return nodes[0].String(), path
}

func TestInputFile(t *testing.T) {
	_, path := open(42)
	want, err := json.Marshal(path)
	require.NoError(t, err)
	got, err := os.ReadFile("input.json")
	require.NoError(t, err)
	require.JSONEq(t, string(want), string(got))
}

func TestRootIsGnarkCryptos(t *testing.T) {
	circuit, err := circuits.CompileFile(t.Context(), "circuit.llzk", circuits.Options{})
	require.NoError(t, err)
	rootOf := func(path membership) (string, error) {
		data, err := json.Marshal(path)
		require.NoError(t, err)
		witness, err := circuit.Witness(t.Context(), circuits.InputJSON("path", data), circuits.WitnessOptions{})
		if err != nil {
			return "", err
		}
		require.Len(t, witness.Public(), 1, "only the root is public")
		return witness.Public()[0].String(), nil
	}
	for _, leaf := range []int{0, 42, 213, leaves - 1} {
		root, path := open(leaf)
		got, err := rootOf(path)
		require.NoError(t, err)
		require.Equal(t, root, got)

		path.Secret++
		got, err = rootOf(path)
		require.NoError(t, err)
		require.NotEqual(t, root, got)

		path.IsRight[leaf%len(path.IsRight)] = 2
		_, err = rootOf(path)
		require.ErrorAs(t, err, new(*circuits.FalseError))
	}
}
