package eval

// This file gives structs and members the names that they have in a frontend's source:
//
//	struct.def @Grid_2 {
//	  struct.member @eq : !array.type<2 x !IsEqual> {llzkc.names = ["eq[0][0]", "eq[1][0]"]}
//	  ...
//	} {llzkc.label = "Grid(2)"}
//
// The second element of that member then has the path main.eq[1][0], and not main.eq[1]. No slot moves, and no row
// changes.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

const (
	labelAttr = "llzkc.label"
	namesAttr = "llzkc.names"
)

// HasSourceNames reports whether the struct.def of main says, by having a label, that its ports and members are the
// signals of a frontend's source under their full names.
func HasSourceNames(main *ir.Op) bool { return main.Attrs.Has(labelAttr) }

// outputName returns the name of the port for member i of main. That is the member's own, unless llzkc.names only
// gives it another, as ["compute[0]", "compute[1]"] does. No member can be called as a function of its struct is.
func outputName(main *structInstance, i int) string {
	own := main.memberDefs[i].SymbolName()
	if !main.memberDefs[i].Attrs.Has(namesAttr) || main.members.Leaves() == 0 {
		return own
	}
	elements, unnamed := main.layout.Parts[i].Parts, main.layout.parts[i]
	if len(elements) == 0 {
		return own
	}
	step := strings.TrimSuffix(elements[0].Step, string(unnamed.AppendPath(nil, 0, nil)))
	for slot, element := range elements {
		if element.Step != string(unnamed.AppendPath([]byte(step), slot, nil)) {
			return own
		}
	}
	return step[1:] // without the dot
}

// sourceName returns the name under which a frontend's source declares a member: "p" if its elements are called
// "p[0].x" and so on.
func sourceName(member *ir.Op) string {
	if names, _ := member.Attrs.Get(namesAttr).(ir.ArrayAttr); len(names) > 0 {
		first, _ := names[0].(ir.StringAttr)
		return compiled.FirstName(string(first))
	}
	return member.SymbolName()
}

// shownName returns how an instance is shown to people.
func shownName(instance *polymorphic.Instance) string {
	if label := instance.Def().Attrs.Text(labelAttr); label != "" {
		return label
	}
	return instance.String()
}

// uniqueName returns the name for the layout of an instance. Profiles add up instances by that name, and a label may
// leave out the argument in which two differ. So the second instance with the label "Mix(...)" is "Mix(...) #2".
func (ls *layouts) uniqueName(s *structInstance) string {
	def := s.instance.Def()
	if !def.Attrs.Has(labelAttr) {
		return s.instance.String()
	}
	label := def.Attrs.Text(labelAttr)
	if label == "" {
		ls.cursor.atDefinition(def, func() { ls.cursor.failf("%s must be a string that is not empty", labelAttr) })
	}
	name := label
	for ls.labelUses[name] > 0 {
		ls.labelUses[label]++
		name = fmt.Sprintf("%s #%d", label, ls.labelUses[label])
	}
	ls.labelUses[name] = 1
	return name
}

// nameMembers applies llzkc.names to the layout of a struct.
func (ls *layouts) nameMembers(s *structInstance, l *layout) {
	hasNames := false
	for i, member := range s.memberDefs {
		if !member.Attrs.Has(namesAttr) {
			continue
		}
		_, held := s.members.Record(i)
		hasSlots := held.Leaves() > 0 // otherwise l may have no parts
		if hasSlots && l.parts[i].instance == nil {
			held = l.parts[i].shape // it has the sizes that the member's type may leave open
		}
		var names []string
		ls.cursor.atDefinition(member, func() { names = ls.namesOf(member, held) })
		if hasSlots {
			l.Parts[i].Step = ""
			l.Parts[i].Layout = l.parts[i].withNames(names)
			hasNames = true
		}
	}
	if hasNames {
		ls.checkPathsDiffer(s, l.Layout)
	}
}

// withNames returns a layout with the slots of l, in which each element is a part with its full name.
func (l *layout) withNames(names []string) *scalar.Layout {
	named := &scalar.Layout{Parts: make([]scalar.Part, 0, len(names))}
	l.eachElement(func(element *layout) { named.Append("."+names[len(named.Parts)], element.Layout) })
	return named
}

// eachElement visits, in row-major order, what an array holds through all its dimensions. Anything else is its own
// one element.
func (l *layout) eachElement(visit func(*layout)) {
	switch {
	case l.shape.Element() == nil:
		visit(l)
	case l.element != nil:
		for range l.shape.Dims()[0] {
			l.element.eachElement(visit)
		}
	default:
		for _, part := range l.parts {
			part.eachElement(visit)
		}
	}
}

// namesOf returns the names for a member of the given shape, after checking that they fit it.
func (ls *layouts) namesOf(member *ir.Op, s *shape) []string {
	if k := elementKind(s); k != felt && k != component {
		ls.cursor.failf("%s is for a felt, a component or an array of those, not for %s", namesAttr, s.Type())
	}
	list, isList := member.Attrs.Get(namesAttr).(ir.ArrayAttr)
	if !isList {
		ls.cursor.failf(`%s must be a list of strings, such as ["a", "b[0]"]`, namesAttr)
	}
	if count := r1cs.Elements(s.Dims()); len(list) != count {
		ls.cursor.failf("%s must have one name for each element of the member: %d, not %d", namesAttr, count, len(list))
	}
	ls.budget.SpendInsteadOf(len(list), 0) // the cost must stay as it is, since it decides the order of rows
	names := make([]string, len(list))
	for i, attr := range list {
		name, _ := attr.(ir.StringAttr)
		if name == "" {
			ls.cursor.failf("each name in %s must be a string that is not empty, and name %d is not", namesAttr, i+1)
		}
		names[i] = string(name)
	}
	return names
}

// A namedPart is a member of a struct, or an element of one that has llzkc.names.
type namedPart struct {
	*scalar.Part
	member int
}

// checkPathsDiffer refuses names with which two signals of a struct could have one path. An input that gives
// signals by path could then set the wrong one.
func (ls *layouts) checkPathsDiffer(s *structInstance, l *scalar.Layout) {
	var all []namedPart
	for i := range l.Parts {
		member := &l.Parts[i]
		switch {
		case member.Step == "":
			for n := range member.Parts {
				all = append(all, namedPart{Part: &member.Parts[n], member: i})
			}
		case member.Size > 0:
			all = append(all, namedPart{Part: member, member: i})
		}
	}
	slices.SortFunc(all, func(a, b namedPart) int {
		return cmp.Or(strings.Compare(a.Step, b.Step), cmp.Compare(a.member, b.member))
	})
	// In this order, all the names that start with a name come right after it.
	var prefixes []namedPart
	for _, p := range all {
		prefixes = slices.DeleteFunc(prefixes, func(prefix namedPart) bool {
			return !strings.HasPrefix(p.Step, prefix.Step)
		})
		for _, prefix := range prefixes {
			if leadsInto(prefix.Layout, p.Step[len(prefix.Step):]) {
				ls.refuseSharedPath(s, prefix, p)
			}
		}
		prefixes = append(prefixes, p)
	}
}

// refuseSharedPath fails at the member whose llzkc.names is to blame. Two members that have their own names are as
// valid as in any other struct.
func (ls *layouts) refuseSharedPath(s *structInstance, prefix, longer namedPart) {
	for _, member := range []*ir.Op{s.memberDefs[longer.member], s.memberDefs[prefix.member]} {
		if member.Attrs.Has(namesAttr) {
			ls.cursor.atDefinition(member, func() {
				ls.cursor.failf("the names %q and %q would give two signals of %s one path; change one of them",
					prefix.Step[1:], longer.Step[1:], shownName(s.instance))
			})
		}
	}
}

// leadsInto reports whether a path, such as "", ".out" or "[2].out", may name l or something within it.
func leadsInto(l *scalar.Layout, path string) bool {
	length := 0 // of l, if it is an array
	switch {
	case l.Element != nil && l.Element.Size > 0:
		length = l.Size / l.Element.Size
	case len(l.Parts) > 0 && l.Parts[0].Step == "[0]":
		length = len(l.Parts)
	}
	if rest, isIndexed := strings.CutPrefix(path, "["); isIndexed {
		digits, _, _ := strings.Cut(rest, "]")
		i, err := strconv.Atoi(digits)
		return err == nil && i >= 0 && i < length
	}
	return path == "" || path[0] == '.' && !l.IsSignal()
}
