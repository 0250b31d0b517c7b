package eval

import "github.com/llzkc/llzkc/internal/system/scalar"

// A region is code that runs, or runs again, depending on the witness.
//
// Its writes may or may not happen. So it saves what each older object held before the first write, and puts that
// back when it ends. Its caller then merges the two states, as in "c ? after : before".
type region struct {
	outer *region
	// lastOlderID is the id of the last object that was made before the region began.
	lastOlderID int
	isInLoop    bool // whether it is a loop, or is inside one
	isClosed    bool
	before      snapshots
	// cause is tied to the conditions that decide whether the region runs.
	cause value
	// mustSpill is set when the region is abandoned.
	mustSpill *object
}

// A regionKind says what a region is the body of.
type regionKind uint8

const (
	armOfBranch regionKind = iota
	bodyOfLoop
)

// A regionOutcome is what a region leaves for its caller.
type regionOutcome struct {
	// after has the older objects that the region changed, as they were at its end.
	after snapshots
	// mustSpill is nil unless the region was abandoned. The caller must then call startOver, and try again.
	mustSpill *object
}

// snapshots holds what some objects held at one time. objects keeps their order, so that the output is deterministic.
type snapshots struct {
	objects  []*object
	contents map[*object]path
}

func (s *snapshots) has(o *object) bool {
	_, isTaken := s.contents[o]
	return isTaken
}

// take adds what o holds now, unless there is a snapshot of it already.
func (s *snapshots) take(o *object) {
	if s.has(o) {
		return
	}
	if s.contents == nil {
		s.contents = map[*object]path{}
	}
	s.objects = append(s.objects, o)
	s.contents[o] = o.root.Copy()
}

// of returns the snapshot of o, or else a copy of what it holds now.
func (s *snapshots) of(o *object) path {
	if contents, isTaken := s.contents[o]; isTaken {
		return contents
	}
	return o.root.Copy()
}

// isYoungerThan reports whether o was made before the region began.
func (r *region) isYoungerThan(o *object) bool { return o.id <= r.lastOlderID }

func (r *region) saveBeforeWrite(o *object) {
	if r.isYoungerThan(o) {
		r.before.take(o)
	}
}

// mayNotRun reports whether the witness decides if the current op runs.
func (s *storage) mayNotRun() bool { return s.region != nil || s.isCalledInRegion }

func (s *storage) isInWitnessLoop() bool { return s.region != nil && s.region.isInLoop }

// inRegion evaluates body in a new region, which runs depending on cond. Afterwards the older objects hold what
// they held before.
func (s *storage) inRegion(k regionKind, cond value, body func()) (outcome regionOutcome) {
	r := &region{
		outer:       s.region,
		lastOlderID: s.objectIDs.last,
		isInLoop:    k == bodyOfLoop || s.isInWitnessLoop(),
		cause:       cond,
	}
	if r.outer != nil {
		r.cause = s.emit.tie(cond, r.outer.cause)
	}
	s.region = r
	// This is deferred because a region further out may be abandoned, and this one with it.
	defer func() {
		s.region = r.outer
		outcome = r.close()
	}()
	s.cursor.inRegion(func() { r.run(body) })
	return outcome
}

// run evaluates body until it ends, or until r is abandoned.
func (r *region) run(body func()) {
	defer func() {
		if r.mustSpill != nil {
			_ = recover() // the panic is that of r.abandon
		}
	}()
	body()
}

// abandon stops evaluating the region, however deep within it the evaluator is, because an older object must be
// spilled first. It panics, and run recovers.
//
// Nothing has to be repaired after that. cursor.inRegion puts back the whole cursor, and all other state that is
// set for a stretch of code is put back by a defer.
func (r *region) abandon(mustSpill *object) {
	r.mustSpill = mustSpill
	panic("a region was abandoned")
}

// close undoes the region's changes to older objects.
func (r *region) close() regionOutcome {
	outcome := regionOutcome{mustSpill: r.mustSpill}
	for _, o := range r.before.objects {
		outcome.after.take(o)
		// This cannot fail: the object was writable in the region, and the calls that protected it since have ended.
		_ = o.root.Transfer(r.before.contents[o])
		o.pickLists = pickLists{}
	}
	r.isClosed = true
	return outcome
}

// startOver drops the code of an abandoned region, and spills the object that it was abandoned for.
func (s *storage) startOver(start scalar.Checkpoint, mustSpill *object) {
	s.emit.rewind(start)
	s.spill(mustSpill)
}
