package cmd

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web/client"
)

type replayCommand struct {
	Game string `arg:"" help:"The game's id. A finished game needs no token."`
	remote
	output
}

// Run writes each page as it comes, since a game's frames can come to gigabytes.
func (r *replayCommand) Run(c *console) error {
	server, err := r.reader()
	if err != nil {
		return err
	}
	path := "/games/" + url.PathEscape(r.Game)
	if r.JSON {
		return replayAsJSON(c, server, path)
	}
	return replayInWords(c, server, path)
}

// replayAsJSON writes one list of all the frames. After a failure it is left open, so that no
// program takes a part for the whole.
func replayAsJSON(c *console, server client.Client, path string) error {
	out := bufio.NewWriter(c.out)
	fmt.Fprint(out, `{"items":[`)
	separator := ""
	var players []replay.Sitter
	err := client.EachPage(c.ctx, server, path+"/replay", c.err, func(page replay.FrameList) error {
		for _, frame := range page.Items {
			text, err := json.Marshal(frame)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s%s", separator, text)
			separator = ","
		}
		players = page.Players
		return out.Flush()
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, "]")
	if players != nil {
		text, _ := json.Marshal(players) // it holds only texts and numbers
		fmt.Fprintf(out, `,"players":%s`, text)
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

func replayInWords(c *console, server client.Client, path string) error {
	game, err := client.GetWithRetries[replay.Game](c.ctx, server, path, c.err)
	if err != nil {
		return err
	}
	var types games.Types // none, for a game that only a newer server knows
	if kind, err := c.catalog.Newest(game.Kind); err == nil {
		types = kind.Types()
	}
	out := bufio.NewWriter(c.out)
	narrator := replay.NewNarrator(out, types, game)
	narrator.Begin()
	ended := false
	err = client.EachPage(c.ctx, server, path+"/replay", c.err, func(page replay.FrameList) error {
		for _, frame := range page.Items {
			narrator.Tell(frame)
			ended = frame.Over
		}
		return out.Flush()
	})
	if err == nil && ended && !game.Over { // it ended while it was being read
		game, err = client.GetWithRetries[replay.Game](c.ctx, server, path, c.err)
	}
	if err != nil {
		return err
	}
	narrator.End(game)
	return out.Flush()
}
