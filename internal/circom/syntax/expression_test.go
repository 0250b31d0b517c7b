package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/limits"
)

var spellings = map[syntax.Operator]string{
	syntax.Add: "+", syntax.Sub: "-", syntax.Mul: "*", syntax.Div: "/", syntax.Pow: "**", syntax.IntDiv: `\`,
	syntax.Mod: "%", syntax.ShiftLeft: "<<", syntax.ShiftRight: ">>", syntax.BitAnd: "&", syntax.BitOr: "|",
	syntax.BitXor: "^", syntax.Equal: "==", syntax.NotEqual: "!=", syntax.Less: "<", syntax.LessEqual: "<=",
	syntax.Greater: ">", syntax.GreaterEqual: ">=", syntax.And: "&&", syntax.Or: "||",
	syntax.Negate: "-", syntax.Not: "!", syntax.Complement: "~",
}

// levels has the binary operators from the loosest to the tightest. TestGroupingIsThatOfCircom confirms them.
var levels = []string{"||", "&&", "== != < <= > >=", "|", "^", "&", "<< >>", "+ -", `* / \ %`, "**"}

var unaryOperators = []string{"-", "!", "~"}

func parse(text string) (*syntax.File, error) {
	return syntax.Parse(syntax.NewSource("t.circom", text), limits.DefaultNesting)
}

// shown returns the statements of a body, with each operation in parentheses.
func shown(t *testing.T, body string) string {
	t.Helper()
	file, err := parse("template T() {" + body + "}")
	require.NoError(t, err)
	return showAll(file.Definitions[0].Body.Stmts, " ")
}

func showAll[N syntax.Node](nodes []N, separator string) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = show(n)
	}
	return strings.Join(texts, separator)
}

func show(n syntax.Node) string {
	switch n := n.(type) {
	case nil:
		return "nothing;"
	case *syntax.Block:
		return "{" + showAll(n.Stmts, " ") + "}"
	case *syntax.Declaration:
		return "declare " + n.Symbol.Name + ";"
	case *syntax.Assignment:
		return fmt.Sprintf("%s %s %s;", show(n.Target), n.Op, show(n.Value))
	case *syntax.If:
		return fmt.Sprintf("<if %s %s else %s>", show(n.Cond), show(n.Then), show(n.Else))
	case *syntax.Loop:
		return fmt.Sprintf("<while %s %s then %s>", show(n.Cond), show(n.Body), show(n.Step))
	case *syntax.Access:
		return n.Name
	case *syntax.Number:
		return n.Digits
	case *syntax.Unary:
		return "(" + spellings[n.Op] + show(n.X) + ")"
	case *syntax.Binary:
		return fmt.Sprintf("(%s %s %s)", show(n.X), spellings[n.Op], show(n.Y))
	case *syntax.Conditional:
		return fmt.Sprintf("(%s ? %s : %s)", show(n.Cond), show(n.Then), show(n.Else))
	case *syntax.Tuple:
		return "(" + showAll(n.Elements, ", ") + ")"
	}
	return fmt.Sprintf("%T", n)
}

// A grouping is an expression in a, b and c, and the same with all its parentheses.
type grouping struct{ plain, grouped string }

// groupings has every pair of operators.
func groupings() (all []grouping) {
	add := func(plain, grouped, first, second string) {
		all = append(all, grouping{fmt.Sprintf(plain, first, second), fmt.Sprintf(grouped, first, second)})
	}
	for firstLevel, operators := range levels {
		for first := range strings.FieldsSeq(operators) {
			for secondLevel, operators := range levels {
				for second := range strings.FieldsSeq(operators) {
					if secondLevel > firstLevel {
						add("a %s b %s c", "(a %s (b %s c))", first, second)
					} else {
						add("a %s b %s c", "((a %s b) %s c)", first, second)
					}
				}
			}
			for _, unary := range unaryOperators {
				add("%sa %s b", "((%sa) %s b)", unary, first)
				add("a %s %sb", "(a %s (%sb))", first, unary)
			}
			add("a %s b ? c : b %s c", "((a %s b) ? c : (b %s c))", first, first)
		}
	}
	return all
}

func TestGrouping(t *testing.T) {
	for _, g := range groupings() {
		require.Equal(t, "x = "+g.grouped+";", shown(t, "x = "+g.plain+";"))
	}
}

func TestShorthands(t *testing.T) {
	for body, meaning := range map[string]string{
		"x++; x--;":                         "x = (x + 1); x = (x - 1);",
		"a ==> b; a --> b; a <-- b;":        "b <== a; b <-- a; a <-- b;",
		"a<--b; a-->b; x=a<-b;":             "a <-- b; b <-- a; x = (a < (-b));",
		"var x = 1, y;":                     "declare x; x = 1; declare y;",
		"signal (a, b) <== (c, d);":         "declare a; declare b; (a, b) <== (c, d);",
		"T()(x);":                           "() <== *syntax.Anonymous;",
		"for (var i = 0; i < n; i++) x--;":  "{declare i; i = 0; <while (i < n) x = (x - 1); then i = (i + 1);>}",
		"if (a) if (b) x = 1; else x = 2;":  "<if a <if b x = 1; else x = 2;> else nothing;>",
		"if (a) {} else if (b) {} else { }": "<if a {} else <if b {} else {}>>",
	} {
		require.Equal(t, meaning, shown(t, body))
	}
	for operator := range strings.FieldsSeq(`+ - * / \ % ** << >> & | ^`) {
		require.Equal(t, "x = (x "+operator+" (a || b));", shown(t, "x "+operator+"= a || b;"))
	}
}
