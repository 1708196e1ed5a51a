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
	_, err := h.submit(ctx, request{decide: func(t *Term) error {
		wallet, err := t.Wallet(seen.Player)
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
func (t *Term) useCommitment(wallet *projections.Wallet, start *event.Event, seen string) error {
	if seen != "" && (seen != wallet.Commitment || !t.house.seeds.isCurrent(wallet.Nonce)) {
		return errCommitmentMismatch
	}
	err := t.renewCommitment(wallet, true)
	start.Nonce = wallet.Nonce
	return err
}

// commitTo fixes the seed of a player's next game, before the house can know their client seed.
func (t *Term) commitTo(player games.PlayerID) error {
	return t.recordCommitment(&event.Event{Type: event.Committed, Player: player})
}

// renewCommitment replaces a commitment of an earlier epoch, whose seed a copy of the house may know.
// late says that the house already has the client seed of the game that will use the new one.
func (t *Term) renewCommitment(wallet *projections.Wallet, late bool) error {
	if t.house.seeds.isCurrent(wallet.Nonce) {
		return nil
	}
	return t.recordCommitment(&event.Event{Type: event.Recommitted, Player: wallet.Player, Late: late})
}

func (t *Term) recordCommitment(e *event.Event) error {
	e.Nonce = t.house.seeds.epoch().NewNonce()
	if err := t.CommitToSeed(e); err != nil {
		return err
	}
	if err := t.Record(e); err != nil {
		return err
	}
	wallet := t.wallets.change(e.Player, e.Seq)
	wallet.Commitment, wallet.Nonce = e.Commitment, e.Nonce
	return nil
}

// CommitToSeed gives an event the commitment to the seed of its nonce, which must be of the current epoch.
func (t *Term) CommitToSeed(e *event.Event) error {
	if !t.house.seeds.isCurrent(e.Nonce) {
		return errEpochEnded
	}
	seed, err := t.house.seeds.Of(e)
	e.Commitment = seed.Commitment()
	return err
}

// RevealSeed gives the seed that an earlier event committed to, for the event that makes it public.
func (t *Term) RevealSeed(committed *event.Event) (string, error) {
	seed, err := t.house.seeds.Of(committed)
	return seed.Reveal(), err
}
