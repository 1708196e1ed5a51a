package demo_test

import (
	"cmp"
	"encoding/json"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/demo"
	"github.com/baize/baize/projections"
)

func TestTheBotsKeepOneTableWithAFreeSeat(t *testing.T) {
	h := ht.Start(t)
	kind, err := h.Catalog.Newest("blackjack_table")
	h.Check(err)
	bots := &demo.Table{Backend: h.Backend, Kind: kind}
	step := func(count int) {
		t.Helper()
		for range count {
			_, err := bots.Step(t.Context())
			h.Check(err)
		}
	}
	theTable := func(players int) projections.Table {
		t.Helper()
		h.Sync()
		tables, err := h.Views.ListedTables("", 0, 10)
		if h.Check(err); len(tables) != 1 || len(tables[0].Players) != players {
			t.Fatalf("want one table of %d, got %+v", players, tables)
		}
		return tables[0]
	}
	step(12)
	first := theTable(3).ID
	version := h.Game("", first).Version
	h.Restart()
	bots = &demo.Table{Backend: h.Backend, Kind: kind}
	step(5)
	if theTable(3).ID != first || h.Game("", first).Version <= version {
		t.Fatal("the bots did not play on after a restart")
	}

	guests := []games.PlayerID{h.Join(), h.Join()}
	for _, guest := range guests {
		h.Play(guest, first, `{"type":"sit"}`)
	}
	step(2)
	theTable(4)

	// The bots play the shoe out, with the guests beside them.
	for !h.Game("", first).Over {
		for _, guest := range guests {
			game := h.Game(guest, first)
			if move, ok := kind.BotMove(game.View, game.Moves); ok {
				h.Play(guest, first, string(move))
			}
			_, _ = h.House.Refill(t.Context(), guest, nil) // refused unless they need one
		}
		step(1)
	}
	step(10)
	next := h.Game("", theTable(2).ID)
	if next.Follows != first || next.Version != 2 {
		t.Fatalf("the bots did not wait for the guests: %+v", next)
	}
	_, err = h.Tables.Next(t.Context(), first, house.Start{Player: guests[0]})
	h.Check(err)
	h.Wait(21 * time.Second)
	step(2)
	if theTable(4); h.Game("", next.ID).Version != 5 {
		t.Error("the bots did not give up on the other guest, take the seat and bet")
	}
}

// Days of play bring all of these: bots that lose their chips or miss their turns, and a table that ends.
func TestTheHoldemTableGoesOnWhateverBefallsItsBots(t *testing.T) {
	h := ht.Start(t)
	var keepers []*demo.Table
	for _, name := range []string{"holdem", "blackjack_table"} {
		kind, err := h.Catalog.Newest(name)
		h.Check(err)
		keepers = append(keepers, &demo.Table{Backend: h.Backend, Kind: kind})
	}
	// playHands gives the listed table, once it has had so many hands more.
	playHands := func(count int) projections.Table {
		t.Helper()
		for hand, steps := 0, 0; steps < 60*count; steps++ {
			for _, keeper := range keepers {
				_, err := keeper.Step(t.Context())
				h.Check(err)
			}
			h.Wait(2 * time.Second)
			h.Sync()
			tables, err := h.Views.ListedTables("holdem", 0, 10)
			if h.Check(err); len(tables) != 1 || len(tables[0].Players) < 3 {
				continue
			}
			var view holdem.View
			h.Check(json.Unmarshal(h.Game("", tables[0].ID).View, &view))
			if hand = cmp.Or(hand, view.Hand); view.Hand >= hand+count && len(view.Seats) == 3 {
				return tables[0]
			}
		}
		t.Fatalf("the table did not play %d hands", count)
		return projections.Table{}
	}
	first, staff := playHands(2), house.Act{By: event.Staff("Ash"), Reason: "a test"}
	for _, seat := range first.Players {
		wallet, err := h.Views.Wallet(seat.Player)
		if h.Check(err); !h.Accounts.IsBot(seat.Player) || len(wallet.Live) != 1 {
			t.Errorf("%s is not marked as a bot, or plays at other tables too: %v", seat.Player, wallet.Live)
		}
		h.Play(seat.Player, first.ID, `{"type":"sit_out"}`)
	}
	playHands(2)

	guest := h.Join()
	h.Play(guest, first.ID, `{"type":"sit"}`)
	h.Play(guest, first.ID, `{"type":"leave"}`)
	_, err := h.House.End(t.Context(), first.ID, staff)
	h.Check(err)
	for _, seat := range first.Players {
		_, err := h.House.Debit(t.Context(), seat.Player, h.Balance(seat.Player)-15_00, staff)
		h.Check(err)
	}
	if next := playHands(2); h.Game("", next.ID).Follows != first.ID {
		t.Error("the bots did not go on at the next table")
	}
}
