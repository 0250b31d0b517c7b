package asm

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/llzkc/llzkc/ir"
)

// A tokenKind is one of these constants or, for punctuation, the character itself.
type tokenKind byte

const (
	tokEOF    tokenKind = iota
	tokWord             // felt.add
	tokInt              // 12, 0xff
	tokFloat            // 1.5
	tokString           // "text"
	tokValue            // %name
	tokSymbol           // @name, @"text"
	tokHash             // #name
	tokBang             // !name
	tokLabel            // ^name
	tokArrow            // ->
	tokScope            // ::
)

const (
	maxNumberLength = 4096
	maxTokenLength  = 1 << 20
)

// lexer holds one token of lookahead. It reports a fault by panicking with an *ir.Error.
type lexer struct {
	file, src  string
	kind       tokenKind
	start, end int // of the current token
	prevEnd    int // of the token before it

	counted lineCount // up to the last position that was worked out, from which the next is counted
}

// lineCount says how many lines end before an offset, and where the line of that offset starts.
type lineCount struct{ offset, lines, lineStart int }

// lowerCase turns an ASCII capital into its small letter, which differs from it in one bit. It makes a
// letter of nothing else.
func lowerCase(c byte) byte { return c | 0x20 }

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return 'a' <= lowerCase(c) && lowerCase(c) <= 'z' || c == '_' }
func isHex(c byte) bool      { return isDigit(c) || 'a' <= lowerCase(c) && lowerCase(c) <= 'f' }
func isWordPart(c byte) bool { return isLetter(c) || isDigit(c) || c == '.' || c == '$' }
func isNamePart(c byte) bool { return isWordPart(c) || c == '-' }

func (l *lexer) text() string { return l.src[l.start:l.end] }

// byteAt returns the byte at i, or 0 past the end.
func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// span returns the first offset from i on whose byte is not in the class.
func (l *lexer) span(i int, in func(byte) bool) int {
	for i < len(l.src) && in(l.src[i]) {
		i++
	}
	return i
}

// seek makes the first token at or after offset the current one.
func (l *lexer) seek(offset int) {
	l.end = offset
	l.next()
}

// skipSpace returns the first offset from i on that is neither white space nor in a comment.
func (l *lexer) skipSpace(i int) int {
	for src := l.src; i < len(src); i++ {
		switch c := src[i]; {
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
		case c == '/' && l.byteAt(i+1) == '/':
			i = l.span(i, func(c byte) bool { return c != '\n' && c != '\r' }) - 1
		default:
			return i
		}
	}
	return i
}

// found makes the current token one of the given kind, which ends at an offset.
func (l *lexer) found(kind tokenKind, end int) {
	l.kind = kind
	l.end = end
}

// next moves on to the next token.
func (l *lexer) next() {
	l.prevEnd = l.end
	i := l.skipSpace(l.end)
	l.start = i
	if i == len(l.src) {
		l.found(tokEOF, i)
		return
	}
	c, after := l.src[i], l.byteAt(i+1)
	switch {
	case isLetter(c):
		l.found(tokWord, l.span(i+1, isWordPart))
	case c == '%':
		l.name(tokValue)
	case isDigit(c):
		l.number()
	case c == '"':
		l.found(tokString, l.stringEnd(i))
	case c == '@' && after == '"':
		l.found(tokSymbol, l.stringEnd(i+1))
	case c == '@' && isWordPart(after):
		l.found(tokSymbol, l.span(i+1, isWordPart))
	case c == '!':
		l.name(tokBang)
	case c == '#':
		l.name(tokHash)
	case c == '^':
		l.name(tokLabel)
	case c == '-' && after == '>':
		l.found(tokArrow, i+2)
	case c == ':' && after == ':':
		l.found(tokScope, i+2)
	case '!' <= c && c <= '~': // any other visible ASCII character
		l.found(tokenKind(c), i+1)
	default:
		r, _ := utf8.DecodeRuneInString(l.src[i:])
		l.failAt(i, "unexpected character %+q", r)
	}
	if l.end-i > maxTokenLength {
		l.failAt(i, "name or string is longer than %d bytes", maxTokenLength)
	}
}

// name reads a token such as %name, whose first character says its kind.
func (l *lexer) name(kind tokenKind) {
	l.found(kind, l.span(l.start+1, isNamePart))
	if l.end == l.start+1 {
		l.failAt(l.start, "expected a name after '%c'", l.src[l.start])
	}
}

func (l *lexer) number() {
	i := l.start
	l.found(tokInt, l.span(i, isDigit))
	switch {
	case strings.HasPrefix(l.src[i:], "0x") && isHex(l.byteAt(i+2)):
		l.end = l.span(i+2, isHex)
	case l.byteAt(l.end) == '.':
		l.found(tokFloat, l.span(l.end+1, isDigit))
		// The exponent's first digit follows the e, or a sign after that.
		if lowerCase(l.byteAt(l.end)) == 'e' && (isDigit(l.byteAt(l.end+1)) || isDigit(l.byteAt(l.end+2))) {
			l.end = l.span(l.end+2, isDigit)
		}
	}
	if l.end-i > maxNumberLength {
		l.failAt(i, "number is longer than %d digits", maxNumberLength)
	}
}

// A backslash in a string is followed by two hexadecimal digits, or by one of escapeLetters, which stands
// for the character at its place in escapedCharacters.
const (
	escapeLetters     = `"\nt`
	escapedCharacters = "\"\\\n\t"
)

// stringEnd returns the offset after the string whose first quote is at open.
func (l *lexer) stringEnd(open int) int {
	for i := open + 1; i < len(l.src) && l.src[i] != '\n'; i++ {
		switch l.src[i] {
		case '"':
			return i + 1
		case '\\':
			i++
			named := strings.IndexByte(escapeLetters, l.byteAt(i)) >= 0
			numbered := isHex(l.byteAt(i)) && isHex(l.byteAt(i+1))
			if !named && !numbered {
				l.failAt(i-1, `unknown escape in string; write a backslash as \\`)
			}
		}
	}
	panic(l.errorAt(open, "string is not closed on its line"))
}

// unquote returns the content of a string whose escapes stringEnd has checked.
func unquote(quoted string) string {
	s := quoted[1 : len(quoted)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' {
			out = append(out, s[i])
			continue
		}
		i++
		if k := strings.IndexByte(escapeLetters, s[i]); k >= 0 {
			out = append(out, escapedCharacters[k])
			continue
		}
		out, _ = hex.AppendDecode(out, []byte(s[i:i+2]))
		i++
	}
	return string(out)
}

// position returns the line and column of an offset. It counts on from the last call, so it is fast while
// offsets grow, as those of ops do.
func (l *lexer) position(offset int) ir.Position {
	count := &l.counted
	if offset < count.offset {
		*count = lineCount{}
	}
	gap := l.src[count.offset:offset]
	if last := strings.LastIndexByte(gap, '\n'); last >= 0 {
		count.lines += strings.Count(gap, "\n")
		count.lineStart = count.offset + last + 1
	}
	count.offset = offset
	return ir.Position{File: l.file, Line: count.lines + 1, Column: offset - count.lineStart + 1}
}

func (l *lexer) errorAt(offset int, format string, args ...any) *ir.Error {
	return ir.Errorf(l.position(offset), format, args...)
}

func (l *lexer) failAt(offset int, format string, args ...any) {
	panic(l.errorAt(offset, format, args...))
}

// expected describes a current token that is not what the grammar asks for.
func (l *lexer) expected(what string) *ir.Error {
	if l.kind == tokEOF {
		return l.errorAt(l.prevEnd, "expected %s, but the file ends here", what)
	}
	return l.errorAt(l.start, "expected %s, found '%.60s'", what, l.text())
}

// accept consumes the current token if it is of the given kind, and reports whether it was.
func (l *lexer) accept(kind tokenKind) bool {
	if l.kind != kind {
		return false
	}
	l.next()
	return true
}

// expect consumes a punctuation character.
func (l *lexer) expect(kind tokenKind) {
	if !l.accept(kind) {
		panic(l.expected("'" + string(rune(kind)) + "'"))
	}
}

// take consumes a token of the given kind and returns its text.
func (l *lexer) take(kind tokenKind, what string) string {
	if l.kind != kind {
		panic(l.expected(what))
	}
	text := l.text()
	l.next()
	return text
}

func (l *lexer) atWord(word string) bool     { return l.kind == tokWord && l.text() == word }
func (l *lexer) acceptWord(word string) bool { return l.atWord(word) && l.accept(tokWord) }

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		panic(l.expected("'" + word + "'"))
	}
}

func (l *lexer) stringLiteral() string { return unquote(l.take(tokString, "a string")) }

func (l *lexer) symbolName() string {
	name := l.take(tokSymbol, "a symbol such as @name")[1:]
	if name[0] == '"' {
		return unquote(name)
	}
	return name
}

// list reads items, separated by commas, between a pair of brackets.
func (l *lexer) list(opening, closing tokenKind, item func()) {
	l.expect(opening)
	for more := l.kind != closing; more; more = l.accept(',') {
		item()
	}
	l.expect(closing)
}
