package audit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// playHoldem leaves a table live after two hands: one that is checked down, and one that is folded by the clock.
// The saved Game is the answer to the opener's call in the first.
func playHoldem(t testing.TB) (h *honest, guest games.PlayerID) {
	h = &honest{House: ht.Start(t)}
	h.player, guest = h.Join(), h.Join()
	h.shoe = h.Begin(h.player, holdem.Kind, "").ID
	h.Play(guest, h.shoe, `{"type":"sit","client_seed":"guest"}`)
	h.Wait(4 * time.Second)
	h.saved = h.Play(h.player, h.shoe, `{"type":"call","client_seed":"opener"}`)
	h.Play(guest, h.shoe, `{"type":"check"}`)
	for range 3 {
		h.Play(guest, h.shoe, `{"type":"check"}`)
		h.Play(h.player, h.shoe, `{"type":"check"}`)
	}
	h.Wait(4 * time.Second)
	h.Wait(30 * time.Second)
	return h, guest
}

func TestFinishedHandsAreAuditedWhileTheTablePlaysOn(t *testing.T) {
	h, _ := playHoldem(t)
	doubts := []string{"the operator can see live cards", "no players worked together"}
	wantSaid(t, h.verify(t, h.Export()), append(doubts, "At 1 table with sealed decks")...)
	verdict := h.verify(t, h.proof(t, h.shoe), keep(t, h.saved)...)
	wantSaid(t, verdict, append(doubts, "In 2 deals", "All 9 cards shown", "plays on", "The saved Game matches")...)
	if verdict.Incomplete {
		t.Error("the verdict waits for a seed")
	}
}

func keep(t *testing.T, saved replay.Game) []audit.Kept {
	text, _ := json.Marshal(saved)
	kept, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return kept
}

func TestACheatWithASealedDeckIsCaughtAndNamed(t *testing.T) {
	h, guest := playHoldem(t)
	keeperOf := func(f *forgery) dealer.Keeper { return dealer.KeeperOf(f.Seed(f.find(f.shoe, "started"))) }
	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"one card in two slots": {func(f *forgery) *event.Event {
			// The house sealed the first card of the flop in the slot of the second too, and could give that card only one hash.
			flop, deck := f.find(f.shoe, "board_dealt"), f.find(f.shoe, "started").Sealed.Deck
			first, second := flop.Sealed.Cards[0], &flop.Sealed.Cards[1]
			second.Card = first.Card
			twice := fair.SlotHash(second.Slot, second.Card, second.Salt)
			deck.Slots[second.Slot] = twice[:]
			return flop
		}, "not what the house sealed there"},
		"one card opened at two places": {func(f *forgery) *event.Event {
			flop := f.find(f.shoe, "board_dealt")
			flop.Sealed.Cards[1] = flop.Sealed.Cards[0]
			flop.Sealed.Cards[1].Place++
			return flop
		}, "the log does not open that slot"},
		"another slot, truly opened": {func(f *forgery) *event.Event {
			flop := f.find(f.shoe, "board_dealt")
			swapped := &flop.Sealed.Cards[0]
			swapped.Slot = (swapped.Slot + 1) % 52
			swapped.Card, swapped.Salt = keeperOf(f).OpenSlot(1, 52, swapped.Slot)
			return flop
		}, "the log does not open that slot"},
		"a card that is not the opened one": {func(f *forgery) *event.Event {
			return edit(f.find(f.shoe, "board_dealt"), `"cards":\["..`, `"cards":["??`)
		}, `the log says \?\?`},
		"a deck sealed after the seeds": {func(f *forgery) *event.Event {
			start := f.find(f.shoe, "started")
			f.find(f.shoe, `"guest"`).Sealed, start.Sealed = start.Sealed, nil
			return start
		}, "must be sealed here, before the players give their seeds"},
		"a deck sealed again": {func(f *forgery) *event.Event {
			sat := f.find(f.shoe, `"guest"`)
			sat.Sealed = &event.Sealed{Deck: dealer.KeeperOf(fair.Seed{1}).SealDeck(1, 52)}
			return sat
		}, "a second deck for deal 1"},
		"a seed left out": {func(f *forgery) *event.Event {
			deal := f.find(f.shoe, "hand_begun")
			deal.Sealed.ClientSeed = ""
			return deal
		}, "not shuffled by all the seeds"},
		"a folded card opened": {func(f *forgery) *event.Event {
			fold := f.find(f.shoe, "folded")
			card, salt := keeperOf(f).OpenSlot(2, 52, 0)
			fold.Sealed = &event.Sealed{Cards: []event.Opening{{Deal: 2, Card: card, Salt: salt}}}
			return fold
		}, "not what the rules show here"},
		"the wrong seat paid": {func(f *forgery) *event.Event {
			return edit(f.find(f.shoe, "folded"), `"pot_won","seat":1,"player":"\w+"`, fmt.Sprintf(`"pot_won","seat":2,"player":%q`, guest))
		}, `the log says p_\w+, the seed gives p_\w+`},
		"a clock set short": {func(f *forgery) *event.Event {
			return edit(f.find(f.shoe, "hand_begun"), `18:00:34`, "18:00:05")
		}, "the log says .*18:00:05.*18:00:34"},
		"a time-out before the time is up": {func(f *forgery) *event.Event {
			timeOut := f.find(f.shoe, "time_out")
			timeOut.At--
			return timeOut
		}, "too early"},
		"a table ended without its hands being settled": {func(f *forgery) *event.Event {
			timeOut := f.find(f.shoe, "time_out")
			timeOut.Over = true
			return timeOut
		}, "whether the game ends here"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{h, h.Events()}
			named := c.cheat(f)
			wantFailure(t, h.verify(t, h.sign(f.lines())), named.Seq, c.words)
		})
	}
}

func TestASavedGameProvesItsSeedAndItsOwnCards(t *testing.T) {
	h, _ := playHoldem(t)
	export := h.Export()
	t.Run("a seed dropped from the move", func(t *testing.T) {
		saved := h.saved
		saved.Fairness.MoveSeed = "what-the-player-sent"
		wantFailure(t, h.verify(t, export, keep(t, saved)...), saved.Receipt.Seq, "move_seed")
	})
	t.Run("other cards than the sealed ones", func(t *testing.T) {
		saved, deal := h.saved, *h.saved.Deal
		deal.Cards = []event.Opening{deal.Cards[0], deal.Cards[1]}
		deal.Cards[0].Card, saved.Deal = deal.Cards[1].Card, &deal
		wantFailure(t, h.verify(t, export, keep(t, saved)...), saved.Receipt.Seq, "not what the house sealed there")
	})
	t.Run("cards without their proof", func(t *testing.T) {
		saved := h.saved
		saved.Deal = nil
		wantFailure(t, h.verify(t, export, keep(t, saved)...), saved.Receipt.Seq, "does not prove its own cards")
	})
}

// Whatever a house with the real key puts in an event's sealed field, the audit gives a verdict. It passes only if every card is still opened.
func FuzzSealed(f *testing.F) {
	h, _ := playHoldem(f)
	logged := h.Events()
	for i, e := range logged {
		if e.Sealed != nil {
			text, err := json.Marshal(e.Sealed)
			h.Check(err)
			f.Add(uint8(i), text)
			f.Add(uint8(i), []byte(`{"deck":{"deal":9,"slots":[],"cards":[""]},"move":{"key_hash":"00","text":"AA=="},"keys":[{"version":1,"key":"00"}]}`))
		}
	}
	auditor, lines := audit.Auditor{Catalog: h.Catalog, Key: h.Keys.Public}, (&forgery{h, logged}).lines()
	h.Stop()
	f.Fuzz(func(t *testing.T, at uint8, text []byte) {
		i := int(at) % len(logged)
		original := logged[i]
		changed := *original
		if changed.Sealed = new(event.Sealed); json.Unmarshal(text, changed.Sealed) != nil {
			return
		}
		line, err := changed.Encode()
		if err != nil {
			return
		}
		export, err := h.trySign(slices.Replace(slices.Clone(lines), i, i+1, line))
		if err != nil {
			t.Fatal(err)
		}
		verdict, err := auditor.Verify(t.Context(), bytes.NewReader(export))
		if err != nil || len(verdict.Checks) == 0 {
			t.Fatalf("there is no verdict: %v", err)
		}
		if verdict.OK && original.Sealed != nil && !lo.Every(changed.Sealed.Cards, original.Sealed.Cards) {
			t.Errorf("event %d passes with %s", changed.Seq, text)
		}
	})
}
