package lower_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower"
)

func TestRelations(t *testing.T) {
	const prime = 7
	for name, test := range map[string]struct {
		snippet
		holds     func(x, y int) bool
		noWitness bool // @compute leaves the members unset
	}{
		"void function": {snippet: snippet{
			definitions: `function.def @square(%a: !F, %b: !F) attributes {function.allow_constraint} {
				%aa = felt.mul %a, %a : !F, !F
				constrain.eq %aa, %b : !F, !F
				function.return
			}`,
			body: `%zero = bool.cmp eq(%x, %c0) : !F, !F
			scf.if %zero {} else { function.call @square(%x, %y) : (!F, !F) -> () }`,
		}, holds: func(x, y int) bool { return x == 0 || x*x%prime == y }},
		"child with public arguments": {snippet: snippet{
			members: "struct.member @child : !struct.type<@Child>\nstruct.member @v : !F",
			definitions: `struct.def @Child {
				struct.member @v : !F {llzk.pub}
				function.def @compute(%a: !F, %b: !F {llzk.pub}, %c: !F) -> !struct.type<@Child> {
					%self = struct.new : !struct.type<@Child>
					function.return %self : !struct.type<@Child>
				}
				function.def @constrain(%self: !struct.type<@Child>, %a: !F, %b: !F {llzk.pub}, %c: !F) {
					%v = struct.readm %self[@v] : !struct.type<@Child>, !F
					%ab = felt.mul %a, %b : !F, !F
					%sum = felt.sub %ab, %c : !F, !F
					constrain.eq %v, %sum : !F, !F
					function.return
				}
			}`,
			body: `%child = struct.readm %self[@child] : !Main, !struct.type<@Child>
			%xx = felt.mul %x, %x : !F, !F
			function.call @Child::@constrain(%child, %xx, %x, %y) : (!struct.type<@Child>, !F, !F, !F) -> ()
			%inner = struct.readm %child[@v] : !struct.type<@Child>, !F
			%outer = struct.readm %self[@v] : !Main, !F
			constrain.eq %inner, %c1 : !F, !F
			constrain.eq %outer, %c2 : !F, !F`,
		}, holds: func(x, y int) bool { return x*x*x%prime == (y+1)%prime }, noWitness: true},
		"fresh unknowns": {snippet: snippet{body: `%both = array.new %x, %y : !array.type<2 x !F>
			scf.for %i = %i0 to %i2 step %i1 {
				%u = llzk.nondet : !F
				%v = array.read %both[%i] : !array.type<2 x !F>, !F
				constrain.eq %u, %v : !F, !F
			}`}, holds: func(int, int) bool { return true }},
		"unknown inverse": {snippet: snippet{body: `%u = llzk.nondet : !F
			%ux = felt.mul %u, %x : !F, !F
			constrain.eq %ux, %c1 : !F, !F
			%r = felt.umod %u, %c3 : !F, !F
			constrain.eq %r, %y : !F, !F`,
		}, holds: func(x, y int) bool { return x != 0 && x*x*x*x*x%prime%3 == y }},
		"unknown in an arm": {snippet: snippet{body: `%taken = bool.cmp lt(%y, %c3) : !F, !F
			scf.if %taken {
				%u = llzk.nondet : !F
				%ux = felt.mul %u, %x : !F, !F
				constrain.eq %ux, %c1 : !F, !F
				%small = bool.cmp lt(%u, %c3) : !F, !F
				%true = arith.constant true
				constrain.eq %small, %true : i1, i1
			}`}, holds: func(x, y int) bool { return y >= 3 || x == 1 || x == 4 }},
		"one-hot unknowns": {snippet: snippet{body: `%u = llzk.nondet : !F
			%v = llzk.nondet : !F
			%sum = felt.add %u, %v : !F, !F
			constrain.eq %sum, %c1 : !F, !F
			%ux = felt.mul %u, %x : !F, !F
			constrain.eq %ux, %c0 : !F, !F
			%x1 = felt.sub %x, %c1 : !F, !F
			%vx = felt.mul %v, %x1 : !F, !F
			constrain.eq %vx, %c0 : !F, !F
			constrain.eq %u, %y : !F, !F`}, holds: func(x, y int) bool { return x+y == 1 }},
		"equal PODs": {snippet: snippet{body: `%a = pod.new {@p = %x, @q = %c2} : !pod.type<[@p: !F, @q: !F]>
			%b = pod.new {@q = %y, @p = %c3} : !pod.type<[@p: !F, @q: !F]>
			constrain.eq %a, %b : !pod.type<[@p: !F, @q: !F]>`,
		}, holds: func(x, y int) bool { return x == 3 && y == 2 }},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := lowertest.Text(t, test.source(number(prime)), lower.Options{})
			require.NoError(t, err)
			require.Zero(t, c.Rows.Public())
			search := r1cstest.New(t, c.Rows)
			for n := range prime * prime {
				x, y := n/prime, n%prime
				fixed := map[r1cs.Wire]int{c.Inputs[0].Wire: x, c.Inputs[1].Wire: y}
				require.Equal(t, test.holds(x, y), search.Satisfiable(fixed), "x=%d y=%d", x, y)
				if _, err := c.Witness(t, number(x), number(y)); !test.holds(x, y) {
					require.ErrorAs(t, err, new(*compiled.FalseError), "x=%d y=%d", x, y)
				} else if !test.noWitness {
					require.NoError(t, err, "x=%d y=%d", x, y)
				}
			}
		})
	}
}

func TestUnknownsOnBN254(t *testing.T) {
	const product = `%uv = felt.mul %u, %v : !F, !F
		%cube = felt.mul %uv, %v : !F, !F
		constrain.eq %cube, %y : !F, !F
		constrain.eq %u, %x : !F, !F
		`
	for _, unknowns := range []string{
		"%u = llzk.nondet : !F\n%v = llzk.nondet : !F // here\n",
		"%v = llzk.nondet : !F // here\n%u = llzk.nondet : !F\n",
	} {
		source := snippet{body: unknowns + product}.source(bn254())
		c, err := lowertest.Text(t, source, lower.Options{})
		require.NoError(t, err)
		_, err = c.Witness(t, number(2), number(18))
		requireMarked(t, source, err, "cannot solve for this llzk.nondet")

		pinned := snippet{body: unknowns + product + "constrain.eq %v, %c3 : !F, !F"}
		c, err = lowertest.Text(t, pinned.source(bn254()), lower.Options{})
		require.NoError(t, err)
		_, err = c.Witness(t, number(2), number(18))
		require.NoError(t, err)
		_, err = c.Witness(t, number(2), number(19))
		require.ErrorAs(t, err, new(*compiled.FalseError))
	}
}

func TestRefusalsAreLocated(t *testing.T) {
	const (
		index = "%i = cast.toindex %x : !F\n"
		cast  = "\n%r = cast.tofelt %j : index, !F"
	)
	for message, s := range map[string]snippet{
		"a loop whose length": {body: index + `%r = scf.for %k = %i0 to %i step %i1 iter_args(%a = %x) -> (!F) { // here
			%b = felt.mul %a, %a : !F, !F
			scf.yield %b : !F
		}`},
		"a recursion whose depth": {definitions: `function.def @down(%a: !F) -> !F {
			%one = felt.const 1 : !F
			%done = bool.cmp eq(%a, %one) : !F, !F
			%r = scf.if %done -> (!F) { scf.yield %a : !F } else {
				%b = felt.sub %a, %one : !F, !F
				%c = function.call @down(%b) : (!F) -> !F // here
				scf.yield %c : !F
			}
			function.return %r : !F
		}`, body: "%r = function.call @down(%x) : (!F) -> !F"},
		"this operation on indices": {body: index + "%j = arith.divui %i, %i3 : index // here" + cast},
		"may overflow":              {body: index + "%j = arith.muli %i, %i3 : index" + cast + " // here"},
		"outside the field":         {body: index + "%j = arith.subi %i, %i3 : index" + cast + " // here"},
		"may be negative": {body: index + `%j = arith.subi %i, %i3 : index
			%b = arith.cmpi ult, %j, %i2 : index // here
			%r = cast.tofelt %b : i1, !F`},
		"only felts are wires": {members: "struct.member @m : i1", body: `
			%b = struct.readm %self[@m] : !Main, i1 // here
			%r = arith.select %b, %x, %c1 : !F`},
		"only a felt can be an unknown": {body: "%b = llzk.nondet : i1 // here\n%r = arith.select %b, %x, %c1 : !F"},
		"row": {
			members: "struct.member @m : !F {column}",
			body:    "%r = struct.readm %self[@m] : !Main, !F {tableOffset = -1 : index} // here",
		},
		"divides by zero":        {body: "%r = felt.umod %x, %c0 : !F, !F // here"},
		"always zero":            {body: "%r = felt.div %x, %c0 : !F, !F // here"},
		"differ by the constant": {body: "%r = felt.add %x, %c1 : !F, !F\nconstrain.eq %r, %x : !F, !F // here"},
	} {
		t.Run(message, func(t *testing.T) {
			s.body += "\nconstrain.eq %r, %y : !F, !F"
			source := s.source(bn254())
			_, err := lowertest.Text(t, source, lower.Options{})
			requireMarked(t, source, err, message)
		})
	}
	doubled := index + "%j = arith.addi %i, %i : index // here" + cast + "\nconstrain.eq %r, %y : !F, !F"
	source := snippet{body: doubled}.source(number(7))
	_, err := lowertest.Text(t, source, lower.Options{})
	requireMarked(t, source, err, "more values than the field has")
}
