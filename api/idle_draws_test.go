package api_test

import (
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func TestAnIdleHouseOpensADrawOnlyForSomebodyWhoLooks(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, func(c *server.Config) { c.Schedule = draws.Schedule{Every: time.Minute, Rules: "2005"} })
	look := func() projections.Draw {
		t.Helper()
		onSale := ht.As[web.List[projections.Draw]](stranger.Get("/draws?open=true")).Items
		if len(onSale) != 1 || !onSale[0].ClosesAt.Time().After(h.Now()) {
			t.Fatalf("at %v these are on sale: %+v", h.Now(), onSale)
		}
		return onSale[0]
	}
	pass := func(d time.Duration) (latest projections.Draw) {
		h.Wait(d)
		h.Sync()
		h.Check(h.Draws.Jobs()[0].Run(t.Context()))
		latest, err := h.Views.LastScheduledDraw("")
		h.Check(err)
		return latest
	}
	played := look()
	stranger.Join().Post("/games/"+string(played.ID)+"/moves", `{"type":"buy","quick_picks":1}`).Want(200)
	empty := pass(time.Minute)
	if empty.ID == played.ID || empty.Over() {
		t.Fatalf("a draw with a ticket was followed by %+v", empty)
	}
	pass(time.Minute)
	logged := h.Views.Head().Size()
	stranger.Get("/draws?lottery=powerball").Want(200)
	if latest := pass(24 * time.Hour); latest.ID != empty.ID || h.Views.Head().Size() != logged {
		t.Fatalf("an idle day logged %d events", h.Views.Head().Size()-logged)
	}

	var crowd sync.WaitGroup
	for range 20 {
		crowd.Go(func() { h.Draws.Offer(t.Context()) })
	}
	crowd.Wait()
	if next := look(); h.Views.Head().Size() != logged+1 || next.Jackpot != empty.Jackpot {
		t.Errorf("a crowd's looks logged %d events, and the jackpot went from %v to %v", h.Views.Head().Size()-logged, empty.Jackpot, next.Jackpot)
	}

	pass(time.Minute)
	h.Restart()
	h.Draws.Offer(t.Context())
	if latest := pass(0); latest.State != projections.DrawOpen {
		t.Errorf("after a restart, a look finds %+v", latest)
	}
}
