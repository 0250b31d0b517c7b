package circuits

// This file gets the witness program in which the assignments of signals are marked. That takes another evaluation of
// the source, so it is made only when it is first needed.

import (
	"context"
	"errors"
	"sync"

	"github.com/llzkc/llzkc/internal/system/assignments"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// errNoAssignments is the error for a circuit that has no source to evaluate.
var errNoAssignments = errors.New("a circuit file does not record where its signals are assigned")

// An assignmentCache keeps the marked program, or the reason that there is none.
type assignmentCache struct {
	mutex   sync.Mutex
	program *assignments.Program
	err     error
}

func (c *Circuit) markedProgram(ctx context.Context) (*assignments.Program, error) {
	if c.program.MarkAssignments == nil {
		return nil, errNoAssignments
	}
	cache := &c.marked
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if cache.program == nil && cache.err == nil {
		program, err := c.program.MarkAssignments(c.options.reporting(ctx))
		if ctx.Err() != nil {
			return nil, ctx.Err() // which is not kept, since the next caller may have more time
		}
		cache.program, cache.err = program, err
	}
	return cache.program, cache.err
}

// assignmentSite returns the place of the statement that assigns the signal in a slot of main's memory. For an input of
// a subcomponent, that is in its parent. found is false if nothing assigns it, or if the circuit cannot tell.
func (c *Circuit) assignmentSite(ctx context.Context, slot int) (site scalar.Site, found bool) {
	program, err := c.markedProgram(ctx)
	if err != nil {
		return scalar.Site{}, false
	}
	return program.Site(slot)
}
