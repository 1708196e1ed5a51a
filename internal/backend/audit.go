package backend

import (
	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/audit"
	"github.com/baize/baize/internal/replay"
)

// AuditGame audits a game from its events in the views.
func (b *Backend) AuditGame(id games.ID, viewer replay.Viewer) (audit.Verdict, error) {
	summary, err := b.Reader.Find(id, viewer)
	if err != nil {
		return audit.Verdict{}, err
	}
	var record audit.Record
	if summary.CommitmentSeq != 0 {
		if record.Commitment, err = b.Views.Event(summary.CommitmentSeq); err != nil {
			return audit.Verdict{}, err
		}
	}
	err = b.Views.EachEvent(id, 1, func(e *events.Event, _ []byte) (bool, error) {
		record.Events = append(record.Events, e)
		return true, nil
	})
	if err != nil {
		return audit.Verdict{}, err
	}
	return audit.Auditor{Catalog: b.Catalog, Chain: b.Chain}.Game(record)
}
