package audit

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// drawBook follows the sealed draws of every kind through a whole log.
type drawBook struct {
	*export
	// unsealed has the beacon round of each live draw that names one, until its seal.
	unsealed map[games.ID]uint64
	seals    map[games.ID]*seal
	jackpots jackpots
	// drawn lists the draws that took a beacon round, and whether a watcher saw each one's seal in time.
	drawn              []beaconDraw
	unbeaconed, rolled int
}

type beaconDraw struct {
	*seal
	watched bool
}

func newDrawBook(x *export) *drawBook {
	return &drawBook{
		export: x, jackpots: jackpots{latest: map[string]scheduledDraw{}},
		unsealed: map[games.ID]uint64{}, seals: map[games.ID]*seal{},
	}
}

func (*drawBook) owns(*event.Event) bool { return false }

func (b *drawBook) take(e *event.Event, game *openGame) error {
	if game != nil && e == game.start() && event.ModeOf(e) == event.ModePublic {
		b.add(b.opened(e))
	}
	if e.Type == event.Cosigned {
		b.add(b.cosign(b.seals[e.Seal.Game], e, b.keys))
	}
	round, waiting := b.unsealed[e.Game]
	if waiting && e.IsHouseMove(games.Seal) {
		b.seals[e.Game] = &seal{seq: e.Seq, root: b.tree.Root(), round: round}
	}
	if waiting && (b.seals[e.Game] != nil || e.Ends()) {
		delete(b.unsealed, e.Game)
	}
	return nil
}

// opened takes the first event of a public game, and checks it against the draws before it.
func (b *drawBook) opened(start *event.Event) *Check {
	game, closing := openDraw(b.Catalog, start)
	if game == nil {
		return nil
	}
	if closing.BeaconRound != 0 {
		b.unsealed[start.Game] = closing.BeaconRound
	}
	return b.jackpots.opened(game)
}

func (b *drawBook) dealt(game *event.Game, r Record) {
	sealing, isDraw := game.Table.Sealing()
	if !isDraw {
		return
	}
	b.jackpots.ended(game)
	sealed := b.seals[game.ID()]
	switch {
	case game.Void != nil:
		return
	case sealing.Closing.Room:
		b.rolled++
		return
	case sealed == nil:
		b.unbeaconed++
		return
	}
	h := b.history
	watched, missing := h.sawBefore(sealed.seq, games.BeaconTime(sealed.round))
	b.drawn = append(b.drawn, beaconDraw{sealed, watched})
	switch {
	case watched:
	case missing:
		h.add(failed(checkBeacon, sealed.seq, "the seal is dated %v, but a watcher was shown a log without it after beacon round %d was known",
			r.milestone(games.Seal).At, sealed.round))
	case len(h.all) > 0 && sealed.by.Names == nil:
		h.add(noted(checkBeacon, sealed.seq, "No watcher saw the seal of draw %s, in event %d, before beacon round %d.", game.ID(), sealed.seq, sealed.round))
	}
}

func (b *drawBook) finish() {
	f := &b.findings
	b.jackpots.finish(f)
	count, watched, unseen := map[Assurance]int{ByHouse: b.unbeaconed, ByRoom: b.rolled}, 0, 0
	for _, draw := range b.drawn {
		assurance := Assure(games.Closing{BeaconRound: draw.round}, draw.by).Assurance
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
	if b.rolled > 0 {
		f.doubt("That the dice of %s are those that were rolled after the seal: only those in the room saw that.", plural(b.rolled, "public draw"))
	}
	if b.unbeaconed > 0 {
		f.doubt("That nobody knew the outcome of %s in advance: "+withoutBeacon, plural(b.unbeaconed, "public draw"))
	}
}
