package eval

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A program holds the scalar functions of both sides and the tables that they share, and gives each op one site.
type program struct {
	*scalar.Builder
	pool  *field.Pool
	sites map[*ir.Op]uint32
}

func newProgram(pool *field.Pool) *program {
	return &program{Builder: scalar.NewBuilder(pool), pool: pool, sites: map[*ir.Op]uint32{}}
}

// siteOf returns the number of an op's place in the source. Only ops that are asked for get one.
func (p *program) siteOf(op *ir.Op) uint32 {
	site, isKnown := p.sites[op]
	if !isKnown {
		source, _ := op.Source()
		site = p.AddSite(scalar.Site{Pos: op.Pos, Source: source, Message: messageOf(op)})
		p.sites[op] = site
	}
	return site
}

// siteOfArgument returns a new site for argument i of a function.def, at its own place in the frontend's source if it
// has one.
func (p *program) siteOfArgument(def *ir.Op, i int) uint32 {
	source, isKnown := def.Body(0).Args[i].Loc.Source()
	if !isKnown {
		source, _ = def.Source()
	}
	return p.AddSite(scalar.Site{Pos: def.Pos, Source: source})
}
