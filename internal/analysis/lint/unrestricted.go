package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/prover/malleable"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	// maxSpelledRun is the number of consecutive wires up to which a message names each, and not a range.
	maxSpelledRun = 8
	// maxNames bounds the names and ranges in one message.
	maxNames = 24
)

// UnrestrictedOutputs finds the public outputs of which the optimized rows allow every value, whatever
// the public inputs are. In out = hash(secret) + salt, for example, a private salt can make up for any
// out. It leaves out those that Outputs finds.
func UnrestrictedOutputs(c *compiled.Circuit, source, optimized *r1cs.System) []Finding {
	isFree := malleable.FreeOutputs(optimized)
	if !slices.Contains(isFree, true) {
		return nil
	}
	touched := touchedWires(source)
	cause := removalNote(c, optimized)
	var found []Finding
	for _, output := range declarationsOf(c, c.OutputPorts()) {
		var free []r1cs.Wire
		for w := output.first; w < output.end; w++ {
			if isFree[w] && touched[w] {
				free = append(free, w)
			}
		}
		if len(free) == 0 {
			continue
		}
		message := "the output %s is free after optimization: any value of it can be proved%s"
		if len(free) > 1 {
			message = "the outputs %s are free after optimization: any value of each can be proved%s"
		}
		found = append(found, Finding{
			Kind:    UnrestrictedOutput,
			Site:    siteOf(c, output.site),
			Path:    c.WireName(free[0]),
			Count:   len(free),
			Message: fmt.Sprintf(message, nameWires(c, free), cause),
		})
	}
	return found
}

// removalNote names the private inputs that the optimizer removed, which are the usual cause.
func removalNote(c *compiled.Circuit, optimized *r1cs.System) string {
	isKept := make([]bool, c.Source.Wires)
	for w := range r1cs.Wire(optimized.Wires) {
		if label := optimized.Label(w); int(label) < len(isKept) { // the wires of lookups come after the source's
			isKept[label] = true
		}
	}
	var removed []r1cs.Wire
	for i := range c.WiredPrivateInputs() {
		if w := r1cs.Wire(1 + c.Source.Public() + i); !isKept[w] {
			removed = append(removed, w)
		}
	}
	switch len(removed) {
	case 0:
		return ""
	case 1:
		return "; the private input " + nameWires(c, removed) + " was removed, and may need to be public"
	}
	return "; the private inputs " + nameWires(c, removed) + " were removed, and some may need to be public"
}

// nameWires lists ascending wires, with long runs as ranges: "main.a, main.b[0] to main.b[99]".
func nameWires(c *compiled.Circuit, wires []r1cs.Wire) string {
	var names []string
	for len(wires) > 0 && len(names) < maxNames {
		run := 1
		for run < len(wires) && wires[run] == wires[run-1]+1 {
			run++
		}
		if run > maxSpelledRun {
			names = append(names, c.WireName(wires[0])+" to "+c.WireName(wires[run-1]))
			wires = wires[run:]
		} else {
			names = append(names, c.WireName(wires[0]))
			wires = wires[1:]
		}
	}
	list := strings.Join(names, ", ")
	if len(wires) > 0 {
		list += fmt.Sprintf(" (and %d more)", len(wires))
	}
	return list
}
