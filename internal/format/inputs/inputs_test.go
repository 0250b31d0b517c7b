package inputs

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

const (
	prime       = "21888242871839275222246405745257275088548364400416034343698204186575808495617"
	primeMinus1 = "21888242871839275222246405745257275088548364400416034343698204186575808495616"
	primePlus5  = "21888242871839275222246405745257275088548364400416034343698204186575808495622"
)

func newPool(t testing.TB, name string) *field.Pool {
	f, err := field.Named(name)
	require.NoError(t, err)
	return f.NewPool().Scratch(0)
}

func port(name string, dims ...int) r1cs.Port { return r1cs.Port{Name: name, Dims: dims} }

// parse returns the leaves in decimal, separated by spaces.
func parse(pool *field.Pool, text string, ports ...r1cs.Port) (string, error) {
	return parseForm(pool, text, Form{Ports: ports})
}

func parseForm(pool *field.Pool, text string, form Form) (string, error) {
	values, err := Parse("in.json", []byte(text), form, pool)
	var texts []string
	for _, v := range values.Inputs {
		texts = append(texts, pool.Text(v))
	}
	return strings.Join(texts, " "), err
}

func TestIntegers(t *testing.T) {
	pool := newPool(t, "bn254")
	for literal, want := range map[string]string{
		`0`: "0", `-0`: "0", `"007"`: "7", `"\u0034\u0032"`: "42",
		`500000000000007004`: "500000000000007004", `500000000000007005`: "500000000000007005",
		`9223372036854775807`: "9223372036854775807", `9223372036854775808`: "9223372036854775808",
		`"18446744073709551615"`: "18446744073709551615",
		`"0x42"`:                 "66", `"0XfF"`: "255", `"0x0"`: "0", `"0x1e3"`: "483",
		`"0xffffffffffffffff"`: "18446744073709551615",
		`-1`:                   primeMinus1, `"-1"`: primeMinus1, `"-0x1"`: primeMinus1,
		primeMinus1: primeMinus1, "-" + primeMinus1: "1",
		`"` + strings.Repeat("0", 5000) + `9"`: "9",

		`true`: "1", `false`: "0", `[5]`: "5", `["0x10"]`: "16", `[true]`: "1",
		`"0b101"`: "5", `"0B11"`: "3", `"0o17"`: "15", `"-0O1"`: primeMinus1, `"0x0b1"`: "177", `"017"`: "17",
		`"0b1` + strings.Repeat("0", 64) + `"`: "18446744073709551616",
		`"+5"`:                                 "5", `"+0x10"`: "16", `" 5"`: "5", `"\t-1 \r\n"`: primeMinus1,
		`"\u00a05"`: "5",

		`5.0`: "5", `1e3`: "1000", `1E+3`: "1000", `1.5e1`: "15", `1200e-2`: "12", `-1.00`: primeMinus1,
		`0.0`: "0", `-0e999999999999999999999`: "0", `0.001e3`: "1", `9007199254740991.0`: "9007199254740991",
	} {
		got, err := parse(pool, `{"x": `+literal+`}`, r1cs.Port{Name: "x"})
		require.NoError(t, err, literal)
		require.Equal(t, want, got, literal)
	}
}

func TestBadIntegers(t *testing.T) {
	pool := newPool(t, "bn254")
	for problem, literals := range map[string][]string{
		"has no digits": {`""`, `"-"`, `" "`, `"+"`},
		"is not a decimal, 0x, 0o or 0b integer": {
			`"abc"`, `"0x"`, `"0xg1"`, `"12f"`, `"+-5"`, `"--5"`, `"- 5"`, `"1 000"`, `"1,000"`, `"1_000"`, `"0b12"`,
			`"0o8"`,
			`"0x-5"`, `"５"`, `"true"`,
		},
		"has a fraction": {`1.5`, `1e-1`, `1.00000000000000001`, `1e-999999999999999999999`},
		"is 2^53 or more and has a point or an exponent, so it may have been rounded; write all its digits": {
			`9007199254740992.0`, `-9007199254740992e0`, `1e16`, `1e21`, `-1E+999999999`, `1e999999999999999999999`,
		},
		"has a point or an exponent inside quotes, which is ambiguous; write an integer with all its digits": {
			`"1.5"`, `"1.000"`, `"1e3"`,
		},
		"is null, not an integer":      {`null`},
		"has length 0, not 1":          {`[]`},
		"has length 2, not 1":          {`[5, 6]`},
		"is an object, not an integer": {`{"y": 5}`},
		"is out of range: its magnitude must be below the field's prime; " +
			"WitnessOptions.Reduce takes it modulo the prime, as circom does": {
			prime, primePlus5, "-" + prime, `"0x` + strings.Repeat("f", 64) + `"`, strings.Repeat("9", 3_000_000),
		},
	} {
		for _, literal := range literals {
			_, err := parse(pool, `{"x": `+literal+`}`, r1cs.Port{Name: "x"})
			require.EqualError(t, err, `in.json:1:7: input "x" must be one integer, but it `+problem, "%.80s", literal)
		}
	}
}

func TestReduce(t *testing.T) {
	for _, name := range []string{"bn254", "babybear"} {
		pool := newPool(t, name)
		for _, literal := range []string{
			"5", prime, primePlus5, "-" + primePlus5, "0x" + strings.Repeat("f", 64), "9223372036854775807",
			strings.Repeat("1234567", 1000), "-0b" + strings.Repeat("110", 1000),
		} {
			want, _ := new(big.Int).SetString(literal, 0)
			got, err := parseForm(pool, `["`+literal+`"]`, Form{Ports: []r1cs.Port{{}}, Reduce: true})
			require.NoError(t, err)
			require.Equal(t, want.Mod(want, pool.Prime()).String(), got, "%.80s", literal)
		}
		_, err := parseForm(pool, `[1e77]`, Form{Ports: []r1cs.Port{{}}, Reduce: true})
		require.ErrorContains(t, err, "may have been rounded")
	}
}

func TestMergedDimensions(t *testing.T) {
	pool := newPool(t, "bn254")
	for _, text := range []string{
		`{"m": [[[1,2],[3,4],[5,6]], [[7,8],[9,10],[11,12]]]}`,
		`{"m": [[1,2],[3,4],[5,6],[7,8],[9,10],[11,12]]}`,
		`{"m": [[1,2,3,4,5,6], [7,8,9,10,11,12]]}`,
		`{"m[1]": [7,8,9,10,11,12], "m[0][0]": [1,2], "m[0][1]": [3,4], "m[0][2][1]": 6, "main.m[0][2][0]": 5}`,
	} {
		got, err := parse(pool, text, port("m", 2, 3, 2))
		require.NoError(t, err, text)
		require.Equal(t, "1 2 3 4 5 6 7 8 9 10 11 12", got, text)
	}
	for text, want := range map[string]string{
		`{"m": [[1,2,3,4],[5,6,7,8],[9,10,11,12]]}`:          "element [0] has length 4, not 6",
		`{"m": [[1,2],[3,4],[5,6],[7,8],[9,10],[11]]}`:       "element [5] has length 1, not 2",
		`{"m": [[1,2,3,4,5,6],[1,2,3,4,5,6],[1,2,3,4,5,6]]}`: "it has length 3, not 2",
		`{"m": [[1,2,3,4,5,6]]}`:                             "it has length 1, not 2",
		`{"m[0]": [1,2,3,4,5,6]}`:                            "element [1][0][0] is missing",
		`{"m[0][0][1]": 1, "m[0]": [1,2,3,4,5,6]}`:           "element [1] is given twice",
		`{"m[2]": [1,2,3,4,5,6]}`:                            `unknown input "m[2]"`,
		`{"m[-1]": [1,2,3,4,5,6]}`:                           `unknown input "m[-1]"`,
	} {
		_, err := parse(pool, text, port("m", 2, 3, 2))
		require.ErrorContains(t, err, want, text)
	}
	got, err := parse(pool, `{"one": 5}`, port("one", 1, 1))
	require.NoError(t, err)
	require.Equal(t, "5", got)
}

func TestRangeOfSmallFields(t *testing.T) {
	for _, name := range []string{"babybear", "goldilocks"} {
		pool := newPool(t, name)
		greatest := new(big.Int).Sub(pool.Prime(), big.NewInt(1))
		got, err := parse(pool, fmt.Sprintf("[%d, -1]", greatest), r1cs.Port{}, r1cs.Port{})
		require.NoError(t, err)
		require.Equal(t, fmt.Sprintf("%d %d", greatest, greatest), got)
		_, err = parse(pool, fmt.Sprintf("[%d]", pool.Prime()), r1cs.Port{})
		require.ErrorContains(t, err, "out of range")
	}
}

func TestShapes(t *testing.T) {
	pool := newPool(t, "bn254")
	ports := []r1cs.Port{port("a", 2), port("m", 2, 1, 2), port("none", 2, 0), port("x")}
	for _, text := range []string{
		`{"a": [1, 2], "m": [[[3, 4]], [[5, 6]]], "none": [[], []], "x": 7}`,
		`{"x":7,"none":[],"m":[3,4,5,6],"\u0061":["1","2"]}`,
		"\r\n[ [1\t,2 ] ,\r\n[ 3,4,5,6\n],[ ],7 ]",
	} {
		got, err := parse(pool, text, ports...)
		require.NoError(t, err, text)
		require.Equal(t, "1 2 3 4 5 6 7", got, text)
	}
	for _, text := range []string{`{}`, `[]`} {
		got, err := parse(pool, text)
		require.NoError(t, err)
		require.Empty(t, got)
	}
}

func TestBadShapes(t *testing.T) {
	const (
		a     = `input "a" must be an array of shape [2], but `
		m     = `input "m" must be an array of shape [2][3] (or flat, [6]), but `
		takes = `; the circuit takes a[2], m[2][3]`
	)
	pool := newPool(t, "bn254")
	for text, want := range map[string]string{
		`{"a": [1,2,3], "m": [1,2,3,4,5]}`: `1:7: ` + a + `it has length 3, not 2`,
		`{"a": [1,2,[{"]":"\""}],null]}`:   `1:7: ` + a + `it has length 4, not 2`,
		`{"a": [1]}`:                       `1:7: ` + a + `it has length 1, not 2`,
		`{"a": 1}`:                         `1:7: ` + a + `it is a number, not an array`,
		`{"a": [[1],[2]]}`:                 `1:8: ` + a + `element [0] is an array, not an integer`,
		`{"a": [1,2]}`:                     `1:1: ` + m + `it is missing`,
		`[[1,2]]`:                          `1:1: ` + m + `it is missing`,
		"{\"a\": [1,2],\n \"a\": [1,2]}":   `2:8: ` + a + `element [0] is given twice`,
		`{"m": []}`:                        `1:7: ` + m + `it has length 0, not 6`,
		`{"m": [[1,2],[3,4],[5,6]]}`:       `1:8: ` + m + `element [0] has length 2, not 3`,
		`{"m": [[1,2,3],4,5,6]}`:           `1:16: ` + m + `element [1] is a number, not an array`,
		`{"m": [1,2,3,[4,5,6]]}`:           `1:14: ` + m + `element [3] is an array, not an integer`,
		`{"m": [[1,2,3],[4,5,null]]}`:      `1:21: ` + m + `element [1][2] is null, not an integer`,
		`{"A\u001b": 1}`:                   `1:2: unknown input "A\x1b"` + takes,
		`[[1,2],[1,2,3,4,5,6],7]`:          `1:22: too many inputs` + takes,
		`5`:                                `1:1: expected an object of inputs by name or an array of inputs by position, found a number` + takes,
		" \n":                              `1:1: the input is empty; expected a JSON object or array`,
		`{"a": [1,2,]}`:                    `1:12: not valid JSON: remove the comma after the last element`,
		`{"a": [0x1]}`:                     `1:9: not valid JSON: put a hexadecimal integer in double quotes`,
		`{"a": [0b1]}`:                     `1:9: not valid JSON: put a binary or octal integer in double quotes`,
		`{"a": [+1]}`:                      `1:8: not valid JSON: remove the plus sign, or put the integer in double quotes`,
		`{"a": [True]}`:                    `1:8: not valid JSON: write true and false in lower case`,
		`{'a': 1}`:                         `1:2: not valid JSON: strings need double quotes`,
		"// note\n{}":                      `1:1: not valid JSON: comments are not allowed`,
		"[\x001\x00]\x00":                  `1:2: not valid JSON: found a NUL byte; save the file as UTF-8`,
		`{"a": [1,2`:                       `1:10: not valid JSON: the text is cut short or ends wrongly`,
		`{“a”: 1}`:                         `1:2: not valid JSON: found a character that is not ASCII, such as a curly quote or a no-break space; type it again`,
		"```json\n{}\n```":                 `1:1: not valid JSON: remove the Markdown fence around the text`,
		`{"a": [1,NaN]}`:                   `1:10: not valid JSON: NaN and Infinity are not integers`,
		`{"a": [-Infinity]}`:               `1:9: not valid JSON: NaN and Infinity are not integers`,
		"{}\n{}\n":                         `2:1: not valid JSON: a second value follows the first`,
		`{"a": secret}`:                    `1:7: not valid JSON`,
		strings.Repeat("[", 1_000_000):     `1:10001: not valid JSON: a comma or colon is missing, or the nesting is too deep`,
	} {
		_, err := parse(pool, text, port("a", 2), port("m", 2, 3))
		require.EqualError(t, err, "in.json:"+want, "%.80s", text)
	}
}

func TestInputsWithoutUsableNames(t *testing.T) {
	pool := newPool(t, "bn254")
	_, err := parse(pool, `{"": 1}`, r1cs.Port{Dims: []int{3}})
	require.EqualError(t, err, "in.json:1:2: input #1 has no name of its own, so give the inputs as an array, "+
		`by position, or call it "$arg0"; the circuit takes #1[3]`)
	got, err := parse(pool, `{"main.$arg1": 2, "$arg0": 1}`, r1cs.Port{}, r1cs.Port{})
	require.NoError(t, err)
	require.Equal(t, "1 2", got)
	_, err = parse(pool, `{"$arg0": 1}`, r1cs.Port{}, r1cs.Port{})
	require.ErrorContains(t, err, "input #2 has no name of its own")
	_, err = parse(pool, `{"x": 1}`, r1cs.Port{Name: "x"}, r1cs.Port{Name: "x"})
	require.ErrorContains(t, err, "no name of its own")
	_, err = parse(pool, `[1, null]`, r1cs.Port{}, r1cs.Port{})
	require.EqualError(t, err, "in.json:1:5: input #2 must be one integer, but it is null, not an integer")
}

func FuzzParse(f *testing.F) {
	f.Add(`{"x": "-0x1f", "m": [[1, 2], [3, "\u0034"]]}`)
	f.Add(`[1e3, [1, 2, 3, 4, {"]": [true]}]]`)
	f.Add(`{"main.x": 5.0, "m[0]": [1, 2], "m[1]": [3, 4], "p": [{"x": 1, "y": 2}, [3, "0b1"]]}`)
	ports := []r1cs.Port{port("x"), port("m", 2, 2), inBuses(port("p.x", 2), 1), inBuses(port("p.y", 2), 1)}
	f.Fuzz(func(t *testing.T, text string) {
		values, err := Parse("in.json", []byte(text), Form{Ports: ports}, newPool(t, "bn254"))
		if err != nil {
			require.IsType(t, &ir.Error{}, err)
		} else {
			require.Len(t, values.Inputs, 9)
		}
	})
}

func BenchmarkMillionValues(b *testing.B) {
	const count = 1_000_000
	for name, literal := range map[string]string{"small": "123456", "large": `"` + prime[1:] + `"`} {
		data := []byte("[[" + strings.Repeat(literal+",", count-1) + literal + "]]")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := Parse("in.json", data, Form{Ports: []r1cs.Port{port("", count)}}, newPool(b, "bn254"))
				require.NoError(b, err)
			}
		})
	}
}
