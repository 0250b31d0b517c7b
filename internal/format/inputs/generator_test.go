package inputs

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// generatorForm is what circom's generator says of the inputs a, m[2][2] and p[2], a bus with the signals x and y[2].
func generatorForm() GeneratorForm {
	sizes := map[string]int{"a": 1, "m": 4, "p": 6, "p[0].x": 1, "p[0].y": 2, "p[1].x": 1, "p[1].y": 2}
	return GeneratorForm{Count: 11, Size: func(name string) (int, bool) { return sizes[name], sizes[name] > 0 }}
}

func spellNamed(pool *field.Pool, inputs []compiled.NamedInput) string {
	var words []string
	for _, input := range inputs {
		words = append(words, input.Name+":")
		for _, v := range input.Values {
			words = append(words, pool.SignedText(v))
		}
	}
	return strings.Join(words, " ")
}

func TestParseForGenerator(t *testing.T) {
	const flat = "a: 1 m: 2 3 4 -5 p: 6 7 8 9 10 11"
	const byField = "a: 1 m: 2 3 4 -5 p[0].x: 6 p[0].y: 7 8 p[1].x: 9 p[1].y: 10 11"
	pool := newPool(t, "bn254")
	for text, want := range map[string]string{
		`{"a": 1, "m": [[2, 3], [4, -5]], "p": [6, 7, 8, 9, 10, 11]}`:                                       flat,
		`{"main.a": [true], "m": ["2", "0x3", 4.0, "-5"], "p": [[6, 7, 8], [9, 10, 11]], "none": [[], []]}`: flat,
		`{"a": 1, "m": [2, 3, 4, -5], "main.p": [{"x": 6, "y": [7, 8]}, {"x": 9, "y": [10, 11]}]}`:          byField,
		`{"a": 1, "m": [2, 3, 4, -5], "p[0]": {"x": 6, "y": [7, 8]}, "p[1].x": 9, "p[1].y": [10, 11]}`:      byField,
	} {
		inputs, err := ParseForGenerator("in.json", []byte(text), generatorForm(), pool)
		require.NoError(t, err, text)
		require.Equal(t, want, spellNamed(pool, inputs))
	}
}

func TestParseForGeneratorRefuses(t *testing.T) {
	const hint = "the witness generator cannot list its inputs, but with circom's .sym file as Options.Names"
	const m = `input "m" must be an array of 4 integers, but `
	pool := newPool(t, "bn254")
	for text, want := range map[string]string{
		`{"a": 777,}`:       "1:11: not valid JSON: remove the comma",
		`[777]`:             "1:1: expected an object of inputs by name, found an array; only the circom source says",
		`{"b": 777}`:        `1:2: unknown input "b"; ` + hint,
		`{"m[0]": [777]}`:   `1:2: unknown input "m[0]"; give an array whole`,
		`{"p": [{"z": 7}]}`: `1:9: unknown input "p[0].z"`,
		`{"a": [777, 777]}`: `1:7: input "a" must be one integer, but it has 2`,
		`{"a": "777x"}`:     `1:7: input "a" must be one integer, but it is not a decimal`,
		`{"m": 777}`:        "1:7: " + m + "it has 1",
		`{"m": []}`:         "1:7: " + m + "it has 0",

		`{"a": ` + prime + `}`:           `1:7: input "a" must be one integer, but it is out of range`,
		`{"m": [[777, 1], [1, null]]}`:   "1:22: " + m + "element [1][1] is null, not an integer",
		`{"m": [[777], [1, 1, 1]]}`:      "1:15: " + m + "element [1] has length 3, not 1 like those before it",
		`{"m": [[777, 1], 1, 1]}`:        "1:18: " + m + "element [1] is a number, not an array like those before it",
		`{"m": [777, [1, 1, 1]]}`:        "1:13: " + m + "element [1] is an array, not an integer",
		`{"b": [[], [777]]}`:             `1:2: unknown input "b"`,
		`{"a": 777, "main.a": 777}`:      `1:22: input "main.a" must be one integer, but it is given twice`,
		`{"p[0].x":7,"p":[7,7,7,7,7,7]}`: `1:17: input "p" must be an array of 6 integers, but it is given twice`,
		`{"p":[7,7,7,7,7,7],"p[0].x":7}`: `1:29: input "p[0].x" must be one integer, but it is given twice`,

		`{}`:                      "1:1: an input is missing: the circuit takes 11 integers, and lacks 11 of them since it was given none; " + hint,
		`{"a": 777, "p[1].x": 7}`: "lacks 9 of them since it was given only a, p[1].x; " + hint,

		strings.Repeat(`{"p":`, 5000) + "777" + strings.Repeat("}", 5000):             "unknown input",
		`{"a":` + strings.Repeat("[", 5000) + "777" + strings.Repeat("]", 5000) + "}": "is an array, not an integer",
	} {
		_, err := ParseForGenerator("in.json", []byte(text), generatorForm(), pool)
		require.IsType(t, &ir.Error{}, err)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "777")
	}
}

func TestByNameForGenerator(t *testing.T) {
	pool := newPool(t, "bn254")
	ones := func(n int) (integers []*big.Int) {
		for range n {
			integers = append(integers, big.NewInt(1))
		}
		return integers
	}
	large, _ := new(big.Int).SetString(primePlus5, 10)
	values := map[string][]*big.Int{"main.a": {large}, "m": ones(4), "p": ones(6), "none": nil}
	form := generatorForm()
	_, err := ByNameForGenerator(values, form, pool)
	require.ErrorContains(t, err, `input "main.a" must be one integer, but it is out of range`)
	form.Reduce = true
	inputs, err := ByNameForGenerator(values, form, pool)
	require.NoError(t, err)
	require.Equal(t, "m: 1 1 1 1 a: 5 p: 1 1 1 1 1 1", spellNamed(pool, inputs))

	for want, values := range map[string]map[string][]*big.Int{
		`unknown input "b"`:                                   {"b": ones(1)},
		"an array of 4 integers, but it has 3":                {"m": ones(3)},
		"element [1] is nil, not an integer":                  {"m": {big.NewInt(1), nil, nil, nil}},
		`"main.a" must be one integer, but it is given twice`: {"a": ones(1), "main.a": ones(1)},
		"lacks 10 of them":                                    {"a": ones(1)},
	} {
		_, err := ByNameForGenerator(values, form, pool)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParseForGenerator(f *testing.F) {
	f.Add(`{"a": 1, "m": [[2, 3], [4, -5]], "p": [{"x": 6, "y": [7, 8]}, {"x": 9, "y": [10, 11]}], "z": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		form := generatorForm()
		inputs, err := ParseForGenerator("in.json", []byte(text), form, newPool(t, "bn254"))
		if err != nil {
			return
		}
		total := 0
		for _, input := range inputs {
			size, _ := form.Size(input.Name)
			require.Len(t, input.Values, size)
			total += size
		}
		require.Equal(t, form.Count, total)
	})
}
