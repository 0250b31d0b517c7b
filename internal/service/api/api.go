// Package api serves llzkd's HTTP routes, which openapi.yaml describes.
package api

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/semaphore"

	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/metrics"
	"github.com/llzkc/llzkc/internal/service/queue"
)

//go:embed openapi.yaml
var description []byte

// Options say what to serve.
type Options struct {
	Queue *queue.Queue
	// Circuits is nil for a worker, which serves only its health and its metrics.
	Circuits []*catalog.Circuit
	// Token is the bearer token. Without one, only requests that are addressed to loopback are served.
	Token string
	// MaxBody bounds the bytes of a request's body.
	MaxBody int64
	Metrics *metrics.Metrics
	Log     *slog.Logger
	// Accepting ends when the process begins to drain, and Waiting when clients are to stop waiting for results.
	Accepting, Waiting context.Context
}

type server struct {
	Options
	// bodies bounds the bytes of all bodies that are held at once, and cores how many are parsed or verified.
	bodies, cores *semaphore.Weighted
}

// A route answers a request, or returns why it does not.
type route func(http.ResponseWriter, *http.Request) error

// Handler returns the handler of all routes.
func Handler(opts Options) http.Handler {
	s := &server{
		Options: opts,
		bodies:  semaphore.NewWeighted(max(maxHeldBytes, opts.MaxBody)),
		cores:   semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	mux := http.NewServeMux()
	methods := map[string][]string{}
	routes := s.routes()
	for _, pattern := range slices.Sorted(maps.Keys(routes)) {
		method, path, _ := strings.Cut(pattern, " ")
		methods[path] = append(methods[path], method)
		mux.Handle(pattern, s.handler(pattern, routes[pattern]))
	}
	// The mux would answer these in plain text, and without asking for the token.
	for path, allowed := range methods {
		mux.Handle(path, s.handler("other", func(w http.ResponseWriter, _ *http.Request) error {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			return refuse(http.StatusMethodNotAllowed, "this route takes %s", strings.Join(allowed, " or "))
		}))
	}
	mux.Handle("/", s.handler("other", func(http.ResponseWriter, *http.Request) error {
		return refuse(http.StatusNotFound, "there is no such route; a server's /openapi.yaml lists them")
	}))
	return mux
}

const healthRoute, readinessRoute = "GET /healthz", "GET /readyz"

func (s *server) routes() map[string]route {
	metricsHandler := s.Metrics.Handler()
	routes := map[string]route{
		healthRoute:    s.health,
		readinessRoute: s.readiness,
		"GET /metrics": func(w http.ResponseWriter, r *http.Request) error {
			metricsHandler.ServeHTTP(w, r)
			return nil
		},
	}
	if s.Circuits == nil {
		return routes
	}
	maps.Copy(routes, map[string]route{
		"GET /openapi.yaml":                        describe,
		"GET /v1/circuits":                         s.listCircuits,
		"GET /v1/circuits/{name}":                  s.showCircuit,
		"GET /v1/circuits/{name}/verification-key": s.showVerifyingKey,
		"POST /v1/circuits/{name}/verify":          s.verify,
		"POST /v1/circuits/{name}/proofs":          s.submit,
		"GET /v1/proofs/{id}":                      s.poll,
		"DELETE /v1/proofs/{id}":                   s.cancel,
	})
	return routes
}

// handler puts around a route what all share: the guard, the form of errors, and the count.
func (s *server) handler(pattern string, serve route) http.Handler {
	isOpen := pattern == healthRoute || pattern == readinessRoute // probes have no token, and learn nothing
	requests := s.Metrics.Requests.MustCurryWith(prometheus.Labels{"route": pattern})
	return promhttp.InstrumentHandlerCounter(requests, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		var err error
		if !isOpen {
			err = s.admit(w, r)
		}
		if err == nil {
			err = serve(w, r)
		}
		if err != nil {
			s.writeError(w, r, pattern, err)
		}
	}))
}

// A refusal is an error that a client may read, with its HTTP status.
type refusal struct {
	status  int
	Message string `json:"error"`
}

func (r *refusal) Error() string { return r.Message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

// retryAfter is how many seconds a client is asked to wait.
const retryAfter = 2

func (s *server) writeError(w http.ResponseWriter, r *http.Request, pattern string, err error) {
	answer, isRefusal := errors.AsType[*refusal](err)
	switch {
	case isRefusal:
	case errors.Is(err, queue.ErrUnknown):
		answer = &refusal{http.StatusNotFound, err.Error()}
	case errors.Is(err, queue.ErrFull):
		answer = &refusal{http.StatusTooManyRequests, err.Error() + "; try again later"}
	case errors.Is(err, queue.ErrKeyReused):
		answer = &refusal{http.StatusUnprocessableEntity, err.Error() + "; give each job a key of its own"}
	default:
		if r.Context().Err() == nil { // or else the client has hung up
			s.Log.Error("cannot answer a request", "route", pattern, "error", err)
		}
		answer = &refusal{http.StatusServiceUnavailable, "the service cannot do this just now; try again"}
	}
	if answer.status == http.StatusTooManyRequests || answer.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", strconv.Itoa(retryAfter))
	}
	_ = writeJSON(w, answer.status, answer) // a string always has a JSON form
}

// writeJSON fails only before it has written anything. A client that no longer reads cannot be told so.
func writeJSON[T any](w http.ResponseWriter, status int, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n'))
	return nil
}

func describe(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "application/yaml")
	_, _ = w.Write(description)
	return nil
}

type healthReport struct {
	Status string `json:"status"`
}

func (s *server) health(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, healthReport{"ok"})
}

func (s *server) readiness(w http.ResponseWriter, r *http.Request) error {
	if err := s.refuseIfDraining(); err != nil {
		return err
	}
	if _, err := s.Queue.Len(r.Context()); err != nil {
		return refuse(http.StatusServiceUnavailable, "NATS cannot serve the queue")
	}
	return writeJSON(w, http.StatusOK, healthReport{"ok"})
}

func (s *server) refuseIfDraining() error {
	if s.Accepting.Err() != nil {
		return refuse(http.StatusServiceUnavailable, "this process is shutting down, and takes no new jobs")
	}
	return nil
}
