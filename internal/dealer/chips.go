package dealer

import (
	"cmp"
	"fmt"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Bank gives a player's balance, and reports false if their wallet is not loaded.
type Bank func(games.PlayerID) (games.Cents, bool)

// HidesBalances reports whether a game is dealt, and so logged, as if every wallet held 0.
// That is so for a public game without chips, whose proof is open to anyone.
func HidesBalances(catalog games.Catalog, start *event.Event) bool {
	if event.ModeOf(start) != event.ModePublic {
		return false
	}
	kind, err := catalog.Find(start.Kind, start.RulesVersion)
	return err == nil && !kind.Abilities().Chips
}

// MissingWalletsError names the wallets that an order needs and the bank did not have.
type MissingWalletsError struct {
	Players []games.PlayerID
}

func (e *MissingWalletsError) Error() string {
	return fmt.Sprintf("the rules need the balance of %s, which is not given", e.Players[0])
}

// seat finds whom an order is for: the game's player, or in any other game whoever gave it.
func (d *Dealer) seat(by event.Actor, bank Bank) (games.Seat, error) {
	seat := games.Seat{Player: cmp.Or(d.Player(), by.Player())}
	switch {
	case seat.Player == "":
	case d.Mode.FromPurse() && d.Version() == 0:
		seat.Balance = games.StartingBalance
	case d.Mode.FromPurse():
		seat.Balance = d.Balance()
	default:
		var found bool
		seat.Balance, found = bank(seat.Player)
		if !found {
			return seat, &MissingWalletsError{Players: []games.PlayerID{seat.Player}}
		}
	}
	return seat, nil
}

// pay sums transfers into one entry a wallet, and gives the seat's balance after them.
// A game with a purse has a balance and no entries, so it cannot touch a wallet.
func (d *Dealer) pay(seat games.Seat, transfers []games.Transfer, bank Bank) ([]event.Chips, *games.Cents, error) {
	var chips []event.Chips
	var missing []games.PlayerID
	for _, transfer := range transfers {
		player, balance, found := seat.Player, seat.Balance, true
		if transfer.Player != "" && transfer.Player != seat.Player {
			player = transfer.Player
			balance, found = bank(player)
		}
		if !found {
			missing = append(missing, player)
		}
		_, at, _ := lo.FindLastIndexOf(chips, func(c event.Chips) bool { return c.Player == player })
		if at < 0 {
			at, chips = len(chips), append(chips, event.Chips{Player: player, Balance: balance})
		}
		chips[at].Change += transfer.Change
		chips[at].Balance += transfer.Change
	}
	if missing != nil {
		return nil, nil, &MissingWalletsError{Players: missing}
	}
	after := seat.Balance
	for _, entry := range chips {
		if entry.Balance < 0 {
			return nil, nil, fmt.Errorf("the rules would overdraw the wallet of %s", entry.Player)
		}
		if entry.Player == seat.Player {
			after = entry.Balance
		}
	}
	switch {
	case seat.Player == "":
		return chips, nil, nil
	case d.Mode.FromPurse():
		return nil, &after, nil
	}
	return chips, &after, nil
}
