package progress

import (
	"context"
	"fmt"
	"sync"
)

// A Meter reports how much of one step is done, as in "setting up 42%". It reports each whole percent at most
// once and never goes back. Any goroutine may use it.
type Meter struct {
	ctx   context.Context
	step  string
	total int64

	mu      sync.Mutex
	done    int64
	percent int64 // the last one reported
}

// Start announces a step at 0%. The step has total units of work, which should each take about the same time.
func Start(ctx context.Context, step string, total int64) *Meter {
	m := &Meter{ctx: ctx, step: step, total: max(total, 1)}
	m.report()
	return m
}

// Add counts units of work that are done. It returns the error of the step's context, so that a loop stops
// where it reports.
func (m *Meter) Add(units int64) error {
	if err := m.ctx.Err(); err != nil {
		return err // the step's caller may be gone, and wants no more reports
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done = min(m.done+units, m.total)
	if percent := 100 * m.done / m.total; percent > m.percent {
		m.percent = percent
		m.report()
	}
	return nil
}

// Err returns the error of the step's context.
func (m *Meter) Err() error { return m.ctx.Err() }

func (m *Meter) report() {
	Step(m.ctx, fmt.Sprintf("%s %d%%", m.step, m.percent))
}
