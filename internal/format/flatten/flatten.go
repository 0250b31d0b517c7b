// Package flatten prints a rank-1 system as LLZK with one struct and one straight-line @constrain.
//
// The value of wire 2 is called %w2, and constants are called %k0, %k1 and so on. The row w2 * w3 = w1 + 5 becomes:
//
//	%1 = felt.mul %w2, %w3 : !F, !F
//	%k0 = felt.const 5 : !F
//	%2 = felt.add %k0, %w1 : !F, !F
//	constrain.eq %1, %2 : !F, !F
package flatten

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
)

const bufferSize = 1 << 16

type printer struct {
	*bufio.Writer
	system    *r1cs.System
	params    []string               // the declaration of each input
	members   []string               // the symbol of each wire that is a member, and "" for the others
	constants map[field.Value]string // the name of each constant that has been printed
	values    int                    // how many results of ops have been named
}

// Write prints s. Each input is a scalar argument and each other wire a scalar member, under the
// name that name gives it. @compute is empty, so the result has the constraints but no witness.
func Write(w io.Writer, s *r1cs.System, name func(r1cs.Wire) string) error {
	p := &printer{Writer: bufio.NewWriterSize(w, bufferSize), system: s, constants: map[field.Value]string{}}
	fieldName, declaration := spellField(s.Pool.Field)
	fmt.Fprintf(p, "!F = !felt.type<%q>\n", fieldName)
	fmt.Fprintf(p, "module attributes {%sllzk.lang, llzk.main = !struct.type<@Main>} {\n", declaration)
	fmt.Fprint(p, "  struct.def @Main {\n")
	p.declareWires(name)
	p.compute()
	p.constrain()
	fmt.Fprint(p, "  }\n}\n")
	return p.Flush()
}

// declareWires prints the members, and collects the parameters. A name that is taken gets primes, as in x and x'.
func (p *printer) declareWires(name func(r1cs.Wire) string) {
	s := p.system
	p.members = make([]string, s.Wires)
	taken := map[string]bool{"compute": true, "constrain": true}
	for wire := r1cs.One + 1; int(wire) < s.Wires; wire++ {
		unique := name(wire)
		for taken[unique] {
			unique += "'"
		}
		taken[unique] = true
		public := ""
		if int(wire) <= s.Public() {
			public = "llzk.pub, "
		}
		isInput := int(wire) > s.Outputs && int(wire) <= s.Public()+s.PrivateInputs
		if isInput {
			param := fmt.Sprintf("%%w%d: !F {%sfunction.arg_name = %s}", wire, public, ir.StringAttr(unique))
			p.params = append(p.params, param)
			continue
		}
		p.members[wire] = ir.Symbol(unique)
		fmt.Fprintf(p, "    struct.member %s : !F {%ssignal}\n", p.members[wire], public)
	}
}

func (p *printer) compute() {
	fmt.Fprintf(p, "    function.def @compute(%s) -> !struct.type<@Main> {\n", strings.Join(p.params, ", "))
	fmt.Fprintf(p, "      %%self = struct.new : <@Main>\n")
	fmt.Fprintf(p, "      function.return %%self : !struct.type<@Main>\n    }\n")
}

func (p *printer) constrain() {
	params := append([]string{"%self: !struct.type<@Main>"}, p.params...)
	fmt.Fprintf(p, "    function.def @constrain(%s) {\n", strings.Join(params, ", "))
	for wire, member := range p.members {
		if member != "" {
			fmt.Fprintf(p, "      %%w%d = struct.readm %%self[%s] : <@Main>, !F\n", wire, member)
		}
	}
	for i := range p.system.Len() {
		p.row(p.system.Row(i))
	}
	fmt.Fprint(p, "      function.return\n    }\n")
}

// spellField returns the name of a field and, unless LLZK has it built in, its declaration.
func spellField(f *field.Field) (name, declaration string) {
	for _, name := range []string{"bn128", "grumpkin", "goldilocks", "babybear", "koalabear", "mersenne31"} {
		if builtin, err := field.Named(name); err == nil && builtin.Prime().Cmp(f.Prime()) == 0 {
			return name, ""
		}
	}
	return "declared", fmt.Sprintf(`llzk.fields = [#felt.field<"declared", %s>], `, f.Prime())
}

func (p *printer) row(row r1cs.Row) {
	var product string
	if row.IsLinear() {
		product = p.constant(field.Zero)
	} else {
		product = p.binary("mul", p.combination(row.A), p.combination(row.B))
	}
	sum := p.combination(row.C)
	fmt.Fprintf(p, "      constrain.eq %s, %s : !F, !F\n", product, sum)
}

// combination prints the ops that compute c, and returns the name of the result, as constant and binary do.
func (p *printer) combination(c r1cs.Combination) (sum string) {
	if len(c) == 0 {
		return p.constant(field.Zero)
	}
	for i, t := range c {
		term := fmt.Sprintf("%%w%d", t.Wire)
		if t.Wire == r1cs.One {
			term = p.constant(t.Coeff)
		} else if t.Coeff != field.One {
			term = p.binary("mul", p.constant(t.Coeff), term)
		}
		if i > 0 {
			term = p.binary("add", sum, term)
		}
		sum = term
	}
	return sum
}

func (p *printer) constant(c field.Value) string {
	if p.constants[c] == "" {
		p.constants[c] = fmt.Sprintf("%%k%d", len(p.constants))
		fmt.Fprintf(p, "      %s = felt.const %s : !F\n", p.constants[c], p.system.Pool.Text(c))
	}
	return p.constants[c]
}

func (p *printer) binary(op, a, b string) string {
	p.values++
	result := fmt.Sprintf("%%%d", p.values)
	fmt.Fprintf(p, "      %s = felt.%s %s, %s : !F, !F\n", result, op, a, b)
	return result
}
