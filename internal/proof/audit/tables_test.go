package audit_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/proof/audit"
	ht "github.com/baize/baize/internal/server/housetest"
)

// playATable has two players dealt a hand each. The first stands, the house is down for a minute, and
// the second runs out of time. The saved Game is the answer to the second's sitting down.
func playATable(t *testing.T) (h *honest, guest games.PlayerID) {
	for {
		h = &honest{House: ht.Start(t)}
		h.player, guest = h.Join(), h.Join()
		h.shoe = h.Begin(h.player, blackjack.TableKind, "").ID
		h.saved = h.Play(guest, h.shoe, `{"type":"sit","client_seed":"guest"}`)
		h.Play(h.player, h.shoe, `{"type":"bet","cents":1000}`)
		var view blackjack.TableView
		h.Check(json.Unmarshal(h.Play(guest, h.shoe, `{"type":"bet","cents":1000}`).View, &view))
		if view.Turn == h.player && view.Seats[1].Hands[0].Result == "" && view.Seats[0].Hands[0].Cards[0] != view.Seats[1].Hands[0].Cards[0] {
			break
		}
		h.Stop()
	}
	h.Play(h.player, h.shoe, `{"type":"stand"}`)
	h.Stop()
	h.Advance(time.Minute)
	h.Restart()
	for _, wait := range []time.Duration{0, 20 * time.Second, time.Hour} {
		h.Wait(wait)
	}
	return h, guest
}

func TestWhatATablesVerdictSays(t *testing.T) {
	h, _ := playATable(t)
	doubts := []string{"the operator can see live cards, and could tell a friend", "could look as a player"}
	wantSaid(t, h.verify(t, h.Export()), doubts...)
	wantSaid(t, h.verify(t, h.proof(t, h.shoe)), append(doubts, "2 players sat", "seeds of all who sat", "clock afresh 1 time")...)
}

// dealAgain plays the shoe's orders anew, as far as the guest's sitting down, so that all follows from what they now say.
func (f *forgery) dealAgain(sat *event.Event) {
	start := f.find(f.shoe, "started")
	game, err := event.NewGame(f.Catalog, start)
	f.Check(err)
	seed, err := fair.ParseSeed(f.find(f.shoe, "server_seed").ServerSeed)
	f.Check(err)
	d, err := dealer.New(game, seed, f.Chain)
	f.Check(err)
	for _, e := range []*event.Event{start, sat} {
		f.Check(d.Deal(e, func(games.PlayerID) (games.Cents, bool) { return games.StartingBalance, true }))
		d.Record(e, nil)
	}
	f.log = f.log[:sat.Seq]
}

func TestACheatAtATableIsCaughtAndNamed(t *testing.T) {
	h, guest := playATable(t)
	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"dealt out of order": {func(f *forgery) *event.Event {
			deal := f.find(f.shoe, "card_shown")
			at := regexp.MustCompile(`"card":"..`).FindAllIndex(deal.Facts, 2)
			first, second := bytes.Clone(deal.Facts[at[0][0]:at[0][1]]), deal.Facts[at[1][0]:at[1][1]]
			copy(deal.Facts[at[0][0]:], second)
			copy(second, first)
			return deal
		}, `the log says [A2-9TJQK][CDHS], the seed gives [A2-9TJQK][CDHS]`},
		"a time-out before the time is up": {func(f *forgery) *event.Event {
			timeOut := f.find(f.shoe, "time_out")
			timeOut.At--
			return timeOut
		}, "too early"},
		"a time-out by the clock from before the house was down": {func(f *forgery) *event.Event {
			return edit(f.find(f.shoe, "resume"), `18:01:20`, "18:01:01")
		}, "the log says .*18:01:01.*18:01:20"},
		"the house stands for a player": {func(f *forgery) *event.Event {
			stand := f.find(f.shoe, `"stand"`)
			stand.By, stand.Balance = event.House, nil
			return stand
		}, "the house had no cause to play"},
		"a move out of turn": {func(f *forgery) *event.Event {
			stand := f.find(f.shoe, `"stand"`)
			stand.By = event.Actor(guest)
			return stand
		}, "It is not your turn"},
		"a seed left out of the shuffle": {func(f *forgery) *event.Event {
			alone := sha256.Sum256([]byte(f.find(f.shoe, "started").ClientSeed + "\n"))
			return edit(f.find(f.shoe, "shoe_shuffled"), `[0-9a-f]{64}`, fmt.Sprintf("%x", alone))
		}, "client_seed"},
		"a seed left out of the facts": {func(f *forgery) *event.Event {
			return edit(f.find(f.shoe, `"guest"`), `,"client_seed":"guest"`, "")
		}, "client_seed"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{h, h.Events()}
			named := c.cheat(f)
			wantFailure(t, h.verify(t, h.sign(f.lines())), named.Seq, c.words)
		})
	}
	t.Run("a seed left out of the log", func(t *testing.T) {
		f := &forgery{h, h.Events()}
		sat := f.find(f.shoe, `"guest"`)
		sat.Move = []byte(`{"type":"sit"}`)
		f.dealAgain(sat)
		forged := h.sign(f.lines())
		wantSaid(t, h.verify(t, forged), "each player can check their own")

		// The guest was shown their seed, under a receipt for the log without it.
		var end audit.ExportEnd
		h.Check(json.Unmarshal(forged[bytes.LastIndexByte(forged, '\n'):], &end))
		saved := h.saved
		saved.Receipt.Checkpoint = end.Checkpoint
		text, _ := json.Marshal(saved)
		receipt, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(text))
		h.Check(err)
		wantFailure(t, h.verify(t, forged, receipt...), sat.Seq, "client_seed")
	})
}
