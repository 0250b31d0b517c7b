package witness

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// printLine runs the Log node n of the function whose frame is at base.
//
// It takes a step for each byte that the line could have, so the limit on steps bounds the output too. It does so
// even if nobody reads the line: whether a witness is within the limit must not depend on that.
func (m *Machine) printLine(f *scalar.Func, n *scalar.Node, base int) error {
	const bitsPerDigit = 3 // a decimal digit holds a little more
	format := m.tables.Sites[n.Site].LogFormat()
	operands := f.List(n)
	m.steps += int64(len(format)) + 1 + int64(len(operands))*int64(m.pool.Bits()/bitsPerDigit)
	if err := m.poll(n.Site); err != nil || m.log == nil {
		return err
	}
	values := make([]field.Value, len(operands))
	for i, r := range operands {
		values[i] = m.stack[at(r, base)]
	}
	// A line that cannot be written is lost, which is no reason to lose the witness too.
	_, _ = m.log.Write(scalar.AppendLogLine(nil, format, m.pool, values))
	return nil
}
