package interop_test

// Inputs for circomlib's sparse Merkle trees of 10 levels. The path to a leaf follows the bits of its key, from the
// lowest, and ends as soon as no other key shares it.

import (
	"math/big"
	"slices"
)

const (
	treeLevels = 10
	leafDepth  = 4
)

// A treePath is a leaf at leafDepth, with its siblings from the root down.
type treePath struct {
	key, value, root *big.Int
	siblings         []*big.Int // filled up to treeLevels with zeros
}

func (m *maker) treePath() treePath {
	path := treePath{key: m.integer(scalarBits), value: m.integer(scalarBits)}
	for range leafDepth {
		path.siblings = append(path.siblings, m.integer(scalarBits))
	}
	path.siblings = append(path.siblings, small(make([]int64, treeLevels-leafDepth)...)...)

	path.root = m.apply("poseidon.circom", "Poseidon(3)", []*big.Int{path.key, path.value, big.NewInt(1)})[0]
	for level := leafDepth - 1; level >= 0; level-- {
		children := []*big.Int{path.root, path.siblings[level]}
		if path.key.Bit(level) == 1 {
			slices.Reverse(children)
		}
		path.root = m.apply("poseidon.circom", "Poseidon(2)", children)[0]
	}
	return path
}

// absentKey returns a key that is not in the tree, and whose path leads to the same leaf.
func (p treePath) absentKey() *big.Int {
	const firstDifference = leafDepth + 2
	return new(big.Int).SetBit(p.key, firstDifference, 1-p.key.Bit(firstDifference))
}

// treeLookup shows that a key is in the tree, or in odd rounds that one is not.
func (m *maker) treeLookup(round int) signals {
	path := m.treePath()
	input := signals{
		"enabled": small(1), "root": one(path.root), "siblings": path.siblings,
		"oldKey": one(path.key), "oldValue": one(path.value), "isOld0": small(0),
		"key": one(path.key), "value": one(path.value), "fnc": small(0),
	}
	if round%2 == 1 {
		input["key"], input["fnc"] = one(path.absentKey()), small(1)
	}
	return input
}

// treeChange updates a leaf, or in odd rounds inserts one beside it.
func (m *maker) treeChange(round int) signals {
	path := m.treePath()
	input := signals{
		"oldRoot": one(path.root), "siblings": path.siblings,
		"oldKey": one(path.key), "oldValue": one(path.value), "isOld0": small(0),
		"newKey": one(path.key), "newValue": one(m.integer(scalarBits)), "fnc": small(0, 1),
	}
	if round%2 == 1 {
		input["newKey"], input["fnc"] = one(path.absentKey()), small(1, 0)
	}
	return input
}
