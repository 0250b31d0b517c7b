package interop_test

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// A verifyCall is the calldata of verifyProof(a, b, c, public): a selector, and then a word for each number.
type verifyCall []byte

const (
	selectorBytes = 4
	wordBytes     = 32
	// The word at which each argument starts.
	wordOfA, wordOfB, wordOfC, wordOfPublic = 0, 2, 6, 8
)

func (c verifyCall) bytesOf(word int) []byte { return c[selectorBytes+word*wordBytes:][:wordBytes] }
func (c verifyCall) at(word int) *big.Int    { return new(big.Int).SetBytes(c.bytesOf(word)) }

// with returns a copy that has other numbers from a word on.
func (c verifyCall) with(word int, numbers ...*big.Int) verifyCall {
	c = slices.Clone(c)
	for i, x := range numbers {
		x.FillBytes(c.bytesOf(word + i))
	}
	return c
}

func (c verifyCall) plus(word int, x *big.Int) verifyCall {
	return c.with(word, new(big.Int).Add(c.at(word), x))
}

// theirCall returns the arguments that snarkjs prints for a proof, after a selector, which it does not print.
func (f folder) theirCall(selector []byte, publicFile, proofFile string) verifyCall {
	printed := f.snarkjs(true, "zkey export soliditycalldata "+publicFile+" "+proofFile)
	flat := strings.NewReplacer("[", "", "]", "").Replace(printed)
	var numbers []string
	require.NoError(f.t, json.Unmarshal([]byte("["+flat+"]"), &numbers))
	data := slices.Clone(selector)
	for _, number := range numbers {
		x, isNumber := new(big.Int).SetString(number, 0)
		require.True(f.t, isNumber, number)
		data = append(data, x.FillBytes(make([]byte, wordBytes))...)
	}
	return data
}

// outsideSubgroup returns the words of a point that is on the curve of G2, and not in G2.
func outsideSubgroup(f folder) []*big.Int {
	var u bn254.E2
	point := bn254.MapToCurve2(u.SetOne()) // which does not clear the cofactor
	require.True(f.t, point.IsOnCurve())
	require.False(f.t, point.IsInSubGroup())
	number := func(x fp.Element) *big.Int { return x.BigInt(new(big.Int)) }
	return []*big.Int{number(point.X.A1), number(point.X.A0), number(point.Y.A1), number(point.Y.A0)}
}

// spoiledCalls returns the ways to spoil a good call, each of which must give false.
func spoiledCalls(f folder, good verifyCall) []call {
	// Not much more than a good proof needs, so that little is left when a precompile has burnt its share.
	const ordinaryGas = 250_000
	one, p, r := big.NewInt(1), fp.Modulus(), fr.Modulus()
	bad := func(about string, data verifyCall) call {
		return call{about: about, Data: data, Gas: ordinaryGas, want: returnsFalse}
	}
	return []call{
		bad("another public value", good.plus(wordOfPublic, one)),
		bad("a public value plus r", good.plus(wordOfPublic+1, r)),
		bad("a in place of c", good.with(wordOfC, good.at(wordOfA), good.at(wordOfA+1))),
		bad("a coordinate of a plus p", good.plus(wordOfA, p)),
		bad("a coordinate of b plus p", good.plus(wordOfB+2, p)),
		bad("a coordinate of c plus p", good.plus(wordOfC+1, p)),
		bad("a off the curve", good.plus(wordOfA+1, one)),
		bad("b in the order of proof.json",
			good.with(wordOfB, good.at(wordOfB+1), good.at(wordOfB), good.at(wordOfB+3), good.at(wordOfB+2))),
		bad("b outside the subgroup", good.with(wordOfB, outsideSubgroup(f)...)),
		bad("all points at infinity", good.with(wordOfA, slices.Repeat([]*big.Int{new(big.Int)}, wordOfPublic)...)),
	}
}

// starvedCalls are a good call with too little gas to finish. A check that was cut short must not count as passed.
func starvedCalls(good verifyCall) []call {
	return []call{
		{about: "no gas for the pairing", Data: good, Gas: 150_000, want: returnsFalse},
		{about: "no gas for the public values", Data: good, Gas: 8_000, want: runsOutOfGas},
	}
}

// delegator runs the verifier's code as its own. So the verifier's call of itself comes to a function that ends well,
// with an answer of the right size.
const delegator = `
contract Delegator {
    address immutable verifier = address(new Groth16Verifier());

    fallback(bytes calldata data) external returns (bytes memory answer) {
        if (msg.sender == address(this)) return data;
        (, answer) = verifier.delegatecall(data);
    }
}`

// snarkjsABIContracts tries the ABI both ways, on the files of checkTheirProof: our calldata on the contract of
// snarkjs, and its arguments on ours.
func snarkjsABIContracts(f folder, vk *circuits.VerifyingKey, public []*big.Int, proof *circuits.Proof) []contract {
	ourCalls := snarkjsCalls(public, proof)
	selector := ourCalls[0].Data[:selectorBytes] // which is right if the contract of snarkjs takes it
	good := f.theirCall(selector, "their_public.json", "their_proof.json")
	require.Equal(f.t, []byte(good), ourCalls[0].Data)
	accepted := []call{{about: "a good proof", Data: good, want: returnsTrue}}
	spoiled := spoiledCalls(f, good)

	var source strings.Builder
	require.NoError(f.t, vk.WriteSolidityWith(&source, circuits.SnarkjsABI))
	theirCalls := slices.Concat(accepted, spoiled, starvedCalls(good))
	return []contract{
		f.snarkjsContract("1.zkey", ourCalls...),
		{Source: source.String(), Name: "Groth16Verifier", Optimize: true, Calls: theirCalls},
		{Source: source.String(), Name: "Groth16Verifier", Optimize: false, Calls: theirCalls},
		{Source: source.String() + delegator, Name: "Delegator", Calls: spoiled[:1]},
	}
}
