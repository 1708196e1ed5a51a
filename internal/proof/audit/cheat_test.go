package audit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// honest is a house with a history to cheat on.
type honest struct {
	*ht.House
	beacon                                *ht.Beacon
	player                                games.PlayerID
	shoe, idle, void, draw, nextDraw, own games.ID
	// saved is the answer to the shoe's first bet.
	saved replay.Game
}

func playHonestly(t testing.TB) *honest {
	h := &honest{beacon: ht.StartBeacon(t)}
	h.House = ht.Start(t, h.beacon.Use)
	h.player = h.Join()
	act := house.Act{By: event.Staff("support"), Reason: "goodwill"}
	_, err := h.House.House.Credit(t.Context(), h.player, 10_000_00, act)
	h.Check(err)
	h.shoe = h.Begin(h.player, "blackjack", `{"table":"vegas"}`).ID
	h.saved = h.Play(h.player, h.shoe, `{"type":"bet","cents":1000}`)
	h.Play(h.player, h.shoe, `{"type":"leave"}`)
	h.idle, h.void = h.Begin(h.player, "klondike", "").ID, h.Begin(h.player, "blackjack", "").ID
	_, err = h.House.House.Void(t.Context(), h.void, act)
	h.Check(err)
	openNext := func() games.ID {
		h.Check(h.Draws.OpenNext(t.Context(), draws.Schedule{Every: time.Minute, Rules: "2025"}))
		h.Sync()
		draw, err := h.Views.LastScheduledDraw("")
		h.Check(err)
		return draw.ID
	}
	h.draw = openNext()
	for range 6 { // of 600 tickets, some win but for one time in 3e11
		h.Play(h.player, h.draw, `{"type":"buy","quick_picks":100}`)
	}
	h.Wait(time.Minute)
	h.Wait(time.Hour)
	h.nextDraw, h.own = openNext(), h.Begin(h.player, "lotto", "").ID
	h.Play(h.player, h.own, `{"type":"buy","quick_picks":1}`)
	return h
}

// forgery is a log in the hands of a house that has the real keys.
type forgery struct {
	*honest
	log []*event.Event
}

// find gives the first event of a game whose line has some text.
func (f *forgery) find(game games.ID, text string) *event.Event {
	return f.log[slices.IndexFunc(f.log, func(e *event.Event) bool {
		line, _ := e.Encode()
		return e.Game == game && bytes.Contains(line, []byte(text))
	})]
}

func (f *forgery) insertAfter(before *event.Event, e event.Event) *event.Event {
	e.At = before.At
	f.log = slices.Insert(f.log, slices.Index(f.log, before)+1, &e)
	return &e
}

func (f *forgery) remove(e *event.Event) {
	f.log = slices.DeleteFunc(f.log, func(other *event.Event) bool { return other == e })
}

// makePublic has the house start a player's game, and takes out the commitment that it used.
func (f *forgery) makePublic(game games.ID) *event.Event {
	start := f.find(game, "started")
	f.remove(f.find("", start.Commitment))
	start.By, start.IdleMS, start.Balance = event.House, 0, nil
	return start
}

func edit(e *event.Event, pattern, with string) *event.Event {
	found := regexp.MustCompile(pattern).FindIndex(e.Facts)
	e.Facts = slices.Concat(e.Facts[:found[0]], []byte(with), e.Facts[found[1]:])
	return e
}

// cookBooks numbers the events again and makes every balance add up, as a careful cheat would.
func (f *forgery) cookBooks() {
	versions, balance := map[games.ID]int{}, games.Cents(0)
	for i, e := range f.log {
		if e.Seq = int64(i + 1); e.Game != "" {
			versions[e.Game]++
			e.Version = versions[e.Game]
		}
		if e.Chips = slices.Clone(e.Chips); len(e.Chips) > 0 {
			balance += e.Chips[0].Change
			e.Chips[0].Balance = balance
		}
		if e.Balance != nil {
			e.Balance = new(balance)
		}
	}
}

func (f *forgery) lines() (lines [][]byte) {
	for _, e := range f.log {
		line, err := e.Encode()
		f.Check(err)
		lines = append(lines, line)
	}
	return lines
}

func (h *honest) sign(lines [][]byte) []byte {
	export, err := h.trySign(lines)
	h.Check(err)
	return export
}

func (h *honest) trySign(lines [][]byte) ([]byte, error) {
	var tree event.Tree
	for _, line := range lines {
		tree.Add(line, nil)
	}
	checkpoint, err := event.Sign(h.Keys.Signer, &tree)
	end, _ := json.Marshal(audit.ExportEnd{Checkpoint: checkpoint.Note})
	return bytes.Join(append(lines, end), []byte("\n")), err
}

func (h *honest) verify(t testing.TB, file []byte, kept ...audit.Kept) audit.Verdict {
	t.Helper()
	verdict, err := audit.Auditor{Catalog: h.Catalog, Chain: h.Chain, Key: h.Keys.Public, Kept: kept}.Verify(t.Context(), bytes.NewReader(file))
	h.Check(err)
	return verdict
}

// wantFailure checks the first thing that a verdict says, and that the signature was no help.
func wantFailure(t *testing.T, verdict audit.Verdict, seq int64, words string) {
	t.Helper()
	first := verdict.Checks[0]
	if verdict.OK || first.Seq != seq || !strings.HasPrefix(first.Detail, fmt.Sprintf("event %d: ", seq)) || !regexp.MustCompile(words).MatchString(first.Detail) {
		t.Errorf("got %+v, want event %d and %q", first, seq, words)
	}
	if slices.ContainsFunc(verdict.Checks, func(c audit.Check) bool { return !c.OK && (c.Name == "root" || c.Name == "signature") }) {
		t.Errorf("the forgery is badly signed: %+v", verdict.Checks)
	}
}

func TestACheatingHouseIsCaughtAndNamed(t *testing.T) {
	h := playHonestly(t)
	for name, c := range map[string]struct {
		// cheat changes the log, and gives the event that the audit should name.
		cheat func(*forgery) *event.Event
		words string
	}{
		"a swapped card": {func(f *forgery) *event.Event {
			deal := f.find(f.shoe, "card_shown")
			card := map[bool]string{false: `"card":"KH"`, true: `"card":"KS"`}[bytes.Index(deal.Facts, []byte(`"card":"KH"`)) == bytes.Index(deal.Facts, []byte(`"card":`))]
			return edit(deal, `"card":".."`, card)
		}, `the log says K[HS], the seed gives [A2-9TJQK][CDHS]`},
		"another seed revealed": {func(f *forgery) *event.Event {
			end := f.find(f.shoe, "server_seed")
			end.ServerSeed = fair.Seed{1}.Reveal()
			return end
		}, "not the one that the house committed to"},
		"a commitment made after the client's seed": {func(f *forgery) *event.Event {
			start, commitment := f.find(f.shoe, "started"), f.find("", "committed")
			f.remove(commitment)
			f.insertAfter(start, *commitment)
			return start
		}, "not one that was logged before it"},
		"a commitment changed while it waits": {func(f *forgery) *event.Event {
			first := f.find("", "committed")
			again := f.insertAfter(first, *first)
			first.Commitment = fair.Seed{1}.Commitment()
			return again
		}, "replaces the commitment of event 3"},
		"a commitment replaced within its epoch": {func(f *forgery) *event.Event {
			first := f.find("", "committed")
			again := f.insertAfter(first, *first)
			first.Commitment, again.Type = fair.Seed{1}.Commitment(), event.Recommitted
			return again
		}, "not of an earlier epoch"},
		"a commitment used twice": {func(f *forgery) *event.Event {
			start := f.find(f.own, "started")
			start.Commitment = f.find(f.shoe, "started").Commitment
			return start
		}, "not yet used"},
		"a commitment logged twice": {func(f *forgery) *event.Event {
			last := f.find("", f.find(f.own, "started").Commitment)
			last.Commitment = f.find(f.shoe, "started").Commitment
			f.find(f.own, "started").Commitment = last.Commitment
			return last
		}, "already made in event 3"},
		"a short payout": {func(f *forgery) *event.Event {
			pay := f.find(f.draw, "prize_paid")
			pay.Chips[0].Change--
			return edit(pay, `"cents":\d+`, fmt.Sprint(`"cents":`, int64(pay.Chips[0].Change)))
		}, `the log says \d+9, the rules give \d+0`},
		"a short payout that the facts do not show": {func(f *forgery) *event.Event {
			pay := f.find(f.draw, "prize_paid")
			pay.Chips[0].Change--
			return pay
		}, `the log moves .*\.99 for p_.*, the rules move .*\.00`},
		"chips from nowhere, in a finished game": {func(f *forgery) *event.Event {
			start := f.find(f.idle, "started")
			start.Chips = []event.Chips{{Player: f.player, Change: 1}}
			return start
		}, "the rules move no chips"},
		"chips from nowhere, in a live game": {func(f *forgery) *event.Event {
			buy := f.find(f.own, "tickets_sold")
			buy.Chips[0].Change = 500_00
			return buy
		}, "not the ones that its facts move"},
		"chips from nowhere, on joining": {func(f *forgery) *event.Event {
			f.log[1].Chips[0].Change++
			return f.log[1]
		}, "come from nowhere"},
		"a refill for someone with money": {func(f *forgery) *event.Event {
			return f.insertAfter(f.log[2], event.Event{Type: event.Refilled, Player: f.player, Chips: []event.Chips{{Player: f.player}}})
		}, "a refill takes a wallet of under 10.00"},
		"a debit that adds chips": {func(f *forgery) *event.Event {
			return f.insertAfter(f.log[2], event.Event{Type: event.Debited, By: "staff:x", Reason: "y", Player: f.player, Chips: []event.Chips{{Player: f.player, Change: 1}}})
		}, "a debit takes chips"},
		"a bet that staff make for a player": {func(f *forgery) *event.Event {
			bet := f.find(f.shoe, `"bet"`)
			bet.By, bet.Reason = "staff:x", "y"
			return bet
		}, "has no seat in this game"},
		"an illegal move accepted": {func(f *forgery) *event.Event {
			start := f.find(f.shoe, "started")
			return f.insertAfter(start, event.Event{Type: event.Moved, Game: f.shoe, By: start.By, Move: []byte(`{"type":"hit"}`), Balance: start.Balance})
		}, "the rules do not allow this: There is no hand in play"},
		"a game closed as idle too early": {func(f *forgery) *event.Event {
			end := f.find(f.idle, "server_seed")
			f.remove(end)
			return f.insertAfter(f.find(f.draw, "tickets_sealed"), *end)
		}, "too early"},
		"an early close behind an idle limit too long to count": {func(f *forgery) *event.Event {
			f.find(f.idle, "started").IdleMS = 1e13
			return f.find(f.idle, "server_seed")
		}, "too early"},
		"a seed kept back when the game ends": {func(f *forgery) *event.Event {
			end := f.find(f.shoe, "server_seed")
			end.ServerSeed = ""
			return end
		}, "does not reveal its seed"},
		"a seed kept back at a void": {func(f *forgery) *event.Event {
			void := f.find(f.void, "voided")
			void.ServerSeed = ""
			return void
		}, "does not reveal its seed"},
		"a player's game logged as a public one, which needs no earlier commitment": {func(f *forgery) *event.Event {
			return f.makePublic(f.shoe)
		}, "blackjack is not a public game"},
		"a live game logged as a public one": {func(f *forgery) *event.Event {
			f.remove(f.find(f.shoe, "server_seed"))
			return f.makePublic(f.shoe)
		}, "blackjack is not a public game"},
		"a game that goes on after a restore": {func(f *forgery) *event.Event {
			f.insertAfter(f.find(f.own, "started"), event.Event{Type: event.LogRestored, By: event.Staff("operator"), Reason: "r"})
			return f.find(f.own, "tickets_sold")
		}, "goes on after the restore"},
		"a void that nobody answers for": {func(f *forgery) *event.Event {
			void := f.find(f.void, "voided")
			void.By = event.House
			return void
		}, "no member of staff is named"},
		"a ticket added after the seal": {func(f *forgery) *event.Event {
			return f.insertAfter(f.find(f.draw, "tickets_sealed"), *f.find(f.draw, "tickets_sold"))
		}, "Sales for this draw have closed"},
		"tickets dropped before the seal": {func(f *forgery) *event.Event {
			f.remove(f.find(f.draw, `"number":600,`))
			return f.find(f.draw, "tickets_sealed")
		}, "tickets_hash"},
		"a winning ticket dropped from the payout": {func(f *forgery) *event.Event {
			pay := edit(f.find(f.draw, "prize_paid"), `\{"type":"prize_paid".*?\},`, "")
			pay.Chips = nil
			return pay
		}, "the log says draw_ended, the seed gives prize_paid"},
		"a draw made twice": {func(f *forgery) *event.Event {
			balls := f.find(f.draw, "mega_drawn")
			return f.insertAfter(balls, *balls)
		}, "not the one named|no cause"},
		"a draw paid twice": {func(f *forgery) *event.Event {
			pay := f.find(f.draw, "prize_paid")
			return f.insertAfter(pay, *pay)
		}, "it has ended"},
		"another beacon round": {func(f *forgery) *event.Event {
			balls := f.find(f.draw, "mega_drawn")
			balls.Beacon = &event.Beacon{Round: balls.Beacon.Round + 1, Signature: f.beacon.Sign(balls.Beacon.Round + 1)}
			return balls
		}, "not the one named when the game opened"},
		"another round's signature": {func(f *forgery) *event.Event {
			balls := f.find(f.draw, "mega_drawn")
			balls.Beacon.Signature = f.beacon.Sign(balls.Beacon.Round + 1)
			return balls
		}, "not the beacon's signature"},
		"the beacon left out": {func(f *forgery) *event.Event {
			balls := f.find(f.draw, "mega_drawn")
			balls.Beacon = nil
			return balls
		}, "did not use beacon round"},
		"a jackpot skimmed": {func(f *forgery) *event.Event {
			start := f.find(f.nextDraw, "started")
			start.Options = regexp.MustCompile(`"jackpot":\d+`).ReplaceAll(start.Options, []byte(`"jackpot":5000000000`))
			return start
		}, "the draw before it leaves 50,001,500.00"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{h, h.Events()}
			at := c.cheat(f)
			f.cookBooks()
			wantFailure(t, h.verify(t, h.sign(f.lines())), at.Seq, c.words)
		})
	}

	t.Run("a balance that does not add up", func(t *testing.T) {
		f := &forgery{h, h.Events()}
		credit := f.find("", "credited")
		credit.Chips[0].Balance++
		wantFailure(t, h.verify(t, h.sign(f.lines())), credit.Seq, "held 200.00, and a change of 10,000.00 cannot make it 10,200.01")
	})
	t.Run("a name given twice", func(t *testing.T) {
		f := &forgery{h, h.Events()}
		deal := f.find(f.shoe, "card_shown").Seq
		for _, twice := range [][2]string{{`"move":`, `"facts":[],"move":`}, {`"card":`, `"card":"KH","card":`}, {`"move":`, `"Facts":[],"move":`}, {`"card":`, `"Card":"KH","card":`}} {
			lines := f.lines()
			lines[deal-1] = bytes.Replace(lines[deal-1], []byte(twice[0]), []byte(twice[1]), 1)
			wantFailure(t, h.verify(t, h.sign(lines)), deal, `duplicate|"Facts"|\.Card`)
		}
	})
	t.Run("history rewritten or cut after a receipt", func(t *testing.T) {
		text, _ := json.MarshalIndent(h.saved, "", " ")
		receipt, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(text))
		h.Check(err)
		f, seq := &forgery{h, h.Events()}, h.saved.Receipt.Seq
		if verdict := h.verify(t, h.sign(f.lines()), receipt...); !verdict.OK {
			t.Fatalf("the honest log fails: %+v", verdict)
		}
		wantFailure(t, h.verify(t, h.sign(f.lines()[:seq-1]), receipt...), seq, "has been cut")
		f.find("", "credited").Reason = "another story"
		wantFailure(t, h.verify(t, h.sign(f.lines()), receipt...), seq, "history has been rewritten")
	})
	t.Run("a player shown another game than the log has", func(t *testing.T) {
		for from, words := range map[string]string{`"cards_left":`: "the saved Game says 1", `"client_seed":"`: "at game.fairness.client_seed", `"table":"`: "at game.options.table"} {
			text, _ := json.Marshal(h.saved)
			receipt, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(bytes.Replace(text, []byte(from), []byte(from+"1"), 1)))
			h.Check(err)
			wantFailure(t, h.verify(t, h.Export(), receipt...), h.saved.Receipt.Seq, words)
			wantFailure(t, h.verify(t, h.proof(t, h.shoe), receipt...), h.saved.Receipt.Seq, words)
		}
	})
	t.Run("a seal written after the beacon spoke", func(t *testing.T) {
		f := &forgery{h, h.Events()}
		seal, known := f.find(f.draw, "tickets_sealed").Seq, games.BeaconTime(f.find(f.draw, "mega_drawn").Beacon.Round)
		sighting := func(size int64, at time.Time) audit.Kept {
			file := h.sign(f.lines()[:size])
			seen, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(file[bytes.LastIndexByte(file, '\n'):]))
			h.Check(err)
			return audit.Kept{Checkpoint: seen[0].Checkpoint, Seen: at}
		}
		wantSaid(t, h.verify(t, h.Export(), sighting(seal, known.Add(-time.Second))), "A watcher saw the seal of 1 beacon draw")
		wantSaid(t, h.verify(t, h.Export(), sighting(seal, known)), "No watcher saw the seal", "had their entries sealed before")
		wantFailure(t, h.verify(t, h.Export(), sighting(seal-1, known.Add(time.Minute))), seal, "shown a log without it")
	})
}

func (h *honest) proof(t testing.TB, id games.ID) []byte {
	h.Sync()
	game, err := h.Views.Game(id)
	h.Check(err)
	var file bytes.Buffer
	h.Check(h.Evidence.Prove(t.Context(), game, &file))
	return file.Bytes()
}

func wantSaid(t *testing.T, verdict audit.Verdict, phrases ...string) {
	t.Helper()
	var said strings.Builder
	verdict.Write(&said)
	for _, phrase := range phrases {
		if !verdict.OK || !strings.Contains(said.String(), phrase) {
			t.Errorf("%q is not in a passing verdict:\n%s", phrase, &said)
		}
	}
}
