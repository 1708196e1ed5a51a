package audit

import (
	"cmp"
	"fmt"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
)

// publicDraw gives the state of a game that is a public lotto draw.
func publicDraw(game *events.Game) (*lotto.State, bool) {
	draw, ok := games.StateOf[lotto.State](game.Table)
	return draw, ok && draw.Terms() != nil
}

// milestone finds the first event in which the house made a move of the given type.
func (r Record) milestone(move lotto.Action) *events.Event {
	for _, e := range r.Events {
		if e.By == events.House && string(e.Move) == `{"type":"`+string(move)+`"}` {
			return e
		}
	}
	return nil
}

// describeDraw spells out, in a draw's own terms, what dealing it again has shown.
func (r Record) describeDraw(game *events.Game, f *findings) {
	draw, ok := publicDraw(game)
	if !ok {
		return
	}
	view := lotto.Rules{}.View(draw, "")
	f.add(passed("tickets", "Every ticket, of %d, was sold before the close at %v, and every quick pick and multiplier follows from the seed.",
		view.TicketsSold, events.TimeOf(view.ClosesAt)))
	seal, balls := r.milestone(lotto.Seal), r.milestone(lotto.Draw)
	if seal != nil {
		f.add(passed("seal", "Sales were sealed in event %d, at %v, and the list of tickets hashes to %s.", seal.Seq, seal.At, view.TicketsHash))
	}
	if balls == nil {
		return
	}
	source, doubt := "the committed seed", "That nobody knew the balls in advance: without a beacon, whoever holds the seed can add a last ticket that suits it."
	if balls.Beacon != nil {
		source = fmt.Sprintf("round %d of the drand beacon, whose signature is good,", balls.Beacon.Round)
		doubt = "That the tickets were sealed when the log says: that takes an export, and a watcher who saw the seal before the beacon round's time."
	}
	f.add(passed("balls", "The balls %v and %d were drawn once, in event %d, after the seal. They follow from %s and that hash.", view.White, view.Mega, balls.Seq, source))
	f.add(passed("prizes", "Every winning ticket was paid once and in full: %v in all.", draw.Paid()))
	f.doubt("%s", doubt)
}

func (t *tally) countBalls(game *events.Game) {
	if draw, ok := games.StateOf[lotto.State](game.Table); ok {
		if view := (lotto.Rules{}).View(draw, ""); view.Mega != 0 {
			t.add("white balls under the "+view.Rules+" rules", view.WhitePool, view.White)
			t.add("mega balls under the "+view.Rules+" rules", view.MegaPool, []int{view.Mega})
		}
	}
}

// drawBook follows public draws through a whole log.
type drawBook struct {
	// chains holds the latest scheduled draw under each set of rules.
	chains                                      map[string]*link
	scheduled, unbeaconed, sealSeen, sealUnseen int
}

type link struct {
	id games.ID
	// next is the jackpot that the draw passes on. It is 0 until the draw has ended and passed its audit.
	next games.Cents
}

// opened checks that a scheduled draw takes over from the one before.
func (b *drawBook) opened(start *events.Event) *Check {
	var options lotto.Options
	if start.Kind != lotto.Kind || games.Decode(start.Options, &options) != nil || options.Public == nil || !options.Public.Scheduled {
		return nil
	}
	if b.chains == nil {
		b.chains = map[string]*link{}
	}
	terms, before := options.Public, cmp.Or(b.chains[options.Rules], new(link))
	b.chains[options.Rules] = &link{id: start.Game}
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
func (b *drawBook) ended(game *events.Game, r Record, w *witnesses) {
	draw, ok := publicDraw(game)
	if !ok {
		return
	}
	for _, latest := range b.chains {
		if latest.id == game.ID() {
			latest.next = draw.NextJackpot()
		}
	}
	round := draw.Terms().BeaconRound
	switch {
	case game.Void != nil:
		return
	case round == 0:
		b.unbeaconed++
		return
	}
	seal := r.milestone(lotto.Seal)
	switch inTime, missing := w.sawBefore(seal.Seq, games.BeaconTime(round)); {
	case inTime:
		b.sealSeen++
	case missing:
		w.add(failed(checkBeacon, seal.Seq, "the seal is dated %v, but a watcher was shown a log without it after beacon round %d was known", seal.At, round))
	default:
		if b.sealUnseen++; len(w.all) > 0 {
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
