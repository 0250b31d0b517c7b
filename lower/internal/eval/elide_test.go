package eval_test

import "testing"

func TestUpdatesMeanWhatTheirCopiesDo(t *testing.T) {
	const (
		pods = `
			%a = array.new %x, %x : !A
			%p = pod.new {@a = %a, @b = %a} : <[@a: !A, @b: !A]>
			%q = pod.new {@a = %a, @b = %a} : <[@a: !A, @b: !A]>
			%copy = pod.read %p[@a] : <[@a: !A, @b: !A]>, !A`
		set = `
			array.write %copy[%i0] = %y : !A, !F`
		first = `
			%now = pod.read %p[@a] : <[@a: !A, @b: !A]>, !A
			%out = array.read %now[%i0] : !A, !F`
	)
	storeIn := func(target string) string { return "\npod.write " + target + " = %copy : <[@a: !A, @b: !A]>, !A" }
	checkScenarios(t, map[string]scenario{
		"stored back":              {body: pods + set + storeIn("%p[@a]") + first, runs: [][3]int64{{3, 4, 4}}},
		"stored in another POD":    {body: pods + set + storeIn("%q[@a]") + first, runs: [][3]int64{{3, 4, 3}}},
		"stored in another record": {body: pods + set + storeIn("%p[@b]") + first, runs: [][3]int64{{3, 4, 3}}},
		"read before it is stored": {body: pods + set + first + storeIn("%p[@a]"), runs: [][3]int64{{3, 4, 3}}},
		"written again after it is stored": {body: pods + set + storeIn("%p[@a]") + `
			array.write %copy[%i0] = %k10 : !A, !F` + first, runs: [][3]int64{{3, 4, 4}}},
		"the source changes in between": {body: pods + `
			%b = array.new %k10, %k10 : !A
			pod.write %p[@a] = %b : <[@a: !A, @b: !A]>, !A
			array.write %copy[%i1] = %y : !A, !F` + storeIn("%p[@a]") + first, runs: [][3]int64{{3, 4, 3}}},
	})
}
