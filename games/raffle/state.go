package raffle

import (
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
	terms   Terms
	phase   Phase
	sealing games.Sealing
	winners []Winner
}

// Winner is a prize and the entry that won it, each by its number from 1.
type Winner struct {
	Prize int `json:"prize"`
	Entry int `json:"entry"`
}

// FactType says what happened.
type FactType string

// The facts.
const (
	EntriesAdded  FactType = "entries_added"
	EntriesSealed FactType = "entries_sealed"
	PrizeWon      FactType = "prize_won"
	RaffleDrawn   FactType = "raffle_drawn"
	RaffleVoided  FactType = "raffle_voided"
)

// Fact is something that happened in a raffle.
type Fact struct {
	Type        FactType `json:"type" enum:"entries_added,entries_sealed,prize_won,raffle_drawn,raffle_voided"`
	Entries     List     `json:"entries,omitzero"`
	EntriesHash string   `json:"entries_hash,omitzero"`
	Late        bool     `json:"late,omitzero" doc:"The seal came after the beacon round's time, so the raffle will be void."`
	Prize       int      `json:"prize,omitzero"`
	Entry       int      `json:"entry,omitzero"`
}

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case EntriesAdded:
		s.add(f.Entries)
	case EntriesSealed:
		s.phase = Sealed
		s.sealing.ListHash, s.sealing.Late = f.EntriesHash, f.Late
	case PrizeWon:
		_, _ = s.terms.Prizes[f.Prize-1], s.entries[f.Entry-1] // a forged number stops here, and not in a view
		s.winners = append(slices.Clip(s.winners), Winner{f.Prize, f.Entry})
	case RaffleDrawn:
		s.phase = Drawn
	case RaffleVoided:
		s.phase = Void
	}
}

// Copy shares the entries, which only grow.
func (Rules) Copy(s *State) *State { return new(*s) }

func (s *State) over() bool { return s.phase == Drawn || s.phase == Void }

// Terms gives the terms on which the raffle opened.
func (s *State) Terms() Terms { return s.terms }

// Entries gives the entries that have been logged, and whether they are sealed. The caller only reads them.
func (s *State) Entries() (entries List, sealed bool) { return s.entries, s.sealing.ListHash != "" }

// Winners gives the prizes that have been won, in order. The caller only reads them.
func (s *State) Winners() []Winner { return s.winners }

// Unlisted counts the entries of an organiser's list that the house has still to log.
func (s *State) Unlisted() int {
	if s.phase != Listing {
		return 0
	}
	return s.terms.List.Entries - len(s.entries)
}

// Remainder gives the entries that have not won, in their order.
func (s *State) Remainder() List {
	left := slices.Clone(s.entries)
	for _, winner := range s.winners {
		left[winner.Entry-1].Weight = 0
	}
	return slices.DeleteFunc(left, func(e Entry) bool { return e.Weight == 0 })
}
