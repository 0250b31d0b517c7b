package queue

// This file tells how a job stands.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/llzkc/llzkc/internal/service/catalog"
)

// The statuses of a job. The last three are those of a batch, and end it.
const (
	Queued  = "queued"
	Running = "running"
	Proved  = "proved"
	False   = "false"
	Failed  = "error"
)

// A Report says how a job stands, and is its result once it has ended. Clients get it as it is.
type Report struct {
	ID      string `json:"id"`
	Circuit string `json:"circuit"`
	// Line is 1 in a result, so that what reads the results of a batch can read this one.
	Line    int             `json:"line,omitempty"`
	Status  string          `json:"status"`
	Key     string          `json:"key"`
	Outputs json.RawMessage `json:"outputs,omitempty"`
	Public  json.RawMessage `json:"public,omitempty"`
	Proof   json.RawMessage `json:"proof,omitempty"`
	Error   string          `json:"error,omitempty"`
}

// HasEnded reports whether r is a result.
func (r Report) HasEnded() bool { return r.Status != Queued && r.Status != Running }

// Report returns one with a status, and nothing else of its own.
func (j Job) Report(status string) Report {
	r := Report{ID: j.ID, Circuit: j.Circuit, Status: status, Key: catalog.KeyID(j.Digest)}
	if r.HasEnded() {
		r.Line = 1
	}
	return r
}

// Failure returns the result of a job that has no proof.
func (j Job) Failure(status, why string) Report {
	r := j.Report(status)
	r.Error = why
	return r
}

// ErrUnknown says that an ID is no job's, or that its result has expired.
var ErrUnknown = errors.New("there is no such job, or its result has expired")

// isID keeps a client's text out of subjects, in which "*" would match the jobs of others.
func isID(text string) bool {
	const letters, maxLength = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 64
	return text != "" && len(text) <= maxLength && strings.Trim(text, letters) == ""
}

// Status returns how a job stands.
func (q *Queue) Status(ctx context.Context, id string) (Report, error) {
	result, j, err := q.find(ctx, id)
	if err != nil || j == nil {
		return result, err
	}
	start, err := last(ctx, q.starts, startsPrefix+id)
	if start != nil {
		return j.Report(Running), nil
	}
	return j.Report(Queued), err
}

// find returns the result of a job, or else the job.
func (q *Queue) find(ctx context.Context, id string) (Report, *Job, error) {
	if !isID(id) {
		return Report{}, nil, ErrUnknown
	}
	if result, err := q.result(ctx, id); !errors.Is(err, ErrUnknown) {
		return result, nil, err
	}
	if j, err := q.job(ctx, id); j != nil || err != nil {
		return Report{}, j, err
	}
	result, err := q.result(ctx, id) // it may have ended between the two looks
	return result, nil, err
}

// job returns a job without its input, or nil if that has been erased.
func (q *Queue) job(ctx context.Context, id string) (*Job, error) {
	ctx, cancel := context.WithTimeout(ctx, retryTime) // or else the retries of all who wait would add up
	defer cancel()
	if err := q.looks.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer q.looks.Release(1)
	message, err := last(ctx, q.jobs, jobsPrefix+"*."+id)
	if message == nil {
		return nil, err
	}
	return new(jobOf(message.Subject, message.Header, nil, message.Sequence)), nil
}

func (q *Queue) result(ctx context.Context, id string) (result Report, _ error) {
	message, err := last(ctx, q.results, resultsPrefix+id)
	if err != nil {
		return Report{}, err
	}
	if message == nil {
		return Report{}, ErrUnknown
	}
	if err := json.Unmarshal(message.Data, &result); err != nil {
		return Report{}, fmt.Errorf("read a result: %w", err)
	}
	return result, nil
}

// recheckTime is how often AwaitResult looks for itself. An announcement is lost if the connection is down just then.
const recheckTime = 2 * time.Second

// AwaitResult returns the result of a job once it has one, or the error of ctx.
func (q *Queue) AwaitResult(ctx context.Context, id string) (Report, error) {
	if !isID(id) {
		return Report{}, ErrUnknown
	}
	announcements := make(chan *nats.Msg, 1)
	subscription, err := q.conn.ChanSubscribe(endedPrefix+id, announcements)
	if err != nil {
		return Report{}, err
	}
	defer subscription.Unsubscribe() //nolint:errcheck // it fails only if the connection is closed
	for {
		if result, err := q.result(ctx, id); err == nil {
			return result, nil
		}
		select {
		case <-announcements:
		case <-time.After(recheckTime):
		case <-ctx.Done():
			return Report{}, ctx.Err()
		}
	}
}
