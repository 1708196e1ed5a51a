package main

import (
	"io"
	"net/url"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/client"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
)

type replayCommand struct {
	Game string `arg:"" help:"The game's id. A finished game needs no token."`
	remote
	output
}

func (r *replayCommand) Run(c *console) error {
	server, err := r.reader()
	if err != nil {
		return err
	}
	path := "/games/" + url.PathEscape(r.Game)
	frames, err := client.All[replay.Frame](c.ctx, server, path+"/replay")
	if err != nil {
		return err
	}
	game, err := client.Get[replay.Game](c.ctx, server, path)
	if err != nil {
		return err
	}
	return show(c, r.output, web.List[replay.Frame]{Items: frames}, func(w io.Writer, list web.List[replay.Frame]) {
		var types games.Types // none, for a game that only a newer server knows
		if kind, err := catalog.All().Newest(game.Kind); err == nil {
			types = kind.Types()
		}
		replay.Narrate(w, types, game, list.Items)
	})
}
