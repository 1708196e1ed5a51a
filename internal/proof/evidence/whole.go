package evidence

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

// LogAudit is how the latest audit of the whole log stands. It is kept until the server stops.
type LogAudit struct {
	Running         bool           `json:"running"`
	Done            int64          `json:"done" doc:"Events read so far, in this stage."`
	Total           int64          `json:"total"`
	Stage           string         `json:"stage,omitzero" enum:"log,views" doc:"While it runs: it audits the log, and then compares the views with it."`
	StartedAt       time.Time      `json:"started_at,omitzero" doc:"Left out if none has been run since the server started."`
	FinishedAt      time.Time      `json:"finished_at,omitzero"`
	Verdict         *audit.Verdict `json:"verdict,omitzero"`
	ViewDifferences int64          `json:"view_differences,omitzero" doc:"How many values and rows of the views differ from the log. A rebuild mends them."`
	Error           string         `json:"error,omitzero" doc:"Why the audit could not be done."`
}

type wholeAudit struct {
	mu    sync.Mutex
	state LogAudit
	asked chan struct{}
}

func (w *wholeAudit) change(edit func(*LogAudit)) LogAudit {
	w.mu.Lock()
	defer w.mu.Unlock()
	edit(&w.state)
	return w.state
}

// AuditLog verifies this house's export.
func (s *Source) AuditLog(ctx context.Context, progress func(events int64)) (audit.Verdict, error) {
	auditor := s.auditor
	auditor.Progress = progress
	return verify(ctx, auditor, func(w io.Writer) error { return s.Export(ctx, w) })
}

// LastAudit says how the audit in the background stands.
func (s *Source) LastAudit() LogAudit { return s.whole.change(func(*LogAudit) {}) }

// StartAudit has Run audit the whole log and compare the views with it, unless it is doing so already.
func (s *Source) StartAudit(now time.Time) LogAudit {
	return s.whole.change(func(state *LogAudit) {
		if !state.Running {
			*state = LogAudit{Running: true, Stage: "log", StartedAt: now.UTC(), Total: s.views.Head().Size() + s.views.Lag()}
			s.whole.asked <- struct{}{}
		}
	})
}

// Run does the audits that are asked for, until ctx ends.
func (s *Source) Run(ctx context.Context, now func() time.Time) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.whole.asked:
		}
		progress := func(events int64) {
			s.whole.change(func(state *LogAudit) { state.Done, state.Total = events, max(state.Total, events) })
		}
		verdict, err := s.AuditLog(ctx, progress)
		var compared projections.Comparison
		if err == nil {
			s.whole.change(func(state *LogAudit) { state.Stage, state.Done = "views", 0 })
			var failure error
			compared, failure = s.views.CompareWithLog(ctx, progress)
			verdict = withViews(verdict, compared, failure)
		}
		s.whole.change(func(state *LogAudit) {
			state.Running, state.Stage, state.FinishedAt = false, "", now().UTC()
			if err != nil {
				state.Error = err.Error()
			} else {
				state.Verdict, state.Done, state.ViewDifferences = &verdict, state.Total, compared.Total
			}
		})
	}
}
