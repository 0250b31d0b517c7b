package profile

import (
	"strconv"
	"unicode/utf8"
)

// Printable escapes what in a name could act on a terminal or break a table.
func Printable(name string) string {
	for _, r := range name {
		if r == utf8.RuneError || !strconv.IsGraphic(r) {
			return strconv.QuoteToGraphic(name)
		}
	}
	return name
}

func (l Line) String() string {
	if l.Number == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Number)
}
