package syntax_test

// The refusals of single constructs are among the rules in ../testdata/rules, where circom confirms them.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
)

func TestNestingIsBounded(t *testing.T) {
	for _, c := range []struct{ before, open, inside, close, after string }{
		{"x = ", "(", "1", ")", ";"},
		{"x = ", "[", "1", "]", ";"},
		{"x = ", "-(", "1", ")", ";"},
		{"x = ", "f(", "1", ")", ";"},
		{"x = ", "a[", "1", "]", ";"},
		{"x = ", "T()(", "1", ")", ";"},
		{"x = ", "a ? b : (", "1", ")", ";"},
		{"", "{", "", "}", ""},
		{"", "if (a) ", "{}", "", ""},
		{"", "if (a) {} else {", "", "}", ""},
		{"", "while (a) ", "{}", "", ""},
		{"", "for (i = 0; i; i++) ", "{}", "", ""},
	} {
		t.Run(c.open, func(t *testing.T) {
			nested := func(depth int) error {
				_, err := parse("template T() {" + c.before + strings.Repeat(c.open, depth) + c.inside +
					strings.Repeat(c.close, depth) + c.after + "}")
				return err
			}
			require.NoError(t, nested(limits.DefaultNesting))
			require.ErrorContains(t, nested(limits.DefaultNesting+1), limits.TooDeep(limits.DefaultNesting))
			require.ErrorContains(t, nested(100_000), limits.TooDeep(limits.DefaultNesting))
		})
	}
}

func TestChainsAreBounded(t *testing.T) {
	sum := func(operators int) string { return "1" + strings.Repeat(" + 1", operators) }
	branches := func(elses int) string { return "if (a) {}" + strings.Repeat(" else if (a) {}", elses) }
	for body, message := range map[string]string{
		"x = " + sum(limits.MaxDepth) + ";":        "",
		"x = " + sum(limits.MaxDepth+1) + ";":      "more than 10000 operators",
		"x = f(" + sum(limits.MaxDepth) + ") + 1;": "more than 10000 operators",
		branches(limits.MaxDepth):                  "",
		branches(limits.MaxDepth + 1):              "more than 10000 of else if",
	} {
		_, err := parse("template T() {" + body + "}")
		if message == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, message)
		}
	}
}

func TestOnlyTheFirstErrorsAreReported(t *testing.T) {
	_, err := parse("template T() {\n" + strings.Repeat("x = ;\n", 1000) + "}")
	lines := strings.Split(err.Error(), "\n")
	require.Len(t, lines, 10)
	require.Equal(t, `t.circom:11:5: expected an expression, but found ";"`, lines[9])
}

func TestBytesThatAreNoText(t *testing.T) {
	for text, message := range map[string]string{
		"template T\xE9() {}":                 "1:11: the byte 0xE9 is not UTF-8",
		"template T() { log(\"\xE9\"); }":     "1:20: the byte 0xE9 is not UTF-8",
		"t\x00e\x00":                          "1:2: this is a zero byte",
		"\x00t\x00e":                          "1:1: this is a zero byte",
		"template T() { \x1b[2J }":            "1:16: the character U+001B means nothing",
		"template T() { var a\u200b = 1; }":   "1:21: the character U+200B means nothing",
		strings.Repeat("long", 1000) + " T()": `found "longlonglonglonglonglonglonglo..."`,
	} {
		_, err := parse(text)
		require.ErrorContains(t, err, message)
	}
}

func TestACommentCannotHideALine(t *testing.T) {
	_, err := parse("template T() { // tie them\r a === b;\n}")
	require.ErrorContains(t, err, "1:16: this comment goes on past a lone carriage return")
	_, err = parse("// a library\rtemplate T() {}\r")
	require.ErrorContains(t, err, "1:1: this comment goes on past a lone carriage return")
	_, err = parse("template T() {\r/* a\rb */ // nothing follows\r \r\n}")
	require.NoError(t, err)
}

func TestStrings(t *testing.T) {
	file, err := parse(`template T() { log("größer\n", "a/*bc*/d"); }`)
	require.NoError(t, err)
	require.Equal(t, []syntax.LogArg{{Text: `größer\n`}, {Text: "a      d"}},
		file.Definitions[0].Body.Stmts[0].(*syntax.Log).Args)
}

func TestParseCall(t *testing.T) {
	parseCall := func(text string) (*syntax.Call, error) {
		return syntax.ParseCall(syntax.NewSource("main", text), limits.DefaultNesting)
	}
	for text, arguments := range map[string]string{"T": "", " T ( ) ": "", "T(1, 2 * 3)": "1 (2 * 3)"} {
		call, err := parseCall(text)
		require.NoError(t, err)
		require.Equal(t, "T", call.Name)
		require.Equal(t, arguments, showAll(call.Args, " "))
	}
	for text, message := range map[string]string{
		"":      "main:1:1: expected the name of a template",
		"T(1":   `main:1:4: expected "," or ")", but found the end of the text`,
		"T(1);": "main:1:5: expected nothing more",
		"T + 1": "main:1:1: the main component must be a template with its arguments",
	} {
		_, err := parseCall(text)
		require.ErrorContains(t, err, message)
	}
}

// FuzzParse demands errors at places within the text, or a tree whose nodes are at such places.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`pragma circom 2.2.3; pragma custom_templates; include "a.circom"; template custom extern_c parallel C {}`,
		"bus B(n) { signal {t} x[n]; A() a; } component main {public [a, b]} = T([1, 0x2f], f(3));",
		"function f(a) { while (a > 0) a \\= 2; for (var i = 0; i < 2; i++) { a--; } return a ? -a : ~a ** 2; }",
		"template T() { input B(2) {t} b; signal (p, q) <== U(1)(x <== b.x[0], y <== [1, 2]); p * q ==> _; V()(p); }",
		"template T() { /* a */ if (a) log(\"b\", (c, d)); else if (b) assert(c); else { c[0].in <-- 1; a === b; } } // c",
		"template T() { signal private input a\n compute { do { a++ } } var b = 'c'; \"open\n /* open",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err != nil {
			lines := strings.Split(text, "\n")
			for _, one := range err.(interface{ Unwrap() []error }).Unwrap() {
				var located *ir.Error
				require.ErrorAs(t, one, &located)
				at := located.Pos
				require.LessOrEqual(t, at.Column, len(lines[at.Line-1])+1)
				require.NotContains(t, one.Error(), "\x1b")
			}
			return
		}
		for _, def := range file.Definitions {
			syntax.Walk(def.Body, func(n syntax.Node) bool {
				require.Same(t, file.Source, n.Start().Source)
				require.Less(t, n.Start().Offset, len(text))
				return true
			})
		}
	})
}
