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
