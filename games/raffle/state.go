package raffle

import (
	"fmt"
	"slices"

	"github.com/baize/baize/games"
)

// Phase is how far a raffle has come.
type Phase string

// The phases. A raffle begins as Open where players enter, and as Listing where it has a list.
const (
	Open    Phase = "open"
	Listing Phase = "listing"
	Sealed  Phase = "sealed"
	Drawn   Phase = "drawn"
	Void    Phase = "void"
)

// State is a raffle as it stands.
type State struct {
	roll
	terms      Terms
	firstRules bool
	phase      Phase
	// leftOut has the numbers of the players who were taken out before the seal, in rising order.
	leftOut []int64
	sealing games.Sealing
	// sealed is the list among which the prizes are drawn.
	sealed  List
	winners []Winner
	dice    string
}

// Winner is a prize and the entry that won it, each by its number.
type Winner struct {
	Prize  int    `json:"prize"`
	Entry  int64  `json:"entry"`
	Ticket *int64 `json:"ticket,omitzero" doc:"In a raffle of sold tickets. It is the entry's number too."`
}

// Called gives the winner as pages and verdicts call them.
func (w Winner) Called() string {
	if w.Ticket != nil {
		return fmt.Sprint("ticket ", *w.Ticket)
	}
	return fmt.Sprint("entry ", w.Entry)
}

// FactType says what happened.
type FactType string

// The facts.
const (
	EntriesAdded   FactType = "entries_added"
	EntriesLeftOut FactType = "entries_left_out"
	EntriesSealed  FactType = "entries_sealed"
	PrizeWon       FactType = "prize_won"
	RaffleDrawn    FactType = "raffle_drawn"
	RaffleVoided   FactType = "raffle_voided"
)

// Fact is something that happened in a raffle.
type Fact struct {
	Type        FactType `json:"type" enum:"entries_added,entries_left_out,entries_sealed,prize_won,raffle_drawn,raffle_voided"`
	Entries     List     `json:"entries,omitzero"`
	Numbers     []int64  `json:"numbers,omitzero"`
	EntriesHash string   `json:"entries_hash,omitzero"`
	Late        bool     `json:"late,omitzero" doc:"The seal came after the beacon round's time, so the raffle will be void."`
	Prize       int      `json:"prize,omitzero"`
	Entry       int64    `json:"entry,omitzero"`
	Ticket      *int64   `json:"ticket,omitzero"`
	Dice        string   `json:"dice,omitzero"`
}

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case EntriesAdded:
		if s.firstRules {
			f.Entries = f.Entries.numberedFrom(len(s.entries) + 1)
		}
		s.add(f.Entries)
	case EntriesLeftOut:
		s.leftOut = slices.Concat(s.leftOut, f.Numbers)
	case EntriesSealed:
		s.phase, s.sealed = Sealed, s.eligible()
		s.sealing.ListHash, s.sealing.Late = f.EntriesHash, f.Late
		s.weight = s.sealed.Weight()
	case PrizeWon:
		if _, listed := s.sealed.Find(f.Entry); !listed || f.Prize != len(s.winners)+1 || f.Prize > len(s.terms.Prizes) {
			panic("no such prize or entry") // a forged number stops here, and not in a view
		}
		s.winners = append(slices.Clip(s.winners), Winner{f.Prize, f.Entry, f.Ticket})
	case RaffleDrawn:
		s.phase, s.dice = Drawn, f.Dice
	case RaffleVoided:
		s.phase = Void
	}
}

// eligible gives the entries without the players who were left out, and without the person whose prize is being redrawn.
func (s *State) eligible() List {
	list := s.entries
	if redraw := s.terms.Redraw; redraw != nil && redraw.Without != "" {
		list = list.Without(redraw.Without)
	}
	if s.leftOut == nil {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), func(e Entry) bool { return s.isLeftOut(e.Number) })
}

func (s *State) isLeftOut(number int64) bool {
	_, found := slices.BinarySearch(s.leftOut, number)
	return found
}

// Copy shares the entries, which only grow.
func (Rules) Copy(s *State) *State { return new(*s) }

func (s *State) over() bool { return s.phase == Drawn || s.phase == Void }

// Terms gives the terms on which the raffle opened.
func (s *State) Terms() Terms { return s.terms }

// Entries gives the sealed list or, before the seal, the entries that have been logged. The caller only reads them.
func (s *State) Entries() (entries List, sealed bool) {
	if s.sealing.ListHash == "" {
		return s.entries, false
	}
	return s.sealed, true
}

// Winners gives the prizes that have been won, in order. The caller only reads them.
func (s *State) Winners() []Winner { return s.winners }

// WinningEntries gives the entry of each of the Winners.
func (s *State) WinningEntries() List {
	won := make(List, len(s.winners))
	for i, winner := range s.winners {
		won[i], _ = s.sealed.Find(winner.Entry)
	}
	return won
}

// LeftOut gives the entries of the players who were taken out before the seal.
func (s *State) LeftOut() (out List) {
	for _, number := range s.leftOut {
		entry, _ := s.entries.Find(number)
		out = append(out, entry)
	}
	return out
}

// Unlisted counts the entries of an organiser's list that the house has still to log.
func (s *State) Unlisted() int {
	if s.phase != Listing {
		return 0
	}
	return s.terms.List.Entries - len(s.entries)
}

// Remainder gives what is left of the sealed list after the winners, with which the next redraw opens.
func (s *State) Remainder() List {
	left := slices.Clone(s.sealed)
	for _, winner := range s.WinningEntries() {
		s.withdraw(left, winner)
	}
	left = slices.DeleteFunc(left, func(e Entry) bool { return e.Weight == 0 })
	if s.firstRules {
		return left.numberedFrom(1)
	}
	return left
}
