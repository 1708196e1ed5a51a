package web

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// GamePath is the parameter of a route about one game.
type GamePath struct {
	ID games.ID `path:"id"`
}

// GamePage is the parameters of a list that belongs to whatever the id in its path names.
type GamePage struct {
	GamePath
	Page
}

// ViewerOf describes a caller to replay.Viewer.May, which decides what they may see of a game.
func (s *Site) ViewerOf(who Identity) replay.Viewer {
	return replay.Viewer{Player: who.Player, Staff: who.Role != "", Outsider: s.IsOutsider(who)}
}

// Viewer is ViewerOf this caller.
func (c *Call) Viewer() replay.Viewer { return c.site.ViewerOf(c.Identity) }

// AsPlayer is the parameter by which staff see a public game as one of its players does.
type AsPlayer struct {
	Player games.PlayerID `query:"player" doc:"For staff: see a public or seated game as this player does, with their tickets but without a private hand."`
}

// Viewer returns the player whom staff have named, or else the caller.
func (p AsPlayer) Viewer(c *Call) (replay.Viewer, error) {
	viewer := c.Viewer()
	if p.Player == "" {
		return viewer, nil
	}
	viewer.Player, viewer.OnBehalf = p.Player, p.Player != viewer.Player
	return viewer, c.allowed(Staff)
}

// GameQuery is the parameters that a player's list of games and staff's have in common.
type GameQuery struct {
	Page
	Period
	PlayedFrom string       `query:"played_from" doc:"Like from and to, for the time of any event of the game and not only its first."`
	PlayedTo   string       `query:"played_to"`
	Kind       string       `query:"kind"`
	Over       string       `query:"over" enum:"true,false"`
	Result     games.Result `query:"result" enum:"won,lost,even,voided,ended"`
}

// NameSitters fills in the names of a table's players, which are not in the log.
func (s *Site) NameSitters(players []replay.Sitter) {
	for i := range players {
		players[i].Name, players[i].Bot = s.Accounts.Name(players[i].Player), s.Accounts.IsBot(players[i].Player)
	}
}

// CheckKind refuses a filter by a kind that the house does not have. An empty one is no filter.
func (s *Site) CheckKind(kind string) error {
	if kind == "" {
		return nil
	}
	_, err := s.Catalog.Newest(kind)
	return err
}

// Games lists one player's games, or everyone's.
func (s *Site) Games(q GameQuery, player games.PlayerID) (list List[projections.GameSummary], err error) {
	filter := projections.GameFilter{Player: player, Kind: q.Kind, Result: q.Result, Before: q.Position(), Limit: q.Limit + 1}
	if q.Over != "" {
		filter.Over = new(q.Over == "true")
	}
	if err := s.CheckKind(q.Kind); err != nil {
		return list, err
	}
	filter.From, filter.Until, err = q.BoundsIn(s.Accounts.Zone())
	if err != nil {
		return list, err
	}
	filter.PlayedFrom, filter.PlayedUntil, err = (Period{q.PlayedFrom, q.PlayedTo}).bounds("played_", 0, s.Accounts.Zone())
	if err != nil {
		return list, err
	}
	found, err := s.Views.Games(filter)
	return PageOf(q.Page, found, func(g projections.GameSummary) int64 { return g.No }), err
}
