package inputs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

func inBuses(p r1cs.Port, ranks ...int) r1cs.Port {
	p.BusRanks = ranks
	return p
}

// segments stands for "input Segment() s[2]; signal input k", where a Segment has "Point() ends[2]" and
// then "signal tag", and a Point has y before x.
var segments = []r1cs.Port{
	inBuses(port("s.ends.y", 2, 2), 1, 1),
	inBuses(port("s.ends.x", 2, 2), 1, 1),
	inBuses(port("s.tag", 2), 1),
	port("k"),
}

// segmentObjects numbers the signals from 1 in the order of their declaration.
const (
	segmentObjects = `{"k": 11, "s": [
		{"tag": 5, "ends": [{"x": 2, "y": 1}, {"x": 4, "y": 3}]},
		{"ends": [{"y": 6, "x": 7}, {"y": 8, "x": 9}], "tag": 10}]}`
	segmentLeaves = "1 3 6 8 2 4 7 9 5 10 11"
)

var segmentsByName = []string{
	segmentObjects,
	`{"s": [1,2,3,4,5,6,7,8,9,10], "k": 11}`,
	`{"s": [[1,2,3,4,5], [6,7,8,9,10]], "k": 11}`,
	`{"s": [{"ends": [1,2,3,4], "tag": [5]}, {"ends": [[6,7],[8,9]], "tag": 10}], "k": 11}`,
	`{"s[0]": [1,2,3,4,5], "s[1].ends[0]": {"y": 6, "x": 7}, "s[1].ends[1]": [8,9], "s[1].tag": 10, "k": 11}`,
	`{"s.ends.y": [[1,3],[6,8]], "s.ends.x": [2,4,7,9], "s.tag": [5,10], "k": 11}`,
	`{"s": {"ends": {"y": [1,3,6,8], "x": [2,4,7,9]}, "tag": [5,10]}, "k": 11}`,
}

func TestFormsOfABus(t *testing.T) {
	for _, text := range append(segmentsByName, `[[1,3,6,8], [2,4,7,9], [5,10], 11]`) {
		got, err := parse(newPool(t, "bn254"), text, segments...)
		require.NoError(t, err, text)
		require.Equal(t, segmentLeaves, got, text)
	}
}

func TestBadBuses(t *testing.T) {
	const s = `input "s" must be an array of shape [2] of objects with ends, tag (or flat, [10]), but `
	for text, want := range map[string]string{
		`{"s": [1,2,3]}`:                  `1:7: ` + s + `it has length 3, not 10`,
		`{"s": 1}`:                        `1:7: ` + s + `it is a number, not an array`,
		`{"s": [{}, {}, {}]}`:             `1:7: ` + s + `it has length 3, not 2`,
		`{"s": [{"tga": 1}, {}]}`:         `1:9: ` + s + `element [0] has the unknown field "tga"`,
		`{"s": [{}, {"tag": null}]}`:      `1:20: input "s[1].tag" must be one integer, but it is null, not an integer`,
		`{"s[0].tag": 1, "s.tag": [1,2]}`: `1:27: input "s.tag" must be an array of shape [2], but element [0] is given twice`,
		`{"s.top": 1}`:                    `1:2: unknown input "s.top"`,

		strings.Replace(segmentObjects, `, "x": 9`, "", 1): `1:1: input "s.ends.x" must be an array of shape [2][2] ` +
			`(or flat, [4]), but element [1][1] is missing`,
	} {
		_, err := parse(newPool(t, "bn254"), text, segments...)
		require.ErrorContains(t, err, "in.json:"+want, text)
	}
}

func TestFlatOrderFollowsTheTypeOfTheBus(t *testing.T) {
	pool := newPool(t, "bn254")
	x, y := port("p.x", 2), port("p.y", 2)
	const flat = `{"p": [1, 2, 3, 4]}`
	arrayOfBuses, err := parse(pool, flat, inBuses(x, 1), inBuses(y, 1))
	require.NoError(t, err)
	require.Equal(t, "1 3 2 4", arrayOfBuses)
	busOfArrays, err := parse(pool, flat, inBuses(x, 0), inBuses(y, 0))
	require.NoError(t, err)
	require.Equal(t, "1 2 3 4", busOfArrays)

	for _, text := range []string{flat, `{"p": [[1, 2], [3, 4]]}`} {
		_, err = parse(pool, text, x, y)
		require.ErrorContains(t, err, "is a flat list, whose order is ambiguous")
	}
	for _, text := range []string{`{"p": {"x": [1, 2], "y": [3, 4]}}`, `{"p": [{"x": 1, "y": 3}, {"x": 2, "y": 4}]}`} {
		got, err := parse(pool, text, x, y)
		require.NoError(t, err)
		require.Equal(t, "1 2 3 4", got)
	}
	// Fields of unequal length can only be those of one bus.
	got, err := parse(pool, `{"p": [1, 2, 3]}`, x, port("p.z"))
	require.NoError(t, err)
	require.Equal(t, "1 2 3", got)
}

// segmentsInFull is segments with a port for each signal of each bus.
func segmentsInFull() Form {
	form := Form{HasSourceNames: true}
	for _, s := range []string{"s[0]", "s[1]"} {
		for _, name := range []string{".ends[0].y", ".ends[0].x", ".ends[1].y", ".ends[1].x", ".tag"} {
			form.Ports = append(form.Ports, port(s+name))
		}
	}
	form.Ports = append(form.Ports, port("k"))
	return form
}

func TestFormsOfABusWithAPortForEachSignal(t *testing.T) {
	for _, text := range append(segmentsByName, `[1,2,3,4,5,6,7,8,9,10,11]`) {
		got, err := parseForm(newPool(t, "bn254"), text, segmentsInFull())
		require.NoError(t, err, text)
		require.Equal(t, "1 2 3 4 5 6 7 8 9 10 11", got, text)
	}
	for text, want := range map[string]string{
		`{"s": [1,2,3]}`:  `1:7: input "s" must be an array of shape [2] of objects with ends, tag (or flat, [10]), but it has`,
		`{"s[2].tag": 1}`: `1:2: unknown input "s[2].tag"`,

		strings.Replace(segmentObjects, `, "x": 9`, "", 1): `1:1: input "s[1].ends[1].x" must be one integer, but it is missing`,
	} {
		_, err := parseForm(newPool(t, "bn254"), text, segmentsInFull())
		require.ErrorContains(t, err, "in.json:"+want, text)
	}
}

func TestSourceNamesTellABusOfArraysFromAnArrayOfBuses(t *testing.T) {
	form := Form{HasSourceNames: true, Ports: []r1cs.Port{port("p.x", 2), port("p.y", 2)}}
	got, err := parseForm(newPool(t, "bn254"), `{"p": [1, 2, 3, 4]}`, form)
	require.NoError(t, err)
	require.Equal(t, "1 2 3 4", got)
	_, err = parseForm(newPool(t, "bn254"), `{"p": [{"x": 1, "y": 3}, {"x": 2, "y": 4}]}`, form)
	require.ErrorContains(t, err, `input "p" must be an object with x, y (or flat, [4])`)
}

func TestPortsThatFillNoArrayKeepTheirOwnNames(t *testing.T) {
	for _, names := range [][]string{
		{"p[1].x"},
		{"p[1].x", "p[0].x"},
		{"p[0].x", "p[00].x", "p[2].x"},
		{"a[0].b.c", "a.b[0].c"},
		{"a.b[0].c", "a[1].b.c"},
		{"p[0].x", "p[1].x", "p[0].y"},
		{"p[0].x[0]", "p[0].x[1]"},
		{"p[99999999999999999999].x", "p[-1].y", "p[.z"},
		{"p", "p[0].x"},
	} {
		form := Form{HasSourceNames: true}
		var entries, want []string
		for i, name := range names {
			form.Ports = append(form.Ports, port(name))
			want = append(want, strings.Repeat("1", i+1))
			entries = append(entries, `"`+name+`": `+want[i])
		}
		got, err := parseForm(newPool(t, "bn254"), "{"+strings.Join(entries, ",")+"}", form)
		require.NoError(t, err, names)
		require.Equal(t, strings.Join(want, " "), got, names)
	}
}

func TestEveryArgumentKeepsItsOwnName(t *testing.T) {
	names := []string{"p", "p.x", "q.a", "q.a.b", "q.", ".", "r[0]", "r[1].x", "main", "main.p",
		strings.Repeat("d.", 100)}
	var ports []r1cs.Port
	var entries, want []string
	for i, name := range names {
		ports = append(ports, port(name))
		want = append(want, strings.Repeat("1", i+1))
		entries = append(entries, `"`+name+`": `+want[i])
	}
	got, err := parse(newPool(t, "bn254"), "{"+strings.Join(entries, ",")+"}", ports...)
	require.NoError(t, err)
	require.Equal(t, strings.Join(want, " "), got)
}

func TestTheExamplesOfThePackageComment(t *testing.T) {
	form := Form{Ports: []r1cs.Port{
		{Name: "a"},
		{Name: "p.x", Dims: []int{2}, BusRanks: []int{1}},
		{Name: "p.y", Dims: []int{2}, BusRanks: []int{1}},
	}}
	for _, text := range []string{
		`{"a": 1, "p": [{"x": 2, "y": 3}, {"x": 4, "y": 5}]}`,
		`{"a": 1, "p": [2, 3, 4, 5]}`,
		`{"a": 1, "p.x": [2, 4], "p.y": [3, 5]}`,
		`{"main.a": 1, "p[0]": [2, 3], "p[1].x": 4, "p[1].y": 5}`,
	} {
		given, err := Parse("input.json", []byte(text), form, newPool(t, "bn254"))
		require.NoError(t, err, text)
		require.Equal(t, []field.Value{1, 2, 4, 3, 5}, given.Inputs, text)
	}
}
