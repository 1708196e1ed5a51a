package grant_test

import (
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/grants/grant"
)

func TestTheBookRefusesWhatTheTermsDoNotGive(t *testing.T) {
	monday := time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	set := func(by event.Actor, refills event.Refills, allowance games.Cents, offset int) event.Event {
		return event.Event{Type: event.GrantsSet, By: by, Grants: &event.Grants{Refills: refills, Allowance: allowance, OffsetMinutes: offset}}
	}
	pay := func(to games.PlayerID, amount games.Cents) event.Event {
		return event.Event{Type: event.AllowancePaid, Player: "p_a", Chips: []event.Chips{{Player: to, Change: amount}}}
	}
	refill, staff, book := event.Event{Type: event.Refilled, Player: "p_a"}, event.Staff("s_1"), grant.NewBook()
	for i, step := range []struct {
		hour      time.Duration
		e         event.Event
		isAllowed bool
	}{
		{0, refill, true}, {0, refill, true}, {0, pay("p_a", 0), false},
		{0, set(event.House, "any", 500, 0), false}, {0, set("p_a", "any", 0, 0), false}, {0, set(staff, "any", 0, 15*60), false},
		{0, set(staff, "daily", 500, 0), true}, {1, refill, false},
		{1, pay("p_a", 501), false}, {1, pay("p_b", 500), false}, {1, pay("p_a", 500), true}, {1, pay("p_a", 500), false},
		{2, set(event.House, "daily", 500, -300), true}, {2, pay("p_a", 500), false}, {6, pay("p_a", 500), false},
		{28, refill, false}, {29, refill, true}, {7*24 + 4, pay("p_a", 500), false}, {7*24 + 5, pay("p_a", 500), true},
	} {
		step.e.At = event.TimeOf(monday.Add(step.hour * time.Hour))
		if err := book.Check(&step.e, nil); (err == nil) != step.isAllowed {
			t.Errorf("step %d, %s at hour %d: %v", i, step.e.Type, step.hour, err)
		} else if err == nil {
			book.Apply(&step.e, nil)
		}
	}
}
