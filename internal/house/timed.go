package house

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/projections"
)

const (
	tickEvery = 200 * time.Millisecond
	// retryAfter spaces out the tries at a timed move that fails, as when the beacon is down.
	retryAfter = 2 * time.Second
)

// Jobs are the house's own timed work. The deadlines of its moves come from the views, so one that passed while the
// server was down is met at start-up. The heartbeat is a job of its own, so that a backlog is not taken for an outage.
func (h *House) Jobs() []jobs.Job {
	h.needsUpkeep.Store(true)
	var outage event.Time
	due := func() (urgent, rest []games.ID, err error) {
		resuming, resumingErr := h.seatedGamesToResume(&outage)
		urgent, rest, err = h.DueGames()
		if err = errors.Join(err, resumingErr); errors.Is(err, projections.ErrUnreadable) {
			err = nil // the views report that themselves
		}
		isSetAside := func(id games.ID) bool { return h.aside.has(id, event.House) }
		return slices.DeleteFunc(urgent, isSetAside), slices.DeleteFunc(append(resuming, rest...), isSetAside), err
	}
	heartbeat := func(context.Context) error {
		h.noticeFreeze()
		return nil
	}
	return []jobs.Job{
		{Failure: "a timed move must wait", Every: tickEvery, Retry: retryAfter, Due: due, Each: h.playOrGiveUp},
		{Failure: "the upkeep after a start or a restore must wait", Every: tickEvery, Retry: retryAfter, Run: h.upkeep},
		{Delay: tickEvery, Every: tickEvery, Run: heartbeat},
	}
}

func (h *House) playOrGiveUp(ctx context.Context, id games.ID) error {
	err := h.PlayDueMoves(ctx, id)
	if errors.Is(err, errRulesFailed) {
		h.Logger.Error("a timed move failed, and is not tried again; void the game, or mend its rules and restart", "game", id, "cause", err)
		return nil
	}
	return err
}

// DueGames lists every public game in which the house has a move to make, and the most overdue of the other games.
func (h *House) DueGames() (public, rest []games.ID, err error) {
	now, limit := h.Time(), 2*jobs.AtOnce+h.GamesSetAside()
	public, publicErr := h.Views.DueDraws(now)
	timed, timedErr := h.Views.DueGames(now, limit)
	idle, idleErr := h.Views.IdleGames(h.Clock.RunningAgo, limit)
	return public, append(timed, idle...), errors.Join(publicErr, timedErr, idleErr)
}

// PlayDueMoves makes one game's moves for as long as one is due. Each is a request of its own, so that
// players are answered between them. The writer asks the game itself, as the views may be behind.
func (h *House) PlayDueMoves(ctx context.Context, id games.ID) error {
	var beacon *event.Beacon
	for {
		var isDue bool
		var wanted uint64 // a beacon round that has to be fetched first
		_, err := h.submit(ctx, request{by: event.House, decide: func(t *Term) error {
			game, err := t.Game(id)
			if err != nil {
				return err
			}
			if h.aside.has(id, event.House) {
				return nil
			}
			if err := t.resumeClock(game); err != nil {
				return err
			}
			due, ok := game.Due()
			isDue = ok && !t.now.Time().Before(due.At)
			if isDue && game.EndsWhenIdle() {
				isDue = game.Last.At <= event.TimeOf(h.Clock.RunningAgo(game.Start.IdleLimit()))
			}
			if !isDue {
				return nil
			}
			order := &event.Event{Type: event.Moved, By: event.House, Move: due.Move}
			if due.Void != "" {
				order = &event.Event{Type: event.Voided, By: event.House, Reason: due.Void}
			}
			if due.BeaconRound != 0 {
				order.Beacon = beacon
				if beacon == nil || beacon.Round != due.BeaconRound {
					wanted = due.BeaconRound
					return nil
				}
			}
			if order.Type == event.Moved {
				if err := t.playPreludes(game); err != nil {
					return err
				}
			}
			return t.Deal(game, order)
		}})
		if errors.Is(err, errRestored) {
			return nil // the game was voided in place of the move, so nothing waits
		}
		if err != nil || !isDue {
			return err
		}
		if wanted != 0 {
			if games.BeaconTime(wanted).After(h.Now().Add(clock.Tolerance)) {
				return nil // it is due by a log that is ahead, and the beacon keeps true time
			}
			beacon = &event.Beacon{Round: wanted}
			if beacon.Signature, err = h.Relays.Signature(ctx, h.Chain, wanted); err != nil {
				return err
			}
		}
	}
}

func (t *Term) playPreludes(game *LiveGame) error {
	for _, prelude := range t.house.preludes {
		for _, move := range prelude(game.Game) {
			if err := t.Deal(game, &event.Event{Type: event.Moved, By: event.House, Move: move}); err != nil {
				return err
			}
		}
	}
	return nil
}
