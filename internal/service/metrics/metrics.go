// Package metrics has what a process counts for Prometheus. No label holds anything that a client chose.
package metrics

import (
	"context"
	"math"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/llzkc/llzkc/internal/service/queue"
)

// Metrics are those of one process.
type Metrics struct {
	Requests     *prometheus.CounterVec   // by route and code
	Accepted     *prometheus.CounterVec   // by circuit
	Started      *prometheus.CounterVec   // by circuit
	ProofSeconds *prometheus.HistogramVec // by circuit
	Running      prometheus.Gauge

	ended    *prometheus.CounterVec
	registry *prometheus.Registry
}

// New returns metrics at zero, and one that asks the queue for its length.
func New(q *queue.Queue) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "llzkd_queue_jobs", Help: "Jobs that have not ended, in the whole service.",
	}, func() float64 {
		jobs, err := q.Len(context.Background())
		if err != nil {
			return math.NaN()
		}
		return float64(jobs)
	})
	return &Metrics{
		registry: registry,
		Requests: counter("llzkd_http_requests_total", "HTTP requests.", "route", "code"),
		Accepted: counter("llzkd_jobs_accepted_total", "Jobs that this process added to the queue.", "circuit"),
		Started:  counter("llzkd_jobs_started_total", "Tries that this process started.", "circuit"),
		ended:    counter("llzkd_jobs_ended_total", "Jobs that this process gave their result.", "circuit", "status"),
		Running:  with.NewGauge(prometheus.GaugeOpts{Name: "llzkd_proofs_running", Help: "Proofs in this process."}),
		ProofSeconds: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "llzkd_proof_seconds", Help: "Time for a witness and its proof.",
			Buckets: prometheus.ExponentialBuckets(0.01, 2, 18),
		}, []string{"circuit"}),
	}
}

// CountEnding counts a job if this process gave it its result.
func (m *Metrics) CountEnding(e queue.Ending) {
	if e.IsOurs {
		m.ended.WithLabelValues(e.Circuit, e.Status).Inc()
	}
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
