package circuits

// This file sets the findings that a project has accepted apart from the others, and writes them for CI.

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/internal/analysis/accept"
	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/format/baseline"
	"github.com/llzkc/llzkc/internal/format/sarif"
	"github.com/llzkc/llzkc/ir"
)

// A BaselineEntry accepts one finding.
type BaselineEntry struct {
	// Kind, File and Path are those of the finding. They tell people which it is.
	Kind string `json:"kind"`
	File string `json:"file"`
	Path string `json:"path,omitempty"`
	// Count is the finding's too. One that has grown beyond it is not accepted any more.
	Count int `json:"count"`
	// Fingerprint is what the finding is known by. It stays when the finding's line moves, and changes with its code.
	Fingerprint string `json:"fingerprint"`
	Reason      string `json:"reason"`
}

// ParseBaseline reads a file from [LintReview.WriteBaseline]. Errors call it name. Each entry must have a reason.
func ParseBaseline(name string, data []byte) ([]BaselineEntry, error) {
	stored, err := baseline.Read(name, data)
	if err != nil {
		return nil, err
	}
	entries := make([]BaselineEntry, len(stored))
	for i, entry := range stored {
		entries[i] = BaselineEntry(entry)
	}
	return entries, nil
}

// ReviewOptions say where [LintReport.Review] learns which findings are accepted.
type ReviewOptions struct {
	// ReadFile returns a file that a finding names, and may be [os.ReadFile] for a circuit that you trust: a circuit
	// can name any file as its source. If it is nil or fails, the file accepts nothing, and its findings get
	// fingerprints that lack their code.
	ReadFile func(path string) ([]byte, error)
	Baseline []BaselineEntry
}

// A LintReview is a [LintReport] whose Findings are only those that nobody has accepted.
type LintReview struct {
	LintReport
	Accepted []AcceptedFinding `json:"accepted_findings"`
	// Stale holds the entries of the baseline that accept no finding.
	Stale []BaselineEntry `json:"stale_baseline_entries"`

	all []reviewedFinding // in the order of the report
}

// An AcceptedFinding is one that somebody has looked at and decided to keep.
type AcceptedFinding struct {
	Finding
	Reason string `json:"reason"`
	// By is "comment" or "baseline".
	By string `json:"accepted_by"`
}

const (
	byComment  = "comment"
	byBaseline = "baseline"
)

// String returns the finding and its reason as one line that is safe on a terminal.
func (f AcceptedFinding) String() string {
	return ir.Errorf(f.position(), "accepted: %s [%s]; reason: %s", f.Message, f.Kind, f.Reason).Error()
}

// A reviewedFinding is any finding. Its By is empty unless it is accepted.
type reviewedFinding struct {
	AcceptedFinding
	fingerprint string
	utf16Column int
}

// Review sorts out the findings that are accepted, by the baseline or by a comment on their line or above it:
//
//	// llzkc:accept KIND REASON
//
// It reads only the files that have findings. The error joins an *[ir.Error] for each comment there that lacks a
// known kind or a reason.
func (r *LintReport) Review(opts ReviewOptions) (*LintReview, error) {
	files, err := r.readSources(opts.ReadFile)
	if err != nil {
		return nil, err
	}
	unmatched := map[string]BaselineEntry{}
	for _, entry := range opts.Baseline {
		if strings.TrimSpace(entry.Reason) == "" {
			return nil, fmt.Errorf("the baseline's entry %q has no reason", entry.Fingerprint)
		}
		unmatched[entry.Fingerprint] = entry
	}
	review := &LintReview{LintReport: *r, Accepted: []AcceptedFinding{}, Stale: []BaselineEntry{}}
	review.Findings = []Finding{}
	fingerprints := accept.Fingerprints{}
	for _, finding := range r.Findings {
		file := files[finding.File]
		f := reviewedFinding{
			AcceptedFinding: AcceptedFinding{Finding: finding},
			fingerprint:     fingerprints.Next(finding.Kind, finding.Path, finding.position(), file),
			utf16Column:     file.UTF16Column(finding.Line, finding.Column),
		}
		entry, isListed := unmatched[f.fingerprint]
		if reason, hasComment := file.Reason(f.Kind, f.Line); hasComment {
			f.Reason, f.By = reason, byComment
		} else if isListed && f.Kind == entry.Kind && f.Count <= entry.Count {
			f.Reason, f.By = entry.Reason, byBaseline
			delete(unmatched, f.fingerprint)
		}
		review.add(f)
	}
	for _, entry := range opts.Baseline {
		if _, isStale := unmatched[entry.Fingerprint]; isStale {
			review.Stale = append(review.Stale, entry)
		}
	}
	return review, nil
}

// readSources returns each file that has a finding.
func (r *LintReport) readSources(readFile func(string) ([]byte, error)) (map[string]*accept.File, error) {
	files := map[string]*accept.File{}
	var faults []error
	for _, f := range r.Findings {
		if files[f.File] != nil {
			continue
		}
		files[f.File] = &accept.File{}
		if readFile == nil || f.Line == 0 { // a .r1cs file has no lines
			continue
		}
		data, err := readFile(f.File)
		if err != nil {
			continue
		}
		if file, err := accept.Parse(f.File, data); err != nil {
			faults = append(faults, err)
		} else {
			files[f.File] = file
		}
	}
	return files, errors.Join(faults...)
}

func (r *LintReview) add(f reviewedFinding) {
	r.all = append(r.all, f)
	if f.By == "" {
		r.Findings = append(r.Findings, f.Finding)
	} else {
		r.Accepted = append(r.Accepted, f.AcceptedFinding)
	}
}

// WriteBaseline writes a baseline that accepts every finding which no comment does. Those that the old baseline
// accepts keep their reasons, and the others get the given one. Stale entries are left out.
func (r *LintReview) WriteBaseline(w io.Writer, reason string) error {
	var entries []baseline.Entry
	for _, f := range r.all {
		if f.By == byComment {
			continue
		}
		if f.By == "" {
			f.Reason = strings.TrimSpace(reason)
		}
		if f.Reason == "" {
			return errors.New("a finding cannot be accepted without a reason")
		}
		entries = append(entries, baseline.Entry{
			Kind: f.Kind, File: filepath.ToSlash(f.File), Path: f.Path, Count: f.Count,
			Fingerprint: f.fingerprint, Reason: f.Reason,
		})
	}
	return baseline.Write(w, entries)
}

// WriteSARIF writes all findings as SARIF 2.1.0, the accepted ones as suppressed. Files within the folder root, which
// should be that of the repository, get relative URIs.
func (r *LintReview) WriteSARIF(w io.Writer, root string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	run := sarif.Run{Root: root}
	for _, kind := range lint.Kinds() {
		run.Rules = append(run.Rules,
			sarif.Rule{ID: kind.Name, Title: kind.Title, Description: kind.Meaning, Help: kind.Advice})
	}
	for _, f := range r.all {
		file, err := filepath.Abs(f.File)
		if err != nil {
			return err
		}
		run.Results = append(run.Results, sarif.Result{
			Rule: f.Kind, Message: f.Message, Fingerprint: f.fingerprint,
			File: file, Line: f.Line, Column: f.utf16Column,
			Justification: f.Reason, IsInSource: f.By == byComment,
		})
	}
	return sarif.Write(w, run)
}
