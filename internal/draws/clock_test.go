package draws_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

const year = 365 * 24 * time.Hour

func TestTimedPlayGoesOnAfterAClockThatRanAheadIsPutRight(t *testing.T) {
	t.Parallel()
	for _, restart := range []bool{false, true} {
		t.Run(fmt.Sprint("restart ", restart), func(t *testing.T) {
			var said ht.Output
			h := ht.Start(t, ht.StartBeacon(t).Use, said.Use)
			openNext := func() games.ID {
				h.Check(h.Draws.OpenNext(t.Context(), draws.Schedule{Every: time.Minute, Rules: "2005"}))
				h.Sync()
				onSale, err := h.Views.Draws(projections.DrawFilter{Lottery: projections.HouseLottery}, projections.DrawOpen, 0, 10)
				if h.Check(err); len(onSale) != 1 {
					t.Fatalf("%d draws are on sale", len(onSale))
				}
				return onSale[0].ID
			}
			player := h.Join()
			h.Advance(year)
			stranded := openNext()
			h.Wait(time.Minute)
			h.Leap(-year)
			h.Clock.Confirm()
			if restart {
				h.Restart()
			}
			said.Await(t, "the log's time is ahead of this machine's clock")
			if err := h.Draws.OpenNext(t.Context(), draws.Schedule{Every: time.Minute, Rules: "2005"}); !errors.Is(err, draws.ErrLogAhead) {
				t.Fatalf("with the beacon on, the next draw gives %v", err)
			}
			h.RestartWith(func(c *server.Config) { c.Beacon, c.DrawsUseBeacon = nil, false })

			idle := h.Begin(player, "klondike", "").ID
			for range 2 {
				draw := openNext()
				h.Play(player, draw, buy40)
				h.Wait(59 * time.Second)
				if openNext() != draw {
					t.Fatal("the draw closed early")
				}
				h.Wait(2 * time.Second)
				if v := view(h, player, draw); v.Phase != lotto.Ended || v.Void {
					t.Fatalf("the draw is %+v", v)
				}
			}
			if h.Wait(time.Hour); !h.Game(player, idle).Over {
				t.Error("an idle game was not ended")
			}
			if v := view(h, player, stranded); v.Phase != lotto.Sealed {
				t.Errorf("a draw whose round is a year off is %+v", v)
			}
		})
	}
}

func TestASmallStepBackIsMadeUp(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	h.Join()
	h.Leap(-30 * time.Second)
	if ahead := h.Clock.Read().Ahead(); ahead != 30*time.Second {
		t.Errorf("the house is %v ahead", ahead)
	}
	if h.Advance(time.Hour); h.Clock.Read().Ahead() != 0 {
		t.Errorf("an hour later the house is %v ahead", h.Clock.Read().Ahead())
	}
}

func TestTheBeaconIsProbedAtStartUp(t *testing.T) {
	t.Parallel()
	beacon := ht.StartBeacon(t)
	const good = "the beacon answers"
	start := func(adjust func(*server.Config)) *ht.Output {
		said := new(ht.Output)
		ht.Start(t, beacon.Use, said.Use, adjust, func(c *server.Config) { c.Schedule = draws.Schedule{Every: time.Hour, Rules: "2005"} })
		return said
	}
	for path, want := range map[drand.Relay]string{
		"": good, "/" + fair.QuicknetHash + "/": good, "/" + fair.QuicknetHash + "/public/latest": good, "/v2": good, "/v2/": good,
		"/v2/beacons/quicknet": good, "/v2/beacons/quicknet/rounds/42": good, "/v2/chains/" + fair.QuicknetHash + "/info": good,
		"/drand": "404 Not Found",
	} {
		start(func(c *server.Config) { c.Beacon[0] += path }).Await(t, want)
	}
	start(func(c *server.Config) { c.Chain = fair.Chain{} }).Await(t, "does not serve drand quicknet")
	start(func(c *server.Config) { c.Now = func() time.Time { return time.Unix(1e9, 0) } }).Await(t, "clock is behind the beacon")
	beacon.Be(ht.Down)
	start(func(*server.Config) {}).Await(t, "cannot be reached")
}
