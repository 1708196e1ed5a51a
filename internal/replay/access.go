package replay

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Viewer is who is looking. The zero Viewer is a stranger.
type Viewer struct {
	Player games.PlayerID
	Staff  bool
	// OnBehalf is set where staff look as a player who is not themselves.
	OnBehalf bool
	// Outsider is set for a stranger to a members' house.
	Outsider bool
}

// ErrNoGame is also the answer for a game that the viewer may not see.
var ErrNoGame = games.NotFound.Refuse("game_not_found", "There is no such game, or it is someone else's and its deal is still being played.")

// ErrOutsider refuses what a members' house shows only to those who have signed in.
var ErrOutsider = games.Unidentified.Refuse("unauthorized", "This house is for members. Sign in, and send \"Authorization: Bearer TOKEN\".")

// Rights are what a viewer may do with a game.
type Rights struct {
	// See opens the game, its frames, stream, proof and audit to someone who has its id.
	See bool
	// Move lets the viewer's moves reach the rules, which may still say that it is not their turn.
	Move bool
	// List gives the viewer its id unasked. Everyone also has the ids of the games that they have played in.
	List bool
	// Hand shows the viewer their own private hand.
	Hand bool
}

// May is the one place that says who may do what with a game.
func (v Viewer) May(game event.Access) Rights {
	if v.Outsider {
		return Rights{See: game.OpenToOutsiders}
	}
	isShared, isOwn := game.Owner == "", game.Owner != "" && game.Owner == v.Player && !v.OnBehalf
	return Rights{
		See:  isShared || isOwn || game.Revealed || v.Staff && !game.SecretEntry,
		Move: v.Player != "" && (isShared || isOwn),
		List: isOwn || game.Listed || v.Staff,
		Hand: v.Player != "" && !v.OnBehalf,
	}
}

// Plays reports whether a player may move in a game.
func Plays(g *event.Game, player games.PlayerID) bool {
	return Viewer{Player: player}.May(g.Access()).Move
}
