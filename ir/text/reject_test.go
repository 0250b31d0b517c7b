package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/stretchr/testify/require"
)

func requireRejected(t *testing.T, src, position, wording string) {
	t.Helper()
	_, err := text.Parse("f.llzk", []byte(src))
	var located *ir.Error
	require.ErrorAs(t, err, &located, "%.200s", src)
	require.True(t, strings.HasPrefix(err.Error(), "f.llzk:"+position), "%v", err)
	require.ErrorContains(t, err, wording)
}

func TestRejectedFiles(t *testing.T) {
	for _, c := range [][3]string{
		{"// nothing", "1:1:", "holds no LLZK module"},
		{"module {\n", "1:8:", "not closed"},
		{"module { \x1b }", "1:10:", `unexpected character '\x1b'`},
		{`module attributes {veridise.lang = "llzk"} {}`, "1:1:", "write llzk.lang"},
		{"struct.def @S<[@N]> {}", "1:1:", "poly.template"},
		{"struct.def @S {\r\n  struct.field @m : i1\r\n}", "2:3:", "write struct.member"},
		{"struct.def @\"\\1B[0m\" {}\nstruct.def @\"\\1B[0m\" {}", "2:1:", `@"\1B[0m" is defined twice`},
		{"module attributes {a, a} {}", "1:19:", "a is given twice"},
		{"global.def @g : !nope", "1:17:", "alias !nope is not defined"},
		{"#a = [#a]", "1:7:", "in terms of itself"},
		{"#a = 1\n#a = 2", "2:1:", "defined twice"},
		{"global.def @g : !array.type<2x3 x i1>", "1:31:", "with commas"},
		{"global.def @g : !array.type<-2 x i1>", "1:29:", "a dimension is"},
		{"global.def @g : !pod.type<[@a: i1, @a: i1]>", "1:27:", "@a is declared twice"},
		{"global.def @g : !felt.typo", "1:17:", "unknown type"},
		{`include.from "C:\dir" as @n`, "1:17:", "unknown escape"},
		{`include.from "open`, "1:14:", "not closed"},
		{"function.def @f() {}", "1:1:", "must end with function.return"},
		{"verif.contract @c for @f() { ( }", "1:32:", "expected ')'"},
	} {
		requireRejected(t, c[0], c[1], c[2])
	}
}

func TestRejectedOps(t *testing.T) {
	for _, c := range [][3]string{
		{"%r = felt.const --1", "18", "expected an integer"},
		{"%r = felt.const " + strings.Repeat("9", 5000), "17", "longer than 4096 digits"},
		{"%r = arith.constant 9223372036854775808 : index", "6", "does not fit in an index"},
		{"%r = felt.neg %y", "15", "%y is not defined"},
		{"%r = felt.neg %x#1", "15", "there is no #1"},
		{"%x = felt.neg %x", "6", "%x is defined twice"},
		{"%r:2 = felt.neg %x", "8", "has 1 result, but 2 names"},
		{`%r = felt.neg %x : !felt.type<"bn128">`, "6", "%x has type !felt.type, but is used as"},
		{"%r = array.read %a[%x, %i] : <2,3 x !felt.type>, !felt.type", "6", "used as index"},
		{"%r = array.extract %a[%i, %i] : <2,3 x !felt.type>", "6", "fewer indices"},
		{"%r = bool.cmp slt(%x, %x)", "6", "one of eq, ne, lt"},
		{"%r = pod.new {@a = %b, @a = %b} : <[@a: i1]>", "6", "@a is given twice"},
		{"%r = poly.applymap(%i) affine_map<()[s] -> (s)>", "6", "0 dimensions and 1 symbol"},
		{"channel.push %x", "1", "unknown op 'channel.push'"},
		{"verif.assume_all %b", "1", "unknown op"},
		{"scf.if %b { function.return }", "13", "must be the last op"},
		{"%r = scf.if %b -> i1 { scf.yield %b : i1 }", "6", "needs an else"},
		{"%r = scf.execute_region -> i1 { scf.yield %i : index }", "33", "must be of types (i1), not (index)"},
		{"scf.while : () -> () { } do { }", "1", "must end with scf.condition"},
		{"scf.execute_region { scf.yield ^next: }", "32", "several blocks"},
		{"function.def @g() { bool.assert %b }", "33", "%b is not defined"},
		{`"constrain.eq"(%x) : (!felt.type) -> ()`, "1", "expected 2 operands, found 1"},
		{`%r = "felt.const"() : () -> !felt.type`, "6", "value is missing"},
		{`%r = "felt.neg"(%x) : (!felt.type) -> i1`, "6", "has type !felt.type, not i1"},
		{`"function.call"() <{callee = @g, mapOpGroupSizes = array<i32: 1>}> : () -> ()`, "1", "do not agree"},
		{"smt.solver () : () -> () { constrain.eq %x, %x : !felt.type }", "28", "its effect would be lost"},
		{`"smt.solver"() ({ constrain.eq %x, %x : !felt.type }) : () -> ()`, "19", "its effect would be lost"},
		{"%r = builtin.unrealized_conversion_cast %b : i1 to !felt.type", "6", "only to !smt types"},
		{`%r = "builtin.unrealized_conversion_cast"(%b) : (i1) -> index`, "6", "only to !smt types"},
	} {
		requireRejected(t, inFunction(c[0]), "2:"+c[1]+":", c[2])
	}
}

func TestDeepInputIsRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"", "module {"}, {"#a = ", "["}, {"#a = ", "{a = "}, {"!a = ", "("}, {"!a = ", "!pod.type<[@a: "},
		{"#a = loc(", "fused["}, {"smt.solver ", "("}, {"#a = #other.attr", "<"},
		{"#a = affine_map<(d) -> ", "("}, {"#a = affine_map<(d) -> (", "-"}, {"#a = affine_map<(d) -> (", "d+"},
	} {
		requireRejected(t, c[0]+strings.Repeat(c[1], 1e6/len(c[1])), "1:", "nested more than 500 levels")
	}
	chain, doubling := "#a0 = 0\n", "#a0 = 0\n"
	for i := range 600 {
		chain += fmt.Sprintf("#a%d = [#a%d]\n", i+1, i)
		doubling += fmt.Sprintf("#a%d = [#a%d, #a%[2]d]\n", i+1, i)
	}
	requireRejected(t, chain, "", "nested more than")
	requireRejected(t, doubling, "", "expands to too much text")

	deep := []byte(strings.Repeat("module {", 600) + strings.Repeat("}", 600))
	_, err := text.Options{MaxDepth: 600}.Parse("f.llzk", deep)
	require.NoError(t, err)
}
