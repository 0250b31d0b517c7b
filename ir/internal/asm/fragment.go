package asm

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

// VerbatimAttr is a reserved name, which the reader of bytecode must refuse as this package does.
const VerbatimAttr = verbatimAttr

// Isolated reports whether the regions of such an op cannot see the values around it.
func Isolated(kind ir.Kind) bool { return isolated(kind) }

// Fragments reads single types and attributes, for bytecode, which may hold them as text, and for the
// builder. Their symbols resolve from one module, and their types are interned together.
type Fragments struct {
	root     *rootScope
	maxDepth int
}

// NewFragments returns a reader for what stands under the root module.
func NewFragments(root *ir.Op, maxDepth int) *Fragments {
	return &Fragments{root: newRootScope(root), maxDepth: maxDepth}
}

// Intern returns the first type seen that is like t, whose parts must be interned already.
func (f *Fragments) Intern(t ir.Type) ir.Type { return f.root.intern(t) }

// Type reads text that is one type.
func (f *Fragments) Type(text string) (t ir.Type, err error) {
	err = f.read(text, func(p *parser) { t = p.typ() })
	return t, err
}

// Attr reads text that is one attribute.
func (f *Fragments) Attr(text string) (a ir.Attr, err error) {
	err = f.read(text, func(p *parser) { a = p.attribute() })
	return a, err
}

func (f *Fragments) read(text string, rule func(*parser)) (err error) {
	p := &parser{
		lexer: lexer{src: text}, table: ops(), maxDepth: f.maxDepth, root: f.root, op: f.root.module,
		aliases: map[string]*alias{}, // a fragment can define none
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *ir.Error:
			err = errors.New(fault.Msg)
		default:
			err = fmt.Errorf("internal error in the reader, please report it: %v", fault)
		}
	}()
	p.next()
	rule(p)
	if p.kind != tokEOF {
		panic(p.expected("nothing more"))
	}
	return nil
}
