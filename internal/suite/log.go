package suite

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// maxLogBytes bounds a Log, since a circuit may print in a loop of millions of rounds.
const maxLogBytes = 1 << 20

// A Log keeps the lines that a circuit prints in one test, until it is known whether anyone wants to see them.
type Log struct {
	kept    strings.Builder
	dropped int // lines
}

// Write takes one line.
func (l *Log) Write(line []byte) (int, error) {
	if l.kept.Len() >= maxLogBytes {
		l.dropped++
		return len(line), nil
	}
	return l.kept.Write(line)
}

// String returns the lines, with nothing in them that acts on a terminal.
func (l *Log) String() string {
	text := usertext.Harmless(l.kept.String())
	if l.dropped > 0 {
		text += fmt.Sprintf("[... %s ...]\n", usertext.Count(l.dropped, "more line"))
	}
	return text
}
