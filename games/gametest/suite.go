package gametest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/fair"
)

// Suite holds a game to the platform's contract, by playing it at random through the house's own
// dealer and audit. It plays the same 30 games each time, or as many as BAIZE_SUITE_GAMES says.
func Suite(t *testing.T, kind games.Kind) {
	check(t, games.Catalog{kind}.Check())
	if kind.Abilities().HouseOnly { // only its own tests know the terms on which it opens
		return
	}
	count, err := strconv.Atoi(cmp.Or(os.Getenv("BAIZE_SUITE_GAMES"), "30"))
	check(t, err)
	play, bot := playAtRandom, checkBot
	if kind.Abilities().Seats {
		play, bot = playSeatedAtRandom, checkSeatedBots
	}
	for n := range count {
		if !t.Run(fmt.Sprint("seed ", n), func(t *testing.T) { play(t, kind, n) }) {
			return
		}
	}
	t.Run("bot", func(t *testing.T) { bot(t, kind) })
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func seeded(n int) (fair.Seed, *rand.Rand) {
	seed := fair.Seed(sha256.Sum256([]byte(strconv.Itoa(n))))
	return seed, rand.New(rand.NewChaCha8(seed))
}

func typeOf(text json.RawMessage) string {
	var move games.MoveType
	_ = json.Unmarshal(text, &move) // an event without a move has no type
	return move.Type
}

func isLeave(move json.RawMessage) bool { return typeOf(move) == games.Leave }

func isSit(move json.RawMessage) bool { return typeOf(move) == games.Sit }

func playAtRandom(t testing.TB, kind games.Kind, n int) {
	seed, random := seeded(n)
	g := begin(t, kind, anyOptions(random, kind), seed)
	defer g.logIfFailed(t)
	steps := []int{1, 8, 40, 150}[n%4] // a short game comes first, since its failure is the easiest to read
	for step := 0; step < steps && !g.Over(); step++ {
		listed := g.Table.Moves(g.seat(Player))
		if !slices.ContainsFunc(listed, isLeave) {
			t.Fatalf("leave is not among %s", listed)
		}
		g.checkNothingChanges(t, func() { g.judge(t, Player, listed, oddMoves(random, kind)) })
		// Half of the moves are the bot's, so that games get further than chance would take them.
		move, ok := g.Table.Bot(g.seat(Player))
		if !ok || pick(random, true, false) {
			move = pick(random, listed[:max(len(listed)-1, 1)]...)
		}
		g.order(t, event.Event{Type: event.Moved, By: event.Actor(Player), Move: move})
	}
	if !g.Over() {
		g.checkUnseenCardsDoNotMatter(t, random, kind)
		g.end(t, pick(random, "leave", "idle", "void"))
	}
	g.checkChips(t)
	g.checkReplay(t, kind)
	g.checkAudit(t, kind)
}

func anyOptions(random *rand.Rand, kind games.Kind) string {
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
			chosen = append(chosen, fmt.Sprintf(form, name, pick(random, strings.Split(values, ",")...)))
		}
	}
	return "{" + strings.Join(chosen, ",") + "}"
}

// oddMoves gives a move of each type, with values that may or may not make sense.
func oddMoves(random *rand.Rand, kind games.Kind) (moves []json.RawMessage) {
	values := []string{
		`-1`, `0`, `1`, `2`, `7`, `26`, `99`, `1000`, `9007199254740993`, `""`, `"waste"`, `"t1"`, `"t7"`, `"fH"`, `"t8"`, `[1,2,3,4,5]`, `[]`, `null`,
	}
	for _, moveType := range kind.About().Moves {
		move := fmt.Appendf(nil, `{"type":%q`, moveType.Type)
		for i, field := range slices.Concat(moveType.Required, moveType.Optional) {
			if i < len(moveType.Required) || pick(random, true, false) {
				move = fmt.Appendf(move, ",%q:%s", field, pick(random, values...))
			}
		}
		moves = append(moves, append(move, '}'))
	}
	return moves
}

// judge puts a player's moves to the rules without making them, and gives the odd ones that are legal.
func (g *loggedGame) judge(t testing.TB, player games.PlayerID, listed, odd []json.RawMessage) (legal []json.RawMessage) {
	for i, move := range slices.Concat(listed, odd) {
		var err error
		turn := g.turn(player, g.Chance)
		read := g.look(g.PeekFor(move, turn), func(chance games.Chance) {
			turn.Chance = chance
			_, err = g.Table.Decide(move, turn)
		})
		if err == nil || len(read) > 0 {
			// JudgeOwn knows only what the player does, so its refusal tells nothing, even when it has cut Decide short.
			if own := g.Table.JudgeOwn(move, player, g.peek()); own != nil && (err == nil || err.Error() == own.Error()) {
				if i < len(listed) {
					t.Fatalf("OwnMoves lists %s, and JudgeOwn refuses it: %v", move, own)
				}
				err, read = own, nil
			}
		}
		_, isRefusal := errors.AsType[*games.Refusal](err)
		switch {
		case err != nil && i < len(listed):
			t.Fatalf("Moves lists %s, and Decide does not take it: %v", move, err)
		case err != nil && !isRefusal:
			t.Fatalf("%s is turned down with an error that is no games.Refusal: %v", move, err)
		case err != nil && len(read) > 0:
			t.Fatalf("%s is refused after a look at %v: %v", move, read[0], err)
		case err == nil && i >= len(listed):
			legal = append(legal, move)
		}
	}
	return legal
}

func (g *loggedGame) checkNothingChanges(t testing.TB, ask func()) {
	before := g.snapshot()
	ask()
	if after := g.snapshot(); after != before {
		t.Fatalf("judging or looking changed the table from\n%s\nto\n%s", before, after)
	}
}

var cardInJSON = regexp.MustCompile(`"[A2-9TJQK][CDHS]"`)

// checkUnseenCardsDoNotMatter plays the game again with the cards that no view has shown in other
// places. It may go another way only by showing one of them, as when a dealer peeks at a natural.
func (g *loggedGame) checkUnseenCardsDoNotMatter(t testing.TB, random *rand.Rand, kind games.Kind) {
	if g.Table.Decks() != 1 {
		return
	}
	seen := cardInJSON.FindAllString(strings.Join(g.views, ""), -1)
	deck := make([]cards.Card, cards.PerDeck)
	var hidden []int
	for place := range deck {
		deck[place] = cards.At(g.Chance, 1, place)
		if !slices.Contains(seen, `"`+deck[place].String()+`"`) {
			hidden = append(hidden, place)
		}
	}
	other := slices.Clone(deck)
	for i, j := range random.Perm(len(hidden)) {
		other[hidden[i]] = deck[hidden[j]]
	}
	table, _ := kind.NewTable(g.Start.Options)
	chance, _ := cards.Stack(g.Chance, 1, other)
	for i, e := range g.log {
		for _, card := range cardInJSON.FindAllString(string(e.Facts), -1) {
			if !slices.Contains(seen, card) {
				t.Fatalf("event %d names %s, which no view has shown", e.Version, card)
			}
		}
		turn := g.turn(Player, chance)
		turn.Balance, turn.At, turn.Elapsed = 1e9, e.At.Time(), e.At.Time().Sub(g.Start.At.Time())
		outcome, err := table.Open(turn)
		if i > 0 {
			outcome, err = table.Decide(e.Move, turn)
		}
		if err != nil {
			t.Fatalf("%s is refused under other unseen cards: %v", e.Move, err)
		}
		outcome.Accept()
		if view := string(table.View(Player)); view != g.views[i] || string(outcome.Facts) != string(e.Facts) {
			if !slices.ContainsFunc(cardInJSON.FindAllString(view, -1), func(card string) bool { return !slices.Contains(seen, card) }) {
				t.Fatalf("unseen cards changed event %d from\n%s\nto\n%s", e.Version, g.views[i], view)
			}
			return
		}
	}
}

// checkBot has the bot, if there is one, play as in a simulation and through JSON, which must end alike.
func checkBot(t testing.TB, kind games.Kind) {
	autoplay, err := kind.Autoplay(nil)
	if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Code == "no_bot" {
		return
	}
	check(t, err)
	for n := range byte(10) {
		g := begin(t, kind, "{}", fair.Seed{n})
		g.wallets[Player] = 1e9
		for !g.Over() {
			move, _ := g.Table.Bot(g.seat(Player))
			g.order(t, event.Event{Type: event.Moved, By: event.Actor(Player), Move: move})
		}
		if status, err := autoplay(g.Chance, event.MaxGameEvents); err != nil || status != g.Table.Status() {
			t.Errorf("seed %d: a simulation gives %+v, %v; play gives %+v", n, status, err, g.Table.Status())
		}
	}
}
