package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexer cuts a text into tokens. A copy of it looks ahead.
type lexer struct {
	text   string
	offset int
	// problem says what is wrong with the last token that was invalid.
	problem string
}

// A class is a set of bytes.
type class uint8

const (
	digit class = 1 << iota
	hexLetter
	letter
	sigil // _ and $
	space
)

var classes = func() (table [256]class) {
	members := map[class]string{
		digit:     "0123456789",
		hexLetter: "abcdefABCDEF",
		letter:    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
		sigil:     "_$",
		space:     " \t\n\v\f\r",
	}
	for c, bytes := range members {
		for _, b := range []byte(bytes) {
			table[b] |= c
		}
	}
	return table
}()

const (
	openComment = "this comment has no end; close it with */"
	zeroByte    = "this is a zero byte; if the file is text, save it as UTF-8"
	notUTF8     = "the byte 0x%02X is not UTF-8; save the file as UTF-8"
	loneReturn  = "this comment goes on past a lone carriage return, so circom skips what looks like the next line; " +
		"save the file with LF or CRLF line ends"
)

// maxDigits bounds a number, since the time to convert it grows with the square of its length.
const maxDigits = 10_000

// past returns the first offset from start on whose byte is not in the class.
func (l *lexer) past(start int, c class) int {
	text := l.text
	for start < len(text) && classes[text[start]]&c != 0 {
		start++
	}
	return start
}

func (l *lexer) next() token {
	l.skipSpaceAndComments()
	rest := l.text[l.offset:]
	switch {
	case rest == "":
		return l.take(endOfFile, l.offset)
	case classes[rest[0]]&digit != 0:
		return l.number()
	case classes[rest[0]]&(letter|sigil) != 0:
		return l.word()
	case rest[0] == '"':
		return l.quoted()
	case strings.HasPrefix(rest, "/*"):
		return l.refuse(len(l.text), openComment)
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		return l.refuse(l.offset+len(line), loneReturn)
	}
	for _, m := range marks[rest[0]] {
		if strings.HasPrefix(rest, m.spelling) {
			t := l.take(m.kind, l.offset+len(m.spelling))
			t.op = m.op
			return t
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	return l.refuse(l.offset+size, describeStray(r, rest[0]))
}

// take returns the text up to end as a token.
func (l *lexer) take(k kind, end int) token {
	t := token{kind: k, start: l.offset, end: end}
	l.offset = end
	return t
}

func (l *lexer) refuse(end int, problem string) token {
	l.problem = problem
	return l.take(invalid, end)
}

// skipSpaceAndComments stops before a comment that has no end, or that hides a line.
func (l *lexer) skipSpaceAndComments() {
	for {
		l.offset = l.past(l.offset, space)
		size := ignoredPrefix(l.text[l.offset:])
		if size == 0 {
			return
		}
		l.offset += size
	}
}

// ignoredPrefix returns the size of the comment, or of the space beyond ASCII, with which a text starts, or 0.
func ignoredPrefix(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		if !hidesALine(line) {
			return len(line)
		}
	case strings.HasPrefix(text, "/*"):
		inside, _, isClosed := strings.Cut(text[len("/*"):], "*/")
		if isClosed {
			return len("/*") + len(inside) + len("*/")
		}
	case text != "" && text[0] >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(r) {
			return size
		}
	}
	return 0
}

// hidesALine reports whether a // comment has text after a carriage return. Editors show that on a line of its own,
// so a reader would take a constraint there for one that counts.
func hidesALine(comment string) bool {
	_, after, _ := strings.Cut(comment, "\r")
	return strings.TrimSpace(after) != ""
}

func (l *lexer) number() token {
	end := l.past(l.offset, digit)
	isHex := strings.HasPrefix(l.text[l.offset:], "0x")
	if isHex {
		end = l.past(l.offset+len("0x"), digit|hexLetter)
	}
	// No name may follow a number, so 1e3 and 1_000 are best refused as a whole.
	wordEnd := l.past(end, digit|letter|sigil)
	if wordEnd > end || l.text[l.offset:end] == "0x" {
		return l.refuse(wordEnd, "this is no number; write only digits, or 0x and hexadecimal digits")
	}
	if end-l.offset > maxDigits {
		problem := fmt.Sprintf("this number has more than %d digits; reduce it by the field's prime", maxDigits)
		return l.refuse(end, problem)
	}
	return l.take(number, end)
}

func (l *lexer) word() token {
	first := l.past(l.offset, sigil)
	end := l.past(first, digit|letter|sigil)
	word := l.text[l.offset:end]
	switch {
	case word == "_":
		return l.take(underscore, end)
	case first == end || classes[l.text[first]]&letter == 0:
		return l.refuse(end, "a name must have a letter after the _ or $ with which it starts")
	}
	if k, isKeyword := keywords[word]; isKeyword {
		return l.take(k, end)
	}
	return l.take(identifier, end)
}

// quoted reads a string, which has no escapes.
func (l *lexer) quoted() token {
	end := l.offset + 1
	problem := ""
	for end < len(l.text) && l.text[end] != '\n' {
		rest := l.text[end:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '"' && problem != "":
			return l.refuse(end+1, problem)
		case r == '"':
			return l.take(quoted, end+1)
		case r == utf8.RuneError && size == 1:
			problem = fmt.Sprintf(notUTF8, rest[0])
		case strings.HasPrefix(rest, "//"):
			problem = "a string cannot hold //, which starts a comment even there"
		case strings.HasPrefix(rest, "/*"):
			size = ignoredPrefix(rest)
			if size == 0 {
				return l.refuse(len(l.text), "this string has no end, since /* starts a comment even there")
			}
		}
		end += size
	}
	return l.refuse(end, `this string has no end; close it with " on the same line, and note that \ escapes nothing`)
}

// unquote returns the text of a string. A comment within it becomes as many spaces.
func unquote(spelled string) string {
	var text strings.Builder
	rest := spelled[1 : len(spelled)-1]
	for {
		start := strings.Index(rest, "/*")
		if start < 0 {
			return text.String() + rest
		}
		size := ignoredPrefix(rest[start:])
		text.WriteString(rest[:start] + strings.Repeat(" ", size))
		rest = rest[start+size:]
	}
}

// describeStray says what is wrong with a character that starts no token.
func describeStray(r rune, firstByte byte) string {
	switch {
	case r == utf8.RuneError:
		return fmt.Sprintf(notUTF8, firstByte)
	case r == 0:
		return zeroByte
	case strings.ContainsRune("'`‘’“”", r):
		return fmt.Sprintf(`%c starts no string; write it between two "`, r)
	case strings.ContainsRune("‐‑‒–—−", r):
		return fmt.Sprintf("%c (%U) is no minus sign; write - in its place", r, r)
	case r == '#':
		return "# means nothing in circom; a comment starts with //, and include and pragma have no #"
	case unicode.IsLetter(r):
		return fmt.Sprintf("a name can have only ASCII letters, digits, _ and $, and not %c", r)
	}
	return fmt.Sprintf("the character %#U means nothing in circom; delete it", r)
}
