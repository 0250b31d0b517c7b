package circuits_test

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// The tests in this file are faults that other compilers have had, and that need a whole circuit.

// A component is a struct with the input %x and the output @out. Both functions have the constants
// %i0, %i1 and %i3, @compute must define %out, and @constrain finds it read.
type component struct{ path, members, compute, constrain string }

func (c component) String() string {
	const prelude = "%i0 = arith.constant 0 : index\n%i1 = arith.constant 1 : index\n%i3 = arith.constant 3 : index\n"
	return strings.ReplaceAll(`struct.def `+c.path[strings.LastIndex(c.path, "@"):]+` {
		struct.member @out : !F {llzk.pub}
		`+c.members+`
		function.def @compute(%x: !F) -> SELF attributes {function.allow_non_native_field_ops} {
			%self = struct.new : SELF
			`+prelude+c.compute+`
			struct.writem %self[@out] = %out : SELF, !F
			function.return %self : SELF
		}
		function.def @constrain(%self: SELF, %x: !F) attributes {function.allow_non_native_field_ops} {
			%out = struct.readm %self[@out] : SELF, !F
			`+prelude+c.constrain+`
			function.return
		}
	}
	`, "SELF", "!struct.type<"+c.path+">")
}

// formula is a component whose output is %r of code, in both functions.
func formula(path, code string) component {
	return component{path: path, compute: strings.ReplaceAll(code, "%r =", "%out ="), constrain: code + "\nconstrain.eq %out, %r : !F, !F"}
}

// withChild adds a subcomponent on the same input, whose output both functions find in %NAME_out.
func (c component) withChild(name, path string) component {
	fill := strings.NewReplacer("NAME", name, "PATH", path, "CHILD", "!struct.type<"+path+">").Replace
	const read = "%NAME_out = struct.readm %NAME[@out] : CHILD, !F\n"
	c.members += fill("\nstruct.member @NAME : CHILD")
	c.compute = fill("%NAME = function.call PATH::@compute(%x) : (!F) -> CHILD\nstruct.writem %self[@NAME] = %NAME : SELF, CHILD\n"+read) + c.compute
	c.constrain = fill("%NAME = struct.readm %self[@NAME] : SELF, CHILD\nfunction.call PATH::@constrain(%NAME, %x) : (CHILD, !F) -> ()\n"+read) + c.constrain
	return c
}

func compileDefinitions(t *testing.T, opts circuits.Options, definitions ...string) (*circuits.Circuit, error) {
	source := "!F = !felt.type\n!A = !array.type<3 x !F>\nmodule attributes {llzk.lang, llzk.main = !struct.type<@Main>} {\n" + strings.Join(definitions, "") + "}"
	return circuits.Compile(t.Context(), "test.llzk", []byte(source), opts)
}

func TestOutputIsComputedAndForced(t *testing.T) {
	const p, square = 11, "%xx = felt.mul %x, %x : !F, !F\n"
	twice, squared := "%r = felt.add %x, %x : !F, !F", "%r = felt.mul %x, %x : !F, !F"
	for name, test := range map[string]struct {
		definitions []string
		want        func(x int) int
	}{
		"cube of a child's member that has the name of the parent's": {[]string{
			formula("@Child", twice).String(),
			formula("@Main", "%cc = felt.mul %c_out, %c_out : !F, !F\n%r = felt.mul %cc, %c_out : !F, !F").withChild("c", "@Child").String(),
		}, func(x int) int { return 8 * x * x * x }},
		"structs of one name in nested modules": {[]string{
			"module @a {", formula("@a::@Main", twice).String(), "module @b {", formula("@a::@b::@Main", squared).String(), "}}",
			formula("@Main", "%r = felt.sub %inner_out, %outer_out : !F, !F").withChild("outer", "@a::@Main").withChild("inner", "@a::@b::@Main").String(),
		}, func(x int) int { return x*x + (p-2)*x }},
		"a cube in each turn of a loop": {[]string{component{
			path: "@Main", members: "struct.member @cubes : !A",
			compute: square + `%xxx = felt.mul %xx, %x : !F, !F
				%cubes = array.new %x, %xx, %xxx : !A
				scf.for %i = %i0 to %i3 step %i1 {
					%v = array.read %cubes[%i] : !A, !F
					%three = felt.const 3 : !F
					%cube = felt.pow %v, %three : !F, !F
					array.write %cubes[%i] = %cube : !A, !F
				}
				struct.writem %self[@cubes] = %cubes : SELF, !A
				%out = array.read %cubes[%i1] : !A, !F`,
			constrain: square + `%xxx = felt.mul %xx, %x : !F, !F
				%in = array.new %x, %xx, %xxx : !A
				%cubes = struct.readm %self[@cubes] : SELF, !A
				scf.for %i = %i0 to %i3 step %i1 {
					%v = array.read %in[%i] : !A, !F
					%vv = felt.mul %v, %v : !F, !F
					%vvv = felt.mul %vv, %v : !F, !F
					%cube = array.read %cubes[%i] : !A, !F
					constrain.eq %cube, %vvv : !F, !F
				}
				%second = array.read %cubes[%i1] : !A, !F
				constrain.eq %out, %second : !F, !F`,
		}.String()}, func(x int) int { return x * x * x * x * x * x }},
		"an array stored in a member and read out": {[]string{component{
			path: "@Main", members: "struct.member @held : !A",
			compute: square + `%a = array.new %x, %x, %x : !A
				struct.writem %self[@held] = %a : SELF, !A
				array.write %a[%i0] = %xx : !A, !F
				%read = struct.readm %self[@held] : SELF, !A
				%b = array.extract %read[] : !A
				array.write %b[%i0] = %xx : !A, !F
				%c = struct.readm %self[@held] : SELF, !A
				%out = array.read %c[%i0] : !A, !F`,
			constrain: `%held = struct.readm %self[@held] : SELF, !A
				%first = array.read %held[%i0] : !A, !F
				constrain.eq %first, %x : !F, !F
				constrain.eq %out, %x : !F, !F`,
		}.String()}, func(x int) int { return x }},
		"zero test whose inverse divides by zero": {[]string{component{
			path: "@Main", members: "struct.member @inverse : !F",
			compute: `%one = felt.const 1 : !F
				%inverse = felt.div %one, %x : !F, !F
				struct.writem %self[@inverse] = %inverse : SELF, !F
				%product = felt.mul %x, %inverse : !F, !F
				%out = felt.sub %one, %product : !F, !F`,
			constrain: `%zero = felt.const 0 : !F
				%one = felt.const 1 : !F
				%inverse = struct.readm %self[@inverse] : SELF, !F
				%product = felt.mul %x, %inverse : !F, !F
				%rest = felt.sub %one, %product : !F, !F
				constrain.eq %out, %rest : !F, !F
				%both = felt.mul %x, %out : !F, !F
				constrain.eq %both, %zero : !F, !F`,
		}.String()}, func(x int) int { return 1 - min(x, 1) }},
	} {
		t.Run(name, func(t *testing.T) {
			// With x public, it is wire 2 at every level.
			definitions := slices.Clone(test.definitions)
			main := &definitions[len(definitions)-1]
			*main = strings.ReplaceAll(*main, "%x: !F", "%x: !F {llzk.pub}")
			forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
				opts.Field = fmt.Sprint(p)
				circuit, err := compileDefinitions(t, opts, definitions...)
				require.NoError(t, err)
				search := r1cstest.New(t, circuit.Proved())
				for x := range p {
					witness, err := solve(t, circuit, fmt.Sprintf("[%d]", x))
					require.NoError(t, err)
					require.EqualValues(t, test.want(x)%p, witness.Public()[0].Int64(), "x=%d", x)
					for out := range p {
						require.Equal(t, out == test.want(x)%p, search.Satisfiable(map[r1cs.Wire]int{1: out, 2: x}), "x=%d out=%d", x, out)
					}
				}
			})
		})
	}
}

func TestWriteToAnArrayReadFromAMemberIsRefused(t *testing.T) {
	_, err := compileDefinitions(t, circuits.Options{}, component{path: "@Main", members: "struct.member @held : !A", compute: `
		%a = array.new %x, %x, %x : !A
		struct.writem %self[@held] = %a : SELF, !A
		%read = struct.readm %self[@held] : SELF, !A
		%out = felt.neg %x : !F
		array.write %read[%i0] = %out : !A, !F`}.String())
	require.ErrorContains(t, err, "the storage of a member is read-only; copy it first")
}

func TestOtherRowsAreRefusedInAChildAndBesideTheCurrentRow(t *testing.T) {
	for _, offset := range []int{-1, 1} {
		child := component{path: "@Child", members: "struct.member @m : !F {column}", compute: "%out = felt.neg %x : !F",
			constrain: fmt.Sprintf(`%%now = struct.readm %%self[@m] : SELF, !F {tableOffset = 0 : index}
				%%other = struct.readm %%self[@m] : SELF, !F {tableOffset = %d : index}
				constrain.eq %%now, %%other : !F, !F`, offset)}
		parent := formula("@Main", "%r = felt.neg %c_out : !F").withChild("c", "@Child")
		_, err := compileDefinitions(t, circuits.Options{}, child.String(), parent.String())
		require.ErrorContains(t, err, "tableOffset reads another row")
		require.Regexp(t, `^test\.llzk:\d+:\d+: `, err.Error())

		child.constrain = strings.Replace(child.constrain, fmt.Sprint("= ", offset), "= 0", 1)
		_, err = compileDefinitions(t, circuits.Options{}, child.String(), parent.String())
		require.NoError(t, err)
	}
}

func TestEqualityOfLengthsAndBooleans(t *testing.T) {
	for _, constraint := range []string{
		"constrain.eq %m, %n : index, index",
		"%same = arith.cmpi eq, %m, %n : index\n%true = arith.constant true\nconstrain.eq %same, %true : i1, i1",
	} {
		for _, length := range []int{3, 2} {
			main := formula("@Main", "%r = felt.neg %x : !F")
			main.constrain += fmt.Sprintf(`
				%%a = array.new : !A
				%%b = array.new : <%d x !F>
				%%m = array.len %%a, %%i0 : !A
				%%n = array.len %%b, %%i0 : !array.type<%[1]d x !F>
				%s`, length, constraint)
			_, err := compileDefinitions(t, circuits.Options{}, main.String())
			if length == 3 {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, "differ")
			}
		}
	}
}

// requireOutput checks %r of code on %v, when that is the input and when it is a constant.
func requireOutput(t *testing.T, field, code string, v, want *big.Int) {
	t.Helper()
	for _, operand := range []string{"%zero = felt.const 0 : !F\n%v = felt.add %x, %zero : !F, !F\n", fmt.Sprintf("%%v = felt.const %d : !F\n", v)} {
		circuit, err := compileDefinitions(t, circuits.Options{Field: field, Optimization: circuits.O0}, formula("@Main", operand+code).String())
		require.NoError(t, err)
		witness, err := solve(t, circuit, fmt.Sprintf("[%d]", v))
		require.NoError(t, err)
		require.Equal(t, want.String(), witness.Public()[0].String(), "%s on %d", operand+code, v)
	}
}

func TestValuesAndShiftsAroundAMachineWord(t *testing.T) {
	const same = "%one = felt.const 1 : !F\n%r = felt.mul %v, %one : !F, !F"
	for field, values := range map[string][]uint64{"bn254": {1 << 63, 1<<64 - 1}, "goldilocks": {1 << 63, 1<<64 - 1<<32}} {
		for _, value := range values {
			v := new(big.Int).SetUint64(value)
			requireOutput(t, field, same, v, v)
		}
	}
	p := ecc.BN254.ScalarField()
	shifted := new(big.Int).Sub(p, big.NewInt(12345))
	code := fmt.Sprintf("%%a = felt.const %d : !F\n%%r = felt.OP %%a, %%v : !F, !F", shifted)
	amounts := []*big.Int{new(big.Int).Sub(p, big.NewInt(1))}
	for _, n := range []int64{0, 63, 64, 65, 253, 254, 256} {
		amounts = append(amounts, big.NewInt(n))
	}
	for _, n := range amounts {
		left, right := new(big.Int).Exp(big.NewInt(2), n, p), new(big.Int)
		if n.IsUint64() {
			right.Rsh(shifted, uint(n.Uint64()))
		}
		requireOutput(t, "bn254", strings.Replace(code, "OP", "shl", 1), n, left.Mod(left.Mul(left, shifted), p))
		requireOutput(t, "bn254", strings.Replace(code, "OP", "shr", 1), n, right)
	}
}

func TestUnusedAndSummedPublicInputsAreBound(t *testing.T) {
	forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
		circuit, err := circuits.Compile(t.Context(), "test.llzk", equations(t, "x*(a+b) == 6"), opts)
		require.NoError(t, err)
		witness, err := solve(t, circuit, "[1,2,1, 0,2,0,0]")
		require.NoError(t, err)
		provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
		require.NoError(t, err)
		proof, err := provingKey.Prove(t.Context(), witness)
		require.NoError(t, err)
		one, two := big.NewInt(1), big.NewInt(2)
		require.NoError(t, verifyingKey.Verify([]*big.Int{one, two, one}, proof))
		require.ErrorAs(t, verifyingKey.Verify([]*big.Int{two, one, one}, proof), new(*circuits.FalseError))
		require.ErrorAs(t, verifyingKey.Verify([]*big.Int{one, two, two}, proof), new(*circuits.FalseError))
	})
}

func TestExportCountsOnlyInputsThatHaveAWire(t *testing.T) {
	for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
		circuit, err := circuits.Compile(t.Context(), "test.llzk", equations(t, "x == 3; y*y == a"), circuits.Options{Optimization: level})
		require.NoError(t, err)
		witness, err := solve(t, circuit, "[4,0,0, 9,3,2,9]")
		require.NoError(t, err)
		file := bytesOf(t, circuit.WriteR1CS)
		// The header comes first, and has these counts after the prime.
		var header struct{ Wires, Outputs, Public, Private uint32 }
		_, err = binary.Decode(file[12+12+4+32:], binary.LittleEndian, &header)
		require.NoError(t, err)
		require.EqualValues(t, 3, header.Public)
		require.Equal(t, header.Wires, 1+header.Outputs+header.Public+header.Private, "every wire is an input at -O %s", level)

		rows, err := iden3.ReadR1CS(file)
		require.NoError(t, err)
		values, err := iden3.ReadWitness(bytesOf(t, witness.WriteWTNS), rows.Pool)
		require.NoError(t, err)
		require.Len(t, values.Values, int(header.Wires))
		_, holds := rows.Check(values)
		require.True(t, holds)
	}
}

func TestOrderOfComponentsChangesNoCount(t *testing.T) {
	twice, cube := formula("@Twice", "%r = felt.add %x, %x : !F, !F"), formula("@Cube", "%xx = felt.mul %x, %x : !F, !F\n%r = felt.mul %xx, %x : !F, !F")
	main := formula("@Main", "%r = felt.mul %a_out, %b_out : !F, !F")
	forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
		first, err := compileDefinitions(t, opts, twice.String(), cube.String(), main.withChild("a", "@Twice").withChild("b", "@Cube").String())
		require.NoError(t, err)
		second, err := compileDefinitions(t, opts, main.withChild("b", "@Cube").withChild("a", "@Twice").String(), cube.String(), twice.String())
		require.NoError(t, err)
		require.Equal(t, first.Size(), second.Size())
	})
}
