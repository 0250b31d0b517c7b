package ir

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// Position is a place in a file. Line and Column count from 1, Column in bytes.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", escape(p.File, ""), p.Line, p.Column)
}

// Error is a fault at a place in a file.
type Error struct {
	Pos   Position
	Msg   string
	Notes []Note
}

// Note points to another place that explains an [Error].
type Note struct {
	Pos Position
	Msg string
}

// Errorf returns an error at pos with a message formatted as by [fmt.Sprintf].
func Errorf(pos Position, format string, args ...any) *Error {
	return &Error{Pos: pos, Msg: fmt.Sprintf(format, args...)}
}

// Error returns "file:line:column: message" and one more line for each note. Characters that a
// terminal would not show as text are escaped, and the middle of a huge message is left out.
func (e *Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s", e.Pos, escape(usertext.Shorten(e.Msg), ""))
	for _, n := range e.Notes {
		fmt.Fprintf(&b, "\n%s: note: %s", n.Pos, escape(usertext.Shorten(n.Msg), ""))
	}
	return b.String()
}
