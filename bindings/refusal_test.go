package bindings_test

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestNewShapeRefuses(t *testing.T) {
	dims := func(dims ...ir.Attr) ir.Type { return &ir.ArrayType{Dims: dims, Elem: felt} }
	wraps := ir.IntAttr{Value: new(big.Int).Lsh(big.NewInt(1), 64), Type: ir.IndexType{}}
	largest := array(felt, math.MaxInt/32)
	local(t, largest)
	for name, c := range map[string]struct {
		typ  ir.Type
		want string
	}{
		"no dimension":            {array(felt), "has no dimension"},
		"negative":                {array(felt, 2, -1), "negative size"},
		"negative before unknown": {dims(size(-1), ir.Wildcard{}), "negative size"},
		"negative after unknown":  {dims(ir.Wildcard{}, size(-1)), "negative size"},
		"negative in a record":    {pod(felt, array(felt, -1)), "negative size"},
		"negative in an element":  {array(pod(array(felt, -1)), 0), "negative size"},
		"size beyond 64 bits":     {dims(wraps), "too many elements"},
		"size":                    {array(felt, math.MaxInt/32+1), "too many elements"},
		"product":                 {array(felt, 1<<16, 1<<16, 1<<16, 1<<16), "too many elements"},
		"product with an element": {array(pod(largest), 2), "too many elements"},
		"sum":                     {pod(largest, felt), "too many elements"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := bindings.NewShape(c.typ)
			expectError(t, err, c.want)
		})
	}
}

func TestSelectRefuses(t *testing.T) {
	for _, c := range []struct {
		typ  ir.Type
		step bindings.Step
		want string
	}{
		{pod(felt), bindings.Record("b"), "has no record @b"},
		{pod(), bindings.Record("a"), "has no record @a"},
		{felt, bindings.Record("a"), "has no record @a"},
		{array(pod(felt), 1), bindings.Record("a"), "has no record @a"},
		{felt, bindings.Index(0), "not an array of static size"},
		{pod(felt), bindings.Index(0), "not an array of static size"},
		{unsized, bindings.Index(0), "not an array of static size"},
		{array(felt, 2, 5), bindings.Index(2), "index 2 is outside a dimension of size 2"},
		{array(felt, 2), bindings.Index(-1), "index -1 is outside"},
		{array(felt, 2), bindings.Index(1 << 32), "index 4294967296 is outside"},
		{array(felt, 2), bindings.Index(math.MinInt64), "is outside"},
		{array(felt, 0), bindings.Index(0), "index 0 is outside a dimension of size 0"},
	} {
		_, err := local(t, c.typ).Select(site, c.step)
		expectError(t, err, c.want)
		if located, ok := errors.AsType[*ir.Error](err); !ok || located.Pos != site {
			t.Errorf("%v is not located at %v", err, site)
		}
	}
}

func TestLoadAndStoreRefuseAggregates(t *testing.T) {
	for _, typ := range []ir.Type{array(felt, 1), array(felt, 0), pod(felt), pod()} {
		p := local(t, typ)
		_, err := p.Load()
		expectError(t, err, "not a leaf")
		expectError(t, p.Store(1), "not a leaf")
	}
}

func TestLoadRefuses(t *testing.T) {
	unreadable := func(int) (int, error) { return 0, errUnreadable }
	for _, c := range []struct {
		kind bindings.Kind
		read bindings.Reader[int]
		want error
	}{
		{bindings.Local, nil, bindings.ErrUnset},
		{bindings.Input, nil, bindings.ErrUnset},
		{bindings.Storage, nil, bindings.ErrUnset},
		{bindings.Storage, unreadable, errUnreadable},
	} {
		p := create(t, c.kind, array(felt, 2), c.read)
		for _, leaf := range []path{p.Element(1), p.Copy().Element(1)} {
			if _, err := leaf.Load(); !errors.Is(err, c.want) {
				t.Errorf("Load from kind %d = %v, want %v", c.kind, err, c.want)
			}
		}
	}
}

func TestReadOnlyRootsRefuseWrites(t *testing.T) {
	seven := func(int) (int, error) { return 7, nil }
	bind := func(p path) { _ = p.Store(7) }
	nest := func(p path) { p.Protect(); p.Protect(); p.Unprotect() }
	for name, c := range map[string]struct {
		kind    bindings.Kind
		read    bindings.Reader[int]
		prepare func(path)
		want    error
	}{
		"bound input":           {bindings.Input, nil, bind, bindings.ErrInput},
		"input with a reader":   {bindings.Input, seven, func(path) {}, bindings.ErrInput},
		"protected unset input": {bindings.Input, nil, path.Protect, bindings.ErrInput},
		"storage":               {bindings.Storage, seven, func(path) {}, bindings.ErrStorage},
		"unset storage":         {bindings.Storage, nil, func(path) {}, bindings.ErrStorage},
		"released storage":      {bindings.Storage, seven, path.Unprotect, bindings.ErrStorage},
		"protected":             {bindings.Local, seven, path.Protect, bindings.ErrProtected},
		"inner call released":   {bindings.Local, nil, nest, bindings.ErrProtected},
		"protected by a sibling": {bindings.Local, nil, func(p path) { p.Root().Child(1).Protect() },
			bindings.ErrProtected},
		"released beforehand": {bindings.Local, nil, func(p path) { p.Unprotect(); p.Protect() },
			bindings.ErrProtected},
	} {
		t.Run(name, func(t *testing.T) {
			root := create(t, c.kind, pod(felt, pod()), c.read)
			p, source := root.Child(0), local(t, felt)
			must(t, source.Store(1))
			c.prepare(p)
			before, errBefore := p.Load()
			for operation, err := range map[string]error{
				"Writable":            p.Writable(),
				"Store":               p.Store(1),
				"Transfer":            p.Transfer(source),
				"Transfer to itself":  p.Transfer(p),
				"Transfer of nothing": root.Child(1).Transfer(local(t, pod())),
			} {
				if !errors.Is(err, c.want) {
					t.Errorf("%s = %v, want %v", operation, err, c.want)
				}
			}
			if after, err := p.Load(); after != before || !errors.Is(err, errBefore) {
				t.Errorf("the leaf changed to %d, %v", after, err)
			}
			must(t, p.Copy().Store(1))
		})
	}
}

func TestTransferRefusesOtherShapes(t *testing.T) {
	distinct := []ir.Type{
		felt, pod(), pod(felt), pod(felt, felt), pod(pod(felt)), pod(felt, pod()),
		&ir.PodType{Records: []ir.Record{{Name: "b", Type: felt}, {Name: "a", Type: felt}}},
		array(felt, 0), array(pod(), 0), array(felt, 0, 2), array(felt, 0, 3), array(felt, 1), array(pod(felt), 1),
		array(felt, 6), array(felt, 2, 3), array(felt, 3, 2), array(array(felt, 3), 2),
	}
	for i, to := range distinct {
		for j, from := range distinct {
			if err := local(t, to).Transfer(local(t, from)); i == j {
				must(t, err)
			} else {
				expectError(t, err, "cannot store "+from.String()+" in "+to.String())
			}
		}
	}
}
