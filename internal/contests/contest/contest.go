// Package contest is the rules of contests: which event may follow, and what it changes.
// The writer, the views and the audit all use it, so it needs nothing but events.
package contest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// State is one contest as its events tell it. An event that has not happened is nil.
type State struct {
	Opening, Stop, Void, Closing *event.Event
	// Rulings has each entrant who has been disqualified or paid.
	Rulings map[games.PlayerID]Ruling

	// followed is set once the next contest of the series has opened.
	followed bool
	// entered has each entrant's game, and live counts those that are not over.
	entered map[games.PlayerID]games.ID
	live    int
}

// Apply takes an event of the contest or of one of its entries. Of two stops or two voids, the first stands.
func (s *State) Apply(e *event.Event) {
	switch e.Type {
	case event.ContestOpened:
		s.Opening = e
	case event.ContestStopped:
		s.Stop = cmp.Or(s.Stop, e)
	case event.ContestVoided:
		s.Void = cmp.Or(s.Void, e)
	case event.ContestClosed:
		s.Closing = e
	case event.Disqualified, event.Reinstated, event.PrizesPaid:
		s.applyRuling(e)
	case event.Started:
		s.AddEntry(e.By.Player(), e.Game, false)
	}
	if e.Ends() {
		s.live--
	}
}

// AddEntry notes a player's game.
func (s *State) AddEntry(player games.PlayerID, game games.ID, over bool) {
	if s.entered == nil {
		s.entered = map[games.PlayerID]games.ID{}
	}
	s.entered[player] = game
	if !over {
		s.live++
	}
}

// Repeats reports whether another contest opens as this one closes.
func (s *State) Repeats() bool { return s.Opening.Terms.RepeatMS > 0 && s.Stop == nil }

// VoidedUnopened reports whether the contest was voided while it still waited to open.
func (s *State) VoidedUnopened() bool { return s.Void != nil && s.Void.At < s.Opening.Terms.OpensAt }

// Ranks reports whether the entries get ranks. In a void contest they are only listed.
func (s *State) Ranks() bool { return s.Void == nil }

// DueAt is when the contest stops taking moves and should close. A void one is due at once.
func (s *State) DueAt() event.Time {
	if s.Void != nil {
		return 0
	}
	return s.Opening.ClosesAt
}

// Fault is a broken rule. Its Error is for an auditor.
type Fault struct {
	finding string
	// Refusal is the answer to a player who asked for the event. It is nil where only the house could be at fault.
	Refusal error
}

func (f *Fault) Error() string { return f.finding }

func fault(refusal error, format string, args ...any) error {
	return &Fault{finding: fmt.Sprintf(format, args...), Refusal: refusal}
}

// Book is an event.Book of contests.
type Book struct {
	All map[games.ID]*State
	// restored is the seq of the latest log_restored event that was applied.
	restored int64
}

// NewBook makes the Book of a log without contests.
func NewBook() *Book { return &Book{All: map[games.ID]*State{}} }

// Of gives the id of the contest that an event is of, directly or through its game, if any.
func Of(e, start *event.Event) games.ID { return cmp.Or(start, e).Contest }

// Apply implements event.Book.
func (b *Book) Apply(e, start *event.Event) {
	id := Of(e, start)
	switch {
	case e.Type == event.LogRestored:
		b.restored = e.Seq
	case e.Type == event.ContestOpened && b.All[id] == nil:
		b.All[id] = &State{Opening: e}
		if before := b.All[e.Follows]; before != nil && !e.By.IsStaff() {
			before.followed = true
		}
	case e.Type != event.ContestOpened && b.All[id] != nil:
		b.All[id].Apply(e)
	}
}

// Check implements event.Book. Its error is a *Fault.
func (b *Book) Check(e, start *event.Event) error {
	id := Of(e, start)
	if id == "" {
		return nil
	}
	switch s := b.All[id]; {
	case e.Type == event.ContestOpened:
		return b.checkOpening(e)
	case start != nil:
		return b.checkInEntry(s, e, id)
	case s != nil && (e.Type == event.Disqualified || e.Type == event.Reinstated):
		return s.CheckRuling(e)
	case s == nil || s.Closing != nil && e.Type != event.ContestVoided && e.Type != event.PrizesPaid:
		return fault(event.ErrEntriesClosed, "contest %.40s is not open: it has closed, or was never opened", id)
	case e.Type == event.ContestClosed:
		return b.checkClosing(s, e)
	}
	return nil
}

func (b *Book) checkOpening(e *event.Event) error {
	switch before := b.All[e.Follows]; {
	case b.All[e.Contest] != nil:
		return fault(nil, "contest %.40s was opened before", e.Contest)
	case e.By.IsStaff():
	case e.By != event.House || before == nil || before.Closing == nil || !before.Repeats() && !before.VoidedUnopened() || before.followed:
		return fault(nil, "no member of staff opened it, and it is not the next of a series")
	case e.Season != before.Opening.Season || !slices.Equal(e.Terms.Prizes, before.Opening.Terms.Prizes):
		return fault(nil, "it has another season or other prizes than contest %s, which it follows", e.Follows)
	}
	return CheckPrizes(e.Terms.Prizes)
}

func (b *Book) checkInEntry(s *State, e *event.Event, id games.ID) error {
	switch player := e.By.Player(); {
	case s == nil:
		return NeverOpened(id)
	case s.Closing != nil:
		return fault(event.ErrEntriesClosed, "it is a late move: the seed of contest %s was revealed in event %d", id, s.Closing.Seq)
	case player != "" && (s.Void != nil || s.Opening.Seq < b.restored):
		return fault(event.ErrEntriesClosed, "it is a late move: contest %s had been voided, or restored from a backup", id)
	case e.At < s.Opening.Terms.OpensAt:
		opensAt := s.Opening.Terms.OpensAt
		return fault(games.Refuse("contest_not_open", "This contest has not opened yet. It opens at %v.", opensAt), "it is an early entry: contest %s opens at %v", id, opensAt)
	case e.Type == event.Started:
		return s.CheckFirstEntry(player)
	}
	return nil
}

// NeverOpened is the fault of an entry in a contest that the log does not have.
func NeverOpened(id games.ID) error {
	return fault(nil, "it enters contest %.40s, which had not been opened", id)
}

// CheckFirstEntry refuses a player who has entered before.
func (s *State) CheckFirstEntry(player games.PlayerID) error {
	earlier := s.entered[player]
	if earlier == "" {
		return nil
	}
	refusal := games.Refuse("already_entered", "You have entered this contest, with game %s. Each player enters once.", earlier)
	return fault(refusal, "it is a second entry: %s entered contest %s with game %s", player, s.Opening.Contest, earlier)
}

func (b *Book) checkClosing(s *State, e *event.Event) error {
	switch early := CheckCloseTime(s.Opening, e); {
	case (e.Reason != "") != (s.Void != nil):
		return fault(nil, "a close gives a reason exactly when its contest has been voided")
	case s.Opening.Seq < b.restored && s.Void == nil:
		return fault(nil, "the contest was not voided after the restore in event %d, though its seed may have been revealed", b.restored)
	case early != nil:
		return early
	case s.live == 1:
		return fault(nil, "it reveals the seed with 1 game still being played")
	case s.live > 1:
		return fault(nil, "it reveals the seed with %d games still being played", s.live)
	}
	return nil
}

// CheckCloseTime refuses a close before its time, unless the contest is void.
func CheckCloseTime(opening, closing *event.Event) error {
	if closing.At < opening.ClosesAt && closing.Reason == "" {
		return fault(nil, "it reveals the seed of contest %s early: at %v, where the close is at %v", opening.Contest, closing.At, opening.ClosesAt)
	}
	return nil
}
