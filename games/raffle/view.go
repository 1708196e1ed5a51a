package raffle

import (
	"slices"
	"time"

	"github.com/baize/baize/games"
)

// View is a raffle as anyone may see it.
type View struct {
	Number      int          `json:"number,omitzero" doc:"A redraw has its first raffle's. The oldest raffles have none."`
	Title       string       `json:"title"`
	Phase       Phase        `json:"phase" enum:"open,listing,sealed,drawn,void" doc:"Open takes players' entries. Listing is the moment in which the house logs an organiser's list."`
	Prizes      []string     `json:"prizes"`
	PrizesEach  PrizesEach   `json:"prizes_each,omitzero" enum:"one,any" doc:"Left out in the oldest raffles, where each line of the list can win once."`
	Listed      bool         `json:"listed" doc:"Its list was fixed as it opened, so players cannot enter."`
	ByTicket    bool         `json:"by_ticket,omitzero" doc:"Each entry is one sold ticket, under its own number."`
	Entries     int          `json:"entries"`
	TotalWeight uint64       `json:"total_weight"`
	LeftOut     int          `json:"left_out,omitzero" doc:"How many players were taken out at the seal, as banned or deleted."`
	EntriesHash string       `json:"entries_hash,omitzero" doc:"From the seal: the SHA-256 of GET /raffles/{id}/entries."`
	ClosesAt    time.Time    `json:"closes_at"`
	DrawsAt     time.Time    `json:"draws_at" doc:"The close, or the time of the beacon round."`
	Chance      games.Source `json:"chance" enum:"beacon,room,house"`
	BeaconRound uint64       `json:"beacon_round,omitzero"`
	Dice        string       `json:"dice,omitzero" doc:"The rolls that decided it, a digit each."`
	Winners     []Winner     `json:"winners" doc:"Fewer than the prizes if there were fewer entries."`
	Redraw      *Redraw      `json:"redraw,omitzero"`
	Yours       *Yours       `json:"yours,omitzero" doc:"For a player who entered."`
}

// Yours is a player's own entry.
type Yours struct {
	Entry   int64 `json:"entry"`
	Prize   int   `json:"prize,omitzero" doc:"The one that it won."`
	LeftOut bool  `json:"left_out,omitzero" doc:"It was taken out at the seal."`
}

// View shows the raffle, with the viewer's entry if they have one.
func (Rules) View(s *State, viewer games.PlayerID) View {
	t, closing := s.terms, s.sealing.Closing
	entries, _ := s.Entries()
	view := View{
		Number: t.Number, Title: t.Title, Phase: s.phase, Prizes: t.Prizes, PrizesEach: t.PrizesEach, Listed: t.List != nil, ByTicket: t.ByTicket(),
		Entries: len(entries), TotalWeight: s.weight, LeftOut: len(s.leftOut), EntriesHash: s.sealing.ListHash, Winners: s.winners, Redraw: t.Redraw,
		ClosesAt: t.ClosesAt, DrawsAt: closing.DrawsAt(), Chance: closing.Source(), BeaconRound: t.BeaconRound, Dice: s.dice,
	}
	if number := s.numberOf(viewer); number != 0 {
		won := slices.IndexFunc(s.winners, func(w Winner) bool { return w.Entry == number })
		view.Yours = &Yours{Entry: number, Prize: won + 1, LeftOut: s.isLeftOut(number)}
	}
	return view
}
