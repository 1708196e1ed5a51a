package house

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/projections"
)

// Join gives a new player their chips and their first commitment, which it returns.
func (h *House) Join(ctx context.Context, player games.PlayerID) (string, error) {
	var commitment string
	_, err := h.submit(ctx, request{decide: func(t *term) error {
		wallet := &projections.Wallet{Player: player}
		t.wallets.put(player, wallet, 0)
		if err := t.record(&events.Event{Type: events.Joined, Player: player, Chips: grant(wallet, games.StartingBalance)}); err != nil {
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

// Refill brings a player who is out of money back to the starting balance.
func (h *House) Refill(ctx context.Context, player games.PlayerID, key *events.Request) (*events.Event, error) {
	return h.submitForEvent(ctx, key, func(t *term) (*events.Event, error) {
		wallet, err := t.walletInGoodStanding(player)
		if err != nil {
			return nil, err
		}
		if wallet.Balance >= games.RefillBelow {
			return nil, problem.Conflict("not_out_of_money", "You have %v. A refill is for those with less than %v.", wallet.Balance, games.RefillBelow)
		}
		if err := t.checkNothingAtStake(wallet); err != nil {
			return nil, err
		}
		e := &events.Event{Type: events.Refilled, Player: player, Chips: grant(wallet, games.StartingBalance-wallet.Balance), Request: key}
		return e, t.record(e)
	})
}

func (t *term) checkNothingAtStake(wallet *projections.Wallet) error {
	var missing cold
	for _, id := range slices.Concat(wallet.Live, t.public) {
		game, err := t.game(id)
		if absent, isCold := errors.AsType[*cold](err); isCold {
			missing.add(absent)
		} else if stake := game.Table.AtStake(wallet.Player); stake > 0 && !game.Practice() {
			return problem.Conflict("stake_open", "You have %v at stake in game %s. A refill must wait until that is settled.", stake, id)
		}
	}
	if missing.games != nil || missing.after != 0 {
		return &missing
	}
	return nil
}

// submitForEvent submits a request whose answer is the one event that it made, now or before.
func (h *House) submitForEvent(ctx context.Context, key *events.Request, decide func(*term) (*events.Event, error)) (*events.Event, error) {
	var made *events.Event
	done, err := limiter.Do(ctx, func() (receipt, error) {
		return h.submit(ctx, request{key: key, decide: func(t *term) (err error) {
			made, err = decide(t)
			return err
		}})
	})
	if err != nil || done.earlier != nil {
		return done.earlier, err
	}
	return made, nil
}

func grant(wallet *projections.Wallet, amount games.Cents) []events.Chips {
	return []events.Chips{{Player: wallet.Player, Change: amount, Balance: wallet.Balance + amount}}
}

// Why a caller cannot play. A token outlives its player when an older backup is restored.
var (
	ErrBanned        = problem.New(http.StatusForbidden, "banned", "This player has been banned. Ask the operator why.")
	ErrUnknownPlayer = problem.New(http.StatusUnauthorized, "unauthorized", "This house does not know the token's player. Join again.")
)

func (t *term) walletInGoodStanding(player games.PlayerID) (*projections.Wallet, error) {
	wallet, err := t.wallet(player)
	if err == nil && wallet.Banned {
		return nil, ErrBanned
	}
	return wallet, err
}
