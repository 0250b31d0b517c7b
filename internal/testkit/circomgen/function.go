package circomgen

import (
	"fmt"
	"strings"
)

// A function is one that has been defined.
type function struct {
	name   string
	params [][]size
	result []size
	// degree is that of the result for linear arguments: linear or opaque. For known ones it is always known.
	degree degree
	logs   bool
}

func (g *generator) defineFunction() {
	f := &function{name: g.fresh("f"), result: g.smallSizes(), degree: pick(g, linear, opaque, opaque)}
	f.logs = f.degree == opaque && g.oneIn(4)
	isRecursive := f.degree == opaque && g.oneIn(3)
	var names []string
	var params []place
	for range g.between(1, 3) {
		name, sizes := g.fresh("a"), g.smallSizes()
		param := placeOf(name, sizes, f.degree)
		param.isWritable = true
		names = append(names, name)
		params = append(params, param)
		f.params = append(f.params, sizes)
	}
	if isRecursive {
		names = append(names, "fuel")
	}
	g.block(fmt.Sprintf("function %s(%s)", f.name, strings.Join(names, ", ")), func() {
		g.function = f
		g.add(params...)
		g.statements(1, 3)
		if isRecursive {
			g.recurse()
		}
		g.statements(0, 2)
		g.returnResult()
	})
	g.functions = append(g.functions, f)
}

// recurse makes the function call itself, at most three calls deep. That takes a last parameter named fuel.
func (g *generator) recurse() {
	f := g.function
	g.under(opaque, "if (fuel % 4 == 0)", g.returnResult)
	name := g.fresh("v")
	open := strings.TrimSuffix(g.callOf(f, opaque, 1), ")")
	g.line("var %s%s = %s, fuel %% 4 - 1);", name, brackets(f.result), open)
	g.add(placeOf(name, f.result, opaque))
	f.params = append(f.params, nil)
}

func (g *generator) returnResult() {
	result, _ := g.value(g.function.degree, g.function.result, 2) // the sizes are small literals
	g.line("return %s;", result)
}

// callLogger calls a function that logs. It is a statement of its own, since circom moves calls out of expressions.
func (g *generator) callLogger() {
	f, isFound := pickWhere(g, g.functions, func(f *function) bool { return f.logs })
	switch {
	case !isFound:
	case g.oneIn(4):
		g.line("_ = %s;", g.callOf(f, opaque, 1))
	default:
		name := g.fresh("v")
		g.line("var %s%s = %s;", name, brackets(f.result), g.callOf(f, opaque, 1))
		g.add(placeOf(name, f.result, opaque))
	}
}
