package house

import (
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
)

// Deal has the dealer carry out an order, and records the event.
func (t *Term) Deal(game *LiveGame, order *event.Event) error {
	t.taken = nil
	if game.Last != nil { // a game that fails as it starts is in no log, so there is nothing to set aside
		t.taken = game
	}
	if err := t.check(order, game.Start); err != nil {
		return err
	}
	if err := t.refuseIfRestored(game, order); err != nil {
		return err
	}
	// A wallet lists its player's live games, so it is needed even where no chips move.
	concerned := game.Present()
	if mover := order.By.Player(); mover != "" && game.Mode != event.ModePublic && !slices.Contains(concerned, mover) {
		concerned = append(concerned, mover)
	}
	if err := t.NeedWallets(concerned); err != nil {
		return err
	}
	bank := t.balance
	if dealer.HidesBalances(t.house.Catalog, game.Start) {
		bank = func(games.PlayerID) (games.Cents, bool) { return 0, true }
	}
	if err := game.Deal(order, bank); err != nil {
		if missing, ok := errors.AsType[*dealer.MissingWalletsError](err); ok {
			return &cold{players: missing.Players}
		}
		return err
	}
	if err := t.house.seeds.protect(game.Game); err != nil {
		return fmt.Errorf("%w: %w", errRulesFailed, err)
	}
	// Whatever the views will ask of the rules is asked now, so that a fault stays out of the log.
	game.Status()
	game.Due()
	present := game.Present()
	game.snapshot = game.Snapshot()
	if err := t.add(order, game.Start); err != nil {
		return fmt.Errorf("%w: %w", errRulesFailed, err)
	}
	t.writer.Attach(game.snapshot)
	game.noteRequest(game.Game)
	t.games.put(game.ID(), game, order.Seq)
	t.changes = append(t.changes, game.snapshot)
	t.taken = nil // from here on, a fault in the rules leaves the table whole
	if game.Over() {
		t.finished = append(t.finished, game.ID())
		t.house.aside.remove(game.ID())
	}
	if game.Mode == event.ModePublic && (order.Type == event.Started || game.Over()) {
		t.public = setLive(t.public, game.ID(), !game.Over())
	}
	for _, player := range concerned {
		wallet, _ := t.wallets.get(player)
		if isLive := slices.Contains(present, player); isLive != slices.Contains(wallet.Live, game.ID()) {
			t.wallets.change(player, order.Seq).Live = setLive(wallet.Live, game.ID(), isLive)
		}
	}
	return nil
}

// setLive adds the game to the list when live is true, and removes it otherwise.
func setLive(list []games.ID, id games.ID, live bool) []games.ID {
	if live {
		return append(list, id)
	}
	return slices.DeleteFunc(list, func(other games.ID) bool { return other == id })
}
