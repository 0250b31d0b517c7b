// Package frontend translates the benchmarks' circom into LLZK, in the idiom of circom's own
// frontend in concrete mode, so that llzkc and circom compile the same source.
//
// It reads a small part of circom: one statement to a line, scalar vars and assignments, counting
// loops, and conditions on template parameters. Expressions are read with Go's precedence, so
// shifts and masks need parentheses.
package frontend

import (
	"fmt"
	"go/ast"
	"go/parser"
	"regexp"
	"strings"
)

// A statement's kind is the name of the form that it matched.
type statement struct {
	kind        string
	line        int
	left, right ast.Expr
	limit       ast.Expr // of a loop, whose counter is left and starts at right
	body, other []statement
}

type form struct {
	kind    string
	pattern *regexp.Regexp
}

var forms = []form{
	{"template", regexp.MustCompile(`^template (.+) \{$`)},
	{"main", regexp.MustCompile(`^component main \{public (\[.+\])\} = (.+);$`)},
	{"input", regexp.MustCompile(`^signal input (.+);$`)},
	{"output", regexp.MustCompile(`^signal output (.+);$`)},
	{"signal", regexp.MustCompile(`^signal (.+);$`)},
	{"component", regexp.MustCompile(`^component ([^=]+?)(?: = (.+))?;$`)},
	{"for", regexp.MustCompile(`^for \(var (\w+) = (.+); \w+ < (.+); \w+\+\+\) \{$`)},
	{"if", regexp.MustCompile(`^if \((.+) > 0\) \{$`)},
	{"<==", regexp.MustCompile(`^(.+) <== (.+);$`)},
	{"<--", regexp.MustCompile(`^(.+) <-- (.+);$`)},
	{"===", regexp.MustCompile(`^(.+) === (.+);$`)},
	{"create", regexp.MustCompile(`^(.+) = ([A-Z]\w*\(.*\));$`)},
	{"=", regexp.MustCompile(`^(?:var )?(\w+) = (.+);$`)},
}

type reader struct {
	lines []string
	next  int
}

// block reads statements up to a closing line, which it returns, or to the end.
func (r *reader) block() (body []statement, closing string) {
	for r.next < len(r.lines) {
		text := strings.TrimSpace(r.lines[r.next])
		r.next++
		switch {
		case text == "", strings.HasPrefix(text, "//"), strings.HasPrefix(text, "pragma "):
		case strings.HasPrefix(text, "}"):
			return body, text
		default:
			s := parseStatement(text, r.next)
			if strings.HasSuffix(text, "{") {
				if s.body, closing = r.block(); closing == "} else {" {
					s.other, _ = r.block()
				}
			}
			body = append(body, s)
		}
	}
	return body, ""
}

func parseStatement(text string, line int) statement {
	for _, f := range forms {
		match := f.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		if f.kind == "main" {
			match[1] = "public(" + strings.Trim(match[1], "[]") + ")"
		}
		var parts [3]ast.Expr
		for i, part := range match[1:] {
			if part == "" {
				continue
			}
			var err error
			if parts[i], err = parser.ParseExpr(part); err != nil {
				refuse("line %d: %v", line, err)
			}
		}
		return statement{kind: f.kind, line: line, left: parts[0], right: parts[1], limit: parts[2]}
	}
	refuse("line %d: cannot translate %q", line, text)
	return statement{}
}

// A reference is name[indices], or name[indices].port[portIndices] of a component.
type reference struct {
	name, port           string
	indices, portIndices []ast.Expr
}

func parseReference(e ast.Expr) (r reference) {
	switch e := e.(type) {
	case *ast.Ident:
		r.name = e.Name
	case *ast.SelectorExpr:
		r = parseReference(e.X)
		r.port = e.Sel.Name
	case *ast.IndexExpr:
		if r = parseReference(e.X); r.port == "" {
			r.indices = append(r.indices, e.Index)
		} else {
			r.portIndices = append(r.portIndices, e.Index)
		}
	default:
		refuse("%T is not a signal, var or component", e)
	}
	return r
}

func parseCall(e ast.Expr) (name string, arguments []ast.Expr) {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		refuse("%T is not a template with arguments", e)
	}
	return parseReference(call.Fun).name, call.Args
}

// A refusal unwinds to Translate, which returns it as an error.
type refusal struct{ error }

func refuse(format string, args ...any) {
	panic(refusal{fmt.Errorf(format, args...)})
}
