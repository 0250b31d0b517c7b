package frontend

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func (m *module) printf(format string, args ...any) { fmt.Fprintf(&m.text, format+"\n", args...) }

func (m *module) location(line int) string {
	m.locations[line] = true
	return fmt.Sprintf("loc(#loc%d)", line)
}

func (m *module) write(root *instance) {
	m.printf(`module attributes {llzk.lang = "circom", llzk.main = %s} {`, root.structType())
	for _, in := range m.ordered {
		m.printf("  poly.template @%s {\n    struct.def @%[1]s {", in.name)
		for _, d := range in.all("output", "signal", "component") {
			attributes := map[string]string{"output": "{llzk.pub, signal} ", "signal": "{signal} "}[d.kind]
			m.printf("      struct.member @%s : %s %s%s", d.name, d.memberType(), attributes, m.location(d.line))
			if d.child != nil {
				m.printf("      struct.member @%s$inputs : %s {signal} %s", d.name, d.inputsType(), m.location(d.line))
			}
		}
		m.function(in, true).writeCompute()
		m.function(in, false).writeConstrain()
		m.printf("    } %s\n  } %[1]s", m.location(in.line))
	}
	m.printf("} %s", m.location(root.line))
	for _, line := range slices.Sorted(maps.Keys(m.locations)) {
		m.printf("#loc%d = loc(%q:%[1]d:1)", line, m.file)
	}
}

// arguments binds the inputs and returns their part of the signature.
func (f *function) arguments() string {
	var list []string
	for _, d := range f.in.all("input") {
		attributes := fmt.Sprintf("function.arg_name = %q", d.name)
		if slices.Contains(f.in.public, d.name) {
			attributes += ", llzk.pub"
		}
		f.storage[d.name] = value{"%arg_" + d.name, d.memberType()}
		list = append(list, fmt.Sprintf("%%arg_%s: %s {%s}", d.name, d.memberType(), attributes))
	}
	return strings.Join(list, ", ")
}

func (f *function) writeCompute() {
	f.open("function.def @compute(%s) -> %s attributes {function.allow_non_native_field_ops, function.allow_witness}", f.arguments(), f.self.typ)
	f.op("%%self = struct.new : %s", bare(f.self.typ))
	for _, d := range f.in.all("output", "signal") {
		f.storage[d.name] = f.define(d.memberType(), "llzk.nondet : %s", d.memberType())
	}
	for _, d := range f.in.all("component") {
		f.allocateChildren(d)
	}
	f.block(f.in.body)
	for _, d := range f.in.all("output", "signal") {
		f.writeMember(d.name, f.storage[d.name])
	}
	for _, d := range f.in.all("component") {
		f.storeChildren(d)
	}
	f.op("function.return %%self : %s", f.self.typ)
	f.close()
}

func (f *function) writeConstrain() {
	f.open("function.def @constrain(%%self: %s, %s) attributes {function.allow_constraint, function.allow_non_native_field_ops}", f.self.typ, f.arguments())
	for _, d := range f.in.all("output", "signal", "component") {
		f.storage[d.name] = f.readMember(f.self, d.name, d.memberType())
		if d.child != nil {
			f.storage[d.name+"$inputs"] = f.readMember(f.self, d.name+"$inputs", d.inputsType())
		}
	}
	f.block(f.in.body)
	for _, d := range f.in.all("component") {
		f.constrainChildren(d)
	}
	f.op("function.return")
	f.close()
}
