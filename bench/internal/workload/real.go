package workload

import (
	"bytes"
	"math/big"
	"path/filepath"
	"strconv"

	"github.com/consensys/gnark-crypto/ecc/bn254/twistededwards"
)

// A Real is a circuit of a real project. Its file in the folder mains includes the project's npm package.
type Real struct {
	Name string

	main   string // the name of its file in mains, without the extension
	size   int    // what replaces SIZE in a file that serves several circuits
	inputs func(random) (inputs, error)
}

// AllReal lists the real circuits, from the smallest.
func AllReal() []Real {
	return []Real{
		{Name: "eddsa", main: "eddsa", inputs: eddsaInputs},
		Semaphore(),
		{Name: "smt", main: "smt", inputs: smtInputs},
		poseidonChain("poseidon", 256),
		{Name: "rsa", main: "rsa", inputs: rsaInputs},
		sha256Of("sha256", 2048),
		{Name: "email", main: "email", inputs: emailInputs},
	}
}

// Semaphore returns the circuit whose proofs are quick enough to make by the thousand.
func Semaphore() Real { return Real{Name: "semaphore", main: "semaphore", inputs: semaphoreInputs} }

// LargestKeyPower is the k for which a domain of 2^k holds every circuit of ForKeys.
const LargestKeyPower = 18

// ForKeys lists the real circuits on which keys are measured. The cost of a key follows its domain, the power of two
// that holds the rows, so after Semaphore come two circuits that nearly fill a domain of 2^16, and two for 2^18.
// Poseidon's wires hold whole field elements, and SHA-256's hold bits, which are far cheaper to prove.
func ForKeys() []Real {
	return []Real{
		Semaphore(),
		poseidonChain("poseidon-16", 256),
		sha256Of("sha256-16", 896),
		poseidonChain("poseidon-18", 1024),
		sha256Of("sha256-18", 3968),
	}
}

// IncludeDirs lists the folders in which the real circuits look for their includes.
func IncludeDirs(nodeModules string) []string {
	return []string{
		nodeModules,
		filepath.Join(nodeModules, "circomlib", "circuits"),
		filepath.Join(nodeModules, "@zk-kit", "binary-merkle-root.circom", "src"),
	}
}

// Write puts the source and an input in dir.
func (c Real) Write(dir string) error {
	source, err := sources.ReadFile("mains/" + c.main + ".circom")
	if err != nil {
		return err
	}
	source = bytes.ReplaceAll(source, []byte("SIZE"), []byte(strconv.Itoa(c.size)))
	values, err := c.inputs(newRandom())
	if err != nil {
		return err
	}
	return write(dir, source, values)
}

// scalarBits is a size at which a number is below the order of Baby Jubjub's base point.
const scalarBits = 250

func small(values ...int64) (list []*big.Int) {
	for _, value := range values {
		list = append(list, big.NewInt(value))
	}
	return list
}

// eddsaInputs switches off the circuit's last comparison, so that it needs no true signature. The work is the same.
func eddsaInputs(r random) (inputs, error) {
	// circomlib's curve has a = 168700 and gnark's has a = -1, so their x differ by the root of -168700.
	curve := twistededwards.GetEdwardsCurve()
	x, y := curve.Base.X, curve.Base.Y
	scale := curve.A
	scale.SetInt64(-168700)
	scale.Sqrt(&scale)
	x.Div(&x, &scale)
	pointX := []*big.Int{x.BigInt(new(big.Int))}
	pointY := []*big.Int{y.BigInt(new(big.Int))}
	return inputs{
		"enabled": small(0),
		"Ax":      pointX,
		"Ay":      pointY,
		"R8x":     pointX,
		"R8y":     pointY,
		"S":       r.integers(1, scalarBits),
		"M":       r.integers(1, scalarBits),
	}, nil
}

func semaphoreInputs(r random) (inputs, error) {
	const depth = 20
	return inputs{
		"secret":              r.integers(1, scalarBits),
		"merkleProofLength":   small(depth),
		"merkleProofIndex":    r.integers(1, depth),
		"merkleProofSiblings": r.integers(depth, scalarBits),
		"message":             r.integers(1, scalarBits),
		"scope":               r.integers(1, scalarBits),
	}, nil
}

// smtInputs inserts a leaf into an empty tree.
func smtInputs(r random) (inputs, error) {
	const depth = 64
	return inputs{
		"fnc":      small(1, 0),
		"oldRoot":  small(0),
		"siblings": small(make([]int64, depth)...),
		"oldKey":   small(0),
		"oldValue": small(0),
		"isOld0":   small(1),
		"newKey":   r.integers(1, scalarBits),
		"newValue": r.integers(1, scalarBits),
	}, nil
}

func poseidonChain(name string, hashes int) Real {
	values := func(r random) (inputs, error) { return inputs{"in": r.integers(hashes+1, scalarBits)}, nil }
	return Real{Name: name, main: "poseidon", size: hashes, inputs: values}
}

func sha256Of(name string, bits int) Real {
	values := func(r random) (inputs, error) { return inputs{"in": r.integers(bits, 1)}, nil }
	return Real{Name: name, main: "sha256", size: bits, inputs: values}
}
