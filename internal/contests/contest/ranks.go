package contest

import (
	"maps"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/internal/standings/rank"
)

// Ruling is what has been decided about one entry.
type Ruling struct {
	Disqualified string      `json:"disqualified,omitzero" doc:"Why staff took the entry's rank away."`
	Prize        games.Cents `json:"prize,omitzero" doc:"The prize that the entrant holds: what was paid, less what was taken back."`
}

// SetRuling replaces an entrant's ruling.
func (s *State) SetRuling(player games.PlayerID, ruling Ruling) {
	if s.Rulings == nil {
		s.Rulings = map[games.PlayerID]Ruling{}
	}
	s.Rulings[player] = ruling
	if ruling == (Ruling{}) {
		delete(s.Rulings, player)
	}
}

func (s *State) applyRuling(e *event.Event) {
	switch prize := s.Rulings[e.Player].Prize; e.Type {
	case event.Disqualified:
		s.SetRuling(e.Player, Ruling{Disqualified: e.Reason, Prize: prize})
	case event.Reinstated:
		s.SetRuling(e.Player, Ruling{Prize: prize})
	}
	for _, chips := range e.Chips {
		ruling := s.Rulings[chips.Player]
		ruling.Prize += chips.Change
		s.SetRuling(chips.Player, ruling)
	}
}

// After gives the state as it would be after an event of no game, and leaves this one as it is.
func (s *State) After(e *event.Event) *State {
	after := *s
	after.Rulings = maps.Clone(s.Rulings)
	after.Apply(e)
	return &after
}

// CheckRuling says why a disqualified or reinstated event may not follow.
func (s *State) CheckRuling(e *event.Event) error {
	switch disqualified := s.Rulings[e.Player].Disqualified != ""; {
	case s.entered[e.Player] == "":
		return fault(games.NotFound.Refuse("entry_not_found", "That player has no entry in this contest."), "%.40s has no entry in contest %s", e.Player, e.Contest)
	case disqualified && e.Type == event.Disqualified:
		return fault(games.Refuse("already_disqualified", "This entry is already disqualified."), "the entry of %s was already disqualified", e.Player)
	case !disqualified && e.Type == event.Reinstated:
		return fault(games.Refuse("not_disqualified", "This entry is not disqualified."), "the entry of %s was not disqualified", e.Player)
	}
	return nil
}

// Place is a finished entry.
type Place struct {
	Player games.PlayerID
	Game   games.ID
	rank.Key
	// Rank is set by Standings, and stays 0 for an entry that has none.
	Rank int
}

// Standings ranks the finished entries, the best first. It leaves out those of banned players.
func (s *State) Standings(finished []Place, isBanned func(games.PlayerID) bool) []Place {
	places := slices.DeleteFunc(slices.Clone(finished), func(p Place) bool { return isBanned(p.Player) })
	for i, place := range places {
		places[i].Ranked = place.Ranked && s.Rulings[place.Player].Disqualified == ""
	}
	slices.SortFunc(places, func(a, b Place) int { return rank.Compare(a.Key, b.Key) })
	for i := 0; i < len(places) && s.Ranks(); i++ {
		places[i].Rank = rank.Of(places, i, func(p Place) rank.Key { return p.Key })
	}
	return places
}

// Counts reports whether the contest has results for its season. They wait for the close.
func (s *State) Counts() bool { return s.Closing != nil && s.Ranks() }

// ResultOf gives a contest's standings as a season takes them.
func ResultOf(standings []Place) season.Result {
	result := season.Result{}
	for _, place := range standings {
		if place.Rank != 0 {
			result[place.Player] = place.Rank
		}
	}
	return result
}
