//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

// A job is one circuit to measure.
type job struct {
	name        string
	source      string // the absolute path of its main file
	includeDirs []string
	dir         string // where commands run and leave their files
}

// input is the path of the job's input, which lies beside its source.
func (j job) input() string { return filepath.Join(filepath.Dir(j.source), workload.InputFile) }

func (j job) hasInput() bool {
	_, err := os.Stat(j.input())
	return err == nil
}

// stem is the name that circom gives to the files that it makes.
func (j job) stem() string { return strings.TrimSuffix(filepath.Base(j.source), ".circom") }

func (j job) path(name string) string { return filepath.Join(j.dir, name) }

// sourceArgs names the circuit to circom or llzkc, which take the same arguments.
func (j job) sourceArgs() []string {
	args := []string{j.source}
	for _, dir := range j.includeDirs {
		args = append(args, "-l", dir)
	}
	return args
}

// newJob returns a job whose source is still to be written, in a folder of its own below parent.
func newJob(parent, name string) job {
	dir := filepath.Join(parent, name)
	return job{name: name, source: filepath.Join(dir, workload.CircomFile), dir: dir}
}

func generatedJob(parent string, w workload.Generated, n int) (job, error) {
	j := newJob(parent, fmt.Sprintf("%s-%d", w.Name, n))
	return j, w.Write(j.dir, n)
}

// realJobs writes real circuits below parent, and returns them along with the user's own.
func (b *bench) realJobs(parent string, circuits []workload.Real) (jobs []job, _ error) {
	for _, circuit := range circuits {
		j := newJob(parent, circuit.Name)
		j.includeDirs = workload.IncludeDirs(b.modules)
		if err := circuit.Write(j.dir); err != nil {
			return nil, err
		}
		jobs = append(jobs, j)
	}
	for _, file := range b.files {
		j := job{source: file, includeDirs: workload.IncludeDirs(b.modules)}
		j.name = j.stem()
		dir, err := os.MkdirTemp(parent, j.name+"-")
		if err != nil {
			return nil, err
		}
		j.dir = dir
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// eachRealJob measures real circuits and the user's own, and prints the table.
func (b *bench) eachRealJob(ctx context.Context, t *table, circuits []workload.Real, measure func(job) error) {
	defer t.finish()
	jobs, err := b.realJobs(b.scratch, circuits)
	b.record(ctx, t, "all", err)
	for _, j := range jobs {
		b.record(ctx, t, j.name, measure(j))
		os.RemoveAll(j.dir)
	}
}

// eachKeyJob measures those of the circuits for keys that have an input.
func (b *bench) eachKeyJob(ctx context.Context, t *table, measure func(context.Context, *table, job) error) {
	b.eachRealJob(ctx, t, b.forKeys, func(j job) error {
		if !j.hasInput() {
			return nil
		}
		return measure(ctx, t, j)
	})
}

// sizes lists the chosen sizes of a generated circuit.
func (b *bench) sizes(w workload.Generated) (sizes []int) {
	if w.IsShape() {
		return []int{max(1, int(float64(w.FullSize)*b.shapeScale))}
	}
	for _, rows := range b.rows {
		sizes = append(sizes, w.SizeFor(rows))
	}
	return sizes
}

// writeCircuits writes the chosen circuits, and prints the arguments that compile each.
func (b *bench) writeCircuits() error {
	jobs, err := b.realJobs(b.write, b.real)
	if err != nil {
		return err
	}
	for _, w := range b.generated {
		for _, n := range b.sizes(w) {
			j, err := generatedJob(b.write, w, n)
			if err != nil {
				return err
			}
			jobs = append(jobs, j)
		}
	}
	for _, j := range jobs {
		fmt.Println(strings.Join(j.sourceArgs(), " "))
	}
	return nil
}
