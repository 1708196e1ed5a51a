package gametest

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// secretMove is a Secret move that has been made.
//
// The suite cannot know whom the rules mean to show it to, since a card that is passed face down is rightly shown to its receiver.
// It can know that players who choose at the same time must not see each other's choice first.
type secretMove struct {
	by       games.PlayerID
	moveType string
	// rivals could have made a move of the same type when this one was made, and have yet to.
	rivals []games.PlayerID
}

func (m secretMove) isAwaitedFrom(player games.PlayerID) bool {
	return slices.Contains(m.rivals, player)
}

// noteSecretMove is given each order before it is dealt.
func (g *seatedGame) noteSecretMove(e event.Event) {
	shape := g.shapeOf(e.Move)
	if !shape.Secret {
		return
	}
	rivals := lo.Filter(players, func(player games.PlayerID, _ int) bool {
		return player != e.By.Player() && g.isOffered(player, shape.Type) && !g.hasUnopened(player, shape.Type)
	})
	g.secrets[g.Version()+1] = secretMove{by: e.By.Player(), moveType: shape.Type, rivals: rivals}
}

// hasUnopened reports whether a player has already chosen, though the rules may let them choose again.
func (g *seatedGame) hasUnopened(player games.PlayerID, moveType string) bool {
	for version, move := range g.secrets {
		if move.by == player && move.moveType == moveType && g.dealt[place{version: version}] == 0 {
			return true
		}
	}
	return false
}

// checkSecretMovesWait brings each secret move's rivals up to date, and fails if the move was opened while it has one.
func (g *seatedGame) checkSecretMovesWait(t testing.TB) {
	mover := g.Last.By.Player()
	for version, move := range g.secrets {
		if len(move.rivals) == 0 {
			continue
		}
		// A clock, a leave or a later move can end a round without everyone, and offer the same move for the next round.
		mayBeNewRound := mover == "" || isLeave(g.Last.Move) || version < g.Version() && g.isOffered(move.by, move.moveType)
		move.rivals = slices.DeleteFunc(move.rivals, func(rival games.PlayerID) bool {
			return mayBeNewRound || rival == mover && typeOf(g.Last.Move) == move.moveType || !g.isOffered(rival, move.moveType)
		})
		g.secrets[version] = move
		if secret := (place{version: version}); len(move.rivals) > 0 && g.dealt[secret] != 0 {
			t.Fatalf("event %d opens %v to everyone by reading it, and %s has yet to make theirs", g.Version(), secret, move.rivals[0])
		}
	}
}

// checkMoveIsShown catches rules that hide a move in the view alone, while the log gives it to everyone. Two moves of one type
// that look the same to a watcher must look the same to their player too.
func (g *seatedGame) checkMoveIsShown(t testing.TB, player games.PlayerID, move, other json.RawMessage) {
	if typeOf(move) != typeOf(other) || g.shapeOf(move).Secret || event.ClientSeedOf(move) != event.ClientSeedOf(other) {
		return
	}
	viewsAfter := func(move json.RawMessage) (watchers, own string) {
		table, turn := g.Table.Copy(), g.turn(player, g.Chance)
		g.look(g.PeekFor(move, turn), func(chance games.Chance) {
			turn.Chance = chance
			outcome, err := table.Decide(move, turn)
			check(t, err)
			outcome.Accept()
			watchers, own = string(table.View("")), string(table.OwnView(player, chance))
		})
		return watchers, own
	}
	watchers, own := viewsAfter(move)
	if otherWatchers, otherOwn := viewsAfter(other); watchers == otherWatchers && own != otherOwn {
		t.Fatalf("only the view of %s tells %s from %s, but the log gives the move and its facts to everyone; declare it Secret", player, move, other)
	}
}
