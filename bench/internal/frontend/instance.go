package frontend

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"
)

// A declaration is a signal or a component, or an array of them.
type declaration struct {
	statement
	name  string
	dims  []int
	child *instance
}

// An instance is a template with its arguments.
type instance struct {
	name         string
	line         int
	parameters   map[string]int
	public       []string
	declarations []*declaration
	body         []statement
}

type module struct {
	file      string
	templates map[string]statement
	instances map[string]*instance
	ordered   []*instance // children first
	text      strings.Builder
	locations map[int]bool
}

// Translate returns the LLZK of a circom source, whose locations name file.
func Translate(file, source string) (llzk string, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = fmt.Errorf("%s: %w", file, r.error)
		default:
			panic(r)
		}
	}()
	m := &module{file: file, templates: map[string]statement{}, instances: map[string]*instance{}, locations: map[int]bool{}}
	top, _ := (&reader{lines: strings.Split(source, "\n")}).block()
	for _, s := range top {
		if s.kind == "template" {
			name, _ := parseCall(s.left)
			m.templates[name] = s
			continue
		}
		root := m.instantiate(s.right, &instance{})
		_, public := parseCall(s.left)
		for _, input := range public {
			root.public = append(root.public, parseReference(input).name)
		}
		m.write(root)
		return m.text.String(), nil
	}
	return "", fmt.Errorf("%s: no main component", file)
}

func (m *module) instantiate(call ast.Expr, parent *instance) *instance {
	name, arguments := parseCall(call)
	template, ok := m.templates[name]
	if !ok {
		refuse("no template %s", name)
	}
	_, parameters := parseCall(template.left)
	in := &instance{line: template.line, parameters: map[string]int{}}
	for i, p := range parameters {
		in.parameters[parseReference(p).name] = parent.constant(arguments[i])
	}
	key := fmt.Sprint(name, in.parameters)
	if known, ok := m.instances[key]; ok {
		return known
	}
	in.body = m.declare(in, template.body)
	in.name = fmt.Sprintf("%s_%d", name, len(m.ordered))
	m.instances[key] = in
	m.ordered = append(m.ordered, in)
	return in
}

// declare records the declarations of a body, decides its conditions and returns what is left to run.
func (m *module) declare(in *instance, body []statement) (rest []statement) {
	for _, s := range body {
		switch s.kind {
		case "input", "output", "signal", "component":
			r := parseReference(s.left)
			d := &declaration{statement: s, name: r.name}
			for _, size := range r.indices {
				d.dims = append(d.dims, in.constant(size))
			}
			if s.right != nil {
				d.child = m.instantiate(s.right, in)
			}
			in.declarations = append(in.declarations, d)
		case "create":
			in.find(parseReference(s.left).name).child = m.instantiate(s.right, in)
		case "if":
			if in.constant(s.left) <= 0 {
				s.body = s.other
			}
			rest = append(rest, m.declare(in, s.body)...)
		default:
			s.body = m.declare(in, s.body)
			rest = append(rest, s)
		}
	}
	return rest
}

func (in *instance) constant(e ast.Expr) int {
	var value constant.Value
	switch e := e.(type) {
	case *ast.BasicLit:
		value = constant.MakeFromLiteral(e.Value, token.INT, 0)
	case *ast.BinaryExpr:
		value = constant.BinaryOp(constant.MakeInt64(int64(in.constant(e.X))), e.Op, constant.MakeInt64(int64(in.constant(e.Y))))
	default:
		name := parseReference(e).name
		n, ok := in.parameters[name]
		if !ok {
			refuse("%s is not a template parameter", name)
		}
		return n
	}
	n, _ := constant.Int64Val(value)
	return int(n)
}

func (in *instance) find(name string) *declaration {
	i := slices.IndexFunc(in.declarations, func(d *declaration) bool { return d.name == name })
	if i < 0 {
		refuse("%s is not declared", name)
	}
	return in.declarations[i]
}

func (in *instance) all(kinds ...string) []*declaration {
	return slices.DeleteFunc(slices.Clone(in.declarations), func(d *declaration) bool { return !slices.Contains(kinds, d.kind) })
}
