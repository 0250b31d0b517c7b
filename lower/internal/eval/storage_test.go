package eval_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestAggregatesAreNotMergedOrAliased(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"equal arrays": {body: `
			%a = array.new %x, %x : !A
			%b = array.new %x, %x : !A
			array.write %a[%i0] = %y : !A, !F
			%out = array.read %b[%i0] : !A, !F`, runs: [][3]int64{{3, 4, 3}}},
		"equal PODs": {body: `
			%a = pod.new {@v = %x} : !P
			%b = pod.new {@v = %x} : !P
			pod.write %a[@v] = %y : !P, !F
			%out = pod.read %b[@v] : !P, !F`, runs: [][3]int64{{3, 4, 3}}},
		"an argument that the callee writes": {definitions: `
			function.def @spoil(%a: !A) FLAGS { PRELUDE
				array.write %a[%i0] = %k2 : !A, !F
				function.return
			}`, body: `
			%a = array.new %x, %y : !A
			function.call @spoil(%a) : (!A) -> ()
			%out = array.read %a[%i0] : !A, !F`, runs: [][3]int64{{1, 3, 1}}},
		"an array stored in a POD and read out": {body: `
			%a = array.new %x, %x : !A
			%p = pod.new {@a = %a} : <[@a: !A]>
			array.write %a[%i0] = %y : !A, !F
			%b = pod.read %p[@a] : <[@a: !A]>, !A
			array.write %b[%i0] = %y : !A, !F
			%c = pod.read %p[@a] : <[@a: !A]>, !A
			%out = array.read %c[%i0] : !A, !F`, runs: [][3]int64{{3, 4, 3}}},
	})
}

func TestIndicesOnTheWitness(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"a later write may hit the same element": {body: `
			%a = array.new : !A
			array.write %a[%ix] = %k1 : !A, !F
			array.write %a[%i0] = %k2 : !A, !F
			%out = array.read %a[%ix] : !A, !F`, runs: [][3]int64{{0, 0, 2}, {1, 0, 1}, {2, 0, stops}}},
		"a read sees a write that is overwritten": {body: `
			%a = array.new : !A
			array.write %a[%i0] = %k1 : !A, !F
			%out = array.read %a[%ix] : !A, !F
			array.write %a[%i0] = %k2 : !A, !F`, runs: [][3]int64{{0, 0, 1}, {1, 0, 0}}},
		"through a sub-array and across a branch": {body: `
			%m = array.new : <2,2 x !F>
			%set = bool.cmp eq(%y, %k1) : !F, !F
			scf.if %set { array.write %m[%i0, %i1] = %k1 : <2,2 x !F>, !F }
			%row = array.extract %m[%ix] : <2,2 x !F>
			array.write %m[%i0, %i1] = %k2 : <2,2 x !F>, !F
			%out = array.read %row[%i1] : !A, !F`, runs: [][3]int64{{0, 1, 1}, {0, 0, 0}, {1, 1, 0}}},
		"each dimension is checked on its own": {body: `
			%m = array.new %k0, %k1, %k2, %k10 : <2,2 x !F>
			%out = array.read %m[%ix, %iy] : <2,2 x !F>, !F`, runs: [][3]int64{{1, 0, 2}, {0, 2, stops}}},
		"two computed indices of one access": {body: `
			%m = array.new : <2,2 x !F>
			%v = array.new %k0, %k1, %k2, %k10 : <4 x !F>
			scf.for %i = %i0 to %ix step %i1 {
				%r = arith.divui %i, %i2 : index
				%rest = arith.remui %i, %i2 : index
				%c = arith.subi %i1, %rest : index
				%e = array.read %v[%i] : <4 x !F>, !F
				array.write %m[%r, %c] = %e : <2,2 x !F>, !F
			}
			%row = arith.divui %iy, %i2 : index
			%column = arith.remui %iy, %i2 : index
			%out = array.read %m[%row, %column] : <2,2 x !F>, !F`,
			runs: [][3]int64{{4, 0, 1}, {4, 1, 0}, {4, 2, 10}, {4, 3, 2}, {3, 2, 0}}},
		"an array without elements": {body: `
			%none = array.new : <0 x !F>
			%look = bool.cmp eq(%y, %k1) : !F, !F
			%out = scf.if %look -> !F {
				%e = array.read %none[%ix] : <0 x !F>, !F
				scf.yield %e : !F
			} else { scf.yield %k10 : !F }`, runs: [][3]int64{{0, 0, 10}, {0, 1, stops}}},
	})
}

func TestStatefulReadsAreNotReused(t *testing.T) {
	const increment = `
		%more = felt.add %before, %y : !F, !F
	`
	checkScenarios(t, map[string]scenario{
		"global": {definitions: `global.def @g : !F = 7`, body: `
			%before = global.read @g : !F` + increment + `
			global.write @g = %more : !F
			%after = global.read @g : !F
			%out = felt.mul %after, %before : !F, !F`, runs: [][3]int64{{0, 1, 56}}},
		"RAM": {body: `
			ram.store %i1, %k10 : !F
			%before = ram.load %i1 : !F` + increment + `
			ram.store %ix, %more : !F
			%after = ram.load %i1 : !F
			%out = felt.sub %after, %before : !F, !F`, runs: [][3]int64{{1, 1, 1}, {0, 1, 0}, {1 << 40, 1, 0}}},
	})
}

func TestChildWithEmptyInputAndUnwrittenOutput(t *testing.T) {
	scenario{definitions: `
		struct.def @Child {
			struct.member @sum : !F {llzk.pub}
			struct.member @unwritten : !F {llzk.pub}
			function.def @compute(%none: !array.type<0 x !F>) -> !struct.type<@Child> {
				%self = struct.new : <@Child>
				%half = felt.const 256 : !F
				%sum = felt.add %half, %half : !F, !F
				struct.writem %self[@sum] = %sum : <@Child>, !F
				function.return %self : !struct.type<@Child>
			}
			function.def @constrain(%self: !struct.type<@Child>, %none: !array.type<0 x !F>) { function.return }
		}`, body: `
		%none = array.new : <0 x !F>
		%child = function.call @Child::@compute(%none) : (!array.type<0 x !F>) -> !struct.type<@Child>
		%sum = struct.readm %child[@sum] : <@Child>, !F
		%unwritten = struct.readm %child[@unwritten] : <@Child>, !F
		%out = felt.add %sum, %unwritten : !F, !F`, runs: [][3]int64{{0, 0, 512}}}.check(t)
}

func TestConstraintReadsChoiceStoredInNewAggregate(t *testing.T) {
	const choose = `
		%k0 = felt.const 0 : !F
		%k7 = felt.const 7 : !F
		%a = pod.new {@v = %k7} : !P
		%b = pod.new {@v = %x} : !P
		%zero = bool.cmp eq(%x, %k0) : !F, !F
		%chosen = arith.select %zero, %a, %b : !P
		%box = pod.new {@p = %chosen} : <[@p: !P]>
		%p = pod.read %box[@p] : <[@p: !P]>, !P
		%v = pod.read %p[@v] : !P, !F`
	c, err := circuits.Compile(t.Context(), "choice.llzk", []byte(`
		!F = !felt.type<"bn128">
		!P = !pod.type<[@v: !F]>
		module attributes {llzk.lang, llzk.main = !struct.type<@Main>} { struct.def @Main {
			function.def @compute(%x: !F, %y: !F) -> !struct.type<@Main> {
				%self = struct.new : <@Main>
				function.return %self : !struct.type<@Main>
			}
			function.def @constrain(%self: !struct.type<@Main>, %x: !F, %y: !F) {`+choose+`
				constrain.eq %v, %y : !F, !F
				function.return
			}
		}}`), circuits.Options{})
	require.NoError(t, err)
	for input, holds := range map[string]bool{"[0, 7]": true, "[3, 3]": true, "[0, 0]": false, "[3, 7]": false} {
		_, err := c.Witness(t.Context(), circuits.InputJSON("input", []byte(input)), circuits.WitnessOptions{})
		require.Equal(t, holds, err == nil, "%s: %v", input, err)
	}
}
