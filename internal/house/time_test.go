package house_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/server/housetest"
)

const day, year = 24 * time.Hour, 365 * 24 * time.Hour

func switchOff(h *housetest.House, d time.Duration) {
	h.Stop()
	h.Advance(d)
	h.Restart()
}

func TestIdleTimeCountsOnlyWhileTheHouseRuns(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t) // whose idle limit is an hour
	player := h.Join()
	game, table := h.Begin(player, "klondike", "").ID, openTable(t, h, "")
	for range 3 {
		h.Wait(19 * time.Minute)
		switchOff(h, 7*day)
	}
	later := h.Begin(player, "klondike", "").ID
	h.Wait(3*time.Minute - time.Millisecond)
	h.Check(h.House.PlayDueMoves(t.Context(), game))
	if h.Game(player, game).Over || h.Game(table.a, table.id).Over {
		t.Fatal("a game was ended before the house had run for an hour")
	}
	verdict, err := h.Evidence.AuditLog(t.Context(), nil)
	if h.Check(err); !verdict.OK || slices.Contains(strings.Fields(fmt.Sprint(verdict)), "overdue:") {
		t.Errorf("the audit says %+v", verdict)
	}
	h.Wait(time.Millisecond)
	if !h.Game(player, game).Over || !h.Game(table.a, table.id).Over || h.Game(player, later).Over {
		t.Error("the games that ended are not those that were idle for an hour")
	}
}

func TestAMachineThatSleptEndsNoGameAndNeedsNoAdmin(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := h.Join()
	game := h.Begin(player, "klondike", "").ID
	draw, err := h.Draws.Open(t.Context(), "2005", time.Minute, bySupport)
	h.Check(err)
	h.House.Freeze(2*day, h.Advance)
	if h.Wait(0); h.Game(player, game).Over || !h.Game(player, draw.ID).Over || h.Clock.Read().Leap() != 0 {
		t.Errorf("after a sleep the clock is %+v", h.Clock.Record())
	}
}

func TestADueDrawComesBeforeTheBacklog(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	for range 20 {
		h.Begin(h.Join(), "klondike", "")
		dealtTable(t, h)
	}
	draw, err := h.Draws.Open(t.Context(), "2005", 2*time.Hour, bySupport)
	h.Check(err)
	h.Sync()
	before := len(h.Events())
	switchOff(h, 2*day)
	housetest.Await(t, "the tables have been resumed", func() bool {
		return slices.ContainsFunc(h.Events()[before:], func(e *event.Event) bool { return e.IsHouseMove("resume") })
	})
	for _, e := range h.Events()[before:] {
		if e.Game != "" && e.Game != draw.ID {
			t.Fatalf("event %d came before the draw had ended", e.Seq)
		}
		if e.Ends() {
			return
		}
	}
}

func TestALeapMovesNothing(t *testing.T) {
	t.Parallel()
	for _, leap := range []time.Duration{year, -year} {
		for _, restart := range []bool{false, true} {
			t.Run(fmt.Sprint(leap, " restart ", restart), func(t *testing.T) {
				var said housetest.Output
				h := housetest.Start(t, said.Use)
				player, table, began := h.Join(), dealtTable(t, h), h.Now()
				idle := h.Begin(player, "klondike", "").ID
				raffle, err := h.Raffles.Open(t.Context(), raffles.Plan{Title: "Spring", Prizes: []string{"A mug"}, ClosesIn: 30 * day}, bySupport)
				h.Check(err)
				draw, err := h.Draws.Open(t.Context(), "2005", 10*time.Minute, bySupport)
				h.Check(err)
				_, err = h.Contests.Open(t.Context(), contests.Plan{Title: "Daily", Kind: "blackjack", ClosesIn: day}, bySupport)
				h.Check(err)

				h.Leap(leap)
				said.Await(t, "this machine's clock has leapt")
				if restart {
					h.Restart()
				}
				h.Wait(2 * time.Second)
				h.Play(player, raffle.ID, `{"type":"enter"}`)
				for _, id := range []games.ID{idle, raffle.ID, draw.ID} {
					if h.Game(player, id).Over {
						t.Errorf("%s has ended", h.Game(player, id).Kind)
					}
				}
				if table.view().Turn != table.a || len(h.Contests.Due()) > 0 || h.Clock.Read().Leap() != leap {
					t.Errorf("a turn or a contest has run out, or the leap is forgotten: %+v", h.Clock.Read())
				}
				if h.Wait(10 * time.Minute); !h.Game(player, draw.ID).Over {
					t.Error("a draw was not made at its true time")
				}

				h.Leap(-leap)
				h.Join()
				all := h.Events()
				if last := all[len(all)-1].At.Time(); !last.Equal(began.Add(10*time.Minute+2*time.Second)) || h.Clock.Read().Leap() != 0 {
					t.Errorf("the log is at %v once the clock is right", last)
				}
			})
		}
	}
}

func TestNoDrawDropsItsBeacon(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, housetest.StartBeacon(t).Use)
	player := h.Join()
	open := func() (games.ID, error) {
		raffle, err := h.Raffles.Open(t.Context(), raffles.Plan{Title: "Spring", Prizes: []string{"A mug"}, ClosesIn: day}, bySupport)
		return raffle.ID, err
	}
	raffle, err := open()
	h.Check(err)

	h.Leap(time.Hour)
	h.Play(h.Join(), raffle, `{"type":"enter"}`) // its round is still to come by either clock
	h.Leap(year)
	if _, err := h.House.Play(t.Context(), house.Move{Game: raffle, Player: player, Move: []byte(`{"type":"enter"}`)}); !strings.Contains(fmt.Sprint(err), "takes no entries") {
		t.Errorf("an entry whose round may be known gives %v", err)
	}
	if _, err := open(); !errors.Is(err, draws.ErrClockLeapt) {
		t.Errorf("during a leap, a new raffle gives %v", err)
	}
	h.Leap(-year - time.Hour)
	h.Play(player, raffle, `{"type":"enter"}`)
	_, err = open()
	h.Check(err)

	h.Leap(-year)
	h.Clock.Confirm()
	h.Restart()
	if _, err := open(); !strings.Contains(fmt.Sprint(err), "behind the beacon") {
		t.Errorf("with the clock behind, a new raffle gives %v", err)
	}
	if _, err := h.Draws.Host(t.Context(), draws.Opening{Chance: games.FromBeacon}, house.Act{}); !errors.Is(err, draws.ErrLogAhead) {
		t.Errorf("with the log ahead, a new draw gives %v", err)
	}
}
