package projections

import (
	"time"
	_ "time/tzdata" // The log names the house's time zone, and the machine may have no table of zones.

	"github.com/baize/baize/events/event"
)

var addGrant = insert("INSERT INTO grants (seq, at, sets_terms)", 3, "")

var grantsView = specialView{
	schema: `
-- The refills, the allowances, and the events that set their terms.
CREATE TABLE grants (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, sets_terms INTEGER NOT NULL);
CREATE INDEX grants_by_time ON grants (at);
CREATE INDEX grants_terms ON grants (seq) WHERE sets_terms;
`,
	changes: []*change{addGrant},
	other: func(p *projector, e *event.Event) error {
		if e.Type == event.GrantsSet || e.Type == event.Refilled || e.Type == event.AllowancePaid {
			p.rows.add(addGrant, e.Seq, int64(e.At), e.Type == event.GrantsSet)
		}
		return nil
	},
}

// RecentGrants lists, the oldest first, the grants that came within some time of the last one, and the terms that they began under.
func (v *Views) RecentGrants(within time.Duration) ([]*event.Event, error) {
	return selectAll(v, eventColumn, `WITH recent AS (SELECT seq FROM grants WHERE at >= (SELECT max(at) FROM grants) - ?)
		SELECT line FROM events WHERE seq IN (
			SELECT seq FROM recent UNION ALL SELECT max(seq) FROM grants WHERE sets_terms AND seq < (SELECT min(seq) FROM recent)
		) ORDER BY seq`, within.Milliseconds())
}

// zoneAfter returns the log's time zone once an event has been applied. A zone that this machine does not know is taken by its offset.
func (p *projector) zoneAfter(e *event.Event) (*time.Location, error) {
	if e.Type != event.GrantsSet {
		latest, err := query(p.db, eventColumn, `SELECT line FROM events WHERE seq = (SELECT max(seq) FROM grants WHERE sets_terms)`)
		if len(latest) == 0 {
			return time.UTC, err
		}
		e = latest[0]
	}
	if zone, unknown := time.LoadLocation(e.Grants.TimeZone); unknown == nil {
		return zone, nil
	}
	return time.FixedZone(e.Grants.TimeZone, 60*e.Grants.OffsetMinutes), nil
}
