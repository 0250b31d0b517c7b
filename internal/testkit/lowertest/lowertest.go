// Package lowertest gives tests the data that package lower makes, which its public types hide.
package lowertest

import (
	"context"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower"
)

// A Circuit is a compiled circuit with its source rows at hand.
type Circuit struct {
	*compiled.Circuit
	Rows *r1cs.System
}

// Module is [lower.Module].
func Module(ctx context.Context, module *ir.Op, opts lower.Options) (*Circuit, error) {
	system, err := lower.Module(ctx, module, opts)
	if err != nil {
		return nil, err
	}
	contents := handle.Open(handle.Handle(*system))
	return &Circuit{Circuit: contents.Circuit, Rows: contents.Rows}, nil
}

// Solve computes the wires for the felts of the inputs, which are in pool, and checks the rows.
func (c *Circuit) Solve(ctx context.Context, pool *field.Pool, inputs []field.Value) (witness.Solution, error) {
	return witness.Solve(ctx, c.Circuit, pool, compiled.Given{Inputs: inputs}, witness.Options{Check: true})
}

// Gates turns rows into gates, without optimizing them.
func Gates(rows *r1cs.System) *plonk.System {
	system := lower.System(handle.New(handle.Contents{Systems: compiled.Systems{Rows: rows}}))
	return handle.Open(handle.Handle(*system.Gates())).Gates
}
