package audit

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// milestone finds the first event in which the house made a move of the given type, or staff drew with dice.
func (r Record) milestone(move string) *event.Event {
	for _, e := range r.Events {
		if e.IsHouseMove(move) || move == games.Draw && e.Dice != "" {
			return e
		}
	}
	return nil
}

// openDraw sets out the table of a sealed draw as it was at its start. It gives nil for any other game.
func openDraw(catalog games.Catalog, start *event.Event) (*event.Game, games.Closing) {
	game, err := event.NewGame(catalog, start)
	if err != nil || game.Mode != event.ModePublic {
		return nil, games.Closing{} // dealing the game again reports the error
	}
	sealing, isDraw := game.Table.Sealing()
	if !isDraw {
		return nil, games.Closing{}
	}
	return game, sealing.Closing
}

// anyDraw is the wording for a draw whose rules give none.
var anyDraw = games.DrawReport{
	ListCheck: "entries", List: "Every entry was taken as the rules say.",
	OutcomeCheck: "outcome", Outcome: "The results", Prizes: "Every prize went out as the rules say.",
}

func (r Record) voided() bool {
	return slices.ContainsFunc(r.Events, func(e *event.Event) bool { return e.Type == event.Voided })
}

// describeDraw spells out, in a draw's own terms, what dealing it again has shown.
func (r Record) describeDraw(game *event.Game, f *findings) {
	sealing, isDraw := game.Table.Sealing()
	if !isDraw {
		return
	}
	words := cmp.Or(game.Table.Report().Draw, &anyDraw)
	f.add(passed(cmp.Or(words.ListCheck, anyDraw.ListCheck), "%s", words.List))
	seal, drawn := r.milestone(games.Seal), r.milestone(games.Draw)
	f.add(describeLeftOut(game, seal))
	if seal != nil {
		f.add(passed("seal", "The entries were sealed in event %d, at %v, and their list hashes to %s.", seal.Seq, seal.At, sealing.ListHash))
	}
	if drawn == nil {
		return
	}
	source := "the committed seed"
	if drawn.Beacon != nil {
		source = fmt.Sprintf("round %d of the drand beacon, whose signature is good,", drawn.Beacon.Round)
	}
	if drawn.Dice != "" {
		source = fmt.Sprintf("the dice %s, which %q typed, the committed seed", drawn.Dice, drawn.By)
	}
	f.add(passed(cmp.Or(words.OutcomeCheck, anyDraw.OutcomeCheck), "%s were drawn once, in event %d, after the seal. They follow from %s and that hash.", words.Outcome, drawn.Seq, source))
	f.add(passed("prizes", "%s", words.Prizes))
}

const withoutBeacon = "without a beacon, whoever holds the seed can add a last ticket or entry that suits it."

// assureDraw gives the assurance of the draw in a proof, if that is what the game is.
func (a Auditor) assureDraw(p proved, r Record, f *findings) {
	var sealed *seal
	opened, closing := openDraw(a.Catalog, r.start())
	if e := r.milestone(games.Seal); opened != nil && e != nil {
		sealed = &seal{seq: e.Seq, root: p.sealRoots[e.Seq], round: closing.BeaconRound}
	}
	for _, e := range p.cosigned {
		if e.Seal.Game != r.start().Game {
			f.add(failed(checkWitnesses, e.Seq, "it is for the seal of another game"))
		} else {
			f.add(a.cosign(sealed, e, p.keys))
		}
	}
	if opened == nil {
		return
	}
	otherDraws := a.describeRelated(r, p.related, f)
	if root := p.sealRoots[r.last().Seq]; r.over() {
		f.fingerprint = hex.EncodeToString(root[:])
	}
	if r.voided() {
		return
	}
	f.assured = Assure(closing, cmp.Or(sealed, new(seal)).by)
	switch {
	case f.assured.Assurance == ByRoom:
		f.doubt("That the dice in the log are those that were rolled, and were rolled after the seal: only those in the room saw that.")
	case f.assured.Assurance == ByHouse:
		f.doubt("That nobody knew the outcome in advance: " + withoutBeacon)
	case f.assured.Assurance == ByBeacon && a.Policy == nil && p.cosigned != nil:
		f.doubt("That the entries were sealed when the log says: the file has cosignatures of the seal, which count once you name your witnesses with the verifier's --witnesses.")
	case f.assured.Assurance == ByBeacon:
		f.doubt("That the entries were sealed when the log says: that takes witnesses, or an export and a watcher, who saw the seal before the beacon round's time.")
	}
	f.assured = AssureFamily(f.assured, otherDraws)
	f.doubt("That this is the only seal of this draw, and that it was not one of several draws from which a result was picked: that takes the whole log.")
}
