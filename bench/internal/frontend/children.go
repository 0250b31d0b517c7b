package frontend

func (f *function) allocateChildren(d *declaration) {
	f.line = d.line
	states := f.allocate(arrayOf(d.dims, d.child.stateType()))
	f.each(d.dims, nil, func(at []value) {
		state := f.element(states, at, d.child.stateType())
		f.setRecord(state, "count", f.index(d.child.inputCount()))
		f.setElement(states, at, state)
	})
	f.storage[d.name] = states
	f.storage[d.name+"$inputs"] = f.allocate(d.inputsType())
}

// feedChild sets one input of a child, and runs the child if that was its last.
func (f *function) feedChild(r reference, v value) {
	child := f.in.find(r.name).child
	allInputs, states := f.storage[r.name+"$inputs"], f.storage[r.name]
	inputs := f.element(allInputs, f.indices(r.indices), child.inputsType())
	if len(r.portIndices) > 0 {
		array := f.record(inputs, r.port, child.find(r.port).memberType())
		f.setElement(array, f.indices(r.portIndices), v)
		v = array
		inputs = f.element(allInputs, f.indices(r.indices), child.inputsType())
	}
	f.setRecord(inputs, r.port, v)
	f.setElement(allInputs, f.indices(r.indices), inputs)

	state := f.element(states, f.indices(r.indices), child.stateType())
	missing := f.define("index", "arith.subi %s, %s : index", f.record(state, "count", "index").name, f.index(1).name)
	f.setRecord(state, "count", missing)
	f.open("scf.if %s", f.define("i1", "arith.cmpi eq, %s, %s : index", missing.name, f.index(0).name).name)
	names, types := join(f.childArguments(child, inputs))
	f.setRecord(state, "comp", f.define(child.structType(), "function.call %s::@compute(%s) : (%s) -> %s", child.symbol(), names, types, child.structType()))
	f.close()
	f.setElement(states, f.indices(r.indices), state)
}

func (f *function) childArguments(child *instance, inputs value) (arguments []value) {
	for _, d := range child.all("input") {
		arguments = append(arguments, f.record(inputs, d.name, d.memberType()))
	}
	return arguments
}

func (f *function) child(d *declaration, at []value) value {
	if f.compute {
		return f.record(f.element(f.storage[d.name], at, d.child.stateType()), "comp", d.child.structType())
	}
	return f.element(f.storage[d.name], at, d.child.structType())
}

func (f *function) readPort(r reference) value {
	d := f.in.find(r.name)
	port, at := d.child.find(r.port), f.indices(r.indices)
	var whole value
	if port.kind == "input" {
		whole = f.record(f.element(f.storage[r.name+"$inputs"], at, d.child.inputsType()), r.port, port.memberType())
	} else {
		whole = f.readMember(f.child(d, at), r.port, port.memberType())
	}
	return f.element(whole, f.indices(r.portIndices), felt)
}

func (f *function) storeChildren(d *declaration) {
	f.line = d.line
	f.writeMember(d.name+"$inputs", f.storage[d.name+"$inputs"])
	if len(d.dims) == 0 {
		f.writeMember(d.name, f.child(d, nil))
		return
	}
	children := f.allocate(d.memberType())
	f.each(d.dims, nil, func(at []value) { f.setElement(children, at, f.child(d, at)) })
	f.writeMember(d.name, children)
}

func (f *function) constrainChildren(d *declaration) {
	f.line = d.line
	f.each(d.dims, nil, func(at []value) {
		inputs := f.element(f.storage[d.name+"$inputs"], at, d.child.inputsType())
		names, types := join(append([]value{f.child(d, at)}, f.childArguments(d.child, inputs)...))
		f.op("function.call %s::@constrain(%s) : (%s) -> ()", d.child.symbol(), names, types)
	})
}
