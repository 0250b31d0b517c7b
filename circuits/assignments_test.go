package circuits

import (
	"bytes"
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// Each statement lists the signals that it assigns after "=>".
const assigningCircom = `pragma circom 2.2.0;
bus Point() { signal x; signal y[2]; }
template Double() {
    signal input in[2];
    signal output out;
    out <== 2 * in[0] + in[1]; // => d[0].out d[1].out late.out
}
template Main() {
    signal input a, b;
    signal output q, root, copy, bits[3];
    output Point() p;
    signal never, either, spot[2];
    q <-- a \ b; // => q
    root <-- 4; // => root
    copy <== q; // => copy
    bits[2] <-- 0; // => bits[2]
    for (var i = 0; i < 2; i++) {
        bits[i] <-- (a >> i) & 1; // => bits[0] bits[1]
    }
    component d[2];
    for (var i = 0; i < 2; i++) {
        d[i] = Double();
        d[i].in[0] <== a; // => d[0].in[0] d[1].in[0]
        d[i].in[1] <== 7; // => d[0].in[1] d[1].in[1]
    }
    p.x <== a; // => p.x
    p.y <== [a, b]; // => p.y[0] p.y[1]
    component late = Double();
    late.in[0] <== b; // => late.in[0]
    if (a > b) {
        either <-- 1; // => either
        late.in[1] <-- 1; // => late.in[1]
    } else {
        either <-- 2;
        late.in[1] <-- 2;
    }
    spot[a & 1] <-- b; // => spot[0] spot[1]
}
component main = Main();
`

const assigningLLZK = `!F = !felt.type
!Main = !struct.type<@Main>
!Inputs = !pod.type<[@in: !array.type<2 x !F>]>
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
  struct.def @Main {
    struct.member @first : !F {llzk.pub}
    struct.member @second : !F
    struct.member @filled : !array.type<2 x !F>
    struct.member @twin : !array.type<2 x !F>
    struct.member @given : !array.type<2 x !F>
    struct.member @nested : !Inputs
    function.def @compute(%a: !F) -> !Main {
      %self = struct.new : !Main
      %i0 = arith.constant 0 : index
      %i1 = arith.constant 1 : index
      struct.writem %self[@first] = %a : !Main, !F // => first
      struct.writem %self[@second] = %a : !Main, !F // => second
      %filled = array.new : <2 x !F>
      array.write %filled[%i0] = %a : <2 x !F>, !F // => filled[0]
      array.write %filled[%i1] = %a : <2 x !F>, !F // => filled[1]
      struct.writem %self[@filled] = %filled : !Main, !array.type<2 x !F>
      struct.writem %self[@twin] = %filled : !Main, !array.type<2 x !F> // => twin[0] twin[1]
      %given = array.new %a, %a : <2 x !F> // => given[0] given[1]
      struct.writem %self[@given] = %given : !Main, !array.type<2 x !F>
      %pod = pod.new : !Inputs
      %in0 = pod.read %pod[@in] : !Inputs, !array.type<2 x !F>
      array.write %in0[%i0] = %a : <2 x !F>, !F // => nested.in[0]
      pod.write %pod[@in] = %in0 : !Inputs, !array.type<2 x !F>
      %in1 = pod.read %pod[@in] : !Inputs, !array.type<2 x !F>
      %old = array.read %in1[%i0] : <2 x !F>, !F
      array.write %in1[%i1] = %old : <2 x !F>, !F
      pod.write %pod[@in] = %in1 : !Inputs, !array.type<2 x !F> // => nested.in[1]
      struct.writem %self[@nested] = %pod : !Main, !Inputs
      function.return %self : !Main
    }
    function.def @constrain(%self: !Main, %a: !F) { function.return }
  }
}
`

// linesInComments returns the line that the comments of a source give to each signal.
func linesInComments(source string) map[string]int {
	lines := map[string]int{}
	comment := regexp.MustCompile(`// => (.*)`)
	for i, line := range strings.Split(source, "\n") {
		for _, match := range comment.FindAllStringSubmatch(line, -1) {
			for _, path := range strings.Fields(match[1]) {
				lines["main."+path] = i + 1
			}
		}
	}
	return lines
}

func linesOfAssignments(ctx context.Context, c *Circuit) map[string]int {
	lines := map[string]int{}
	c.program.Main.Walk(func(p scalar.Place) bool {
		if !p.IsSignal() {
			return true
		}
		if site, found := c.assignmentSite(ctx, p.Address); found {
			lines[c.program.SlotPath(p.Address)] = site.Best().Line
		}
		return true
	})
	return lines
}

func TestAssignmentSites(t *testing.T) {
	for name, source := range map[string]string{"c.circom": assigningCircom, "c.llzk": assigningLLZK} {
		t.Run(name, func(t *testing.T) {
			circuit, err := Compile(t.Context(), name, []byte(source), Options{})
			require.NoError(t, err)
			require.Equal(t, linesInComments(source), linesOfAssignments(t.Context(), circuit))
		})
	}
}

func TestAssignmentSitesOfPrintedLLZKAreInTheCircomSource(t *testing.T) {
	circuit, err := Compile(t.Context(), "c.circom", []byte(assigningCircom), Options{})
	require.NoError(t, err)
	var printed bytes.Buffer
	require.NoError(t, circuit.WriteLLZK(&printed))
	circuit, err = Compile(t.Context(), "c.llzk", printed.Bytes(), Options{})
	require.NoError(t, err)
	require.Equal(t, linesInComments(assigningCircom), linesOfAssignments(t.Context(), circuit))
}

func TestCircuitFileHasNoAssignmentSites(t *testing.T) {
	circuit, err := Compile(t.Context(), "c.circom", []byte(assigningCircom), Options{})
	require.NoError(t, err)
	var saved bytes.Buffer
	require.NoError(t, circuit.Save(&saved))
	circuit, err = Compile(t.Context(), "c.llzkc", saved.Bytes(), Options{})
	require.NoError(t, err)
	require.Empty(t, linesOfAssignments(t.Context(), circuit))
}

func TestCancelledSearchForAssignmentsIsNotRemembered(t *testing.T) {
	circuit, err := Compile(t.Context(), "c.circom", []byte(assigningCircom), Options{})
	require.NoError(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.Empty(t, linesOfAssignments(cancelled, circuit))
	require.NotEmpty(t, linesOfAssignments(t.Context(), circuit))
}
