package api

// This file has the routes of jobs.

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// MaxWait is the longest that a request waits for a result, whatever it asks for.
const MaxWait = 5 * time.Minute

const maxIdempotencyKey = 255

// parameters are those of a request's query.
type parameters struct {
	wait   time.Duration
	reduce bool
}

// parametersOf refuses all but the known ones, so that a misspelt one does not pass unseen.
func parametersOf(r *http.Request, known ...string) (p parameters, _ error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	isUnknown := func(name string) bool { return !slices.Contains(known, name) || len(query[name]) > 1 }
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Keys(query)), isUnknown) {
		return p, refuse(http.StatusBadRequest, "the query may have only %s, once", strings.Join(known, " and "))
	}
	if query.Has("wait") {
		if p.wait, err = time.ParseDuration(query.Get("wait")); err != nil || p.wait < 0 {
			return p, refuse(http.StatusBadRequest, "wait must be a time with a unit, such as 30s")
		}
	}
	if query.Has("reduce") {
		if p.reduce, err = strconv.ParseBool(query.Get("reduce")); err != nil {
			return p, refuse(http.StatusBadRequest, "reduce must be true or false")
		}
	}
	return p, nil
}

func (s *server) submit(w http.ResponseWriter, r *http.Request) error {
	circuit, err := s.circuitOf(r)
	if err != nil {
		return err
	}
	p, err := parametersOf(r, "wait", "reduce")
	if err != nil {
		return err
	}
	key := r.Header.Get("Idempotency-Key")
	if len(key) > maxIdempotencyKey {
		return refuse(http.StatusBadRequest, "an Idempotency-Key may have at most %d bytes", maxIdempotencyKey)
	}
	if err := s.refuseIfDraining(); err != nil {
		return err
	}
	j := queue.Job{Circuit: circuit.Name, Digest: circuit.Digest, Reduce: p.reduce}
	var isNew bool
	err = s.withBody(w, r, func(body []byte) (err error) {
		if err := s.checkInput(r.Context(), circuit, body, p.reduce); err != nil {
			return err
		}
		withInput := j // j itself outlasts the wait, and so must not keep the input
		withInput.Input = body
		j.ID, isNew, err = s.Queue.Submit(r.Context(), withInput, key)
		return err
	})
	if err != nil {
		return err
	}
	if isNew {
		s.Metrics.Accepted.WithLabelValues(circuit.Name).Inc()
	}
	// The job is stored, so the client must get its ID even if NATS cannot say more just now.
	report := j.Report(queue.Queued)
	if !isNew || p.wait > 0 {
		if latest, err := s.await(r.Context(), j.ID, p.wait); err == nil {
			report = latest
		}
	}
	w.Header().Set("Location", "/v1/proofs/"+j.ID)
	if report.HasEnded() {
		return writeJSON(w, http.StatusOK, report)
	}
	return writeJSON(w, http.StatusAccepted, report)
}

func (s *server) checkInput(ctx context.Context, circuit *catalog.Circuit, body []byte, reduce bool) error {
	err := s.onCore(ctx, func() error {
		return circuit.Key.Circuit().CheckInput(ctx, catalog.Input(body), circuits.WitnessOptions{Reduce: reduce})
	})
	if _, isMalformed := errors.AsType[*circuits.InputError](err); isMalformed {
		return refuse(http.StatusBadRequest, "%s", catalog.Explain(err))
	}
	return err
}

// await returns how a job stands once it has ended, or the time is up.
func (s *server) await(ctx context.Context, id string, wait time.Duration) (queue.Report, error) {
	if wait > 0 {
		waiting, cancel := context.WithTimeout(ctx, min(wait, MaxWait))
		defer cancel()
		defer context.AfterFunc(s.Waiting, cancel)()
		if result, err := s.Queue.AwaitResult(waiting, id); err == nil {
			return result, nil
		}
	}
	return s.Queue.Status(ctx, id)
}

func (s *server) poll(w http.ResponseWriter, r *http.Request) error {
	p, err := parametersOf(r, "wait")
	if err != nil {
		return err
	}
	id := r.PathValue("id")
	report, err := s.Queue.Status(r.Context(), id)
	if err == nil && !report.HasEnded() && p.wait > 0 {
		report, err = s.await(r.Context(), id, p.wait)
	}
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, report)
}

func (s *server) cancel(w http.ResponseWriter, r *http.Request) error {
	// The job is cancelled even if its client does not wait for the answer.
	ending, err := s.Queue.Cancel(context.WithoutCancel(r.Context()), r.PathValue("id"))
	s.Metrics.CountEnding(ending)
	if err != nil {
		return err
	}
	if ending.Error != queue.Cancelled {
		return refuse(http.StatusConflict, "the job has ended already, with the status %q", ending.Status)
	}
	return writeJSON(w, http.StatusOK, ending.Report)
}
