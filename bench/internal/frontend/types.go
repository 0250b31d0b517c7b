package frontend

import (
	"fmt"
	"strings"
)

const felt = `!felt.type<"bn128">`

func arrayOf(dims []int, element string) string {
	if len(dims) == 0 {
		return element
	}
	return fmt.Sprintf("!array.type<%s x %s>", strings.ReplaceAll(strings.Trim(fmt.Sprint(dims), "[]"), " ", ","), element)
}

// bare drops a type's name, as ops do for their own dialect's types.
func bare(typ string) string { return typ[strings.Index(typ, "<"):] }

func (in *instance) symbol() string { return "@" + in.name + "::@" + in.name }

func (in *instance) structType() string { return "!struct.type<" + in.symbol() + "<[]>>" }

func (in *instance) stateType() string {
	return "!pod.type<[@count: index, @comp: " + in.structType() + ", @params: !pod.type<[]>]>"
}

func (in *instance) inputsType() string {
	var records []string
	for _, d := range in.all("input") {
		records = append(records, "@"+d.name+": "+d.memberType())
	}
	return "!pod.type<[" + strings.Join(records, ", ") + "]>"
}

func (in *instance) inputCount() (count int) {
	for _, d := range in.all("input") {
		leaves := 1
		for _, size := range d.dims {
			leaves *= size
		}
		count += leaves
	}
	return count
}

func (d *declaration) memberType() string {
	if d.child != nil {
		return arrayOf(d.dims, d.child.structType())
	}
	return arrayOf(d.dims, felt)
}

func (d *declaration) inputsType() string { return arrayOf(d.dims, d.child.inputsType()) }
