package emit

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// addBusPorts declares a port of main for each piece of a bus, so that public wires have circom's order and names.
// The code of main sees one flat array all the same.
func (m *module) addBusPorts(c *component, s *trace.Signal, compute, constrain *body) {
	var forWitness, forConstraints []*ir.Value
	for _, piece := range s.Pieces {
		m.countStatement()
		t := m.arrayOf(m.felt, piece.Dims...)
		if s.Kind == syntax.Output {
			c.Member(piece.Name, t, build.Public, build.Signal)
			port := constrain.block.Read(constrain.self, piece.Name)
			forConstraints = constrain.appendFelts(forConstraints, port, piece)
			continue
		}
		inCompute, inConstrain := c.Input(piece.Name, t, publicIf(s.IsPublic)...)
		forWitness = compute.appendFelts(forWitness, inCompute, piece)
		forConstraints = constrain.appendFelts(forConstraints, inConstrain, piece)
	}
	flat := m.arrayOf(m.felt, s.Dims...)
	compute.signals[s] = holder{value: compute.block.TypedOp(ir.ArrayNew, flat, forWitness...)}
	constrain.signals[s] = holder{value: constrain.block.TypedOp(ir.ArrayNew, flat, forConstraints...)}
}

// appendFelts appends each felt of a port.
func (b *body) appendFelts(felts []*ir.Value, port *ir.Value, piece trace.Piece) []*ir.Value {
	if len(piece.Dims) == 0 {
		return append(felts, port)
	}
	for indices := range allIndices(piece.Dims) {
		b.countStatement()
		operands := []*ir.Value{port}
		for _, i := range indices {
			operands = append(operands, b.index(int64(i)))
		}
		felts = append(felts, b.block.Op(ir.ArrayRead, operands...))
	}
	return felts
}

func (b *body) writeBusPorts(s *trace.Signal) {
	flat := b.signal(s).value
	for _, piece := range s.Pieces {
		var felts []*ir.Value
		for range allIndices(piece.Dims) {
			felts = append(felts, b.block.Op(ir.ArrayRead, flat, b.index(int64(piece.Offset+len(felts)))))
		}
		if len(piece.Dims) == 0 {
			b.block.Write(b.self, piece.Name, felts[0])
		} else {
			b.block.Write(b.self, piece.Name, b.block.TypedOp(ir.ArrayNew, b.arrayOf(b.felt, piece.Dims...), felts...))
		}
	}
}
