package audit

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/proof/policy"
)

const (
	checkRedraw  = "redraw"
	checkNumber  = "number"
	checkRelated = "related"
	noteLeftOut  = "left_out"
	noteRepeated = "repeated"
)

// raffleBook follows raffles through a whole log: their numbers, their redraws, and lists that are drawn again.
type raffleBook struct {
	*export
	// all has every raffle and redraw in the order of opening.
	all []*heldRaffle
	// families has each raffle with its redraws, by the id of the first. Its length is the latest raffle's number.
	families    map[games.ID]*family
	anyNumbered bool
	// drawnBy lists the first raffles that have been drawn, in the order of opening, by the mark of their people.
	// lastOfSize has the last that was drawn among an organiser's list, by its count of entries.
	drawnBy    map[string][]*heldRaffle
	lastOfSize map[int]*heldRaffle
	// bannedAtSeal has the players who were banned at the seal of each live raffle.
	bannedAtSeal map[games.ID]map[games.PlayerID]bool
}

type family struct {
	raffle.Family
	first *heldRaffle
	// remainder is what the last draw has left of the list.
	remainder raffle.Promise
	prospects map[games.ID]raffle.Prospect
}

func newRaffleBook(x *export) *raffleBook {
	return &raffleBook{
		export: x, families: map[games.ID]*family{}, drawnBy: map[string][]*heldRaffle{}, lastOfSize: map[int]*heldRaffle{},
		bannedAtSeal: map[games.ID]map[games.PlayerID]bool{},
	}
}

func (*raffleBook) owns(*event.Event) bool { return false }

func (b *raffleBook) take(e *event.Event, game *openGame) error {
	switch {
	case game == nil || game.start().Kind != raffle.Kind:
	case e == game.start():
		if held := openRaffle(b.Catalog, e); held != nil {
			b.all = append(b.all, held)
			b.add(b.opened(held))
		}
	case e.IsHouseMove(games.Seal):
		b.bannedAtSeal[e.Game] = maps.Clone(b.books.banned)
	}
	return nil
}

// opened checks that a raffle has the next number, or that a redraw keeps to the rules.
func (b *raffleBook) opened(held *heldRaffle) *Check {
	if held.Redraw != nil {
		return b.redrawOpened(held)
	}
	f := &family{first: held, prospects: map[games.ID]raffle.Prospect{}}
	f.Add(held.id(), nil)
	b.families[held.id()] = f
	b.anyNumbered = b.anyNumbered || held.Number != 0
	if b.anyNumbered && held.Number != len(b.families) {
		return failed(checkNumber, held.start.Seq, "the raffle has the number %d, and is raffle %d of the log: a number was skipped, repeated or left out", held.Number, len(b.families))
	}
	return nil
}

// redrawOpened checks that a redraw is among all that the draws before it left, without the person whose prize it is.
func (b *raffleBook) redrawOpened(held *heldRaffle) *Check {
	f, seq := cmp.Or(b.families[held.Redraw.First], new(family)), held.start.Seq
	err := f.CheckRedraw(*held.Redraw, held.start.Follows)
	f.Add(held.id(), held.Redraw)
	if err != nil {
		return failed(checkRedraw, seq, "it is a redraw of %.40q that the rules refuse: %v", held.Redraw.Of, err)
	}
	want := f.prospects[held.Redraw.Of].RedrawTerms(*held.Redraw, f.remainder)
	want.ClosesAt, want.BeaconRound, want.Room = held.ClosesAt, held.BeaconRound, held.Room
	switch listHash := cmp.Or(held.List, new(raffle.Promise)).Hash; {
	case listHash != want.List.Hash:
		return failed(checkRedraw, seq, "its list hashes to %.64s, and that of all who had not won to %s", listHash, want.List.Hash)
	case held.Redraw.Without != want.Redraw.Without:
		return failed(checkRedraw, seq, "it leaves out %.64q, and the prize was won by %q", held.Redraw.Without, want.Redraw.Without)
	case !reflect.DeepEqual(held.Terms, want):
		return failed(checkRedraw, seq, "its number, title, prize or rules are not those of the raffle that it redraws")
	}
	return held.describeRedraw()
}

func (b *raffleBook) dealt(game *event.Game, r Record) {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle {
		return
	}
	b.checkLeftOut(game, state, r.milestone(games.Seal))
	f := b.families[cmp.Or(state.Terms().Redraw, &raffle.Redraw{First: game.ID()}).First]
	if f == nil || f.Latest != game.ID() {
		return
	}
	f.End(len(state.Winners()))
	if len(state.Winners()) == 0 {
		return
	}
	left := state.Remainder()
	f.remainder, f.prospects[game.ID()] = raffle.Promise{Entries: len(left), Hash: left.Hash()}, state.Prospect()
	if f.first.id() == game.ID() {
		entries, _ := state.Entries()
		b.noteRepeats(f.first, entries)
	}
}

// checkLeftOut checks that no banned player is in a sealed list, and says who was left out without being banned.
func (b *raffleBook) checkLeftOut(game *event.Game, state *raffle.State, seal *event.Event) {
	banned := b.bannedAtSeal[game.ID()]
	delete(b.bannedAtSeal, game.ID())
	if seal == nil || state.Terms().Number == 0 {
		return
	}
	isBanned := func(e raffle.Entry) bool { return banned[e.Player()] }
	entries, _ := state.Entries()
	if entry, found := lo.Find(entries, isBanned); found {
		b.add(failed(checkDealing, seal.Seq, "entry %d is of a player who was banned at the seal", entry.Number))
	}
	if others := slices.DeleteFunc(state.LeftOut(), isBanned); len(others) > 0 {
		b.add(noted(noteLeftOut, seal.Seq, "The house left %s out of %s, with no ban on record. It is the house's word that each was of a deleted account.", others.Called(false), game.ID()))
	}
}

// noteRepeats flags a list that has been drawn before. The mark of an organiser's list is the house's word, and one more
// name changes it, so another organiser's list of the same length within a day is flagged too.
func (b *raffleBook) noteRepeats(held *heldRaffle, entries raffle.List) {
	const named = 10
	people := lo.Map(entries, func(e raffle.Entry, _ int) string { return e.Who })
	mark := raffle.WhoIs("", strings.Join(slices.Sorted(slices.Values(people)), " "))
	var sameSize *heldRaffle
	if held.List != nil {
		mark = cmp.Or(held.List.Mark, mark)
		sameSize = b.lastOfSize[len(entries)]
		b.lastOfSize[len(entries)] = held
	}
	place, _ := slices.BinarySearchFunc(b.drawnBy[mark], held, byOpening)
	same := slices.Insert(b.drawnBy[mark], place, held)
	b.drawnBy[mark] = same
	switch {
	case len(same) > 1:
		b.add(noted(noteRepeated, held.start.Seq, "The same list was drawn more than once: %d raffles are among the same people, such as %s.",
			len(same), inOrderOfOpening(lo.Slice(same, place-named, place+2))))
	case sameSize != nil && held.isNear(sameSize):
		b.add(noted(noteRepeated, held.start.Seq, "A list may have been drawn more than once: %s opened within a day, each with a list of %d.",
			inOrderOfOpening([]*heldRaffle{sameSize, held}), len(entries)))
	}
}

func byOpening(a, b *heldRaffle) int { return cmp.Compare(a.start.Seq, b.start.Seq) }

// inOrderOfOpening names some raffles. One that opened later may have been drawn sooner.
func inOrderOfOpening(some []*heldRaffle) string {
	sorted := slices.SortedFunc(slices.Values(some), byOpening)
	return policy.List(lo.Map(sorted, func(held *heldRaffle, _ int) string { return held.String() }))
}

func (b *raffleBook) finish() {
	if b.anyNumbered {
		b.conclude(passed(checkNumber, "The log has %s, and no number is skipped or repeated.", plural(len(b.families), "raffle")))
	}
	for _, kept := range b.Kept {
		if kept.Proof != nil {
			b.add(b.checkProof(kept.Proof, kept.Checkpoint.Size))
		}
	}
}

// checkProof checks that a raffle's proof names every redraw and nearby raffle that the log had when the proof was made.
func (b *raffleBook) checkProof(proof *ProofHeading, logSize int64) *Check {
	own, found := lo.Find(b.all, func(held *heldRaffle) bool { return held.id() == proof.Game })
	if !found || own.Number == 0 && proof.Related == nil || b.families[own.firstID()] == nil {
		return nil // the proofs of the oldest raffles made no such claim
	}
	first := b.families[own.firstID()].first
	for _, other := range b.all {
		isRelated := other.firstID() == first.id() || other.Redraw == nil && other.isNear(first)
		if isRelated && other != own && other.start.Seq <= logSize && !slices.Contains(proof.Related, other.id()) {
			return failed(checkRelated, other.start.Seq, "the proof of %s leaves out %v", proof.Game, other)
		}
	}
	return passed(checkRelated, "The proof of %s names every redraw, and every raffle within a day, that the log then had.", proof.Game)
}

// heldRaffle is a raffle or a redraw, as its first event has it.
type heldRaffle struct {
	raffle.Terms
	start *event.Event
	// last is its last event, where a proof has that.
	last *event.Event
}

// openRaffle gives nil for an event that does not start a raffle.
func openRaffle(catalog games.Catalog, start *event.Event) *heldRaffle {
	if game, _ := openDraw(catalog, start); game != nil {
		if state, isRaffle := games.StateOf[raffle.State](game.Table); isRaffle {
			return &heldRaffle{Terms: state.Terms(), start: start}
		}
	}
	return nil
}

func (h *heldRaffle) id() games.ID { return h.start.Game }

func (h *heldRaffle) firstID() games.ID {
	if h.Redraw != nil {
		return h.Redraw.First
	}
	return h.id()
}

func (h *heldRaffle) isNear(other *heldRaffle) bool {
	return h.start.At.Time().Sub(other.start.At.Time()).Abs() <= raffle.Nearby
}

func (h *heldRaffle) String() string {
	switch {
	case h.Redraw != nil:
		return fmt.Sprintf("the redraw %s", h.id())
	case h.Number == 0:
		return fmt.Sprintf("the raffle %q (%s)", h.Title, h.id())
	}
	return fmt.Sprintf("raffle no. %d, %q (%s)", h.Number, h.Title, h.id())
}

func (h *heldRaffle) describeRedraw() *Check {
	return noted(checkRedraw, h.start.Seq, "Prize %d of %s was taken from its winner and put into %s in event %d by %q, for the reason %q.",
		h.Redraw.Prize, h.Redraw.Of, h.id(), h.start.Seq, h.start.By, h.Redraw.Reason)
}
