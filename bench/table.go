//go:build unix

package main

import (
	"fmt"
	"log"
	"strings"
	"time"
)

const absent = "-"

// A table prints each row as it is measured.
type table struct {
	title   string
	columns []string
	started bool
	method  string
	notes   []string
}

func newTable(title, method string, columns ...string) *table {
	return &table{title: title, method: method, columns: columns}
}

func (t *table) row(cells ...any) {
	if !t.started {
		t.started = true
		fmt.Printf("\n## %s\n\n%s\n\n| %s |\n|---|%s\n", t.title, t.method, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)-1))
	}
	for _, cell := range cells {
		fmt.Printf("| %v ", cell)
	}
	fmt.Println(strings.Repeat("| ", len(t.columns)-len(cells)) + "|")
}

// skipped notes why a peer has no figure, if err is not nil.
func (t *table) skipped(name string, err error) {
	if err != nil {
		log.Printf("%s: %v", name, err)
		reason, _, _ := strings.Cut(err.Error(), "\n")
		t.notes = append(t.notes, fmt.Sprintf("- %s, peer skipped: `%s`", name, reason))
	}
}

func (t *table) finish() {
	if len(t.notes) > 0 {
		fmt.Printf("\n%s\n", strings.Join(t.notes, "\n"))
	}
}

func (u usage) String() string {
	if u.CPU == 0 {
		return absent
	}
	text := fmt.Sprintf("%.3f s", u.CPU.Seconds())
	if u.Peak > 0 {
		text += fmt.Sprintf(", %.0f MB", float64(u.Peak)/1e6)
	}
	if u.Stopped {
		return "over " + text + " (stopped)"
	}
	return text
}

func verdict(holds bool) string {
	if holds {
		return "holds"
	}
	return "**missed**"
}

// ratio compares CPU times, and judges them unless target is 0.
func ratio(ours, peer usage, target float64) string {
	return judge(ours.CPU.Seconds()/peer.CPU.Seconds(), peer, target)
}

// memoryRatio is ratio for peak memory.
func memoryRatio(ours, peer usage, target float64) string {
	return judge(float64(ours.Peak)/float64(peer.Peak), peer, target)
}

// judge words a ratio to a peer. A stopped peer gives an upper bound, which can show that a target
// holds but not that it is missed.
func judge(r float64, peer usage, target float64) string {
	if peer.CPU == 0 {
		return absent
	}
	text := fmt.Sprintf("%.3f", r)
	if peer.Stopped {
		text = "under " + text
	}
	switch {
	case target == 0:
		return text
	case peer.Stopped && r > target:
		return text + " undecided"
	}
	return text + " " + verdict(r <= target)
}

func megabytes(bytes float64) string { return fmt.Sprintf("%.1f MB", bytes/1e6) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1e3) }
