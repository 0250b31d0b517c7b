package check

import (
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// list returns "a, b", with only the first few of many names.
func list(names []string) string {
	const mostShown = 8
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > mostShown:
		return strings.Join(names[:mostShown], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}

func nounFor(symbol *syntax.Symbol) string {
	switch symbol.Kind {
	case syntax.Variable:
		return "variable"
	case syntax.Component:
		return "component"
	}
	return "signal"
}

// A spelled is an access as a message shows it, such as hash[...].out. It is spelled only if it is printed.
type spelled struct{ *syntax.Access }

func (e spelled) String() string {
	var text strings.Builder
	text.WriteString(e.Name)
	for _, step := range e.Steps {
		if step.Index != nil {
			text.WriteString("[...]")
		} else {
			text.WriteString("." + step.Field)
		}
	}
	return text.String()
}
