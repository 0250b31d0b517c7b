package frontend

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var feltOps = map[token.Token]string{
	token.ADD: "add", token.SUB: "sub", token.MUL: "mul", token.REM: "umod", token.SHR: "shr", token.AND: "bit_and",
}

func (f *function) block(body []statement) {
	for _, s := range body {
		f.line = s.line
		switch {
		case s.kind == "for":
			f.loop(s)
		case s.kind == "=":
			f.assign(parseReference(s.left), f.expression(s.right))
		case f.compute && s.kind != "===":
			f.assign(parseReference(s.left), f.expression(s.right))
		case !f.compute && s.kind != "<--":
			f.op("constrain.eq %s, %s : %s, %s", f.expression(s.left).name, f.expression(s.right).name, felt, felt)
		}
	}
}

func (f *function) assign(r reference, v value) {
	switch {
	case r.port != "":
		f.feedChild(r, v)
	case len(r.indices) == 0:
		f.storage[r.name] = v
	default:
		f.setElement(f.storage[r.name], f.indices(r.indices), v)
	}
}

func (f *function) indices(expressions []ast.Expr) (at []value) {
	for _, e := range expressions {
		at = append(at, f.define("index", "cast.toindex %s : %s", f.expression(e).name, felt))
	}
	return at
}

func (f *function) expression(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expression(e.X)
	case *ast.BasicLit:
		return f.literal(e.Value)
	case *ast.BinaryExpr:
		op, ok := feltOps[e.Op]
		if !ok {
			refuse("line %d: cannot translate %s", f.line, e.Op)
		}
		return f.binary(op, f.expression(e.X), f.expression(e.Y))
	}
	r := parseReference(e)
	if n, ok := f.in.parameters[r.name]; ok {
		return f.literal(strconv.Itoa(n))
	}
	if r.port != "" {
		return f.readPort(r)
	}
	stored, ok := f.storage[r.name]
	if !ok {
		refuse("line %d: %s is not declared", f.line, r.name)
	}
	return f.element(stored, f.indices(r.indices), felt)
}

// carried adds to names the vars from outside a loop that its body assigns.
func (f *function) carried(names []string, body []statement) []string {
	for _, s := range body {
		if s.kind == "=" {
			name := parseReference(s.left).name
			if _, outer := f.storage[name]; outer && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		names = f.carried(names, s.body)
	}
	return names
}

// loop writes an scf.while over a felt counter.
func (f *function) loop(s statement) {
	outer := maps.Clone(f.storage)
	counter := parseReference(s.left).name
	f.storage[counter] = f.expression(s.right)
	vars := f.carried([]string{counter}, s.body)
	current := func() (names, types string) {
		var values []value
		for _, name := range vars {
			values = append(values, f.storage[name])
		}
		return join(values)
	}
	// rebind gives each carried var a new name, and lists the new names beside what follows each.
	rebind := func(suffix func(old value) string) string {
		var list []string
		for _, name := range vars {
			v := f.fresh(felt)
			list = append(list, v.name+suffix(f.storage[name]))
			f.storage[name] = v
		}
		return strings.Join(list, ", ")
	}

	result := f.fresh(felt)
	_, types := current()
	f.open("%s:%d = scf.while (%s) : (%s) -> (%[4]s)", result.name, len(vars), rebind(func(old value) string { return " = " + old.name }), types)
	more := f.define("i1", "bool.cmp lt(%s, %s) : %s, %s", f.storage[counter].name, f.expression(s.limit).name, felt, felt)
	names, _ := current()
	f.op("scf.condition(%s) %s : %s", more.name, names, types)
	f.depth--
	f.open("} do")
	f.print("^bb0(" + rebind(func(value) string { return ": " + felt }) + "):")
	f.block(s.body)
	f.line = s.line
	f.storage[counter] = f.binary("add", f.storage[counter], f.literal("1"))
	names, _ = current()
	f.op("scf.yield %s : %s", names, types)
	f.close()

	f.storage = outer
	for i, name := range vars[1:] {
		f.storage[name] = value{fmt.Sprintf("%s#%d", result.name, i+1), felt}
	}
}
