package draws_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

// BenchmarkAMillionTickets times a full draw of 100,000 players from its close to its last payment,
// while another player goes on making moves.
func BenchmarkAMillionTickets(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		h := ht.Start(b)
		id, bystander := open(b, h, "2025"), h.Join()
		var selling errgroup.Group
		selling.SetLimit(256)
		for range 100_000 {
			selling.Go(func() error {
				player := house.NewPlayerID()
				_, err := h.House.Join(b.Context(), player)
				if err == nil {
					_, err = h.House.Play(b.Context(), house.Move{Game: id, Player: player, Move: json.RawMessage(`{"type":"buy","quick_picks":10}`)})
				}
				return err
			})
		}
		h.Check(selling.Wait())
		_, err := h.House.Play(b.Context(), house.Move{Game: id, Player: bystander, Move: json.RawMessage(buy40)})
		if p, _ := errors.AsType[*games.Refusal](err); p == nil || p.Code != "sold_out" {
			b.Fatalf("ticket 1,000,001 gives %v", err)
		}
		h.Sync()

		b.StartTimer()
		h.Advance(time.Minute)
		settled := make(chan error, 1)
		go func() { settled <- h.House.PlayDueMoves(b.Context(), id) }()
		var waits []time.Duration
		for game := h.Begin(bystander, "deal_tracker", ""); len(settled) == 0; {
			began := time.Now()
			if game = h.Play(bystander, game.ID, `{"type":"toggle","cents":1}`); game.Version > 9000 {
				game = h.Begin(bystander, "deal_tracker", "")
			}
			waits = append(waits, time.Since(began))
		}
		h.Check(<-settled)
		b.StopTimer()

		b.ReportMetric(float64(len(waits)), "other-moves")
		b.ReportMetric(slices.Max(waits).Seconds()*1000, "slowest-other-ms")
		if !h.Game("", id).Over {
			b.Fatal("the draw is not over")
		}
		b.StartTimer()
	}
}
