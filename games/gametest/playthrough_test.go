package gametest

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
)

var update = flag.Bool("update", false, "write the playthroughs again")

func playThrough(t *testing.T, kind games.Kind) *loggedGame {
	if kind.Abilities().Seats {
		g := beginSeated(t, kind, "{}", fair.Seed{7})
		g.sit(t, players[1])
		g.playBots(t, 24)
		g.leaveAll(t)
		return g.loggedGame
	}
	g := begin(t, kind, "{}", fair.Seed{7})
	for !g.Over() {
		move, ok := g.Table.Bot(g.seat(Player))
		if !ok || g.Version() == 40 {
			move = event.LeaveMove
		}
		g.order(t, event.Event{Type: event.Moved, By: event.Actor(Player), Move: move})
	}
	return g
}

// A playthrough shows a reader what a game's events look like, and shows a change of rules as a diff.
// One that is missing is written.
func TestPlaythroughs(t *testing.T) {
	for _, kind := range catalog.All().Startable() {
		g := playThrough(t, kind)
		frames := make([]replay.Frame, len(g.log))
		var replayed *event.Game
		for i, e := range g.log {
			var err error
			replayed, err = event.Advance(games.Catalog{kind}, replayed, e)
			check(t, err)
			frames[i] = replay.FrameOf(replayed)
			frames[i].View = replayed.Table.View(Player)
		}
		shown, err := replay.Show(t.Context(), g.Game, g.seat(Player))
		if err != nil {
			t.Fatal(err)
		}
		for i, sitter := range shown.Players {
			shown.Players[i].Name = strings.TrimPrefix(string(sitter.Player), "p_")
		}
		var story strings.Builder
		narrator := replay.NewNarrator(&story, kind.Types(), shown)
		narrator.Begin()
		for _, frame := range frames {
			narrator.Tell(frame)
		}
		narrator.End(shown)
		file := filepath.Join("..", path.Base(kind.Types().View.PkgPath()), "testdata", kind.About().Kind+".playthrough.txt")
		want, err := os.ReadFile(file)
		if *update || os.IsNotExist(err) && os.Getenv("CI") == "" {
			_ = os.MkdirAll(filepath.Dir(file), 0o755)
			want, err = []byte(story.String()), os.WriteFile(file, []byte(story.String()), 0o644)
		}
		if diff := cmp.Diff(string(want), story.String()); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s\nChanged rules need a new version. If only the bot or the view changed, run with -update.", file, err, diff)
		}
	}
}
