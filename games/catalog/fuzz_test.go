package catalog_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/games/gametest"
)

// Options and moves, one to a line, are refused with a sentence and no change, or else give what the log can play again.
// An empty line is the bot's move, which takes a game further than chance would.
func FuzzPlay(f *testing.F) {
	kinds := catalog.All()
	for i, kind := range kinds {
		table, err := kind.NewTable(nil)
		if err != nil {
			f.Fatal(err)
		}
		for _, move := range kind.About().Moves {
			f.Add(byte(i), string(table.Options()), fmt.Sprintf("\n\n{\"type\":%q}\n\n", move.Type))
		}
		f.Add(byte(i), "", strings.Join([]string{
			`{"type":"bet","cents":1000}`, `{"type":"buy","white":[1,2,3,4,5],"mega":6}`, `{"type":"buy","quick_picks":2}`,
			`{"type":"move","from":"t7","to":"t1","count":2}`, `{"type":"flip","pile":"t3"}`, `{"type":"sit","client_seed":"a"}`,
		}, "\n"))
		played, turn := open(f, kind, "")
		for step := 0; played != nil && step < 3; step++ {
			if move, ok := played.Bot(turn.Seat); ok {
				f.Add(byte(i), "", strings.Repeat("\n", step)+string(move))
				if outcome, err := played.Decide(move, turn); err == nil {
					outcome.Accept()
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, which byte, options, moves string) {
		kind := kinds[int(which)%len(kinds)]
		table, turn := open(t, kind, options)
		if table == nil {
			return
		}
		replayed, _ := open(t, kind, string(table.Options()))
		if replayed == nil || !bytes.Equal(replayed.Options(), table.Options()) {
			t.Fatalf("the options %s do not open the same game again", table.Options())
		}
		lines := strings.Split(moves, "\n")
		for _, line := range lines[:min(len(lines), 100)] {
			move := json.RawMessage(line)
			if line == "" {
				move, _ = table.Bot(turn.Seat)
			}
			if outcome, err := table.Decide(move, turn); err != nil {
				wantRefusal(t, err)
			} else {
				logged, err := replayed.Decide(outcome.Move, turn)
				if err != nil || !bytes.Equal(logged.Move, outcome.Move) || !bytes.Equal(logged.Facts, outcome.Facts) {
					t.Fatalf("%s is logged as %s, which gives %s, %v", move, outcome.Move, logged.Facts, err)
				}
				if _, err := replayed.Apply(outcome.Facts); err != nil {
					t.Fatal(err)
				}
				accept(t, outcome, &turn)
			}
			if view, want := table.View(turn.Player), replayed.View(turn.Player); !bytes.Equal(view, want) {
				t.Fatalf("after %s the table shows\n%s\nand its log\n%s", move, view, want)
			}
		}
	})
}

// open gives no table if the options are refused.
func open(t testing.TB, kind games.Kind, options string) (games.Table, games.Turn) {
	turn := games.Turn{
		Seat: games.Seat{Player: gametest.Player, Balance: games.StartingBalance},
		At:   time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC), Chance: gametest.Shuffles("fuzz"), ClientSeed: "fuzz",
	}
	var outcome games.Outcome
	table, err := kind.NewTable(json.RawMessage(options))
	if err == nil {
		outcome, err = table.Open(turn)
	}
	if err != nil {
		wantRefusal(t, err)
		return nil, turn
	}
	accept(t, outcome, &turn)
	return table, turn
}

func accept(t testing.TB, outcome games.Outcome, turn *games.Turn) {
	outcome.Accept()
	for _, transfer := range outcome.Transfers {
		if turn.Balance += transfer.Change; turn.Balance < 0 {
			t.Fatalf("%s leaves a balance of %v", outcome.Move, turn.Balance)
		}
	}
}

func wantRefusal(t testing.TB, err error) {
	t.Helper()
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code == "" || refusal.Detail == "" || strings.Contains(refusal.Detail, "\x1b") {
		t.Fatalf("%q is no refusal for a player to read", err)
	}
}
