package admin

import (
	"context"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
)

// Why is the reason for something that staff do. It is logged for good, so it should name nobody.
type Why struct {
	Reason string `json:"reason" minLength:"1" maxLength:"500" doc:"Anyone with the link can read it for an act on a game, contest, raffle or result. For an act on a player, that player, staff and auditors can."`
}

// Credit is the body of a credit, or of a debit.
type Credit struct {
	Cents games.Cents `json:"cents" minimum:"1"`
	Why
}

// Logged is the event that an act became.
type Logged struct {
	Seq     int64          `json:"seq"`
	ID      games.PlayerID `json:"id" doc:"The player."`
	Balance *games.Cents   `json:"balance,omitzero" doc:"After a credit or a debit."`
}

type playerPath struct {
	ID games.PlayerID `path:"id"`
}

func (s server) mountActs() {
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/games/{id}/void", "void-game",
		"End a live game and return its open stakes").WithKey(), s.onGame(s.House.Void))
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/games/{id}/end", "end-game",
		"Leave a live game for its players, which reveals its seed").WithKey(), s.onGame(s.House.End))
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/players/{id}/credit", "credit-player", "Give a player chips").WithKey(), onWallet(s.House.Credit))
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/players/{id}/debit", "debit-player", "Take chips from a player").WithKey(), onWallet(s.House.Debit))
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/players/{id}/ban", "ban-player", "Stop a player from playing").WithKey(), onPlayer(s.House.Ban))
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/players/{id}/unban", "unban-player",
		"Let a banned player play again").WithKey(), onPlayer(s.House.Unban))
}

func actOf(c *web.Call, why Why, key *event.Request) (house.Act, error) {
	reason, err := accounts.Clean("reason", why.Reason, accounts.MaxReason)
	return house.Act{By: c.By, Reason: reason, Key: key}, err
}

// reasoned is a body that embeds Why.
type reasoned interface{ why() Why }

func (w Why) why() Why { return w }

// handler is what web.HandleBody takes.
type handler[P, Body, Answer any] = func(*web.Call, *P, web.Sent[Body]) (Answer, error)

// withAct makes the handler of a route whose body gives a reason. It checks the reason before it calls do.
func withAct[P any, Body reasoned, Answer any](do func(*web.Call, *P, Body, house.Act) (Answer, error)) handler[P, Body, Answer] {
	return func(c *web.Call, p *P, sent web.Sent[Body]) (none Answer, err error) {
		act, err := actOf(c, sent.Body.why(), sent.Key)
		if err != nil {
			return none, err
		}
		return do(c, p, sent.Body, act)
	}
}

func (s server) onGame(do func(context.Context, games.ID, house.Act) (replay.Game, error)) handler[web.GamePath, Why, replay.Game] {
	return withAct(func(c *web.Call, p *web.GamePath, _ Why, act house.Act) (replay.Game, error) {
		game, err := do(c, p.ID, act)
		s.NameSitters(game.Players)
		return game, err
	})
}

func onWallet(do func(context.Context, games.PlayerID, games.Cents, house.Act) (*event.Event, error)) handler[playerPath, Credit, Logged] {
	return withAct(func(c *web.Call, p *playerPath, body Credit, act house.Act) (Logged, error) {
		return loggedAs(do(c, p.ID, body.Cents, act))
	})
}

func onPlayer(do func(context.Context, games.PlayerID, house.Act) (*event.Event, error)) handler[playerPath, Why, Logged] {
	return withAct(func(c *web.Call, p *playerPath, _ Why, act house.Act) (Logged, error) {
		return loggedAs(do(c, p.ID, act))
	})
}

func loggedAs(e *event.Event, err error) (Logged, error) {
	if err != nil {
		return Logged{}, err
	}
	logged := Logged{Seq: e.Seq, ID: e.Player}
	if len(e.Chips) > 0 {
		logged.Balance = &e.Chips[0].Balance
	}
	return logged, nil
}
