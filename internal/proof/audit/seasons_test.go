package audit_test

import (
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestACheatWithPrizesOrSeasonsIsCaughtAndNamed(t *testing.T) {
	h := &honest{House: ht.Start(t)}
	act := house.Act{By: event.Staff("club"), Reason: "knew the deal"}
	season, err := h.Seasons.Open(t.Context(), "Spring", 0, act)
	h.Check(err)
	opened, err := h.Contests.Open(t.Context(), contests.Plan{
		Title: "Daily", Kind: "blackjack", OpensAt: h.Now().Add(time.Hour), ClosesIn: time.Hour, Repeat: true, Every: time.Hour,
		Season: season.ID, Prizes: []games.Cents{100_00},
	}, act)
	h.Check(err)
	cheat, other, outsider := h.Join(), h.Join(), h.Join()
	h.Advance(time.Hour)
	var entry games.ID
	for _, player := range []games.PlayerID{other, cheat} {
		game, err := h.Contests.Enter(t.Context(), opened.ID, house.Start{Player: player})
		h.Check(err)
		h.Play(player, game.ID, `{"type":"bet","cents":1000}`)
		entry = game.ID
	}
	h.Advance(time.Hour)
	h.Check(h.Contests.Close(t.Context(), opened.ID))
	_, err = h.Contests.Rule(t.Context(), opened.ID, cheat, event.Disqualified, act)
	h.Check(err)
	f := &forgery{honest: h, log: h.Events()}
	verdict := h.verify(t, h.sign(f.lines()))
	for _, words := range []string{
		"Every prize was paid once", "disqualified the entry of " + string(cheat), "and a prize of 100.00; disqualified: " + string(cheat),
		"1. " + string(other) + " with 1 point from 1 result",
	} {
		wantSaid(t, verdict, words)
	}

	last := func(f *forgery) *event.Event { return f.log[len(f.log)-1] }
	ruling := func(f *forgery) *event.Event { return f.find("", `"disqualified"`) }
	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"a larger prize": {func(f *forgery) *event.Event {
			for i := range last(f).Chips {
				last(f).Chips[i].Change++
				last(f).Chips[i].Balance++
			}
			return last(f)
		}, "not the prizes that the standings"},
		"a prize for a friend": {func(f *forgery) *event.Event {
			last(f).Chips = []event.Chips{{Player: outsider, Change: 100_00, Balance: 300_00}}
			return last(f)
		}, "not the prizes that the standings"},
		"the cheat keeps the prize": {func(f *forgery) *event.Event {
			last(f).Chips = []event.Chips{{Player: other, Change: 50_00, Balance: 300_00}}
			return last(f)
		}, "not the prizes that the standings"},
		"a prize paid twice": {func(f *forgery) *event.Event {
			again := *last(f)
			again.Chips = []event.Chips{{Player: other, Change: 100_00, Balance: 400_00}}
			return f.insertAfter(last(f), again)
		}, "none were due"},
		"no prize at the close": {func(f *forgery) *event.Event {
			f.log = f.log[:len(f.log)-2]
			f.remove(f.find("", "prizes_paid"))
			return f.find("", "contest_closed")
		}, "does not pay them"},
		"no prize after a disqualification": {func(f *forgery) *event.Event {
			f.remove(last(f))
			return ruling(f)
		}, "does not pay them"},
		"a disqualification by the house": {func(f *forgery) *event.Event {
			ruling(f).By = event.House
			return ruling(f)
		}, "only staff"},
		"a disqualification of somebody who did not enter": {func(f *forgery) *event.Event {
			ruling(f).Player = outsider
			return ruling(f)
		}, "has no entry"},
		"a second disqualification": {func(f *forgery) *event.Event { return f.insertAfter(last(f), *ruling(f)) }, "already disqualified"},
		"a series that raises its own prizes": {func(f *forgery) *event.Event {
			next := f.find("", `"follows"`)
			next.Terms.Prizes = []games.Cents{900_00}
			return next
		}, "other prizes"},
		"a series that leaves its season": {func(f *forgery) *event.Event {
			next := f.find("", `"follows"`)
			next.Season = ""
			return next
		}, "another season"},
		"an entry before the opening": {func(f *forgery) *event.Event {
			f.find("", "contest_opened").Terms.OpensAt++
			return f.log[f.find(entry, "started").Seq-3]
		}, "early entry"},
		"a season that was never opened": {func(f *forgery) *event.Event {
			f.remove(f.find("", "season_opened"))
			return f.find("", "contest_opened")
		}, "season had not been opened"},
		"a season opened again, to count fewer results": {func(f *forgery) *event.Event {
			again := *f.find("", "season_opened")
			again.Terms = &event.Terms{Title: "Spring", Best: 1}
			return f.insertAfter(last(f), again)
		}, "opened before"},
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
