package lower

import (
	"strings"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/ir"
)

// remarkOnBuses records the types of the buses that a circom circuit takes. Its main struct is then a
// wrapper with one argument for each signal, in which p[2].x and p.x[2] look alike. The struct that it
// wraps, in the member $component, still takes the buses whole, as PODs.
func remarkOnBuses(c *compiled.Circuit, main *ir.StructType) {
	compute := wrappedCompute(main)
	if compute == nil {
		return
	}
	arguments := map[string]ir.Type{}
	for i, t := range compute.FunctionType().Inputs {
		arguments[compute.ArgAttrs(i).Text("function.arg_name")] = t
	}
	for _, port := range c.Inputs {
		bus, fields, isSignalOfBus := strings.Cut(port.Name, ".")
		if !isSignalOfBus {
			continue
		}
		if path, found := pathInBus(arguments[bus], fields); found {
			c.AddRemark(compiled.BusRemark, bus+path, port.Site)
		}
	}
}

// wrappedCompute returns the @compute of main's member $component, or nil.
func wrappedCompute(main *ir.StructType) *ir.Op {
	member := main.Name.Resolve().Child("$component")
	if member == nil {
		return nil
	}
	declared, _ := member.Attrs.Get("type").(ir.TypeAttr)
	wrapped, isStruct := declared.Type.(*ir.StructType)
	if !isStruct || wrapped.Name.Resolve() == nil {
		return nil
	}
	compute := wrapped.Name.Resolve().Child("compute")
	if compute == nil || compute.Kind != ir.FunctionDef {
		return nil
	}
	return compute
}

// pathInBus follows fields such as "from.x" through a type, and returns a path such as "[].from.x".
func pathInBus(t ir.Type, fields string) (path string, found bool) {
	for name := range strings.SplitSeq(fields, ".") {
		if array, isArray := t.(*ir.ArrayType); isArray {
			path += strings.Repeat("[]", len(array.Dims))
			t = array.Elem
		}
		t = recordType(t, name)
		if t == nil {
			return "", false
		}
		path += "." + name
	}
	return path, true
}

// recordType returns the type of a record of a POD, or nil.
func recordType(t ir.Type, name string) ir.Type {
	if pod, isPOD := t.(*ir.PodType); isPOD {
		for _, record := range pod.Records {
			if record.Name == name {
				return record.Type
			}
		}
	}
	return nil
}
