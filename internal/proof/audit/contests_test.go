package audit_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestACheatInAContestIsCaughtAndNamed(t *testing.T) {
	h := &honest{House: ht.Start(t)}
	plan := contests.Plan{Title: "Daily", Kind: "deal", ClosesIn: time.Hour}
	opened, err := h.Contests.Open(t.Context(), plan, house.Act{By: event.Staff("club")})
	h.Check(err)
	enter := func(moves ...string) games.ID {
		player := h.Join()
		game, err := h.Contests.Enter(t.Context(), opened.ID, house.Start{Player: player})
		h.Check(err)
		for _, move := range moves {
			h.Play(player, game.ID, move)
		}
		return game.ID
	}
	done := enter(`{"type":"pick","case":1}`, `{"type":"open","case":2}`, `{"type":"leave"}`)
	slow := enter(`{"type":"pick","case":3}`)
	h.Advance(time.Hour)
	h.Check(h.Contests.Close(t.Context(), opened.ID))
	h.Check(h.House.House.AwaitQueue(t.Context()))
	closing := func(f *forgery) *event.Event { return f.find("", "contest_closed") }

	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"another client seed for one entrant": {func(f *forgery) *event.Event {
			start := f.find(slow, "started")
			start.ClientSeed = "kinder"
			return start
		}, "another deal"},
		"other options for one entrant": {func(f *forgery) *event.Event {
			start := f.find(slow, "started")
			start.Options = bytes.Replace(start.Options, []byte(`"us"`), []byte(`"uk"`), 1)
			return start
		}, "other rules, options or time"},
		"another case for one entrant": {func(f *forgery) *event.Event {
			opened := f.find(done, "case_opened")
			cents := map[bool]string{false: `"cents":100}`, true: `"cents":500}`}[bytes.Contains(opened.Facts, []byte(`"cents":100}`))]
			return edit(opened, `"cents":\d+}`, cents)
		}, "the log says"},
		"a second entry": {func(f *forgery) *event.Event {
			first := f.find(done, "started").By
			for _, e := range f.log {
				if e.Game == slow && e.By != event.House {
					e.By = first
				}
			}
			return f.find(slow, "started")
		}, "second entry"},
		"a late move": {func(f *forgery) *event.Event {
			last := f.find(slow, "leave")
			last.By = f.find(slow, "started").By
			return last
		}, "late move"},
		"an entry left before its time": {func(f *forgery) *event.Event {
			last := f.find(slow, "leave")
			last.At--
			return last
		}, "too early"},
		"a close before its time": {func(f *forgery) *event.Event {
			last := f.find(slow, "leave")
			last.By, last.At, closing(f).At = f.find(slow, "started").By, last.At-1, last.At-1
			return closing(f)
		}, "reveals the seed of contest .* early"},
		"a close with an entry still live": {func(f *forgery) *event.Event {
			f.remove(f.find(slow, "leave"))
			return closing(f)
		}, "still being played"},
		"the seed in an entry's last event": {func(f *forgery) *event.Event {
			last := f.find(done, "leave")
			last.ServerSeed = closing(f).ServerSeed
			return last
		}, "still open"},
		"the deal lent to a friend for practice": {func(f *forgery) *event.Event {
			start := f.find(done, "started")
			practice := *start
			practice.Game, practice.Contest, practice.ClosesAt, practice.IdleMS, practice.Practice = "g_friend", "", 0, 1000, &event.Practice{}
			return f.insertAfter(start, practice)
		}, "has the seed of contest"},
		"another seed at the close": {func(f *forgery) *event.Event {
			closing(f).ServerSeed = fair.Seed{1}.Reveal()
			return closing(f)
		}, "not the one that the house committed to"},
		"a second close": {func(f *forgery) *event.Event { return f.insertAfter(closing(f), *closing(f)) }, "is not open"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{honest: h, log: h.Events()}
			named := c.cheat(f)
			for i, e := range f.log {
				e.Seq = int64(i + 1)
			}
			wantFailure(t, h.verify(t, h.sign(f.lines())), named.Seq, c.words)
		})
	}
}

func TestStandingsGiveChipsAsThePagesDo(t *testing.T) {
	h := &honest{House: ht.Start(t)}
	opened, err := h.Contests.Open(t.Context(), contests.Plan{Title: "Daily", Kind: "blackjack", ClosesIn: time.Hour}, house.Act{By: event.Staff("club")})
	h.Check(err)
	player := h.Join()
	entry, err := h.Contests.Enter(t.Context(), opened.ID, house.Start{Player: player})
	h.Check(err)
	h.Play(player, entry.ID, `{"type":"bet","cents":1000}`)
	h.Play(player, entry.ID, `{"type":"leave"}`)
	f := &forgery{honest: h, log: h.Events()}
	won := *f.log[len(f.log)-1].Balance - games.StartingBalance
	wantSaid(t, h.verify(t, h.sign(f.lines())), string(player)+" with "+won.String())
}

func TestStandingsSayThatABannedPlayerIsLeftOut(t *testing.T) {
	h := &honest{House: ht.Start(t)}
	act := house.Act{By: event.Staff("club"), Reason: "a second guest"}
	opened, err := h.Contests.Open(t.Context(), contests.Plan{Title: "Daily", Kind: "deal", ClosesIn: time.Hour}, house.Act{By: act.By})
	h.Check(err)
	player := h.Join()
	entry, err := h.Contests.Enter(t.Context(), opened.ID, house.Start{Player: player})
	h.Check(err)
	h.Play(player, entry.ID, `{"type":"leave"}`)
	_, err = h.House.House.Ban(t.Context(), player, act)
	h.Check(err)
	f := &forgery{honest: h, log: h.Events()}
	wantSaid(t, h.verify(t, h.sign(f.lines())), "with 0 finished games, not counting 1 banned player.")
}
