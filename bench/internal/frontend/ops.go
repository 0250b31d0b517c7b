package frontend

import (
	"fmt"
	"strings"
)

type value struct{ name, typ string }

// A function writes one @compute or @constrain.
type function struct {
	m            *module
	in           *instance
	compute      bool
	self         value
	storage      map[string]value // vars, signals, components and their $inputs
	depth, count int
	line         int
}

func (m *module) function(in *instance, compute bool) *function {
	return &function{m: m, in: in, compute: compute, self: value{"%self", in.structType()}, storage: map[string]value{}, depth: 3, line: in.line}
}

func (f *function) print(text string) { f.m.printf("%s%s", strings.Repeat("  ", f.depth), text) }

func (f *function) op(format string, args ...any) {
	f.print(fmt.Sprintf(format, args...) + " " + f.m.location(f.line))
}

func (f *function) open(format string, args ...any) {
	f.print(fmt.Sprintf(format, args...) + " {")
	f.depth++
}

func (f *function) close() {
	f.depth--
	f.op("}")
}

func (f *function) fresh(typ string) value {
	f.count++
	return value{fmt.Sprintf("%%%d", f.count), typ}
}

func (f *function) define(typ, format string, args ...any) value {
	v := f.fresh(typ)
	f.op("%s = %s", v.name, fmt.Sprintf(format, args...))
	return v
}

func join(values []value) (names, types string) {
	var n, t []string
	for _, v := range values {
		n, t = append(n, v.name), append(t, v.typ)
	}
	return strings.Join(n, ", "), strings.Join(t, ", ")
}

func (f *function) index(n int) value { return f.define("index", "arith.constant %d : index", n) }

func (f *function) literal(text string) value {
	return f.define(felt, "felt.const %s : %s", text, bare(felt))
}

func (f *function) binary(op string, x, y value) value {
	return f.define(felt, "felt.%s %s, %s : %s, %s", op, x.name, y.name, felt, felt)
}

// element reads from an array; without indices, the "array" is the element.
func (f *function) element(array value, at []value, typ string) value {
	if len(at) == 0 {
		return array
	}
	names, _ := join(at)
	return f.define(typ, "array.read %s[%s] : %s, %s", array.name, names, bare(array.typ), typ)
}

func (f *function) setElement(array value, at []value, v value) {
	if len(at) > 0 {
		names, _ := join(at)
		f.op("array.write %s[%s] = %s : %s, %s", array.name, names, v.name, bare(array.typ), v.typ)
	}
}

func (f *function) record(pod value, name, typ string) value {
	return f.define(typ, "pod.read %s[@%s] : %s, %s", pod.name, name, bare(pod.typ), typ)
}

func (f *function) setRecord(pod value, name string, v value) {
	f.op("pod.write %s[@%s] = %s : %s, %s", pod.name, name, v.name, bare(pod.typ), v.typ)
}

func (f *function) readMember(owner value, name, typ string) value {
	return f.define(typ, "struct.readm %s[@%s] : %s, %s", owner.name, name, bare(owner.typ), typ)
}

func (f *function) writeMember(name string, v value) {
	f.op("struct.writem %%self[@%s] = %s : %s, %s", name, v.name, bare(f.self.typ), v.typ)
}

// allocate makes an array or a POD.
func (f *function) allocate(typ string) value {
	return f.define(typ, "%s.new : %s", typ[1:strings.Index(typ, ".")], bare(typ))
}

// each runs body for every index of an array, in scf.for loops.
func (f *function) each(dims []int, at []value, body func(at []value)) {
	if len(at) == len(dims) {
		body(at)
		return
	}
	i := f.fresh("index")
	f.open("scf.for %s = %s to %s step %s", i.name, f.index(0).name, f.index(dims[len(at)]).name, f.index(1).name)
	f.each(dims, append(at, i), body)
	f.close()
}
