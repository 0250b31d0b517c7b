package compiled_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// noRows is the store of a circuit whose rows cannot be had, as those of a .zkey.
type noRows struct{}

func (noRows) Load() (*r1cs.System, error)  { return nil, errors.New("no rows") }
func (noRows) Confirm(r1cs.Assignment) bool { return false }

// name gives the lines of a .sym file, which are separated by spaces, to a circuit without rows.
func name(header r1cs.Header, declared r1cs.Declared, lines string) (*compiled.Circuit, error) {
	symbols, err := iden3.ReadSymbols("c.sym", []byte(strings.ReplaceAll(lines, " ", "\n")))
	if err != nil {
		return nil, err
	}
	source := compiled.Stored(r1cs.Outline{Header: header}, noRows{})
	c := &compiled.Circuit{Kind: compiled.FromR1CS, File: "c.r1cs", Source: source, Declared: declared}
	return c, c.SetNames("c.sym", symbols)
}

// spell lists ports as name, dimensions and first wire.
func spell(ports []r1cs.Port) string {
	var all []string
	for _, port := range ports {
		all = append(all, fmt.Sprintf("%s%v@%d", port.Name, port.Dims, port.Wire))
	}
	return strings.Join(all, " ")
}

func TestGroupPorts(t *testing.T) {
	for paths, want := range map[string]string{
		"main.a main.b[0] main.b[1] main.c[0]":                  "a[]@0 b[2]@1 c[1]@3",
		"m[0][0] m[0][1] m[1][0] m[1][1] m[2][0] m[2][1]":       "m[3 2]@0",
		"main.p[0].x main.p[0].v[0] main.p[0].v[1] main.p[1].x": "p[0].x[]@0 p[0].v[2]@1 p[1].x[]@3",
		"m[0] m[2]":                       "m[0][]@0 m[2][]@1",
		"m[1]":                            "m[1][]@0",
		"m[0][0] m[0][1] m[0][2] m[1][1]": "m[0][0][]@0 m[0][1][]@1 m[0][2][]@2 m[1][1][]@3",
		"m[0] m[1] m[0] m[1]":             "m[2]@0 m[2]@2",
		"m[99999999999999999999] ] 0] m[-1] m[999999999][999999] ": "m[99999999999999999999][]@0 ][]@1 0][]@2 m[-1][]@3 m[999999999][999999][]@4",
	} {
		require.Equal(t, want, spell(compiled.GroupPorts(strings.Fields(paths))), paths)
	}
}

func TestRemovedInputsAreListedAndHaveNoWires(t *testing.T) {
	// circom counts four private inputs. Three wires follow the public ones, and the last two are no inputs.
	header := r1cs.Header{Wires: 6, Outputs: 1, PublicInputs: 1, PrivateInputs: 3}
	c, err := name(header, r1cs.Declared{PrivateInputs: 4}, "1,1,1,main.out 2,2,1,main.n "+
		"3,-1,1,main.v[0] 4,3,1,main.v[1] 5,-1,1,main.v[2] 6,-1,1,main.unused 7,4,1,main.t 8,5,0,main.k.x")
	require.NoError(t, err)
	require.Equal(t, "out[]@1", spell(c.OutputPorts()))
	require.Equal(t, "n[]@2 v[1][]@3", spell(c.InputPorts()))
	require.Equal(t, 1, c.WiredPrivateInputs())
	var listed []string
	for _, port := range c.ListedInputs() {
		listed = append(listed, fmt.Sprint(port.Name, port.Dims, port.Public))
	}
	require.Equal(t, []string{"n[] true", "v[3] false", "unused[] false"}, listed)
}

func TestPublicSignalsOfAKeyAreItsOutputs(t *testing.T) {
	c, err := name(r1cs.Header{Wires: 5, Outputs: 3}, r1cs.Declared{},
		"1,1,0,main.out[0] 2,2,0,main.out[1] 3,3,0,main.n 4,4,0,main.secret")
	require.NoError(t, err)
	require.Equal(t, "out[2]@1 n[]@3", spell(c.OutputPorts()))
	require.Empty(t, c.ListedInputs())
	require.Equal(t, "main.secret", c.WireName(4))
}

// The lines and the header are those of circom 0.5.46 for a circuit with a subcomponent m.
func TestAliasesOfCircom05(t *testing.T) {
	header := r1cs.Header{Wires: 8, Outputs: 2, PublicInputs: 1, PrivateInputs: 3}
	declared := r1cs.Declared{PrivateInputs: 3, Labels: []r1cs.Wire{0, 7, 9, 6, 3, 2, 8, 5}}
	c, err := name(header, declared, "1,4,0,main.x[0] 2,5,0,main.x[1] 3,4,1,main.m.a 4,5,1,main.m.b "+
		"5,7,1,main.m.c 6,3,0,main.p 7,1,0,main.o 8,6,0,main.unused 9,2,0,main.o2")
	require.NoError(t, err)
	require.Equal(t, "o[]@1 o2[]@2", spell(c.OutputPorts()))
	require.Equal(t, "p[]@3 x[2]@4 unused[]@6", spell(c.ListedInputs()))
}

func TestSymbolsOfAnotherCircuitAreRefused(t *testing.T) {
	header := r1cs.Header{Wires: 4, Outputs: 1, PublicInputs: 1, PrivateInputs: 1}
	declared := r1cs.Declared{Labels: []r1cs.Wire{0, 1, 2, 4}}
	_, err := name(header, declared, "4,3,0,main.d 1,1,0,main.a 2,2,0,main.b")
	require.NoError(t, err)
	for lines, why := range map[string]string{
		"1,1,0,main.a 2,2,0,main.b":                            "it is for 3 wires, and the circuit has 4",
		"1,1,0,main.a 2,2,0,main.b 3,3,0,main.c 4,4,0,main.d":  "it is for 5 wires, and the circuit has 4",
		"1,1,0,main.a 2,-1,0,main.b 4,3,0,main.d":              "it has no name for wire 2",
		"1,1,0,main.a 2,2,0,main.b 3,3,0,main.c 4,-1,0,main.d": "it gives wire 3 the label 3, and the circuit gives it 4",
		"1,1,0,main.a[0] 2,2,0,main.a[1] 4,3,0,main.d":         `the circuit's outputs would end at "main.a[0]"`,
		"1,1,0,main.a 2,2,0,main.b[0] 4,3,0,main.b[1]":         `the circuit's public wires would end at "main.b[0]"`,
	} {
		_, err := name(header, declared, lines)
		require.ErrorContains(t, err, "c.sym does not belong to c.r1cs: "+why)
	}
	require.ErrorContains(t, (&compiled.Circuit{}).SetNames("c.sym", nil), "has names of its own")
}

// p and q are buses, and the components s[0] and s[1] have nothing but buses.
const nested = "1,1,2,main.out 2,2,2,main.p.x 3,3,1,main.s[0].q.x 4,4,0,main.s[0].k.a " +
	"5,5,1,main.s[1].q.x 6,6,0,main.s[1].k.a"

func TestComponentsAreToldFromBuses(t *testing.T) {
	c, err := name(r1cs.Header{Wires: 7, Outputs: 1}, r1cs.Declared{}, nested)
	require.NoError(t, err)
	tree := c.Names.Tree()
	var owners []string
	for wire := r1cs.Wire(1); wire < 7; wire++ {
		_, declared := c.Names.Declaration(wire)
		owners = append(owners, tree.Components[tree.Owner(wire)].Path+":"+declared)
	}
	want := []string{"main:out", "main:p", "main.s[0]:q", "main.s[0].k:a", "main.s[1]:q", "main.s[1].k:a"}
	require.Equal(t, want, owners)
}

func TestComponentOfARow(t *testing.T) {
	sum := func(wires ...r1cs.Wire) (terms r1cs.Combination) {
		for _, wire := range wires {
			terms = append(terms, r1cs.Term{Coeff: field.One, Wire: wire})
		}
		return terms
	}
	for _, test := range []struct {
		row                    r1cs.Row
		unoptimized, optimized string
	}{
		{r1cs.Row{C: sum(0)}, "main", "main"},
		{r1cs.Row{C: sum(0, 4)}, "main.s[0].k", "main.s[0].k"},
		{r1cs.Row{C: sum(3, 4)}, "main.s[0]", "main.s[0]"},
		{r1cs.Row{C: sum(4, 6)}, "main", "main"},
		{r1cs.Row{A: sum(2), B: sum(6), C: sum(5)}, "main", "main.s[1].k"},
	} {
		for lines, want := range map[string]string{nested: test.unoptimized, nested + " 7,-1,0,main.s[1].k.b": test.optimized} {
			c, err := name(r1cs.Header{Wires: 7, Outputs: 1}, r1cs.Declared{}, lines)
			require.NoError(t, err)
			tree := c.Names.Tree()
			require.Equal(t, want, tree.Components[tree.OfRow(test.row)].Path)
		}
	}
}

// Whatever SetNames takes must give every wire a name and a component, and ports within the wires.
func FuzzSetNames(f *testing.F) {
	f.Add(nested, uint8(7), uint8(1), uint8(1), uint8(3))
	f.Add("0,0,0,one 5,1,3,x.y[0] 9,2,0,main..", uint8(3), uint8(0), uint8(0), uint8(200))
	f.Fuzz(func(t *testing.T, lines string, wires, outputs, public, private uint8) {
		header := r1cs.Header{Wires: int(wires), Outputs: int(outputs), PublicInputs: int(public)}
		if header.Public() >= header.Wires {
			return
		}
		header.PrivateInputs = min(int(private), header.Wires-1-header.Public())
		c, err := name(header, r1cs.Declared{PrivateInputs: int(private)}, lines)
		if err != nil {
			return
		}
		next := r1cs.One + 1
		for _, port := range append(c.OutputPorts(), c.InputPorts()...) {
			require.Equal(t, next, port.Wire)
			next += r1cs.Wire(port.Len())
		}
		require.LessOrEqual(t, int(next), header.Wires)
		tree := c.Names.Tree()
		for wire := r1cs.One + 1; int(wire) < header.Wires; wire++ {
			require.Contains(t, c.Names.WiresNamed(c.WireName(wire)), wire)
			component := tree.Components[tree.Owner(wire)]
			require.True(t, strings.HasPrefix(component.Path, tree.Components[component.Parent].Path))
		}
	})
}
