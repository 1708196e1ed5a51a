package dealer

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A refill is for a player who is out of money and has nothing at stake. The writer and the audit both ask here.

// Refill gives the chips that a refill adds to a wallet, or refuses a wallet that holds too much.
func Refill(balance games.Cents) (games.Cents, error) {
	if balance >= games.RefillBelow {
		return 0, games.Refuse("not_out_of_money", "You have %v. A refill is for those with less than %v.", balance, games.RefillBelow)
	}
	return games.StartingBalance - balance, nil
}

// CheckNoStake refuses a refill while a live game holds chips from the player's wallet.
func CheckNoStake(game *event.Game, player games.PlayerID) error {
	if stake := game.Table.AtStake(player); stake > 0 && !game.Mode.FromPurse() {
		return games.Refuse("stake_open", "You have %v at stake in game %s. A refill must wait until that is settled.", stake, game.ID())
	}
	return nil
}
