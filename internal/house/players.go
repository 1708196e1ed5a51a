package house

import (
	"context"
	"errors"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/projections"
)

// Join gives a new player their chips and their first commitment, which it returns.
func (h *House) Join(ctx context.Context, player games.PlayerID) (string, error) {
	var commitment string
	_, err := h.submit(ctx, request{decide: func(t *Term) error {
		wallet := &projections.Wallet{Player: player}
		t.wallets.put(player, wallet, 0)
		if err := t.Record(&event.Event{Type: event.Joined, Player: player, Chips: grant(wallet, games.StartingBalance)}); err != nil {
			return err
		}
		err := t.commitTo(player)
		commitment = wallet.Commitment
		return err
	}})
	if err != nil {
		return "", err
	}
	return commitment, nil
}

// JoinOnce is Join for a player whose id was fixed first, and who may have joined in an earlier try.
func (h *House) JoinOnce(ctx context.Context, player games.PlayerID) (joined bool, err error) {
	defer h.joining.Lock(player)()
	if err := h.AwaitViews(ctx); err != nil {
		return false, err
	}
	if _, err := h.Views.Wallet(player); !errors.Is(err, projections.ErrNotFound) {
		return false, err
	}
	_, err = h.Join(context.WithoutCancel(ctx), player)
	return err == nil, err
}

// Refill brings a player who is out of money back to the starting balance.
func (h *House) Refill(ctx context.Context, player games.PlayerID, key *event.Request) (*event.Event, error) {
	return h.submitForEvent(ctx, key, func(t *Term) (*event.Event, error) {
		wallet, err := t.WalletInGoodStanding(player)
		if err != nil {
			return nil, err
		}
		amount, err := dealer.Refill(wallet.Balance)
		if err != nil {
			return nil, err
		}
		if err := t.checkNothingAtStake(wallet); err != nil {
			return nil, err
		}
		if err := t.renewCommitment(wallet, false); err != nil {
			return nil, err
		}
		e := &event.Event{Type: event.Refilled, Player: player, Chips: grant(wallet, amount), Request: key}
		return e, t.Record(e)
	})
}

func (t *Term) checkNothingAtStake(wallet *projections.Wallet) error {
	var missing cold
	for _, id := range slices.Concat(wallet.Live, t.public) {
		game, err := t.Game(id)
		if absent, isCold := errors.AsType[*cold](err); isCold {
			missing.add(absent)
		} else if err := dealer.CheckNoStake(game.Game, wallet.Player); err != nil {
			return err
		}
	}
	if missing.games != nil || missing.after != 0 {
		return &missing
	}
	return nil
}

func grant(wallet *projections.Wallet, amount games.Cents) []event.Chips {
	return []event.Chips{{Player: wallet.Player, Change: amount, Balance: wallet.Balance + amount}}
}

// These are the reasons why a player cannot play, or be acted on. A token outlives its player when an older backup is restored.
var (
	ErrNoPlayer      = games.NotFound.Refuse("player_not_found", "There is no such player.")
	ErrBanned        = games.Forbidden.Refuse("banned", "This player has been banned. The account page says why.")
	ErrUnknownPlayer = games.Unidentified.Refuse("unauthorized", "This house does not know the token's player. Join again.")
)

// WalletInGoodStanding is Wallet for a player who wants to play, and so must not be banned.
func (t *Term) WalletInGoodStanding(player games.PlayerID) (*projections.Wallet, error) {
	wallet, err := t.Wallet(player)
	if err == nil && wallet.Banned {
		return nil, ErrBanned
	}
	return wallet, err
}
