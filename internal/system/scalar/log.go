package scalar

// This file has the format of a Log node. In it "%d" stands for the next felt as an unsigned decimal, and "%%" for
// a percent sign. So "%d%% of %d" prints "5% of 20" for the felts 5 and 20.

import (
	"errors"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
)

// logPrefix stands before the format in the message of a site. Without it, a format could pass for one of the other
// things that messages hold, such as a remark of package compiled.
const logPrefix = "log "

// LogMessage returns the message for the site of a Log node that has the given format.
func LogMessage(format string) string { return logPrefix + format }

// LogFormat is the inverse of [LogMessage].
func (s Site) LogFormat() string { return strings.TrimPrefix(s.Message, logPrefix) }

// CountLogValues returns how many felts a format takes.
func CountLogValues(format string) (int, error) {
	format = strings.ReplaceAll(format, "%%", "")
	values := strings.Count(format, "%d")
	if strings.Count(format, "%") != values {
		return 0, errors.New(`a percent sign must start "%d", for a felt, or "%%", for itself`)
	}
	return values, nil
}

// AppendLogLine appends the line for a valid format and its felts, with its line feed.
func AppendLogLine(line []byte, format string, pool *field.Pool, values []field.Value) []byte {
	for {
		text, rest, found := strings.Cut(format, "%")
		line = append(line, text...)
		switch {
		case !found:
			return append(line, '\n')
		case rest[0] == '%':
			line = append(line, '%')
		default:
			line = append(line, pool.Text(values[0])...)
			values = values[1:]
		}
		format = rest[1:]
	}
}

// HasLog reports whether the program has a Log node.
func (p *Program) HasLog() bool {
	for _, f := range p.Funcs {
		for i := range f.Nodes {
			if f.Nodes[i].Op == Log {
				return true
			}
		}
	}
	return false
}
