package audit_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/sheet/roster"
)

func replace(text []byte, pattern, with string) []byte {
	return regexp.MustCompile(pattern).ReplaceAll(text, []byte(with))
}

func TestACheatingRaffleIsCaughtAndNamed(t *testing.T) {
	h := &honest{beacon: ht.StartBeacon(t)}
	h.House = ht.Start(t, h.beacon.Use)
	h.player = h.Join()
	act := house.Act{By: event.Staff("organiser"), Reason: "no answer"}
	plan := raffles.Plan{Title: "Spring", Prizes: []string{"A hamper", "A mug"}, ClosesIn: time.Minute}
	open, err := h.Raffles.Open(t.Context(), plan, act)
	h.Check(err)
	h.Play(h.player, open.ID, `{"type":"enter"}`)
	for n := range 5 {
		plan.Entrants = append(plan.Entrants, roster.Entrant{Label: fmt.Sprint("Ticket ", n), Weight: uint32(n + 1)})
	}
	listed, err := h.Raffles.Open(t.Context(), plan, act)
	h.Check(err)
	h.Wait(time.Minute)
	h.Wait(time.Minute)
	var redraws [2]games.ID
	for i := range redraws {
		redraw, err := h.Raffles.Redraw(t.Context(), listed.ID, i+1, time.Second, "", act)
		h.Check(err)
		redraws[i] = redraw.ID
		h.Wait(time.Minute)
	}
	h.Sync()
	drawn, err := h.Views.Raffle(listed.ID)
	h.Check(err)
	first := drawn.Winners[0].Entry
	wantSaid(t, h.verify(t, h.Export()), `Prize 2 of `+string(listed.ID)+` was taken from its winner`, "no answer")

	rewrite := func(f *forgery, pattern, with string) *event.Event {
		add := f.find(listed.ID, "entries_added")
		add.Move, add.Facts = replace(add.Move, pattern, with), replace(add.Facts, pattern, with)
		return f.find(listed.ID, "entries_sealed")
	}
	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"an entry added to a list after the seal": {func(f *forgery) *event.Event {
			return f.insertAfter(f.find(listed.ID, "entries_sealed"), *f.find(listed.ID, "entries_added"))
		}, "sealed, and none can be added"},
		"a player entered after the seal": {func(f *forgery) *event.Event {
			return f.insertAfter(f.find(open.ID, "entries_sealed"), *f.find(open.ID, "entries_added"))
		}, "raffle has closed"},
		"the house adds to the players' entries": {func(f *forgery) *event.Event {
			add := *f.find(listed.ID, "entries_added")
			add.Game = open.ID
			return f.insertAfter(f.find(open.ID, "entries_added"), add)
		}, "has room for 0"},
		"a player entered twice": {func(f *forgery) *event.Event {
			return f.insertAfter(f.find(open.ID, "entries_added"), *f.find(open.ID, "entries_added"))
		}, "in this raffle already"},
		"a player dropped after the seal": {func(f *forgery) *event.Event {
			f.remove(f.find(open.ID, "entries_added"))
			return f.find(open.ID, "entries_sealed")
		}, `facts\[0\].entries_hash`},
		"an entry dropped from a list": {func(f *forgery) *event.Event {
			start := f.find(listed.ID, "started")
			start.Options = replace(start.Options, `"entries":5`, `"entries":4`)
			return rewrite(f, `,\{"number":5,"who":"\w+","weight":5\}`, "")
		}, "one was dropped, changed or reweighted"},
		"an entry reweighted": {func(f *forgery) *event.Event {
			return rewrite(f, `"weight":5`, `"weight":500`)
		}, "one was dropped, changed or reweighted"},
		"another winner": {func(f *forgery) *event.Event {
			return edit(f.find(listed.ID, "prize_won"), `"entry":\d`, fmt.Sprintf(`"entry":%d`, first%5+1))
		}, fmt.Sprintf(`the log says %d, the seed gives %d \(at facts\[0\].entry`, first%5+1, first)},
		"one entry winning twice": {func(f *forgery) *event.Event {
			return edit(f.find(listed.ID, "prize_won"), `"prize":2,"entry":\d`, fmt.Sprintf(`"prize":2,"entry":%d`, first))
		}, fmt.Sprintf(`the log says %d, the seed gives \d \(at facts\[1\].entry`, first)},
		"a beacon round that was already known": {func(f *forgery) *event.Event {
			start := f.find(listed.ID, "started")
			start.Options = replace(start.Options, `"beacon_round":\d+`, fmt.Sprintf(`"beacon_round":%d`, games.BeaconRoundFrom(start.At.Time())-1))
			return start
		}, "beacon round must fall 30s or more after"},
		"a void once the winners could be known": {func(f *forgery) *event.Event {
			end := f.find(redraws[1], "prize_won")
			end.Type, end.By, end.Reason, end.Move, end.Beacon, end.Facts = event.Voided, act.By, "oops", nil, nil, []byte(`[{"type":"raffle_voided"}]`)
			return end
		}, "can no longer be voided"},
		"a redraw among a chosen few": {func(f *forgery) *event.Event {
			start := f.find(redraws[1], "started")
			start.Options = replace(start.Options, `"hash":"\w+"`, `"hash":"`+raffle.List{{Who: "p_friend", Weight: 1}}.Hash()+`"`)
			return start
		}, "that of all who had not won"},
		"one prize redrawn twice": {func(f *forgery) *event.Event {
			start := f.find(redraws[1], "started")
			start.Options = bytes.Replace(start.Options, []byte(`"prize":2`), []byte(`"prize":1`), 1)
			return start
		}, "redrawn already"},
		"a redraw that hides the one before": {func(f *forgery) *event.Event {
			start := f.find(redraws[1], "started")
			start.Follows = listed.ID
			return start
		}, "must follow the end of the one before"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{h, h.Events()}
			at := c.cheat(f)
			f.cookBooks()
			if !slices.Contains(f.log, at) {
				t.Fatal("the cheat names an event that it took out")
			}
			wantFailure(t, h.verify(t, h.sign(f.lines())), at.Seq, c.words)
		})
	}
}
