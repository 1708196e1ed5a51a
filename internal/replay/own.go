package replay

import (
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
)

// OwnDeal is the deal in play, or the last one, with the proof of the viewer's own cards in it.
type OwnDeal struct {
	event.Deal
	Cards []event.Opening `json:"cards,omitzero" doc:"The viewer's cards that others have not been shown."`
	Keys  []event.MoveKey `json:"keys,omitzero" doc:"The secret moves that the viewer is shown, and others are not."`
}

// DealOf gives a game's deal as a watcher has it. It is nil unless a sealed deck has been dealt from.
func DealOf(g *event.Game) *OwnDeal {
	if g.Secrets.Current.Number == 0 {
		return nil
	}
	return &OwnDeal{Deal: g.Secrets.Current}
}

// HasHand reports whether PrivateView would show a player more than Show does.
func HasHand(g *event.Game, player games.PlayerID) bool {
	if g.Mode != event.ModeSeated || !g.Table.Kind().Abilities().Private {
		return false
	}
	_, hasSat := g.Table.Roster().Find(player)
	return hasSat || ShowsAllHands(g)
}

// ShowsAllHands reports whether a game has revealed its seed, so that no hand in it is private any more.
func ShowsAllHands(g *event.Game) bool { return g.Over() && !g.KeepsSeed() }

// PrivateView is what a Game shows of a game with private hands: the player's own, or once the seed is revealed, all of them.
func PrivateView(g *event.Game, player games.PlayerID, peek *dealer.Peek) (json.RawMessage, *OwnDeal) {
	if ShowsAllHands(g) {
		return g.Table.Unveil(player, peek), nil
	}
	view, deal := g.Table.OwnView(player, peek), DealOf(g)
	if deal != nil {
		deal.Cards, deal.Keys = peek.Opened.Cards, peek.Opened.Keys
	}
	return view, deal
}
