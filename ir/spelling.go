package ir

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// escape writes unprintable characters as \XX, and puts a backslash before those in special.
func escape(s, special string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case !unicode.IsPrint(r) || r == utf8.RuneError:
			for _, c := range []byte(s[:size]) {
				fmt.Fprintf(&b, `\%02X`, c)
			}
		case strings.ContainsRune(special, r):
			b.WriteByte('\\')
			b.WriteString(s[:size])
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func quote(s string) string { return `"` + escape(s, `"\`) + `"` }

// identifier returns name, in quotes unless it can stand bare.
func identifier(name string) string {
	for i, c := range []byte(name) {
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		mayFollow := c == '$' || c == '.' || '0' <= c && c <= '9'
		if !letter && (i == 0 || !mayFollow) {
			return quote(name)
		}
	}
	if name == "" {
		return `""`
	}
	return name
}

// Symbol spells a name as in LLZK text: @name, or @"any text". The result is safe on a terminal.
func Symbol(name string) string { return "@" + identifier(name) }

func join[T any](items []T, separator string, spell func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
	}
	return strings.Join(parts, separator)
}
