// Package metrics is what a house tells Prometheus.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are one server's. No label takes a value that a user chooses.
type Metrics struct {
	Moves          *prometheus.CounterVec
	Refusals       *prometheus.CounterVec
	CommitEvents   prometheus.Histogram
	CommitSeconds  prometheus.Histogram
	CommitFailures prometheus.Counter
	Streams        prometheus.Gauge

	registry *prometheus.Registry
}

// New makes the metrics, with those of the Go runtime and the process.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &Metrics{
		registry: registry,
		Moves:    add.NewCounterVec(prometheus.CounterOpts{Name: "baize_moves_total", Help: "Moves and voids that were committed and answered."}, []string{"kind"}),
		Refusals: add.NewCounterVec(prometheus.CounterOpts{Name: "baize_refusals_total", Help: "Requests answered with a problem."}, []string{"code"}),
		CommitEvents: add.NewHistogram(prometheus.HistogramOpts{
			Name: "baize_commit_events", Help: "Events in each commit.", Buckets: prometheus.ExponentialBuckets(1, 2, 12),
		}),
		CommitSeconds: add.NewHistogram(prometheus.HistogramOpts{
			Name: "baize_commit_seconds", Help: "Time to sign, store and flush a commit.", Buckets: prometheus.ExponentialBuckets(0.000125, 2, 16),
		}),
		CommitFailures: add.NewCounter(prometheus.CounterOpts{Name: "baize_commit_failures_total", Help: "Commits that failed, or whose fate was unknown."}),
		Streams:        add.NewGauge(prometheus.GaugeOpts{Name: "baize_event_streams", Help: "Open event streams."}),
	}
}

// Gauge adds a figure that is read when Prometheus asks.
func (m *Metrics) Gauge(name, help string, read func() float64) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read))
}

// GaugeOf adds such a figure for one of several things, which the operator has named.
func (m *Metrics) GaugeOf(label, value, name, help string, read func() float64) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{label: value}}, read))
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
