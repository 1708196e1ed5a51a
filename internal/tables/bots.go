package tables

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// The house's bots are ordinary players, marked as bots, whom the house moves. Each sits at one table at a time, and sees only
// the Game that a player is given. Their ids are fixed, so they are used again and again, and play on after a restart.
const (
	botPrefix = "p_housebot"
	// mostBots bounds what the bots can add to the log, since their moves count against nobody's limit.
	mostBots = 48
	botPace  = time.Second
	// botAttention is how long after a table's last event its bots look for a move.
	botAttention = 10 * time.Second
)

func botID(number int) games.PlayerID {
	return games.PlayerID(fmt.Sprintf("%s%012d", botPrefix, number))
}

// seatedAt divides those who have a seat at a table into the house's bots and the others.
func seatedAt(game *event.Game) (bots, others []games.PlayerID) {
	for _, sitter := range game.Table.Roster().Sitters() {
		switch {
		case sitter.Seat == 0 || game.Over():
		case strings.HasPrefix(string(sitter.Player), botPrefix):
			bots = append(bots, sitter.Player)
		default:
			others = append(others, sitter.Player)
		}
	}
	return bots, others
}

// SeatBots has the house's bots sit down at a table or leave it, until count of them are there.
func (t *Tables) SeatBots(ctx context.Context, id games.ID, asker games.PlayerID, count int) error {
	t.seating.Lock()
	defer t.seating.Unlock()
	if err := t.house.AwaitViews(ctx); err != nil {
		return err
	}
	game, err := t.house.Reader.Current(ctx, id, replay.Viewer{Player: asker})
	if err != nil {
		return err
	}
	seated, _ := seatedAt(game)
	if err := t.checkBots(game, asker, count-len(seated)); err != nil {
		return err
	}
	if count <= len(seated) {
		return t.sendAway(ctx, id, seated[count:])
	}
	idle, err := t.idleBots(count - len(seated))
	for i := 0; i < len(idle) && err == nil; i++ {
		err = t.seatBot(ctx, game, idle[i])
	}
	return err
}

func (t *Tables) checkBots(game *event.Game, asker games.PlayerID, more int) error {
	roster, kind := game.Table.Roster(), game.Table.Kind()
	switch free := roster.Seats - roster.Taken(); {
	case game.Mode != event.ModeSeated || !kind.Abilities().Bot:
		return games.Invalid("no_bot", "%s has no bots to seat.", kind.About().Title)
	case game.Over():
		return games.ErrOver
	case !roster.Leads(asker):
		return games.Forbidden.Refuse("not_the_opener", "The player who opened the table chooses its bots.")
	case roster.Closed:
		return games.Refuse("table_closed", "This game has begun, so its players stay as they are.")
	case more > free:
		return games.Refuse("table_full", "This table has room for only %d more.", free)
	case more > 0 && usesWallets(game) && t.refills() != event.RefillAny:
		return games.Refuse("no_bot", "This house limits refills, so its bots play only in tournaments, where no chips can be won from them.")
	}
	return nil
}

func usesWallets(game *event.Game) bool {
	return game.Table.Kind().Abilities().Chips && !game.Table.Roster().Tournament
}

// idleBots picks bots that sit at no table.
func (t *Tables) idleBots(count int) (idle []games.PlayerID, _ error) {
	for number := 1; number <= mostBots && len(idle) < count; number++ {
		wallet, err := t.house.Views.Wallet(botID(number))
		if err != nil && !errors.Is(err, projections.ErrNotFound) {
			return nil, err
		}
		if len(wallet.Live) == 0 && !wallet.Banned && !t.accounts.IsDeleted(botID(number)) {
			idle = append(idle, botID(number))
		}
	}
	if len(idle) < count {
		return nil, games.Refuse("no_bot", "Only %d of the house's bots are free just now.", len(idle))
	}
	return idle, nil
}

func (t *Tables) seatBot(ctx context.Context, game *event.Game, bot games.PlayerID) error {
	err := t.EnrolBot(ctx, bot, "Bot "+strings.TrimLeft(string(bot[len(botPrefix):]), "0"))
	if err == nil && usesWallets(game) {
		err = t.StakeBot(ctx, bot)
	}
	if err != nil {
		return err
	}
	_, err = t.house.Play(ctx, house.Move{Game: game.ID(), Player: bot, Move: sitMove("")})
	if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Code == "insufficient_funds" {
		return games.Refuse("no_bot", "A bot has %v, which is too little for this table.", games.StartingBalance)
	}
	return err
}

// EnrolBot makes a player who is marked as a bot, unless that is done. The mark comes last, so a crash before it has the bot enrolled again.
func (t *Tables) EnrolBot(ctx context.Context, bot games.PlayerID, name string) error {
	if t.accounts.IsBot(bot) {
		return nil
	}
	if _, err := t.house.JoinOnce(ctx, bot); err != nil {
		return err
	}
	if err := t.accounts.SetName(ctx, bot, name); err != nil {
		return err
	}
	return t.accounts.SetBot(ctx, bot, true)
}

var stake = house.Act{By: event.Staff("operator"), Reason: "the stake of one of the house's bots"}

// IsStake reports whether an act is a credit that StakeBot made.
func IsStake(act house.Act) bool { return act == stake }

// StakeBot makes a bot's wallet up to what a new player gets. A house that limits refills gives nothing, since players could win it.
func (t *Tables) StakeBot(ctx context.Context, bot games.PlayerID) error {
	if err := t.house.AwaitViews(ctx); err != nil {
		return err
	}
	wallet, err := t.house.Views.Wallet(bot)
	if missing := games.StartingBalance - wallet.Balance; err == nil && missing > 0 && t.refills() == event.RefillAny {
		_, err = t.house.Credit(ctx, bot, missing, stake)
	}
	return err
}

func (t *Tables) sendAway(ctx context.Context, id games.ID, bots []games.PlayerID) error {
	for _, bot := range slices.Backward(bots) {
		if _, err := t.house.Play(ctx, house.Move{Game: id, Player: bot, Move: event.LeaveMove}); err != nil && !games.RefusedForNow(err) {
			return err
		}
	}
	return nil
}

// Jobs has the house's bots play.
func (t *Tables) Jobs() []jobs.Job {
	due := func() (urgent, rest []games.ID, err error) {
		rest, err = t.house.Views.TablesWith(botID(1), botID(mostBots), t.house.Time().Add(-botAttention))
		return nil, rest, err
	}
	return []jobs.Job{{Failure: "a bot's move must wait", Every: botPace, Due: due, Each: t.PlayBots}}
}

// PlayBots moves one of the house's bots at a table. If only bots are left, they all leave.
func (t *Tables) PlayBots(ctx context.Context, id games.ID) error {
	game, err := t.house.Reader.Current(ctx, id, replay.Viewer{})
	if err != nil {
		return err
	}
	bots, others := seatedAt(game)
	if len(others) == 0 {
		return t.sendAway(ctx, id, bots)
	}
	return t.MoveOneBot(ctx, game, bots)
}

// MoveOneBot makes one move for the first of some bots that has one.
func (t *Tables) MoveOneBot(ctx context.Context, game *event.Game, bots []games.PlayerID) error {
	for _, bot := range bots {
		own, err := t.house.Reader.Game(ctx, game.ID(), replay.Viewer{Player: bot})
		if err != nil {
			return err
		}
		if move, ok := game.Table.Kind().BotMove(own.View, own.Moves); ok {
			_, err := t.house.Play(ctx, house.Move{Game: game.ID(), Player: bot, Move: move, IfVersion: []int{own.Version}})
			if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Ground != games.Unavailable {
				return nil // the table has moved on, or the bot is banned and its clock will run out
			}
			return err
		}
	}
	return nil
}
