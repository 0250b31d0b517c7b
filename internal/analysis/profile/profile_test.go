package profile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// rowEach profiles a circuit that has one row in each of components.
func rowEach(main *scalar.Layout, components []compiled.Component, expand bool) *Profile {
	counter := NewCounter(&compiled.Circuit{
		Main: main, Wiring: &compiled.Wiring{Components: components},
		Compute: &scalar.Sliced{Program: scalar.Program{Tables: &scalar.Tables{Sites: make([]scalar.Site, 1)}}},
	}, nil, expand)
	for i := range components {
		counter.add(Rows, r1cs.Origin{Component: uint32(i)}, 1)
	}
	return counter.Finish(Rows)
}

func TestMixedArraysAndStrayComponents(t *testing.T) {
	a := &scalar.Layout{Struct: "A", Size: 1}
	b := &scalar.Layout{Struct: "B"}
	array := &scalar.Layout{}
	main := &scalar.Layout{Struct: "M"}
	b.Append(".a", a)
	array.Append("[0]", b)
	array.Append("[1]", a)
	main.Append(".list", array)
	components := []compiled.Component{{Layout: b}, {Layout: a}, {Address: 1, Layout: a}, {Address: 2, Layout: a}}
	p := rowEach(main, components, false)
	got := map[string][3]int{}
	for _, n := range p.Components {
		got[n.Name+" "+n.Struct] = [3]int{n.Instances, n.Own[Rows], n.Total[Rows]}
	}
	for _, g := range p.Structs {
		got[g.Name] = [3]int{g.Instances, g.Own[Rows], g.Total[Rows]}
	}
	require.Equal(t, map[string][3]int{
		"main M": {1, 0, 4}, "main.list[*] ": {2, 2, 3}, "main.list[*].a A": {1, 1, 1}, "main.(A) A": {1, 1, 1},
		"M": {1, 0, 4}, "A": {3, 3, 3}, "B": {1, 1, 2},
	}, got)
}

func TestPageOfALargeArrayIsSmall(t *testing.T) {
	element, main := &scalar.Layout{Struct: "E", Size: 1}, &scalar.Layout{Struct: "M"}
	components := make([]compiled.Component, 2*resolution)
	for i := range components {
		components[i] = compiled.Component{Address: i, Layout: element}
	}
	main.Append(".list", &scalar.Layout{Element: element, Size: len(components)})
	for _, expand := range []bool{false, true} {
		var page strings.Builder
		require.NoError(t, rowEach(main, components, expand).WriteHTML(&page))
		require.Less(t, page.Len(), len(flamePage)+1000)
		require.Contains(t, page.String(), `"total":[0,20000,0,0]`)
	}
}

func TestPrintable(t *testing.T) {
	require.Equal(t, `C:\größe.circom`, usertext.Printable(`C:\größe.circom`))
	require.Equal(t, `"\x1b[2J\ta"`, usertext.Printable("\x1b[2J\ta"))
	require.Equal(t, `"\xff"`, usertext.Printable("\xff"))
}
