package house

import (
	"context"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// Commitment gives the commitment that waits for a player's next game. One from an earlier epoch is replaced first.
func (h *House) Commitment(ctx context.Context, seen projections.Wallet) (string, error) {
	if h.seeds.isCurrent(seen.Nonce) {
		return seen.Commitment, nil
	}
	var commitment string
	_, err := h.submit(ctx, request{decide: func(t *term) error {
		wallet, err := t.wallet(seen.Player)
		if err != nil {
			return err
		}
		err = t.renewCommitment(wallet, false)
		commitment = wallet.Commitment
		return err
	}})
	if err != nil {
		return "", err
	}
	return commitment, nil
}

var errCommitmentMismatch = games.Refuse("commitment_mismatch",
	"That is not the commitment waiting for you. Read it from /me, and send it with a new client_seed.")

// useCommitment gives a started event the nonce of its player's commitment. seen is the one that the player named, if any.
func (t *term) useCommitment(wallet *projections.Wallet, start *event.Event, seen string) error {
	if seen != "" && (seen != wallet.Commitment || !t.house.seeds.isCurrent(wallet.Nonce)) {
		return errCommitmentMismatch
	}
	err := t.renewCommitment(wallet, true)
	start.Nonce = wallet.Nonce
	return err
}

// commitTo fixes the seed of a player's next game, before the house can know their client seed.
func (t *term) commitTo(player games.PlayerID) error {
	return t.recordCommitment(&event.Event{Type: event.Committed, Player: player})
}

// renewCommitment replaces a commitment of an earlier epoch, whose seed a copy of the house may know.
// late says that the house already has the client seed of the game that will use the new one.
func (t *term) renewCommitment(wallet *projections.Wallet, late bool) error {
	if t.house.seeds.isCurrent(wallet.Nonce) {
		return nil
	}
	return t.recordCommitment(&event.Event{Type: event.Recommitted, Player: wallet.Player, Late: late})
}

func (t *term) recordCommitment(e *event.Event) error {
	e.Nonce = t.house.seeds.epoch().NewNonce()
	seed, err := t.house.seeds.Of(e)
	if err != nil {
		return err
	}
	e.Commitment = seed.Commitment()
	if err := t.record(e); err != nil {
		return err
	}
	wallet := t.wallets.change(e.Player, e.Seq)
	wallet.Commitment, wallet.Nonce = e.Commitment, e.Nonce
	return nil
}
