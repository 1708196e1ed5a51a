package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// milestone finds the first event in which the house made a move of the given type.
func (r Record) milestone(move string) *event.Event {
	for _, e := range r.Events {
		if e.IsHouseMove(move) {
			return e
		}
	}
	return nil
}

// terms gives those of a public draw, or nil.
func (r Record) terms(catalog games.Catalog) *games.DrawReport {
	game, err := event.NewGame(catalog, r.start())
	if err != nil {
		return nil // dealing it again says why
	}
	return game.Draw()
}

func (r Record) voided() bool {
	return slices.ContainsFunc(r.Events, func(e *event.Event) bool { return e.Type == event.Voided })
}

// describeDraw spells out, in a draw's own terms, what dealing it again has shown.
func (r Record) describeDraw(game *event.Game, f *findings) {
	draw := game.Draw()
	if draw == nil {
		return
	}
	f.add(passed(cmp.Or(draw.EntriesCheck, "tickets"), "%s", draw.Entries))
	seal, drawn := r.milestone(draw.SealMove), r.milestone(draw.DrawMove)
	if seal != nil {
		f.add(passed("seal", "The entries were sealed in event %d, at %v, and their list hashes to %s.", seal.Seq, seal.At, draw.ListHash))
	}
	if drawn == nil {
		return
	}
	source := "the committed seed"
	if drawn.Beacon != nil {
		source = fmt.Sprintf("round %d of the drand beacon, whose signature is good,", drawn.Beacon.Round)
	}
	f.add(passed(cmp.Or(draw.OutcomeCheck, "balls"), "%s were drawn once, in event %d, after the seal. They follow from %s and that hash.", draw.Outcome, drawn.Seq, source))
	f.add(passed("prizes", "%s", draw.Prizes))
}

const withoutBeacon = "without a beacon, whoever holds the seed can add a last ticket or entry that suits it."

// assureDraw gives the assurance of the draw in a proof, if that is what the game is.
func (a Auditor) assureDraw(p proved, r Record, f *findings) {
	var sealed *seal
	terms := r.terms(a.Catalog)
	if terms != nil {
		if e := r.milestone(terms.SealMove); e != nil {
			sealed = &seal{seq: e.Seq, root: p.sealRoots[e.Seq], round: terms.BeaconRound}
		}
	}
	for _, e := range p.cosigned {
		if e.Seal.Game != r.start().Game {
			f.add(failed(checkWitnesses, e.Seq, "it is for the seal of another game"))
		} else {
			f.add(a.cosign(sealed, e, p.keys))
		}
	}
	if terms == nil || r.voided() {
		return
	}
	if terms.Redraw != nil {
		f.add(describeRedraw(r.start(), terms.Redraw))
		f.doubt("That this redraw's list is of all who had not won: that takes the whole log.")
	}
	if terms.Remainder != nil {
		f.doubt("That no prize was redrawn afterwards: a redraw has a proof of its own, and only the whole log shows them all.")
	}
	f.assured = Assure(terms.BeaconRound, cmp.Or(sealed, new(seal)).by)
	switch {
	case f.assured.Assurance == ByHouse:
		f.doubt("That nobody knew the outcome in advance: " + withoutBeacon)
	case f.assured.Assurance == ByBeacon && a.Policy == nil && p.cosigned != nil:
		f.doubt("That the entries were sealed when the log says: the file has cosignatures of the seal, which count once you name your witnesses with the verifier's --witnesses.")
	case f.assured.Assurance == ByBeacon:
		f.doubt("That the entries were sealed when the log says: that takes witnesses, or an export and a watcher, who saw the seal before the beacon round's time.")
	}
	f.doubt("That this is the only seal of this draw, and that it was not one of several draws from which a result was picked: that takes the whole log.")
}
