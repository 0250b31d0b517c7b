package lint

// This file says where reasoning stopped for the undecided outputs.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Stop is a signal that was not shown to be determined, with the undecided outputs downstream of it.
type Stop struct {
	Outputs []r1cs.Wire
	Signal  r1cs.Wire
	// Component has the first of the Rows. It is empty if the circuit does not tell.
	Component string
	// Rows are the source rows that would have to determine the signal.
	Rows []int
	// LacksInputs says that no forgery was sought, because circom may have optimized inputs away.
	LacksInputs bool
}

func (a *Audit) stops(verdicts []string) (stops []Stop) {
	numbers := map[equations.Var]int{}
	for i, output := range a.merged.Outputs() {
		if verdicts[i] != Undecided {
			continue
		}
		cause := a.proof.Cause(output)
		if _, isListed := numbers[cause]; !isListed {
			numbers[cause] = len(stops)
			stops = append(stops, a.stopAt(cause, r1cs.Wire(1+i)))
		}
		stop := &stops[numbers[cause]]
		stop.Outputs = append(stop.Outputs, r1cs.Wire(1+i))
	}
	return stops
}

// stopAt describes a cause. The output stands in for it if no source row has one of its wires.
func (a *Audit) stopAt(cause equations.Var, output r1cs.Wire) Stop {
	stop := Stop{Signal: output, LacksInputs: a.lacksInputs}
	for _, row := range a.proof.RowsOf(cause) {
		stop.Rows = append(stop.Rows, int(a.merged.SourceRow[row]))
	}
	stop.Rows = slices.Compact(stop.Rows)
	if len(stop.Rows) == 0 {
		return stop
	}
	row := a.merged.Source.Row(stop.Rows[0])
	for _, t := range slices.Concat(row.A, row.B, row.C) {
		if a.merged.VarOf[t.Wire] == cause {
			stop.Signal = t.Wire
		}
	}
	switch c := a.circuit; {
	case c.Kind == compiled.FromLLZK:
		_, stop.Component = c.Locate(a.merged.Source.Origin(stop.Rows[0]))
	case c.Names != nil:
		stop.Component = c.Names.Tree().Components[c.Names.Tree().OfRow(row)].Path
	}
	return stop
}
