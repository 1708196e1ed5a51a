package audit

import (
	"cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// drawBook follows public draws through a whole log.
type drawBook struct {
	// chains holds the latest scheduled draw of each series.
	chains map[string]*link
	// unsealed has the terms of the live draws that name a beacon round, until their seal.
	unsealed map[games.ID]*games.DrawReport
	seals    map[games.ID]*seal
	families families
	// drawn lists the draws that took a beacon round, and whether a watcher saw each one's seal in time.
	drawn                 []beaconDraw
	scheduled, unbeaconed int
}

type beaconDraw struct {
	*seal
	watched bool
}

func newDrawBook() drawBook {
	return drawBook{chains: map[string]*link{}, unsealed: map[games.ID]*games.DrawReport{}, seals: map[games.ID]*seal{}, families: families{}}
}

// pass is given each event of a game, with the tree up to it.
func (b *drawBook) pass(tree *event.Tree, e *event.Event) {
	terms := b.unsealed[e.Game]
	if terms != nil && e.IsHouseMove(terms.SealMove) {
		b.seals[e.Game] = &seal{seq: e.Seq, root: tree.Root(), round: terms.BeaconRound}
	}
	if terms != nil && (b.seals[e.Game] != nil || e.Ends()) {
		delete(b.unsealed, e.Game)
	}
}

type link struct {
	id games.ID
	// next is the jackpot that the draw passes on. It is 0 until the draw has ended and passed its audit.
	next games.Cents
}

// opened checks that a scheduled draw takes over from the one before, and a redraw too.
func (b *drawBook) opened(catalog games.Catalog, start *event.Event) *Check {
	terms := Record{Events: []*event.Event{start}}.terms(catalog)
	if terms != nil && terms.BeaconRound != 0 {
		b.unsealed[start.Game] = terms
	}
	if terms != nil && terms.Redraw != nil {
		return b.families.opened(start, terms)
	}
	if terms == nil || terms.Series == "" {
		return nil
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
func (b *drawBook) ended(game *event.Game, r Record, h *history) {
	draw := game.Draw()
	if draw == nil {
		return
	}
	b.families.ended(game.ID(), draw)
	for _, latest := range b.chains {
		if latest.id == game.ID() {
			latest.next = draw.NextJackpot
		}
	}
	sealed := b.seals[game.ID()]
	switch {
	case game.Void != nil:
		return
	case sealed == nil:
		b.unbeaconed++
		return
	}
	watched, missing := h.sawBefore(sealed.seq, games.BeaconTime(sealed.round))
	b.drawn = append(b.drawn, beaconDraw{sealed, watched})
	switch {
	case watched:
	case missing:
		h.add(failed(checkBeacon, sealed.seq, "the seal is dated %v, but a watcher was shown a log without it after beacon round %d was known",
			r.milestone(draw.SealMove).At, sealed.round))
	case len(h.all) > 0 && sealed.by.Names == nil:
		h.add(noted(checkBeacon, sealed.seq, "No watcher saw the seal of draw %s, in event %d, before beacon round %d.", game.ID(), sealed.seq, sealed.round))
	}
}

func (b *drawBook) finish(f *findings) {
	if b.scheduled > 0 {
		f.conclude(passed(checkJackpots, "The jackpots of %s roll over as the rules say.", plural(b.scheduled, "scheduled draw")))
	}
	count, watched, unseen := map[Assurance]int{ByHouse: b.unbeaconed}, 0, 0
	for _, draw := range b.drawn {
		assurance := Assure(draw.round, draw.by).Assurance
		count[assurance]++
		if draw.watched {
			watched++
		} else if assurance != Witnessed {
			unseen++
		}
	}
	f.assured = assureAll(count)
	if watched > 0 {
		f.add(passed(checkBeacon, "A watcher saw the seal of %s before the round's time, so nobody could know the outcome while entries were taken.", plural(watched, "beacon draw")))
	}
	if count[Witnessed] > 0 {
		f.add(passed(checkBeacon, "Witnesses cosigned the seal of %s before the round's time.", plural(count[Witnessed], "beacon draw")))
	}
	if unseen > 0 {
		f.doubt("That %s had their entries sealed before the beacon's round: that takes witnesses, or a watch file, that saw each seal in time.", plural(unseen, "beacon draw"))
	}
	if b.unbeaconed > 0 {
		f.doubt("That nobody knew the outcome of %s in advance: "+withoutBeacon, plural(b.unbeaconed, "public draw"))
	}
}
