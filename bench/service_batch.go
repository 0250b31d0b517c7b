//go:build unix

// This file runs the batch that llzkd is compared with, and notes when each result arrives.

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// proveBatch has `llzkc prove --batch` prove the circuit's input count times, with so many jobs at once.
func (b *bench) proveBatch(ctx context.Context, c servedCircuit, count, jobs int) ([]result, error) {
	inputs := filepath.Join(c.dir, "inputs.jsonl")
	if err := os.WriteFile(inputs, bytes.Repeat(fmt.Appendf(nil, "%s\n", c.input), count), 0o666); err != nil {
		return nil, err
	}
	output, err := os.CreateTemp(c.dir, "results-*.jsonl") // a new one, or the batch would resume
	if err != nil {
		return nil, err
	}
	defer output.Close()

	var batchErr error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, batchErr = b.runLLZKC(ctx, c.dir, "prove", compiledFile, "--batch", inputs, "--keys", c.keys().Path,
			"--jobs", strconv.Itoa(jobs), "-o", output.Name())
	}()
	results, err := followResults(output, ended)
	<-ended
	if err := cmp.Or(batchErr, err); err != nil {
		return nil, err
	}
	if len(results) != count {
		return nil, fmt.Errorf("the batch wrote %d results for %d inputs", len(results), count)
	}
	return results, nil
}

// followResults reads the lines of a file as they are appended, until its writer has ended.
func followResults(file io.Reader, ended <-chan struct{}) (results []result, _ error) {
	var unread bytes.Buffer
	for isLastLook := false; !isLastLook; {
		select {
		case <-ended:
			isLastLook = true
		case <-time.After(pollPause):
		}
		if _, err := unread.ReadFrom(file); err != nil {
			return nil, err
		}
		for bytes.ContainsRune(unread.Bytes(), '\n') {
			line, _ := unread.ReadBytes('\n') // which is there
			r, err := parseResult(line)
			if err != nil {
				return nil, err
			}
			results = append(results, r)
		}
	}
	return results, nil
}
