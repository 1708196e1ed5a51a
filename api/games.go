package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// NewGame is the body of POST /games.
type NewGame struct {
	Kind       string          `json:"kind"`
	Options    json.RawMessage `json:"options,omitzero"`
	ClientSeed *string         `json:"client_seed,omitzero" pattern:"^[A-Za-z0-9_-]{1,64}$" doc:"Your share of the shuffle: fresh and unpredictable. Without it the house picks one, and the audit proves less."`
	Commitment string          `json:"commitment,omitzero" doc:"The commitment that you saw waiting. The start is refused if it is no longer the one."`
	Practice   *Practice       `json:"practice,omitzero"`
	Contest    games.ID        `json:"contest,omitzero" doc:"Enters this contest. The game then has its options and seeds, and a purse of its own; client_seed and commitment are not used."`
}

// Practice asks for a game with a known deal and a purse of its own.
type Practice struct {
	Deck       []cards.Card `json:"deck,omitzero" doc:"The first cards, in dealing order. The rest follow shuffled."`
	ServerSeed string       `json:"server_seed,omitzero" doc:"A revealed seed. With its game's client_seed, that deal again."`
	Winnable   bool         `json:"winnable,omitzero" doc:"A deal that the solver has won, in a game that has one."`
}

type gameParams struct {
	web.GamePath
	web.AsPlayer
}

type moveParams struct {
	web.GamePath
	IfMatch string `header:"If-Match" doc:"The game's ETag. The move is refused with 412 if the game has moved on."`
}

func (s server) mountGames() {
	web.HandleBody(s.Site, gamesTag.Post(web.Players, "/games", "start-game", "Start a game").WithKey().WithStatus(http.StatusCreated), s.start)
	web.Handle(s.Site, gamesTag.Get(web.Players, "/games", "list-games", "Your games, the newest first"), s.ownGames)
	web.Handle(s.Site, gamesTag.Get(web.Anyone, "/games/{id}", "get-game", "A game as it stands"), s.game)
	web.HandleBody(s.Site, gamesTag.Post(web.Players, "/games/{id}/moves", "move", "Make a move").WithKey(), s.move)
}

var errEntryIsNoPractice = games.Invalid("invalid_value", "An entry has the contest's deal, so it takes no \"practice\".")

func (s server) start(c *web.Call, _ *web.None, sent web.Sent[NewGame]) (replay.Game, error) {
	body := sent.Body
	start, err := startOf(c, Seeds{body.ClientSeed, body.Commitment}, sent.Key)
	if err != nil {
		return replay.Game{}, err
	}
	start.Kind, start.Options = body.Kind, body.Options
	begin := s.House.Start
	switch {
	case body.Contest != "" && body.Practice != nil:
		return replay.Game{}, errEntryIsNoPractice
	case body.Contest != "":
		begin = func(ctx context.Context, start house.Start) (replay.Game, error) {
			return s.enterContest(ctx, body.Contest, start)
		}
	case body.Practice != nil:
		start.Practice = &event.Practice{Deck: body.Practice.Deck, ServerSeed: strings.ToLower(body.Practice.ServerSeed), Winnable: body.Practice.Winnable}
		if start.Practice.Winnable {
			begin = s.Coach.StartWinnable
		}
	}
	game, err := begin(c, start)
	if err == nil {
		c.Echo.Response().Header().Set(echo.HeaderLocation, web.Prefix+"/games/"+string(game.ID))
	}
	return s.answerWith(c, game, err)
}

func (s server) ownGames(c *web.Call, q *web.GameQuery) (web.List[projections.GameSummary], error) {
	return s.Games(*q, c.Player)
}

func (s server) game(c *web.Call, p *gameParams) (replay.Game, error) {
	viewer, err := p.Viewer(c)
	if err != nil {
		return replay.Game{}, err
	}
	game, err := s.Reader.Game(c, p.ID, viewer)
	if err == nil && game.Over && game.Player == "" {
		game.FollowedBy, err = s.Views.Following(game.ID)
		if errors.Is(err, projections.ErrNotFound) {
			err = nil
		}
	}
	if err == nil && game.Players != nil {
		game.Season, err = s.seasonOf(game.ID)
	}
	if err == nil && game.Over && game.Player != "" && game.Player != c.Player {
		game.Name, err = s.rankedName(game)
	}
	return s.answerWith(c, game, err)
}

// rankedName gives the name of a game's player if a leaderboard or a contest's standings may show it beside that game anyway.
func (s server) rankedName(game replay.Game) (string, error) {
	ranked, err := s.Views.IsRanked(game.ID)
	if err != nil || !ranked && game.Contest == "" {
		return "", err
	}
	return s.Accounts.Name(game.Player), nil
}

func (s server) move(c *web.Call, p *moveParams, sent web.Sent[json.RawMessage]) (replay.Game, error) {
	game, err := s.play(c, house.Move{Game: p.ID, Player: c.Player, Move: sent.Body, IfVersion: versions(p.IfMatch), Key: sent.Key})
	if err == nil {
		err = s.addEntrantsBalance(c, &game)
	}
	return s.answerWith(c, game, err)
}

// answerWith adds the players' names to a game, and sets its ETag. The ETag is for If-Match only: the balance can change under one version.
func (s server) answerWith(c *web.Call, game replay.Game, err error) (replay.Game, error) {
	if err == nil {
		s.NameSitters(game.Players)
		s.SetStamp(c)
		c.Echo.Response().Header().Set("Etag", `"`+strconv.Itoa(game.Version)+`"`)
	}
	return game, err
}

// versions reads If-Match: nil for any version, and otherwise those that it names, perhaps none.
// A weak tag counts, since a proxy that compresses makes every tag weak.
func versions(ifMatch string) []int {
	if ifMatch == "" || ifMatch == "*" {
		return nil
	}
	named := []int{}
	for tag := range strings.SplitSeq(ifMatch, ",") {
		if version, err := strconv.Atoi(strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)); err == nil {
			named = append(named, version)
		}
	}
	return named
}

func startOf(c *web.Call, seeds Seeds, key *event.Request) (house.Start, error) {
	start := house.Start{Player: c.Player, Commitment: seeds.Commitment, Key: key}
	if seeds.ClientSeed != nil {
		start.ClientSeed = *seeds.ClientSeed
		if !games.ValidClientSeed(start.ClientSeed) {
			return start, games.ErrClientSeed
		}
	}
	return start, nil
}
