package equations

import "container/heap"

// LongRow is the number of terms above which a row is long.
const LongRow = 8

// IsBeyond reports whether a row is far too long for a step that may read about effort terms. Such a step passes it
// over.
func IsBeyond(row *Row, effort int) bool { return row.Len()/4 > effort }

// An Agenda holds the rows that are to be read again, because something was learned about one of their variables.
//
// Short rows come first, nearest first. A long row waits until no shorter one is left, so that a sum of a thousand
// terms is not read a thousand times while they become known.
type Agenda struct {
	system *System
	// lists holds the uses of each variable that was touched. They are not copied, since a variable may have a million,
	// of which a bounded search reads only a few.
	lists     [][]int32
	next      int // the list that is being worked off
	long      Queue
	isWaiting []bool // for each row, whether it is in long
}

// NewAgenda returns an empty agenda.
func (s *System) NewAgenda() *Agenda {
	return &Agenda{system: s, isWaiting: make([]bool, len(s.Rows))}
}

// Add adds some rows.
func (a *Agenda) Add(rows []int32) { a.lists = append(a.lists, rows) }

// Touch adds the rows that have v.
func (a *Agenda) Touch(v Var) { a.Add(a.system.Uses(v)) }

// Next takes a row off the agenda.
func (a *Agenda) Next() (row int32, found bool) {
	for ; a.next < len(a.lists); a.next++ {
		for list := &a.lists[a.next]; len(*list) > 0; {
			row, *list = (*list)[0], (*list)[1:]
			if a.isWaiting[row] {
				continue
			}
			length := a.system.Rows[row].Len()
			if length <= LongRow {
				return row, true
			}
			a.isWaiting[row] = true
			a.long.Put(row, length)
		}
	}
	a.lists, a.next = a.lists[:0], 0
	row, found = a.long.Take()
	if found {
		a.isWaiting[row] = false
	}
	return row, found
}

// Clear empties the agenda.
func (a *Agenda) Clear() {
	for _, entry := range a.long {
		a.isWaiting[entry.row] = false
	}
	a.lists, a.next, a.long = a.lists[:0], 0, a.long[:0]
}

// A Queue gives out rows by rank, and those of equal rank by their numbers. Its zero value is empty.
type Queue []queued

type queued struct {
	row  int32
	rank int
}

// Put adds a row.
func (q *Queue) Put(row int32, rank int) { heap.Push((*byRank)(q), queued{row: row, rank: rank}) }

// Take removes the first row.
func (q *Queue) Take() (row int32, found bool) {
	if len(*q) == 0 {
		return 0, false
	}
	return heap.Pop((*byRank)(q)).(queued).row, true
}

type byRank Queue

func (q byRank) Len() int      { return len(q) }
func (q byRank) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *byRank) Push(x any)   { *q = append(*q, x.(queued)) }

func (q byRank) Less(i, j int) bool {
	return q[i].rank < q[j].rank || (q[i].rank == q[j].rank && q[i].row < q[j].row)
}

func (q *byRank) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
