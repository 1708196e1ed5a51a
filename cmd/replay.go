package cmd

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web/client"
)

type replayCommand struct {
	Game string `arg:"" help:"The game's id. A finished game needs no token."`
	remote
	console.Output
}

// Run writes each page as it comes, since a game's frames can come to gigabytes.
func (r *replayCommand) Run(c *console.Console) error {
	server, err := r.reader(c.Ctx)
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
func replayAsJSON(c *console.Console, server client.Client, path string) error {
	out := bufio.NewWriter(c.Out)
	fmt.Fprint(out, `{"items":[`)
	separator := ""
	var players []replay.Sitter
	err := client.EachPage(c.Ctx, server, path+"/replay", c.Err, func(page replay.FrameList) error {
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

func replayInWords(c *console.Console, server client.Client, path string) error {
	game, err := client.GetWithRetries[replay.Game](c.Ctx, server, path, c.Err)
	if err != nil {
		return err
	}
	var types games.Types // none, for a game that only a newer server knows
	if kind, err := c.Catalog.Newest(game.Kind); err == nil {
		types = kind.Types()
	}
	out := bufio.NewWriter(c.Out)
	narrator := replay.NewNarrator(out, types, game)
	narrator.Begin()
	ended := false
	err = client.EachPage(c.Ctx, server, path+"/replay", c.Err, func(page replay.FrameList) error {
		for _, frame := range page.Items {
			narrator.Tell(frame)
			ended = frame.Over
		}
		return out.Flush()
	})
	if err == nil && ended && !game.Over { // it ended while it was being read
		game, err = client.GetWithRetries[replay.Game](c.Ctx, server, path, c.Err)
	}
	if err != nil {
		return err
	}
	narrator.End(game)
	return out.Flush()
}
