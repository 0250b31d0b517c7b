package check

// This file has the types, and finds the definitions that main reaches, each with the ranks of its arguments.

import (
	"encoding/binary"
	"fmt"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A valueType is what the text tells of a value.
type valueType struct {
	rank int
	// of is the bus of each element, or the template that the value is a call of. It is nil for felts.
	of *syntax.Definition
	// isFaulty marks a value in which a mistake has been reported. It passes every test.
	isFaulty bool
}

var (
	single = valueType{}
	faulty = valueType{isFaulty: true}
)

func (t valueType) is(kind syntax.DefinitionKind) bool { return t.of != nil && t.of.Kind == kind }

func (t valueType) fits(other valueType) bool { return t == other || t.isFaulty || other.isFaulty }

func (t valueType) String() string {
	array := "an array with " + usertext.Count(t.rank, "dimension")
	switch {
	case t == single:
		return "a single value"
	case t.of == nil:
		return array
	case t.is(syntax.Template):
		return "the template " + t.of.Name
	case t.rank == 0:
		return "a bus " + t.of.Name
	}
	return fmt.Sprintf("%s of the bus %s", array, t.of.Name)
}

// declaredType returns the type of a whole variable or signal.
func declaredType(d *syntax.Declaration) valueType {
	if d.Bus == nil {
		return valueType{rank: len(d.Dims)}
	}
	return valueType{rank: len(d.Dims), of: d.Bus.Definition}
}

// A variant is a definition with the ranks of its arguments.
type variant struct {
	*outline
	ranks []int
	// call is the first that needed the variant.
	call *syntax.Call

	// These are for a function; see result.go.
	resultRank int
	hasResult  bool
	triedAt    int
	isOpen     bool

	isQueued bool
}

// An outline is what all variants of a definition share.
type outline struct {
	def *syntax.Definition
	// declarations has them by the numbers of their symbols, and nil for a parameter.
	declarations []*syntax.Declaration
	returns      []*syntax.Return
	// made has, by the name of a component, the first call of a template that it is given. circom goes by the name
	// alone, so this holds even for two components that two branches declare.
	made      map[string]*syntax.Call
	variants  map[string]*variant // by their ranks
	isReached bool
}

// A typer is the state of the pass on types.
type typer struct {
	*checker
	outlines map[*syntax.Definition]*outline
	queue    []*variant
	search   resultSearch
}

func (c *checker) checkTypes() {
	if c.Main == nil {
		return
	}
	c.checkMainPorts()
	t := &typer{checker: c, outlines: map[*syntax.Definition]*outline{}}
	(&scope{typer: t}).typeOf(c.Main.Call)
	for i := 0; i < len(t.queue) && !c.faults.IsFull(); i++ { // a body may add to the list
		v := t.queue[i]
		(&scope{typer: t, variant: v}).checkBody()
	}
}

// variantOf returns the variant for a call whose arguments have the given ranks.
func (t *typer) variantOf(call *syntax.Call, ranks []int) *variant {
	// Only a recursion such as f([x]) within f(x) comes near this.
	const mostVariants = 256
	o := t.outlineOf(call.Definition)
	var key []byte
	for _, rank := range ranks {
		key = binary.AppendUvarint(key, uint64(rank))
	}
	if v := o.variants[string(key)]; v != nil {
		return v
	}
	if len(o.variants) == mostVariants {
		t.faults.Add(call.Pos, "%s is called with ever more dimensions in its arguments; "+
			"a recursion must keep their number", call.Name)
		panic(stop{t.faults.Err()})
	}
	v := &variant{outline: o, ranks: ranks, call: call}
	o.variants[string(key)] = v
	return v
}

// reach has the body of a variant checked, unless that is done already.
func (t *typer) reach(v *variant) {
	if !v.isQueued {
		v.isQueued = true
		t.queue = append(t.queue, v)
	}
	if !v.isReached {
		v.isReached = true
		t.reached = append(t.reached, v.def)
		t.checkNamesakes(v.def)
	}
}

func (t *typer) outlineOf(def *syntax.Definition) *outline {
	if found := t.outlines[def]; found != nil {
		return found
	}
	o := &outline{
		def:          def,
		declarations: make([]*syntax.Declaration, def.Symbols),
		made:         map[string]*syntax.Call{},
		variants:     map[string]*variant{},
	}
	t.outlines[def] = o
	walkStatements(def.Body, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Declaration:
			o.declarations[s.Symbol.Number] = s
		case *syntax.Return:
			o.returns = append(o.returns, s)
		case *syntax.Assignment:
			for _, p := range t.partsOf(s) {
				if p.makesComponent() && o.made[p.target.Name] == nil {
					o.made[p.target.Name] = templateCallIn(p.value)
				}
			}
		}
	})
	return o
}

// templateCallIn returns the call of a template that e is, or that the first arm of a ?: is, and else nil.
func templateCallIn(e syntax.Expr) *syntax.Call {
	switch e := e.(type) {
	case *syntax.Conditional:
		return templateCallIn(e.Then)
	case *syntax.Call:
		if e.Definition.Kind == syntax.Template {
			return e
		}
	}
	return nil
}

// typeOfSymbol returns the type of a whole parameter, variable or signal.
func (v *variant) typeOfSymbol(symbol *syntax.Symbol) valueType {
	if symbol.Number < len(v.ranks) {
		return valueType{rank: v.ranks[symbol.Number]}
	}
	return declaredType(v.declarations[symbol.Number])
}
