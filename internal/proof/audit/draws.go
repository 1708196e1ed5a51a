package audit

import (
	"cmp"
	"fmt"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// milestone finds the first event in which the house made a move of the given type.
func (r Record) milestone(move string) *event.Event {
	for _, e := range r.Events {
		if e.By == event.House && string(e.Move) == `{"type":"`+move+`"}` {
			return e
		}
	}
	return nil
}

// describeDraw spells out, in a draw's own terms, what dealing it again has shown.
func (r Record) describeDraw(game *event.Game, f *findings) {
	draw := games.ReportOf(game.Table).Draw
	if draw == nil {
		return
	}
	f.add(passed("tickets", "%s", draw.Entries))
	seal, balls := r.milestone(draw.SealMove), r.milestone(draw.DrawMove)
	if seal != nil {
		f.add(passed("seal", "Sales were sealed in event %d, at %v, and the list of tickets hashes to %s.", seal.Seq, seal.At, draw.ListHash))
	}
	if balls == nil {
		return
	}
	source, doubt := "the committed seed", "That nobody knew the balls in advance: without a beacon, whoever holds the seed can add a last ticket that suits it."
	if balls.Beacon != nil {
		source = fmt.Sprintf("round %d of the drand beacon, whose signature is good,", balls.Beacon.Round)
		doubt = "That the tickets were sealed when the log says: that takes an export, and a watcher who saw the seal before the beacon round's time."
	}
	f.add(passed("balls", "%s were drawn once, in event %d, after the seal. They follow from %s and that hash.", draw.Outcome, balls.Seq, source))
	f.add(passed("prizes", "%s", draw.Prizes))
	f.doubt("%s", doubt)
}

// drawBook follows public draws through a whole log.
type drawBook struct {
	// chains holds the latest scheduled draw of each series.
	chains                                      map[string]*link
	scheduled, unbeaconed, sealSeen, sealUnseen int
}

type link struct {
	id games.ID
	// next is the jackpot that the draw passes on. It is 0 until the draw has ended and passed its audit.
	next games.Cents
}

// opened checks that a scheduled draw takes over from the one before.
func (b *drawBook) opened(catalog games.Catalog, start *event.Event) *Check {
	game, err := event.NewGame(catalog, start)
	if err != nil {
		return nil // dealing it again says why
	}
	terms := games.ReportOf(game.Table).Draw
	if terms == nil || terms.Series == "" {
		return nil
	}
	if b.chains == nil {
		b.chains = map[string]*link{}
	}
	series := start.Kind + " " + terms.Series
	before := cmp.Or(b.chains[series], new(link))
	b.chains[series] = &link{id: start.Game}
	b.scheduled++
	switch {
	case terms.Previous != before.id:
		return failed(checkJackpots, start.Seq, "the draw names %.40q as the one before, which was %q", terms.Previous, before.id)
	case before.id == "":
	case before.next == 0:
		return failed(checkJackpots, start.Seq, "the draw before it, %s, had not ended soundly", before.id)
	case terms.Jackpot != before.next:
		return failed(checkJackpots, start.Seq, "the log says the jackpot is %v, and the draw before it leaves %v", terms.Jackpot, before.next)
	}
	return nil
}

// ended takes a public game that has been dealt again.
func (b *drawBook) ended(game *event.Game, r Record, w *witnesses) {
	draw := games.ReportOf(game.Table).Draw
	if draw == nil {
		return
	}
	for _, latest := range b.chains {
		if latest.id == game.ID() {
			latest.next = draw.NextJackpot
		}
	}
	round := draw.BeaconRound
	switch {
	case game.Void != nil:
		return
	case round == 0:
		b.unbeaconed++
		return
	}
	seal := r.milestone(draw.SealMove)
	switch inTime, missing := w.sawBefore(seal.Seq, games.BeaconTime(round)); {
	case inTime:
		b.sealSeen++
	case missing:
		w.add(failed(checkBeacon, seal.Seq, "the seal is dated %v, but a watcher was shown a log without it after beacon round %d was known", seal.At, round))
	default:
		b.sealUnseen++
		if len(w.all) > 0 {
			w.add(noted(checkBeacon, seal.Seq, "No watcher saw the seal of draw %s, in event %d, before beacon round %d.", game.ID(), seal.Seq, round))
		}
	}
}

func (b *drawBook) finish(f *findings) {
	if b.scheduled > 0 {
		f.conclude(passed(checkJackpots, "The jackpots of %s roll over as the rules say.", plural(b.scheduled, "scheduled draw")))
	}
	if b.sealSeen > 0 {
		f.add(passed(checkBeacon, "A watcher saw the seal of %s before the round's time, so nobody could know the balls while tickets were sold.", plural(b.sealSeen, "beacon draw")))
	}
	if b.sealUnseen > 0 {
		f.doubt("That %s had their tickets sealed before the beacon's round: that takes a watch file that saw each seal in time.", plural(b.sealUnseen, "beacon draw"))
	}
	if b.unbeaconed > 0 {
		f.doubt("That nobody knew the balls of %s in advance: without a beacon, whoever holds the seed can add a last ticket that suits it.", plural(b.unbeaconed, "public draw"))
	}
}
