package contests

import (
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// book is the writer's house.Book of contests. It keeps only those that are open, with their entrants.
type book struct {
	*contest.Book
	// revised is the seq of the latest event that may have changed the ranks in any contest, open or closed.
	revised int64
	// due is when each should close. It is the only field that other goroutines may read.
	due atomic.Pointer[map[games.ID]event.Time]
}

func (b *book) Load(views *projections.Views) error {
	open, err := views.Contests(projections.ContestFilter{Over: new(false), Limit: -1})
	if err != nil {
		return err
	}
	b.Book, b.revised = contest.NewBook(), views.Head().Size()
	for _, found := range open {
		if err := addEntries(views, &found); err != nil {
			return err
		}
		b.All[found.ID] = &found.State
	}
	b.publish()
	return nil
}

// addEntries gives a contest's state its entries and their rulings.
func addEntries(views *projections.Views, found *projections.Contest) error {
	entries, err := views.Entries(found.ID)
	for _, entry := range entries {
		found.AddEntry(entry.Player, entry.Game, entry.Over)
		found.SetRuling(entry.Player, entry.Ruling)
	}
	return err
}

// Check lets through the events of a contest that has closed: the dealer refuses a move in its entries, and recordAct checks the acts of staff.
func (b *book) Check(e, start *event.Event) error {
	if e.Type != event.ContestOpened && b.All[contest.Of(e, start)] == nil {
		return nil
	}
	return refusalOf(b.Book.Check(e, start))
}

// refusalOf gives the player's wording of a broken rule, if it has one.
func refusalOf(err error) error {
	if fault, ok := errors.AsType[*contest.Fault](err); ok && fault.Refusal != nil {
		return fault.Refusal
	}
	return err
}

func (b *book) Apply(e, start *event.Event) {
	b.Book.Apply(e, start)
	switch e.Type {
	case event.Banned, event.Unbanned, event.Disqualified, event.Reinstated, event.ContestVoided, event.ContestStopped:
		b.revised = e.Seq
	}
	if start == nil && e.Contest != "" {
		b.publish()
	}
}

// Restored voids every open contest, since the lost events may have revealed its seed.
func (b *book) Restored(t *house.Term, restored *event.Event) error {
	for _, id := range slices.Sorted(maps.Keys(b.All)) {
		if b.All[id].Void != nil {
			continue
		}
		if err := t.Record(&event.Event{Type: event.ContestVoided, By: restored.By, Contest: id, Reason: house.RestoredReason}); err != nil {
			return err
		}
	}
	return nil
}

func (b *book) publish() {
	due := map[games.ID]event.Time{}
	for id, state := range b.All {
		if state.Closing == nil {
			due[id] = state.DueAt()
		}
	}
	b.due.Store(&due)
}
