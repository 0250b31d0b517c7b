// Package baseline reads and writes the file that lists the findings of lint which a project has accepted:
//
//	{
//	  "version": 1,
//	  "accepted": [
//	    {"kind": "unconstrained-input", "file": "c.circom", "path": "main.tag", "count": 1,
//	     "fingerprint": "6b0c7e1f29d4a853:1", "reason": "only tied to the proof"}
//	  ]
//	}
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

const version = 1

// An Entry accepts one finding.
type Entry struct {
	Kind        string `json:"kind"`
	File        string `json:"file"`
	Path        string `json:"path,omitempty"`
	Count       int    `json:"count"`
	Fingerprint string `json:"fingerprint"`
	Reason      string `json:"reason"`
}

type contents[E any] struct {
	Version  int `json:"version"`
	Accepted []E `json:"accepted"`
}

// Write writes a baseline with one key on each line, which suits a review of its changes.
func Write(w io.Writer, entries []Entry) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(contents[Entry]{Version: version, Accepted: append([]Entry{}, entries...)})
}

// Read returns the entries of a baseline. Its errors are located.
func Read(name string, data []byte) ([]Entry, error) {
	text, err := usertext.Decode(name, data)
	if err != nil {
		return nil, err
	}
	file := jsonscan.File{Name: name, Text: text}
	if offset, err := file.CheckSyntax(); err != nil {
		return nil, file.Errorf(offset, "a baseline must be JSON: %v", err)
	}
	var outline contents[json.RawMessage]
	if err := json.Unmarshal(text, &outline); err != nil || outline.Version == 0 || outline.Accepted == nil {
		return nil, file.Errorf(0, `this is no baseline, which is an object with a "version" and a list "accepted"`)
	}
	if outline.Version != version {
		return nil, file.Errorf(0, "this baseline has version %d, and this llzkc reads only version %d",
			outline.Version, version)
	}
	return readEntries(file, outline.Accepted)
}

func readEntries(file jsonscan.File, texts []json.RawMessage) ([]Entry, error) {
	entries := make([]Entry, len(texts))
	isListed := map[string]bool{}
	end := 0 // of the entry before
	for i, text := range texts {
		// An entry is a piece of the file's text, and each comes after the one before.
		start := end + bytes.Index(file.Text[end:], text)
		end = start + len(text)
		if err := readEntry(text, &entries[i]); err != nil {
			return nil, file.Errorf(start, "%v", err)
		}
		if isListed[entries[i].Fingerprint] {
			return nil, file.Errorf(start, "an earlier entry has the same fingerprint; remove one of the two")
		}
		isListed[entries[i].Fingerprint] = true
	}
	return entries, nil
}

func readEntry(text []byte, entry *Entry) error {
	err := json.Unmarshal(text, entry)
	switch {
	case err != nil:
		return errors.New(`an entry must be an object in which "count" is a whole number and the rest are strings`)
	case entry.Kind == "" || entry.Fingerprint == "" || entry.Count < 1:
		return errors.New(`this entry needs the "kind", the "fingerprint" and the "count" of its finding`)
	case strings.TrimSpace(entry.Reason) == "":
		return errors.New(`this entry accepts a finding without a reason; write one under "reason"`)
	}
	return nil
}
