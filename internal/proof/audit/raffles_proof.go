package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
)

// describeLeftOut names the entries that the house took out of a raffle at its seal, if it took any.
func describeLeftOut(game *event.Game, seal *event.Event) *Check {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle || seal == nil || state.LeftOut() == nil {
		return nil
	}
	return noted(noteLeftOut, seal.Seq, "The house left out %s before the seal, since banned and deleted players cannot win.", state.LeftOut().Called(false))
}

// describeRelated gives a raffle's family and the raffles near it from the related events of its proof, and checks that they have no gap.
// It returns the sources of chance of the family's other draws, but for those that ended without a winner.
func (a Auditor) describeRelated(r Record, related []*event.Event, f *findings) []games.Source {
	own := openRaffle(a.Catalog, r.start())
	if own == nil {
		return nil
	}
	if r.over() {
		own.last = r.last()
	}
	all := []*heldRaffle{own}
	for _, e := range related {
		if latest := all[len(all)-1]; e.Game == latest.id() && e.Ends() {
			latest.last = e
		} else if held := openRaffle(a.Catalog, e); held != nil {
			all = append(all, held)
		} else {
			f.add(failed(checkRelated, e.Seq, "it neither starts nor ends a raffle"))
		}
	}
	slices.SortFunc(all, byOpening)
	if own.Redraw != nil {
		f.doubt("That this redraw's list is of all who had not won: that takes the whole log.")
	}
	f.doubt("That no prize was redrawn, and no raffle opened, after those that this proof names: verify the whole log --against this proof.")
	kin := lo.Filter(all, func(held *heldRaffle, _ int) bool { return held.firstID() == own.firstID() })
	switch {
	case related == nil && own.Number == 0: // the proofs of the oldest raffles made no such claim
		if own.Redraw != nil {
			f.add(own.describeRedraw())
		}
	case kin[0].id() != own.firstID():
		f.add(failed(checkRelated, own.start.Seq, "the proof leaves out %.40s, the raffle that it redraws", own.firstID()))
	default:
		describeFamily(kin, f)
		describeNearby(kin[0], lo.Filter(all, func(held *heldRaffle, _ int) bool { return held.Redraw == nil }), f)
	}
	return lo.FilterMap(kin, func(held *heldRaffle, _ int) (games.Source, bool) {
		return held.Closing().Source(), held != own && (held.last == nil || held.winners() != nil)
	})
}

// AssureFamily gives a draw of a raffle the assurance of the weakest among the raffle and its redraws. others are the
// sources of chance of the rest of them.
func AssureFamily(own Assured, others []games.Source) Assured {
	const redrawn = "This raffle has a redraw, and is only as sure as the weakest of its draws. "
	switch {
	case own.Assurance == ByHouse:
	case slices.Contains(others, games.FromHouse):
		return Assured{ByHouse, redrawn + "One takes its chance from the house's own seed, so the operator could choose its outcome without any check showing it."}
	case own.Assurance != ByRoom && slices.Contains(others, games.FromRoom):
		return Assured{ByRoom, redrawn + "One takes its chance from dice, and only those who were in the room know that the log has the rolls that they saw."}
	case own.Assurance == Witnessed && len(others) > 0:
		own.Detail += " Whether the raffle's other draws were witnessed is in their own proofs."
	}
	return own
}

// winners reads a raffle's winners from its last event.
func (h *heldRaffle) winners() (winners []raffle.Winner) {
	var facts []raffle.Fact
	if h.last == nil || json.Unmarshal(h.last.Facts, &facts) != nil {
		return nil
	}
	for _, fact := range facts {
		if fact.Type == raffle.PrizeWon {
			winners = append(winners, raffle.Winner{Prize: fact.Prize, Entry: fact.Entry, Ticket: fact.Ticket})
		}
	}
	return winners
}

// describeFamily tells of each redraw of kin[0], and of who holds each prize after them.
func describeFamily(kin []*heldRaffle, f *findings) {
	var family raffle.Family
	// holders has the prizes of the first raffle, and prizeIn says which of them each redraw gives out.
	holders, prizeIn := make([]string, len(kin[0].winners())), map[games.ID]int{}
	for i, held := range kin {
		winners := held.winners()
		if held.Redraw != nil {
			if err := family.CheckRedraw(*held.Redraw, held.start.Follows); err != nil {
				f.add(failed(checkRedraw, held.start.Seq, "the proof leaves out a redraw, or has one that the rules refuse: %v", err))
				return
			}
			f.add(held.describeRedraw())
			prizeIn[held.id()] = cmp.Or(prizeIn[held.Redraw.Of], held.Redraw.Prize)
		}
		if prize := prizeIn[held.id()]; prize != 0 && held.last == nil {
			holders[prize-1] = fmt.Sprintf("prize %d is being redrawn in %s", prize, held.id())
		}
		for place, winner := range winners {
			prize := cmp.Or(prizeIn[held.id()], place+1)
			holders[prize-1] = fmt.Sprintf("prize %d is with %s", prize, firstNumber(kin[:i], winner).Called())
			if held.Redraw != nil {
				holders[prize-1] += fmt.Sprintf(" (redrawn in %s, by chance from the %s)", held.id(), held.Closing().Source())
			}
		}
		if family.Add(held.id(), held.Redraw); held.last != nil {
			family.End(len(winners))
		}
	}
	if len(kin) == 1 {
		f.add(passed(checkRedraw, "The proof names no redraw."))
		return
	}
	f.add(noted(checkRedraw, cmp.Or(kin[len(kin)-1].last, kin[len(kin)-1].start).Seq, "After %s, %s. Each draw has a proof of its own.", plural(len(kin)-1, "redraw"), strings.Join(holders, "; ")))
}

// firstNumber gives a redraw's winner by their number in the first raffle. Under version 1 of the rules each redraw counts from 1 again.
func firstNumber(earlier []*heldRaffle, winner raffle.Winner) raffle.Winner {
	for _, held := range slices.Backward(earlier) {
		gone := lo.Map(held.winners(), func(w raffle.Winner, _ int) int64 { return w.Entry })
		for _, entry := range slices.Sorted(slices.Values(gone)) {
			if held.Number == 0 && entry <= winner.Entry {
				winner.Entry++
			}
		}
	}
	return winner
}

// describeNearby names the raffles that opened within a day of first. Their numbers show that none before the last of them is left out.
func describeNearby(first *heldRaffle, firsts []*heldRaffle, f *findings) {
	if oldest := firsts[0]; oldest.Number > 1 && oldest.isNear(first) {
		f.add(failed(checkNumber, oldest.start.Seq, "the proof leaves out raffle no. %d, which may have opened within a day", oldest.Number-1))
	}
	nearby := 0
	for i, held := range firsts {
		if i > 0 && firsts[i-1].Number != 0 && held.Number != firsts[i-1].Number+1 {
			f.add(failed(checkNumber, held.start.Seq, "raffle no. %d follows no. %d: a number was skipped, or the proof leaves a raffle out", held.Number, firsts[i-1].Number))
		}
		if held == first || !held.isNear(first) {
			continue
		}
		nearby++
		if held.List != nil && first.List != nil && held.List.Mark != "" && held.List.Mark == first.List.Mark {
			f.add(noted(noteRepeated, held.start.Seq, "The same list was entered more than once: %v opened within a day, at %v, among the same people.", held, held.start.At))
		} else {
			f.add(noted(checkRelated, held.start.Seq, "Within a day of this one, %v opened, at %v.", held, held.start.At))
		}
	}
	f.conclude(passed(checkNumber, "The proof names %s that opened within a day, and their numbers have no gap.", plural(nearby, "other raffle")))
}
