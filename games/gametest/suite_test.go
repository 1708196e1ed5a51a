package gametest_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/fair"
)

// The suite is seeded. -rapid.seed=0 tries new games, and -rapid.checks more of them.
func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "30")
	_ = flag.Set("rapid.nofailfile", "true")
}

func TestEveryGame(t *testing.T) {
	for _, kind := range catalog.All() {
		t.Run(kind.About().Kind, func(t *testing.T) { suite(t, kind) })
	}
}

func suite(t *testing.T, kind games.Kind) {
	t.Run("random play", rapid.MakeCheck(func(t *rapid.T) { playAtRandom(t, kind) }))
	t.Run("the bot ends its games", func(t *testing.T) { checkBot(t, kind) })
}

func playAtRandom(t *rapid.T, kind games.Kind) {
	seed := fair.Seed(rapid.SliceOfN(rapid.Byte(), 32, 32).Draw(t, "seed"))
	g := begin(t, kind, anyOptions(t, kind), seed)
	steps := rapid.SampledFrom([]int{1, 8, 40, 150}).Draw(t, "steps")
	for step := 0; step < steps && !g.Over(); step++ {
		listed := g.Table.Moves(g.seat())
		if !slices.ContainsFunc(listed, func(m json.RawMessage) bool { return string(m) == string(event.LeaveMove) }) {
			t.Fatalf("leave is not among %s", listed)
		}
		probes := slices.Concat(listed, oddMoves(t, kind))
		g.checkJudging(t, probes, len(listed))
		// Half of the moves are the bot's, so that games get further than chance would take them.
		move, ok := g.Table.Bot(g.seat())
		if !ok || rapid.Bool().Draw(t, "at random") {
			move = rapid.SampledFrom(listed[:max(len(listed)-1, 1)]).Draw(t, "move")
		}
		g.order(t, event.Event{Type: event.Moved, By: event.Actor(gametest.Player), Move: move})
	}
	if !g.Over() {
		g.checkUnseenCardsDoNotMatter(t, kind)
		g.end(t, rapid.SampledFrom([]string{"leave", "idle", "void"}).Draw(t, "end"))
	}
	g.checkChips(t)
	g.checkReplay(t, kind)
	g.checkAudit(t, kind)
}

func anyOptions(t *rapid.T, kind games.Kind) string {
	var chosen []string
	for field := range kind.Types().Options.Fields() {
		values, form := field.Tag.Get("enum"), "%q:%s"
		switch field.Type.Kind() {
		case reflect.Bool:
			values = "false,true"
		case reflect.String:
			form = "%q:%q"
		}
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); values != "" {
			chosen = append(chosen, fmt.Sprintf(form, name, rapid.SampledFrom(strings.Split(values, ",")).Draw(t, name)))
		}
	}
	return "{" + strings.Join(chosen, ",") + "}"
}

// oddMoves gives a move of each type, with values that may or may not make sense.
func oddMoves(t *rapid.T, kind games.Kind) (moves []json.RawMessage) {
	values := rapid.SampledFrom([]string{
		`-1`, `0`, `1`, `2`, `7`, `26`, `99`, `1000`, `9007199254740993`, `""`, `"waste"`, `"t1"`, `"t7"`, `"fH"`, `"t8"`, `[1,2,3,4,5]`, `[]`, `null`,
	})
	for _, moveType := range kind.About().Moves {
		move := fmt.Sprintf(`{"type":%q`, moveType.Type)
		for i, field := range slices.Concat(moveType.Required, moveType.Optional) {
			if i < len(moveType.Required) || rapid.Bool().Draw(t, "with "+field) {
				move += fmt.Sprintf(",%q:%s", field, values.Draw(t, field))
			}
		}
		moves = append(moves, json.RawMessage(move+"}"))
	}
	return moves
}

// checkJudging puts moves to the rules without making them. The first few are the listed ones.
func (g *game) checkJudging(t *rapid.T, moves []json.RawMessage, listed int) {
	before := g.snapshot()
	for i, move := range moves {
		chance := &watched{Chance: g.Chance}
		_, err := g.Table.Decide(move, g.turn(chance))
		_, isRefusal := errors.AsType[*games.Refusal](err)
		switch {
		case err != nil && (i < listed || !isRefusal):
			t.Fatalf("%s, listed or not a refusal, gives: %v", move, err)
		case err != nil && chance.read:
			t.Fatalf("%s is refused after a look at the shuffle: %v", move, err)
		}
	}
	if after := g.snapshot(); after != before {
		t.Fatalf("judging changed the table from\n%s\nto\n%s", before, after)
	}
}

// watched notes whether the rules looked at the shuffle.
type watched struct {
	games.Chance
	read bool
}

func (w *watched) At(label string, n, place int) int {
	w.read = true
	return w.Chance.At(label, n, place)
}

var cardInJSON = regexp.MustCompile(`"[A2-9TJQK][CDHS]"`)

// checkUnseenCardsDoNotMatter plays the game again with the cards that no view has shown in other
// places. It may go another way only by showing one of them, as when a dealer peeks at a natural.
func (g *game) checkUnseenCardsDoNotMatter(t *rapid.T, kind games.Kind) {
	if g.Table.Decks() != 1 {
		return
	}
	seen := cardInJSON.FindAllString(strings.Join(g.views, ""), -1)
	deck := make([]cards.Card, cards.PerDeck)
	var hidden []int
	for place := range deck {
		if deck[place] = cards.At(g.Chance, 1, place); !slices.Contains(seen, `"`+deck[place].String()+`"`) {
			hidden = append(hidden, place)
		}
	}
	other := slices.Clone(deck)
	for i, place := range rapid.Permutation(hidden).Draw(t, "unseen cards") {
		other[hidden[i]] = deck[place]
	}
	table, _ := kind.NewTable(g.Start.Options)
	chance, _ := cards.Stack(g.Chance, 1, other)
	for i, e := range g.log {
		for _, card := range cardInJSON.FindAllString(string(e.Facts), -1) {
			if !slices.Contains(seen, card) {
				t.Fatalf("event %d names %s, which no view has shown", e.Version, card)
			}
		}
		turn := g.turn(chance)
		turn.Balance, turn.At, turn.Elapsed = 1e9, e.At.Time(), e.At.Time().Sub(g.Start.At.Time())
		outcome, err := table.Open(turn)
		if i > 0 {
			outcome, err = table.Decide(e.Move, turn)
		}
		if err != nil {
			t.Fatalf("%s is refused under other unseen cards: %v", e.Move, err)
		}
		outcome.Accept()
		if view := string(table.View(gametest.Player)); view != g.views[i] || string(outcome.Facts) != string(e.Facts) {
			if !slices.ContainsFunc(cardInJSON.FindAllString(view, -1), func(card string) bool { return !slices.Contains(seen, card) }) {
				t.Fatalf("unseen cards changed event %d from\n%s\nto\n%s", e.Version, g.views[i], view)
			}
			return
		}
	}
}

// checkBot has the bot play by the fast road and through JSON, which must end alike.
func checkBot(t *testing.T, kind games.Kind) {
	autoplay, err := kind.Autoplay(nil)
	if err != nil {
		t.Skip(err)
	}
	for n := range byte(10) {
		g := begin(t, kind, "{}", fair.Seed{n})
		for g.balance = 1e9; !g.Over(); {
			move, _ := g.Table.Bot(g.seat())
			g.order(t, event.Event{Type: event.Moved, By: event.Actor(gametest.Player), Move: move})
		}
		if status, err := autoplay(g.Chance, event.MaxGameEvents); err != nil || status != g.Table.Status() {
			t.Errorf("seed %d: a simulation gives %+v, %v; play gives %+v", n, status, err, g.Table.Status())
		}
	}
}
