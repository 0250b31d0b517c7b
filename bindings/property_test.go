package bindings_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/ir"
)

func TestOperationsAgreeWithDeepCopies(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			w := &world{T: t, rand: rand.New(rand.NewPCG(seed, 0))}
			typ := randomType(w.rand, 3, pick(w.rand, 20, 80, 200, 600))
			for _, kind := range []bindings.Kind{bindings.Local, bindings.Input, bindings.Storage} {
				w.create(kind, typ)
			}
			operations := []func(){
				w.store, w.store, w.store, w.fill, w.transfer, w.transfer, w.transfer, w.copy,
				w.createPart, w.protect, w.unprotect, w.unprotect, w.differences, w.differences, w.navigate,
			}
			for step := 1; step <= 150; step++ {
				pick(w.rand, operations...)()
				if len(w.reads) > 0 {
					t.Fatalf("step %d read %v without a Load", step, w.reads)
				}
				if step%15 == 0 {
					for _, r := range w.roots {
						w.load(r.top())
					}
				}
			}
		})
	}
}

// A world applies each operation both to the package and to the model.
type world struct {
	*testing.T
	rand   *rand.Rand
	roots  []*twin
	reads  []cell // since the last Load
	serial int
}

// A twin is a root with its model.
type twin struct {
	path       path
	model      *value
	kind       bindings.Kind
	protection int
}

// A place is the same part of both sides of a twin.
type place struct {
	root  *twin
	path  path
	model *value
}

var errUnreadable = errors.New("unreadable")

func (c cell) load() (int, error) {
	switch {
	case c == cell{}:
		return 0, bindings.ErrUnset
	case c.storage == 0:
		return c.scalar, nil
	case c.offset%11 == 10:
		return 0, errUnreadable
	}
	return -(c.storage<<16 + c.offset), nil
}

func (r *twin) top() place { return place{r, r.path, r.model} }

func (r *twin) refusal() error {
	if r.kind == bindings.Local && r.protection > 0 {
		return bindings.ErrProtected
	}
	return map[bindings.Kind]error{bindings.Input: bindings.ErrInput, bindings.Storage: bindings.ErrStorage}[r.kind]
}

func (p place) part(i int) place {
	if p.model.isPod {
		return place{p.root, p.path.Child(i), p.model.parts[i]}
	}
	return place{p.root, p.path.Element(i), p.model.parts[i]}
}

// descend returns the places of the given depth below p, or the leaves if depth is negative.
func (p place) descend(depth int, all []place) []place {
	if depth == 0 || p.model.isLeaf {
		return append(all, p)
	}
	for i := range p.model.parts {
		all = p.part(i).descend(depth-1, all)
	}
	return all
}

func (p place) leaves() []place { return p.descend(-1, nil) }

func (w *world) within(r *twin, depth int) place {
	p := r.top()
	for ; depth > 0 && len(p.model.parts) > 0; depth-- {
		last := len(p.model.parts) - 1
		p = p.part(pick(w.rand, 0, last, w.rand.IntN(last+1), w.rand.IntN(last+1)))
	}
	return p
}

func (w *world) anywhere() place { return w.within(pick(w.rand, w.roots...), w.rand.IntN(5)) }

// partner looks for a place that matches p, often in the same root, and may settle for one that does not.
func (w *world) partner(p place) (q place, matches bool) {
	want, r := outline(p.model.typ), pick(w.rand, p.root, pick(w.rand, w.roots...), pick(w.rand, w.roots...))
	for range 12 {
		q = w.within(r, w.rand.IntN(5))
		if outline(q.model.typ) == want {
			return q, true
		}
	}
	return q, false
}

func (w *world) add(r *twin) {
	if len(w.roots) < 7 {
		w.roots = append(w.roots, r)
	} else {
		w.roots[3+w.rand.IntN(4)] = r
	}
}

func (w *world) create(kind bindings.Kind, typ ir.Type) {
	model := build(typ)
	var read bindings.Reader[int]
	if kind == bindings.Storage || w.rand.IntN(4) == 0 {
		w.serial++
		storage := w.serial
		for i, leaf := range model.leaves() {
			leaf.cell = cell{storage: storage, offset: i}
		}
		read = func(offset int) (int, error) {
			c := cell{storage: storage, offset: offset}
			w.reads = append(w.reads, c)
			return c.load()
		}
	}
	w.add(&twin{path: create(w.T, kind, typ, read), model: model, kind: kind})
}

func (w *world) createPart() {
	w.create(pick(w.rand, bindings.Local, bindings.Input, bindings.Storage), w.anywhere().model.typ)
}

func (w *world) load(p place) {
	for _, leaf := range p.leaves() {
		c := leaf.model.cell
		want, wantErr := c.load()
		if got, err := leaf.path.Load(); got != want || !errors.Is(err, wantErr) {
			w.Fatalf("leaf %d of %s holds %d, %v; want %d, %v", leaf.path.Offset(), p.root.model.typ, got, err, want,
				wantErr)
		}
		if c.storage == 0 && len(w.reads) > 0 || c.storage != 0 && !slices.Equal(w.reads, []cell{c}) {
			w.Fatalf("loading %v read %v", c, w.reads)
		}
		w.reads = w.reads[:0]
	}
}

func (w *world) storeAt(p place) {
	want := p.root.refusal()
	if err := p.path.Writable(); !errors.Is(err, want) {
		w.Fatalf("Writable = %v, want %v", err, want)
	}
	if p.root.kind == bindings.Input && p.root.protection == 0 && p.model.cell == (cell{}) {
		want = nil
	}
	w.serial++
	if err := p.path.Store(w.serial); !errors.Is(err, want) {
		w.Fatalf("Store = %v, want %v", err, want)
	}
	if want == nil {
		p.model.cell = cell{scalar: w.serial}
	}
}

func (w *world) store() {
	if p := w.within(pick(w.rand, w.roots...), 99); p.model.isLeaf {
		w.storeAt(p)
		w.load(p)
	}
}

func (w *world) fill() {
	for _, leaf := range w.anywhere().leaves() {
		if w.rand.IntN(3) == 0 {
			w.storeAt(leaf)
		}
	}
}

func (w *world) transfer() {
	to := w.anywhere()
	from, matches := w.partner(to)
	err, want := to.path.Transfer(from.path), to.root.refusal()
	if want != nil && !errors.Is(err, want) || want == nil && matches != (err == nil) {
		w.Fatalf("Transfer of %s to %s = %v; the root's refusal is %v", from.model.typ, to.model.typ, err, want)
	}
	if err == nil {
		to.model.assign(from.model.cells())
		w.expectShared(to, from)
	}
}

func (w *world) copy() {
	p := w.anywhere()
	r := &twin{path: p.path.Copy(), model: build(p.model.typ), kind: bindings.Local}
	r.model.assign(p.model.cells())
	w.add(r)
	w.expectShared(r.top(), p)
}

func (w *world) expectShared(p, q place) {
	if got := slices.Collect(p.path.Differences(q.path)); len(got) > 0 && !p.model.isLeaf {
		w.Fatalf("a fresh snapshot of %s differs at %v", p.model.typ, got)
	}
}

func (w *world) protect() {
	p := w.anywhere()
	for range 1 + w.rand.IntN(2) {
		p.path.Protect()
		p.root.protection++
	}
}

func (w *world) unprotect() {
	p := w.anywhere()
	p.path.Unprotect()
	if p.root.protection > 0 {
		p.root.protection--
	}
}

func (w *world) differences() {
	p := w.anywhere()
	q, matches := w.partner(p)
	ours, theirs := p.model.cells(), q.model.cells()
	got := slices.Collect(p.path.Differences(q.path))
	for i, leaf := range got {
		if leaf < 0 || leaf >= len(ours) || i > 0 && leaf <= got[i-1] {
			w.Fatalf("Differences of %d leaves = %v", len(ours), got)
		}
	}
	for i := range ours {
		if _, found := slices.BinarySearch(got, i); !found && (!matches || ours[i] != theirs[i]) {
			w.Fatalf("Differences in %s = %v, which lacks %d", p.model.typ, got, i)
		}
	}
	for range p.path.Differences(q.path) {
		break // the runtime panics if the visit goes on
	}
}

func (w *world) navigate() {
	p := w.anywhere()
	shape, leaves := p.path.Shape(), p.leaves()
	if shape.Leaves() != len(leaves) || shape.IsLeaf() != p.model.isLeaf || len(shape.Dims()) != p.model.rank ||
		shape.Type().String() != p.model.typ.String() || p.path.Root() != p.root.path {
		w.Fatalf("wrong shape or root for %s", p.model.typ)
	}
	var elements []place
	if p.model.rank > 0 {
		elements = p.descend(p.model.rank, nil)
	}
	same := func(a path, b place) bool { return a == b.path }
	if !slices.EqualFunc(slices.Collect(p.path.Walk()), leaves, same) ||
		!slices.EqualFunc(slices.Collect(p.path.Elements()), elements, same) {
		w.Fatalf("wrong leaves or elements in %s", p.model.typ)
	}
	for range p.path.Walk() {
		break
	}
	for range p.path.Elements() {
		break
	}
	for i, leaf := range p.root.top().leaves() {
		if leaf.path.Offset() != i || p.root.path.Leaf(i) != leaf.path {
			w.Fatalf("leaf %d of %s is misplaced", i, p.root.model.typ)
		}
	}
	for i := -1; i <= len(p.model.parts); i++ {
		step := bindings.Index(int64(i))
		if p.model.isPod {
			step = bindings.Record(recordName(i))
		}
		got, err := p.path.Select(site, step)
		if exists := i >= 0 && i < len(p.model.parts); exists != (err == nil) || exists && got != p.part(i).path {
			w.Fatalf("Select of part %d of %s is wrong (error: %v)", i, p.model.typ, err)
		}
	}
}
