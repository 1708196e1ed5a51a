// Package raffle draws prizes among a list of entries, which is sealed before anyone can know the outcome.
//
// Either players enter themselves until the close, or an organiser brings the list. Such a list is fixed by its
// hash as the raffle opens, logged in parts, and sealed at once. It names nobody: an entry is a salted hash.
package raffle

import (
	"slices"
	"strconv"
	"time"

	"github.com/baize/baize/games"
)

// Kind is this game's name in the catalog.
const Kind = "raffle"

// OpeningSeed is the client seed with which a raffle starts. Its winners take the hash of its entries instead.
const OpeningSeed = "entries"

// The limits of a raffle. The weight is that of all entries together, and fits the 32 bits that chance gives.
const (
	MaxPrizes  = 100
	MaxEntries = 100_000
	MaxWeight  = 4_000_000_000
)

// listingGrace is how long after the close the house may still be logging a list.
const listingGrace = time.Minute

// Rules implements games.Rules.
type Rules struct{}

// Options are the house's to set.
type Options struct {
	Terms *Terms `json:"terms,omitzero" readOnly:"true"`
}

// Terms are fixed as a raffle opens.
type Terms struct {
	Number      int        `json:"number,omitzero" doc:"Counts the house's raffles from 1. A redraw has its first raffle's. Version 1 of the rules has none."`
	Title       string     `json:"title"`
	Prizes      []string   `json:"prizes"`
	PrizesEach  PrizesEach `json:"prizes_each,omitzero" enum:"one,any"`
	ClosesAt    time.Time  `json:"closes_at"`
	BeaconRound uint64     `json:"beacon_round,omitzero" doc:"The drand quicknet round that decides the winners."`
	Room        bool       `json:"room,omitzero" doc:"Dice rolled after the close decide the winners."`
	List        *Promise   `json:"list,omitzero" doc:"Left out where players enter themselves."`
	Redraw      *Redraw    `json:"redraw,omitzero"`
	MembersOnly bool       `json:"members_only,omitzero" doc:"The house lets no guest enter. The log does not say who is a member, so no audit checks that."`
}

// Closing gives the close, and the source of chance.
func (t Terms) Closing() games.Closing {
	return games.Closing{At: t.ClosesAt, BeaconRound: t.BeaconRound, Room: t.Room}
}

// ByTicket reports whether the entries' numbers are those of sold tickets.
func (t Terms) ByTicket() bool { return t.List != nil && t.List.Tickets }

// PrizesEach says what leaves the draw with a winner.
type PrizesEach string

// With OnePrize, all of the winner's entries leave. With AnyPrizes, one ticket does, or one unit of weight.
const (
	OnePrize  PrizesEach = "one"
	AnyPrizes PrizesEach = "any"
)

// Promise is the length and hash of a list, which fix the list before it is logged.
type Promise struct {
	Entries int    `json:"entries"`
	Hash    string `json:"hash"`
	Tickets bool   `json:"tickets,omitzero" doc:"Each entry is one sold ticket, under its own number."`
	Mark    string `json:"mark,omitzero" doc:"A keyed hash of the names, which is the same whenever this house is given the same people."`
}

// Action is a type of move.
type Action string

// The moves.
const (
	Enter    Action = "enter"
	Add      Action = "add"
	LeaveOut Action = "leave_out"
	Seal     Action = games.Seal
	Draw     Action = games.Draw
)

// Move is an order from a player or the house.
type Move struct {
	Type    Action  `json:"type"`
	Entries List    `json:"entries,omitzero"`
	Numbers []int64 `json:"numbers,omitzero"`
}

// About describes the game.
func (Rules) About() games.About {
	return games.About{
		Kind: Kind, Version: 2, Title: "Raffle", HouseOnly: true,
		Summary: "Prizes drawn among a sealed list that every entrant can check.",
		Moves: []games.MoveType{
			{Type: string(Enter), Summary: "Enter once, with a weight of 1."},
			{Type: string(Add), Summary: "Log the next part of an organiser's list.", Required: []string{"entries"}, House: true, Untimed: true},
			{Type: string(Seal), Summary: "Log the hash of the entries, after which none can change.", House: true},
			{Type: string(Draw), Summary: "Draw the winners.", House: true},
			{Type: string(LeaveOut), Summary: "Just before the seal, take out players who are banned or deleted.", Required: []string{"numbers"}, House: true, Untimed: true},
		},
	}
}

// Defaults has no terms, and so cannot be opened.
func (Rules) Defaults() Options { return Options{} }

// New sets out a raffle with no entries.
func (Rules) New(options Options) (*State, error) {
	s := &State{phase: Open, roll: newRoll()}
	if options.Terms != nil {
		s.terms = *options.Terms
	}
	if s.terms.List != nil {
		s.phase = Listing
	}
	s.sealing.Closing = s.terms.Closing()
	return s, nil
}

// DrawOptions refuses, because a raffle's list and redraws need more than a closing.
func (Rules) DrawOptions(Options, games.Closing) (Options, error) {
	return Options{}, games.Invalid("no_draw", "A raffle is opened with POST /admin/raffles.")
}

// Sealing gives the close and the seal.
func (Rules) Sealing(s *State) (games.Sealing, bool) { return s.sealing, true }

const invalidOption = "invalid_option"

// Open checks that only the house opens a raffle, and within its limits.
func (Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	switch t := s.terms; {
	case !turn.ByHouse:
		return nil, games.Invalid("house_only", "Only an organiser opens a raffle. GET /raffles lists those that you can enter.")
	case t.Title == "" || len(t.Prizes) == 0 || len(t.Prizes) > MaxPrizes:
		return nil, games.Invalid(invalidOption, "A raffle has a title, and 1 to %d prizes.", MaxPrizes)
	case t.List != nil && (t.List.Entries < 1 || t.List.Entries > MaxEntries):
		return nil, games.Invalid(invalidOption, "A list has 1 to %d entries.", MaxEntries)
	case t.Redraw != nil && (t.List == nil || len(t.Prizes) > 1):
		return nil, games.Invalid(invalidOption, "A redraw is for one prize, among a list.")
	case !s.firstRules && (t.Number < 1 || t.PrizesEach != OnePrize && t.PrizesEach != AnyPrizes):
		return nil, games.Invalid(invalidOption, "A raffle has a number, and says how many prizes each person can win.")
	}
	return nil, nil
}

// Due is the seal, and then the draw.
func (Rules) Due(s *State) (games.Appointment[Move], bool) {
	due := games.DueDraw(s.sealing, Move{Type: Seal}, Move{Type: Draw})
	switch {
	case s.over():
		return games.Appointment[Move]{}, false
	case s.phase == Listing && s.Unlisted() == 0:
		due.At = time.Unix(0, 0)
	case s.phase == Listing:
		due.At, due.Void = due.At.Add(listingGrace), "its list was not logged whole by the close"
	}
	return due, true
}

const wrongList = "wrong_list"

// Decide judges a move. The dealer lets the house seal and draw only when that is due.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	switch move.Type {
	case Enter:
		if err := s.canEnter(turn.Player); err != nil {
			return nil, err
		}
		if !turn.At.Before(s.terms.ClosesAt) {
			return nil, errClosed
		}
		entry := Entry{Number: int64(len(s.entries) + 1), Who: string(turn.Player), Weight: 1}
		return []Fact{{Type: EntriesAdded, Entries: s.AsLogged(List{entry})}}, nil
	case Add:
		return []Fact{{Type: EntriesAdded, Entries: move.Entries}}, s.canAdd(move.Entries)
	case LeaveOut:
		return []Fact{{Type: EntriesLeftOut, Numbers: move.Numbers}}, s.canLeaveOut(move.Numbers, turn.At)
	case Seal:
		return s.seal(turn.At)
	}
	return append(s.draw(turn.Chance.For(s.sealing.ListHash)), Fact{Type: RaffleDrawn, Dice: turn.Dice}), nil
}

var errClosed = games.Refuse("raffle_closed", "This raffle has closed.")

func (s *State) canEnter(player games.PlayerID) error {
	switch {
	case s.terms.List != nil:
		return games.Refuse("listed_raffle", "This raffle is among a fixed list, and takes no entries.")
	case s.phase != Open:
		return errClosed
	case s.numberOf(player) != 0:
		return games.Refuse("already_entered", "You are in this raffle already, as entry %d.", s.numberOf(player))
	case len(s.entries) == MaxEntries:
		return games.Refuse("raffle_full", "This raffle has %d entries, which is the limit.", MaxEntries)
	}
	return nil
}

func (s *State) canAdd(more List) error {
	switch {
	case s.phase == Sealed:
		return games.Refuse(wrongList, "The entries are sealed, and none can be added.")
	case len(more) == 0 || len(more) > s.Unlisted():
		return games.Refuse(wrongList, "That adds %d entries, and the raffle has room for %d.", len(more), s.Unlisted())
	case s.weight+more.Weight() > MaxWeight:
		return games.Refuse(wrongList, "The weights add up to more than %d.", uint64(MaxWeight))
	}
	last := int64(-1)
	if len(s.entries) > 0 {
		last = s.entries[len(s.entries)-1].Number
	}
	for _, entry := range more {
		switch {
		case entry.Weight == 0 || !entry.wellFormed():
			return games.Refuse(wrongList, "The entry %.70q needs a weight, and to be a hash or a player's id.", entry.Who)
		case s.terms.ByTicket() && entry.Weight != 1:
			return games.Refuse(wrongList, "Ticket %d has a weight of %d, and every ticket must have the same chance.", entry.Number, entry.Weight)
		case !s.firstRules && entry.Number <= last:
			return games.Refuse(wrongList, "The number %d is in the list twice, or out of order.", entry.Number)
		}
		last = entry.Number
	}
	return nil
}

// canLeaveOut lets the house take players out only while the seal is due, and in the order of their numbers.
func (s *State) canLeaveOut(numbers []int64, at time.Time) error {
	if due, _ := (Rules{}).Due(s); due.Move.Type != Seal || due.Void != "" || at.Before(due.At) {
		return games.Refuse(wrongList, "Entries are left out only just before the seal.")
	}
	all := slices.Concat(s.leftOut, numbers)
	for i := len(s.leftOut); i < len(all); i++ {
		if entry, _ := s.entries.Find(all[i]); entry.Player() == "" || i > 0 && all[i] <= all[i-1] {
			return games.Refuse(wrongList, "Entry %d is not a player's, or is out of order.", all[i])
		}
	}
	return nil
}

func (s *State) seal(at time.Time) ([]Fact, error) {
	hash := s.entries.Hash()
	if promised := s.terms.List; promised != nil && hash != promised.Hash {
		return nil, games.Refuse(wrongList, "The entries hash to %s, and the raffle opened with %.64s: one was dropped, changed or reweighted.", hash, promised.Hash)
	}
	if eligible := s.eligible(); len(eligible) < len(s.entries) {
		hash = eligible.Hash()
	}
	return []Fact{{Type: EntriesSealed, EntriesHash: hash, Late: s.sealing.Closing.Late(at)}}, nil
}

// draw gives out the prizes in order, for as long as an entry is left.
func (s *State) draw(chance games.Chance) (facts []Fact) {
	left := slices.Clone(s.sealed)
	for prize := 1; prize <= len(s.terms.Prizes) && left.Weight() > 0; prize++ {
		count, at := games.Below(chance, "winner/"+strconv.Itoa(prize), uint32(left.Weight())), 0
		for ; count >= left[at].Weight; at++ {
			count -= left[at].Weight
		}
		won := Fact{Type: PrizeWon, Prize: prize, Entry: left[at].Number}
		if s.terms.ByTicket() {
			won.Ticket = new(won.Entry)
		}
		facts = append(facts, won)
		s.withdraw(left, left[at])
	}
	return facts
}

// withdraw takes from a list the weight that leaves the draw with a winner.
func (s *State) withdraw(left List, winner Entry) {
	for i := range left {
		switch entry := &left[i]; {
		case entry.Number == winner.Number && s.terms.PrizesEach == AnyPrizes:
			entry.Weight--
		case entry.Number == winner.Number, s.terms.PrizesEach == OnePrize && entry.Who == winner.Who:
			entry.Weight = 0
		}
	}
}

// Moves offers a player their one entry.
func (Rules) Moves(s *State, seat games.Seat) []Move {
	if seat.Player == "" || s.canEnter(seat.Player) != nil {
		return nil
	}
	return []Move{{Type: Enter}}
}

// Status has no score.
func (Rules) Status(s *State) games.Status { return games.Status{Over: s.over(), Result: games.Even} }

// Void ends a raffle with no winner.
func (Rules) Void(*State) ([]Fact, error) { return []Fact{{Type: RaffleVoided}}, nil }
