package placement_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// The tests go through package circuits, which compiles the sources. More are there, with a real key.

const source = `pragma circom 2.1.0;
template Add(k) { signal input in; signal output out <== in + k; }
template Twice() { signal input in; signal output out <== Add(100)(in) ; }
template Main() {
    signal input x;
    signal unread <-- x + 7;
    signal first <== Add(1)(x);
    signal second <== Add(2)(x);
    signal looped[2];
    for (var i = 0; i < 2; i++) { looped[i] <== Twice()(x + i); }
    component m_0_1 = Add(3); m_0_1.in <== x;
    component m_1_1 = Add(4); m_1_1.in <== x;
}
component main = Main();
`

// symbols has the names of that source as it was saved elsewhere, where each anonymous component had another line and
// offset. The first has an offset with fewer digits than the second, so their order is not that of their names.
const symbols = `1,1,4,main.x
2,2,4,main.unread
3,-1,4,main.first
4,-1,4,main.second
5,-1,4,main.looped[0]
6,-1,4,main.looped[1]
7,3,1,main.Add_31_1010.out
8,-1,1,main.Add_31_1010.in
9,4,0,main.Add_30_990.out
10,-1,0,main.Add_30_990.in
11,-1,3,main.Twice_33_1100[0].out
12,-1,3,main.Twice_33_1100[0].in
13,-1,2,main.Twice_33_1100[0].Add_20_500.out
14,-1,2,main.Twice_33_1100[0].Add_20_500.in
15,-1,3,main.Twice_33_1100[1].out
16,-1,3,main.Twice_33_1100[1].in
17,5,2,main.Twice_33_1100[1].Add_20_500.out
18,-1,2,main.Twice_33_1100[1].Add_20_500.in
19,6,5,main.m_0_1.out
20,-1,5,main.m_0_1.in
21,7,6,main.m_1_1.out
22,-1,6,main.m_1_1.in
`

// placedValues returns circom's wires after the constant, for x = 10. Each must fit into one byte.
func placedValues(t *testing.T, symbols string) ([]byte, error) {
	t.Helper()
	files := fstest.MapFS{"c.circom": {Data: []byte(source)}, "c.sym": {Data: []byte(symbols)}}
	circuit, err := circuits.CompileFS(t.Context(), files, "c.circom", circuits.Options{Names: "c.sym"})
	if err != nil {
		return nil, err
	}
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[10]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	var file strings.Builder
	require.NoError(t, witness.WriteWTNS(&file))
	const firstValue, valueBytes = 76, 32
	var values []byte
	for at := firstValue + valueBytes; at < file.Len(); at += valueBytes {
		values = append(values, file.String()[at])
	}
	return values, nil
}

func TestAnonymousComponentsMayHaveMoved(t *testing.T) {
	values, err := placedValues(t, symbols)
	require.NoError(t, err)
	require.Equal(t, []byte{10, 10 + 7, 10 + 2, 10 + 1, 11 + 100, 10 + 3, 10 + 4}, values)
}

func TestLinesOfRemovedSignalsMayBeLeftOut(t *testing.T) {
	var kept strings.Builder
	for line := range strings.Lines(symbols) {
		if !strings.Contains(line, ",-1,") {
			kept.WriteString(line)
		}
	}
	values, err := placedValues(t, kept.String())
	require.NoError(t, err)
	require.Equal(t, []byte{10, 10 + 7, 10 + 2, 10 + 1, 11 + 100, 10 + 3, 10 + 4}, values)
}

func TestOtherAnonymousComponentsAreRefused(t *testing.T) {
	_, err := placedValues(t, strings.ReplaceAll(symbols, "Add_31_", "Sub_31_"))
	require.ErrorContains(t, err, "it has the signal main.Sub_31_1010.out, which the source lacks")

	_, err = placedValues(t, symbols+"23,-1,0,main.Add_40_2000.out\n")
	require.ErrorContains(t, err, "it has the signal main.Add_40_2000.out, which the source lacks")
}
