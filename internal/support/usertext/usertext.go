// Package usertext decodes the text files that users give, and makes their text fit for a message.
package usertext

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	stdunicode "unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader is [Decode] for a stream.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode turns the bytes of a text file into UTF-8, going by its byte-order mark if it has one.
func Decode(name string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("decode %s: %w", name, err)
	}
	return text, nil
}

// Shorten leaves out the middle of a message that quotes something huge. The end stays, since it often
// says what to do.
func Shorten(message string) string {
	const (
		most        = 2000 // bytes
		keptAtStart = 600
		keptAtEnd   = 300
	)
	if len(message) <= most {
		return message
	}
	start := strings.ToValidUTF8(message[:keptAtStart], "")
	end := strings.ToValidUTF8(message[len(message)-keptAtEnd:], "")
	return fmt.Sprintf("%s [... %d bytes ...] %s", start, len(message)-keptAtStart-keptAtEnd, end)
}

// Harmless replaces the control characters of a message or a log, which could act on a terminal. Line ends and tabs
// stay.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if stdunicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Printable quotes a name in which something could act on a terminal or break a line.
func Printable(name string) string {
	for _, r := range name {
		if r == utf8.RuneError || !strconv.IsGraphic(r) {
			return strconv.QuoteToGraphic(name)
		}
	}
	return name
}

// Count returns "1 input" or "2 inputs".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Abridged lists names, or the first of very many.
func Abridged(names []string) string {
	const most = 12
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
