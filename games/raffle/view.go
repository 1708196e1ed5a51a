package raffle

import (
	"slices"
	"time"

	"github.com/baize/baize/games"
)

// View is a raffle as anyone may see it.
type View struct {
	Title       string    `json:"title"`
	Phase       Phase     `json:"phase" enum:"open,listing,sealed,drawn,void" doc:"Open takes players' entries. Listing is the moment in which the house logs an organiser's list."`
	Prizes      []string  `json:"prizes"`
	Listed      bool      `json:"listed" doc:"Its list was fixed as it opened, so players cannot enter."`
	Entries     int       `json:"entries"`
	TotalWeight uint64    `json:"total_weight"`
	EntriesHash string    `json:"entries_hash,omitzero" doc:"From the seal: the SHA-256 of GET /raffles/{id}/entries."`
	ClosesAt    time.Time `json:"closes_at"`
	DrawsAt     time.Time `json:"draws_at" doc:"The close, or the time of the beacon round."`
	BeaconRound uint64    `json:"beacon_round,omitzero"`
	Winners     []Winner  `json:"winners" doc:"Fewer than the prizes if there were fewer entries."`
	Redraw      *Redraw   `json:"redraw,omitzero"`
	Yours       *Yours    `json:"yours,omitzero" doc:"For a player who is in it."`
}

// Yours is a player's own entry.
type Yours struct {
	Entry int `json:"entry"`
	Prize int `json:"prize,omitzero" doc:"The one that it won."`
}

// View shows the raffle, with the viewer's entry if they have one.
func (Rules) View(s *State, viewer games.PlayerID) View {
	t := s.terms
	view := View{
		Title: t.Title, Phase: s.phase, Prizes: t.Prizes, Listed: t.List != nil, Entries: len(s.entries), TotalWeight: s.weight, EntriesHash: s.sealing.ListHash,
		ClosesAt: t.ClosesAt, DrawsAt: s.sealing.Closing.DrawsAt(), BeaconRound: t.BeaconRound, Winners: s.winners, Redraw: t.Redraw,
	}
	if number := s.numberOf(viewer); number != 0 {
		view.Yours = &Yours{Entry: number, Prize: 1 + slices.IndexFunc(s.winners, func(w Winner) bool { return w.Entry == number })}
	}
	return view
}
