package eval

// A region is code that runs, or runs again, depending on the witness. It remembers what the older
// objects held before it changed them.
type region struct {
	outer      *region
	lastObject int
	loop       bool // whether it is, or is inside, a loop
	closed     bool
	saved      snapshots
	// cause is tied to the conditions that decide whether the region runs.
	cause value
}

// snapshots holds the contents of some objects, in a fixed order.
type snapshots struct {
	objects  []*object
	contents map[*object]path
}

func (s *snapshots) take(o *object) {
	if _, taken := s.contents[o]; taken {
		return
	}
	if s.contents == nil {
		s.contents = map[*object]path{}
	}
	s.objects, s.contents[o] = append(s.objects, o), o.root.Copy()
}

// of returns the snapshot of o, or else what it holds now.
func (s *snapshots) of(o *object) path {
	if contents, taken := s.contents[o]; taken {
		return contents
	}
	return o.root.Copy()
}

func (r *region) predates(o *object) bool { return o.id <= r.lastObject }

func (r *region) save(o *object) {
	if r.predates(o) {
		r.saved.take(o)
	}
}

// A restart unwinds to a region, which is evaluated again once an object has been spilled.
type restart struct {
	region *region
	object *object
}

// A checkpoint is a state of the scalar function that evaluation can go back to.
type checkpoint struct{ nodes, lists int }

func (e *evaluator) checkpoint() checkpoint { return checkpoint{len(e.fn.Nodes), len(e.fn.Lists)} }

func (e *evaluator) rewind(to checkpoint) {
	e.codeSize -= len(e.fn.Nodes) - to.nodes
	e.fn.Nodes, e.fn.Lists = e.fn.Nodes[:to.nodes], e.fn.Lists[:to.lists]
}

// inRegion evaluates body in a new region, which runs depending on cond. It undoes the changes to
// older objects and returns what those held at the end. If it returns an object instead, the caller
// must rewind, spill that object and try again.
func (e *evaluator) inRegion(loop bool, cond value, body func()) (changes snapshots, mustSpill *object) {
	b := e.builder
	r := &region{outer: b.region, lastObject: e.objects, loop: loop || b.region != nil && b.region.loop}
	r.cause = cond
	if b.region != nil {
		r.cause = e.tie(cond, b.region.cause)
	}
	frame, instr, nesting, loops := e.frame, e.instr, e.nesting, len(e.loops)
	b.region = r
	e.uncertain++
	defer func() {
		for _, o := range r.saved.objects {
			changes.take(o)
			// The object was writable here, and the calls that protected it since have ended.
			_ = o.root.Transfer(r.saved.contents[o])
			o.tables = tableCache{}
		}
		b.region, r.closed = r.outer, true
		e.uncertain--
		if e.restart != nil && e.restart.region == r {
			_ = recover()
			mustSpill, e.restart = e.restart.object, nil
			e.frame, e.instr, e.nesting, e.loops = frame, instr, nesting, e.loops[:loops]
		}
	}()
	body()
	return changes, nil
}
