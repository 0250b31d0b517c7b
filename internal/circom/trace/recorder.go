package trace

import (
	"encoding/binary"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/grow"
)

// A Recorder writes the trace of one body. The zero value is ready to use.
type Recorder struct {
	// stmts has the statements so far, and at its end those of the branches and loops that are still open.
	stmts    []*Stmt
	operands []int64

	shapes    map[string]*Stmt // by their keys, which are equal exactly if the shapes are
	functions map[*Function]int
	storages  int
	key       []byte // a buffer
}

// Body returns what has been recorded.
func (r *Recorder) Body() Body { return Body{Stmts: r.stmts, Operands: r.operands} }

// Add records a statement that has no others within it. It keeps nothing that s points to but its storages and its
// function.
func (r *Recorder) Add(s Stmt) {
	if s.Kind == Store || s.Kind == Define {
		s.Args[0].Storage.IsWritten = true
	}
	r.takeOperands(s.Args)
	r.stmts = append(grow.By(r.stmts, 1), r.shapeOf(&s))
}

// Nest records an If, a Guard or a While, with the statements that two functions record. otherwise may be nil.
func (r *Recorder) Nest(kind StmtKind, pos syntax.Pos, condition *Expr, body, otherwise func()) {
	s := Stmt{Kind: kind, Sides: Witness, Pos: pos, Args: []*Expr{condition}}
	r.takeOperands(s.Args)
	start := len(r.stmts)
	body()
	middle := len(r.stmts)
	if otherwise != nil {
		otherwise()
	}
	s.Body = r.stmts[start:middle]
	s.Else = r.stmts[middle:]
	shape := r.shapeOf(&s)
	r.stmts = append(r.stmts[:start], shape)
}

// Drop runs do, and forgets the statements that it records.
func (r *Recorder) Drop(do func()) {
	stmts, operands := len(r.stmts), len(r.operands)
	do()
	r.stmts = r.stmts[:stmts]
	r.operands = r.operands[:operands]
}

func (r *Recorder) takeOperands(exprs []*Expr) {
	for _, e := range exprs {
		if e.Kind == Constant || e.Kind == Index {
			r.operands = append(grow.By(r.operands, 1), e.Operand)
		} else {
			r.takeOperands(e.Args)
		}
	}
}

// shapeOf returns the one Stmt of this body that has the shape of s.
func (r *Recorder) shapeOf(s *Stmt) *Stmt {
	r.makeKey(s)
	if shape := r.shapes[string(r.key)]; shape != nil {
		return shape
	}
	shape := &Stmt{
		Kind: s.Kind, Sides: s.Sides, Pos: s.Pos, Text: s.Text, Function: s.Function, Count: s.Count,
		Body: slices.Clone(s.Body), Else: slices.Clone(s.Else), number: len(r.shapes),
	}
	shape.Args = numberOperands(s.Args, &shape.Own)
	shape.Width = shape.Own + max(s.Count, 1)*Width(s.Body) + Width(s.Else)
	if r.shapes == nil {
		r.shapes = map[string]*Stmt{}
	}
	r.shapes[string(r.key)] = shape
	return shape
}

// numberOperands copies expressions, and puts in place of each operand its number. It counts them in count.
func numberOperands(exprs []*Expr, count *int) []*Expr {
	copies := make([]*Expr, len(exprs))
	for i, e := range exprs {
		copied := *e
		if e.Kind == Constant || e.Kind == Index {
			copied.Operand = int64(*count)
			*count++
		}
		copied.Args = numberOperands(e.Args, count)
		copies[i] = &copied
	}
	return copies
}

// makeKey spells all of s but its operands into r.key. Each list follows its length, so no two shapes have one key.
func (r *Recorder) makeKey(s *Stmt) {
	r.key = append(r.key[:0], byte(s.Kind), byte(s.Sides))
	r.addToKey(s.Pos.Offset) // a body is in one file
	r.addToKey(s.Count)
	r.addToKey(r.numberOfFunction(s.Function))
	r.addToKey(len(s.Text))
	r.key = append(r.key, s.Text...)
	r.addExprsToKey(s.Args)
	for _, within := range [...][]*Stmt{s.Body, s.Else} {
		r.addToKey(len(within))
		for _, inner := range within {
			r.addToKey(inner.number)
		}
	}
}

func (r *Recorder) addToKey(n int) { r.key = binary.AppendUvarint(r.key, uint64(n)) }

func (r *Recorder) addExprsToKey(exprs []*Expr) {
	r.addToKey(len(exprs))
	for _, e := range exprs {
		r.key = append(r.key, byte(e.Kind))
		switch e.Kind {
		case Load:
			if e.Storage.number == 0 {
				r.storages++
				e.Storage.number = r.storages
			}
			r.addToKey(e.Storage.number)
			r.addExprsToKey(e.Args)
		case Apply:
			r.key = append(r.key, byte(e.Op))
			r.addExprsToKey(e.Args)
		}
	}
}

// numberOfFunction returns 0 for nil, and numbers the others from 1.
func (r *Recorder) numberOfFunction(f *Function) int {
	if f == nil {
		return 0
	}
	if r.functions == nil {
		r.functions = map[*Function]int{}
	}
	if r.functions[f] == 0 {
		r.functions[f] = len(r.functions) + 1
	}
	return r.functions[f]
}
