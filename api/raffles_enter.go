package api

import (
	"bytes"
	"context"
	"errors"

	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
)

var enterMove = []byte(`"` + raffle.Enter + `"`)

// play makes a move, and first checks one that enters a raffle. A move's JSON is canonical by now, so its type has one spelling.
func (s server) play(ctx context.Context, move house.Move) (replay.Game, error) {
	if !bytes.Contains(move.Move, enterMove) {
		return s.House.Play(ctx, move)
	}
	if err := s.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	found, err := s.Raffles.Find(move.Game)
	if err != nil && !errors.Is(err, raffles.ErrNoRaffle) {
		return replay.Game{}, err
	}
	return s.Members.Enter(ctx, move.Player, move.Game, found.MembersOnly, func(ctx context.Context) (replay.Game, error) { return s.House.Play(ctx, move) })
}
