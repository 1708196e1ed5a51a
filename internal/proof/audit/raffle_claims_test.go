package audit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/raffles"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/sheet/roster"
)

// night is a house that has held raffle no. 1 two days ago, and then no. 2 by ticket and dice with two redraws,
// no. 3 among players of whom one was banned, and no. 4 among the people of no. 2.
type night struct {
	*honest
	old, sold, members, again games.ID
	redraws                   [2]games.ID
}

func holdNight(t *testing.T) night {
	n := night{honest: &honest{beacon: ht.StartBeacon(t)}}
	n.House = ht.Start(t, n.beacon.Use)
	act := house.Act{By: event.Staff("organiser"), Reason: "no answer"}
	open := func(title, list string, chance games.Source) games.ID {
		plan := raffles.Plan{Title: title, Prizes: []string{"A hamper", "A mug"}, ClosesIn: time.Minute, Chance: chance, PrizesEach: "any"}
		if list != "" {
			read, err := roster.FromFile(t.Context(), []byte(list), "", roster.Columns{})
			n.Check(err)
			plan.Entrants = read.Entrants
		}
		opened, err := n.Raffles.Open(t.Context(), plan, act)
		n.Check(err)
		return opened.ID
	}
	roll := func(id games.ID) {
		n.Wait(time.Minute)
		_, err := n.House.House.Roll(t.Context(), id, "3166254126", act)
		n.Check(err)
		n.Sync()
	}
	n.old = open("Winter", "1-9", games.FromRoom)
	roll(n.old)
	n.Wait(48 * time.Hour)
	n.sold = open("Spring", "Name,Ticket numbers\nAna,101-105\nBen,110-114\nCy,350-354\nDi,400-404\nEd,500-504", games.FromRoom)
	roll(n.sold)
	for i := range n.redraws {
		redraw, err := n.Raffles.Redraw(t.Context(), n.sold, i+1, time.Second, "", act)
		n.Check(err)
		n.redraws[i] = redraw.ID
		roll(redraw.ID)
	}
	n.members, n.player = open("Members", "", games.FromBeacon), n.Join()
	n.Play(n.player, n.members, `{"type":"enter"}`)
	_, err := n.House.House.Ban(t.Context(), n.player, act)
	n.Check(err)
	n.Restart()
	n.again = open("Spring.", "ed\nDi.\nCy\nBen\nAna", games.FromBeacon)
	n.Wait(time.Minute)
	n.Wait(time.Minute)
	n.Sync()
	return n
}

func (n night) proofOf(t *testing.T, id games.ID) []byte {
	summary, err := n.Views.Game(id)
	n.Check(err)
	var proof bytes.Buffer
	n.Check(n.Evidence.Prove(t.Context(), summary, &proof))
	return proof.Bytes()
}

// without takes a related game out of a proof, and mends its heading.
func (n night) without(proof []byte, id games.ID) []byte {
	lines := slices.Collect(bytes.Lines(proof))
	var heading audit.ProofHeading
	n.Check(json.Unmarshal(lines[0], &heading))
	heading.Related, heading.Events = slices.DeleteFunc(heading.Related, func(other games.ID) bool { return other == id }), 0
	var kept []byte
	for pair := range slices.Chunk(lines[1:], 2) {
		if !bytes.Contains(pair[0], []byte(`"game":"`+id)) {
			kept = slices.Concat(kept, pair[0], pair[1])
			heading.Events++
		}
	}
	first, err := json.Marshal(heading)
	n.Check(err)
	return slices.Concat(first, []byte("\n"), kept)
}

func TestAProofGivesARafflesFamilyAndNeighbours(t *testing.T) {
	n := holdNight(t)
	var holders []string
	for i, id := range n.redraws {
		redraw, err := n.Views.Raffle(id)
		n.Check(err)
		holders = append(holders, fmt.Sprintf("prize %d is with ticket %d (redrawn in %s", i+1, *redraw.Winners[0].Ticket, id))
	}
	for _, id := range []games.ID{n.sold, n.redraws[0], n.redraws[1]} {
		verdict := n.verify(t, n.proofOf(t, id))
		wantSaid(t, verdict, append(holders, "After 2 redraws", "the dice 3166254126", `raffle no. 3, "Members"`, `entered more than once: raffle no. 4`, "names 2 other raffles")...)
		if verdict.Assurance != audit.ByRoom || len(verdict.Fingerprint) != 64 || strings.Contains(fmt.Sprint(verdict), "Winter") {
			t.Errorf("the verdict is %+v", verdict)
		}
	}
	wantSaid(t, n.verify(t, n.proofOf(t, n.members)), `left out entry 1 before the seal`, "The results, in which no entry won,")
	whole := n.verify(t, n.Export())
	wantSaid(t, whole, "The log has 4 raffles", "drawn more than once: 2 raffles are among the same people, such as raffle no. 2", `and raffle no. 4, "Spring."`)
	if whole.Assurance != audit.ByRoom {
		t.Errorf("the whole log's assurance is %q", whole.Assurance)
	}

	against := func(proof []byte) audit.Verdict {
		kept, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(proof))
		n.Check(err)
		return n.verify(t, n.Export(), kept...)
	}
	proof := n.proofOf(t, n.sold)
	wantSaid(t, against(proof), "names every redraw")
	// What a proof lacks at its end, only the whole log can show.
	for id, alone := range map[games.ID]string{n.redraws[0]: "leaves out a redraw", n.members: "leaves a raffle out", n.old: "leaves out raffle no. 1", n.redraws[1]: "", n.again: ""} {
		cut := n.without(proof, id)
		if verdict := n.verify(t, cut); verdict.OK != (alone == "") || !strings.Contains(verdict.Checks[0].Detail, alone) {
			t.Errorf("without %s, want %q and got %+v", id, alone, verdict.Checks[0])
		}
		if verdict := against(cut); id != n.old && (verdict.OK || !strings.Contains(verdict.Checks[0].Detail, string(id))) {
			t.Errorf("the whole log does not miss %s: %+v", id, verdict.Checks[0])
		}
	}
}

func TestAHouseThatCheatsOnARafflesClaimsIsCaught(t *testing.T) {
	n := holdNight(t)
	changeTerms := func(id games.ID, pattern, with string) func(*forgery) *event.Event {
		return func(f *forgery) *event.Event {
			start := f.find(id, "started")
			start.Options = replace(start.Options, pattern, with)
			return start
		}
	}
	changeTickets := func(pattern, with, caughtAt string) func(*forgery) *event.Event {
		return func(f *forgery) *event.Event {
			add := f.find(n.sold, "entries_added")
			add.Move, add.Facts = replace(add.Move, pattern, with), replace(add.Facts, pattern, with)
			return f.find(n.sold, caughtAt)
		}
	}
	for name, c := range map[string]struct {
		cheat func(*forgery) *event.Event
		words string
	}{
		"a second roll": {func(f *forgery) *event.Event {
			second := *f.find(n.sold, "prize_won")
			second.Dice = "1111111111"
			return f.insertAfter(f.find(n.sold, "prize_won"), second)
		}, "it has ended"},
		"a roll before the seal": {func(f *forgery) *event.Event {
			f.remove(f.find(n.sold, "entries_sealed"))
			return f.find(n.sold, "prize_won")
		}, "rolled after the seal"},
		"a roll before the close": {func(f *forgery) *event.Event {
			roll := f.find(n.sold, "prize_won")
			roll.At = f.find(n.sold, "entries_sealed").At
			return roll
		}, "rolled after the seal and the close"},
		"other dice than those that gave the winners": {func(f *forgery) *event.Event {
			roll := f.find(n.sold, "prize_won")
			roll.Dice = "6666666666"
			return roll
		}, "the log says"},
		"too few dice": {func(f *forgery) *event.Event {
			roll := f.find(n.sold, "prize_won")
			roll.Dice = "31"
			return roll
		}, "ten or more"},
		"the house draws without the dice": {func(f *forgery) *event.Event {
			roll := f.find(n.sold, "prize_won")
			roll.Dice, roll.By, roll.Reason = "", event.House, ""
			return roll
		}, "no cause to play"},
		"dice in place of the beacon": {func(f *forgery) *event.Event {
			draw := f.find(n.again, "prize_won")
			draw.Dice, draw.Beacon, draw.By, draw.Reason = "3166254126", nil, event.Staff("organiser"), "r"
			return draw
		}, "does not take its chance from dice"},
		"a ticket changed under the seal": {changeTickets(`"number":504`, `"number":505`, "entries_sealed"), "dropped, changed or reweighted"},
		"a ticket sold twice":             {changeTickets(`"number":102`, `"number":101`, "entries_added"), "in the list twice"},
		"a ticket with two chances":       {changeTickets(`"weight":1\}\]`, `"weight":2}]`, "entries_added"), "the same chance"},
		"a ticket changed after the seal": {func(f *forgery) *event.Event {
			return edit(f.find(n.sold, "prize_won"), `"ticket":\d+`, `"ticket":999`)
		}, "the log says 999"},
		"a number skipped":    {changeTerms(n.again, `"number":4`, `"number":5`), "a number was skipped"},
		"a number used twice": {changeTerms(n.again, `"number":4`, `"number":3`), "is raffle 4 of the log"},
		"an unnumbered raffle under the old rules": {func(f *forgery) *event.Event {
			start := changeTerms(n.members, `"number":3,|"prizes_each":"any",`, "")(f)
			start.RulesVersion = 1
			return start
		}, "has the number 0"},
		"a redraw left out": {func(f *forgery) *event.Event {
			f.log = slices.DeleteFunc(f.log, func(e *event.Event) bool { return e.Game == n.redraws[0] })
			return f.find(n.redraws[1], "started")
		}, "must follow the end of the one before"},
		"a redraw that keeps its loser in": {changeTerms(n.redraws[1], `,"without":"\w+"`, ""), "the prize was won by"},
		"a redraw of another prize":        {changeTerms(n.redraws[1], `A mug`, `A car`), "not those of the raffle that it redraws"},
		"a player left out after the seal": {func(f *forgery) *event.Event {
			return f.insertAfter(f.find(n.members, "entries_sealed"), *f.find(n.members, "entries_left_out"))
		}, "only just before the seal"},
	} {
		t.Run(name, func(t *testing.T) {
			f := &forgery{n.honest, n.Events()}
			at := c.cheat(f)
			f.cookBooks()
			wantFailure(t, n.verify(t, n.sign(f.lines())), at.Seq, c.words)
		})
	}
}

func TestRepeatedListsAreNamedInTheOrderOfTheirOpening(t *testing.T) {
	h := &honest{House: ht.Start(t)}
	open := func(title string, closesIn time.Duration, names ...string) games.ID {
		plan := raffles.Plan{Title: title, Prizes: []string{"A mug"}, ClosesIn: closesIn}
		for _, name := range names {
			plan.Entrants = append(plan.Entrants, roster.Entrant{Label: name, Weight: 1})
		}
		opened, err := h.Raffles.Open(t.Context(), plan, house.Act{By: event.Staff("organiser")})
		h.Check(err)
		return opened.ID
	}
	slow, quick := open("Slow", time.Hour, "Ana", "Ben"), open("Quick", time.Minute, "Ana", "Ben")
	later, sooner := open("Later", time.Hour, "Cy", "Di", "Ed"), open("Sooner", time.Minute, "Cy", "Di", "Flo")
	members := open("Members", 2*time.Hour)
	for range 2 {
		h.Play(h.Join(), members, `{"type":"enter"}`)
	}
	for _, wait := range []time.Duration{time.Minute, time.Hour, time.Hour} {
		h.Wait(wait)
	}
	var notes []string
	for _, check := range h.verify(t, h.Export()).Checks {
		if check.Name == "repeated" {
			notes = append(notes, check.Detail)
		}
	}
	want := []string{
		fmt.Sprintf(`The same list was drawn more than once: 2 raffles are among the same people, such as raffle no. 1, "Slow" (%s) and raffle no. 2, "Quick" (%s).`, slow, quick),
		fmt.Sprintf(`A list may have been drawn more than once: raffle no. 3, "Later" (%s) and raffle no. 4, "Sooner" (%s) opened within a day, each with a list of 3.`, later, sooner),
	}
	if !slices.Equal(notes, want) {
		t.Errorf("the notes are %q, want %q", notes, want)
	}
}
