package house_test

import (
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

const (
	bet     = `{"type":"bet","cents":1000}`
	buyOne  = `{"type":"buy","quick_picks":1}`
	buyMany = `{"type":"buy","quick_picks":30}`
)

func keyed(player games.PlayerID, game games.ID, move, key string) house.Move {
	return house.Move{Game: game, Player: player, Move: json.RawMessage(move), Key: &event.Request{Key: key, Body: move}}
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if p, ok := errors.AsType[*games.Refusal](err); !ok || p.Code != code {
		t.Errorf("got %v, want %s", err, code)
	}
}

func tinyMemory(c *server.Config) { c.Cached = 1 }

func TestSixteenCopiesOfAKeyedBetMakeOneBet(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := h.Join()
	game := h.Begin(player, "blackjack", "").ID
	var answers []replay.Game
	sendCopies := func() {
		copies := make([]replay.Game, 16)
		var sending sync.WaitGroup
		for i := range copies {
			sending.Go(func() {
				var err error
				if copies[i], err = h.House.Play(t.Context(), keyed(player, game, bet, "k")); err != nil {
					t.Error(err)
				}
				copies[i].Receipt.Checkpoint = ""
			})
		}
		sending.Wait()
		answers = append(answers, copies...)
	}
	sendCopies()
	h.Play(player, game, `{"type":"leave"}`)
	h.Restart()
	sendCopies()
	h.Rebuild()
	sendCopies()
	for _, answer := range answers {
		if diff := cmp.Diff(answers[0], answer); diff != "" || answer.Version != 2 {
			t.Fatalf("an answer at version %d differs: %s", answer.Version, diff)
		}
	}
	if version := h.Game(player, game).Version; version != 3 {
		t.Errorf("the game has %d events", version)
	}
	_, err := h.House.Play(t.Context(), keyed(player, game, `{"type":"hit"}`, "k"))
	wantCode(t, err, "idempotency_key_reused")
}

func TestRacingMovesCannotOverdrawAWallet(t *testing.T) {
	t.Parallel()
	for name, memory := range map[string]func(*server.Config){"warm": func(*server.Config) {}, "cold": tinyMemory} {
		t.Run(name, func(t *testing.T) {
			h := housetest.Start(t, memory)
			players := []games.PlayerID{h.Join(), h.Join(), h.Join()}
			var sold atomic.Int32
			var racing sync.WaitGroup
			for _, player := range slices.Repeat(players, 8) {
				game := h.Begin(player, "lotto", "").ID
				racing.Go(func() {
					for range 2 {
						if _, err := h.House.Play(t.Context(), house.Move{Game: game, Player: player, Move: json.RawMessage(buyMany)}); err != nil {
							wantCode(t, err, "insufficient_funds")
						} else {
							sold.Add(1)
						}
						h.Sync()
					}
				})
			}
			racing.Wait()
			for _, player := range players {
				if balance := h.Balance(player); balance != 20_00 || sold.Load() != 3*6 {
					t.Errorf("%d purchases left %v", sold.Load(), balance)
				}
			}
		})
	}
}

func TestACommitThatGoesAstray(t *testing.T) {
	t.Parallel()
	const lost, replyLost = housetest.Lost, housetest.ReplyLost
	for name, c := range map[string]struct {
		fates            []housetest.Fate
		answered, stored bool
	}{
		"lost once":                  {[]housetest.Fate{lost}, true, true},
		"stored, reply lost":         {[]housetest.Fate{replyLost}, true, true},
		"lost until too late":        {[]housetest.Fate{lost, lost, lost, lost}, false, true},
		"stored, and never heard of": {[]housetest.Fate{replyLost, lost, lost, lost}, false, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := housetest.Start(t)
			player := h.Join()
			game := h.Begin(player, "lotto", "").ID
			h.Wire.Doom(c.fates...)
			answer, err := h.House.Play(t.Context(), keyed(player, game, buyOne, "k"))
			if c.answered {
				h.Check(err)
			} else if !errors.Is(err, games.ErrUnavailable) || answer.View != nil {
				t.Fatalf("an uncommitted move was answered with %+v, %v", answer, err)
			}
			if stored := h.Balance(player) == 199_00; stored != c.stored {
				t.Errorf("stored: %v, want %v", stored, c.stored)
			}
			retried, err := h.House.Play(t.Context(), keyed(player, game, buyOne, "k"))
			h.Check(err)
			if next := h.Play(player, game, buyOne); retried.Version != 2 || retried.Balance != 199_00 || next.Version != 3 || next.Balance != 198_00 {
				t.Errorf("the retry gave %+v and the next move %+v", retried, next)
			}
		})
	}
}

func TestACommitmentIsUsedOnceAndPracticeUsesNone(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := house.NewPlayerID()
	first, err := h.House.Join(t.Context(), player)
	h.Check(err)
	start := house.Start{Player: player, Kind: "blackjack", ClientSeed: "mine", Commitment: first, Practice: &event.Practice{}}
	practice, err := h.House.Start(t.Context(), start)
	h.Check(err)
	h.Play(player, practice.ID, bet)
	if start.Practice = nil; h.Balance(player) != 200_00 || practice.Fairness.Commitment == first {
		t.Error("practice touched the wallet or the commitment")
	}
	if game, err := h.House.Start(t.Context(), start); err != nil || game.Fairness.Commitment != first {
		t.Errorf("the game began under %s: %v", game.Fairness.Commitment, err)
	}
	_, err = h.House.Start(t.Context(), start)
	wantCode(t, err, "commitment_mismatch")
}

func TestRevealedSeedsDealTheSameGameAgain(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := h.Join()
	playOut := func(id games.ID) replay.Game {
		h.Play(player, id, bet)
		return h.Play(player, id, `{"type":"leave"}`)
	}
	first := playOut(h.Begin(player, "blackjack", "").ID)
	again, err := h.House.Start(t.Context(), house.Start{
		Player: player, Kind: "blackjack", ClientSeed: first.Fairness.ClientSeed, Practice: &event.Practice{ServerSeed: first.Fairness.ServerSeed},
	})
	h.Check(err)
	h.Restart()
	if second := playOut(again.ID); string(second.View) != string(first.View) {
		t.Errorf("first %s, then %s", first.View, second.View)
	}
}

func TestTheHouseEndsAnIdleGameAndNoSooner(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := h.Join()
	game := h.Begin(player, "lotto", "").ID
	h.Wait(59 * time.Minute)
	h.Play(player, game, buyOne)
	if h.Wait(time.Hour - time.Millisecond); h.Game(player, game).Over {
		t.Fatal("the game was ended early")
	}
	h.Restart()
	h.Wait(time.Millisecond)
	all := h.Events()
	if last := all[len(all)-1]; !h.Game(player, game).Over || last.By != event.House || last.ServerSeed == "" {
		t.Errorf("the last event is %+v", last)
	}
}

func TestRefillNeedsAnEmptyWalletAndNothingAtStake(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, tinyMemory)
	player := h.Join()
	refill := func() error {
		_, err := h.House.Refill(t.Context(), player, nil)
		return err
	}
	wantCode(t, refill(), "not_out_of_money")
	for h.Balance(player) >= games.RefillBelow {
		game := h.Begin(player, "lotto", `{"rules":"2025"}`).ID
		order, _ := json.Marshal(map[string]any{"type": "buy", "quick_picks": min(100, h.Balance(player)/5_00)})
		if h.Play(player, game, string(order)).Balance < games.RefillBelow {
			wantCode(t, refill(), "stake_open")
		}
		h.Play(player, game, `{"type":"leave"}`)
	}
	if h.Check(refill()); h.Balance(player) != 200_00 {
		t.Errorf("the balance is %v", h.Balance(player))
	}
}

func TestAGameEndsAtTenThousandEvents(t *testing.T) {
	t.Parallel()
	slow.Only(t, "it makes 10,000 moves")
	h := housetest.Start(t)
	player := h.Join()
	game := h.Begin(player, "deal_tracker", "").ID
	var playing sync.WaitGroup
	for range 100 {
		playing.Go(func() {
			for {
				if _, err := h.House.Play(t.Context(), house.Move{Game: game, Player: player, Move: json.RawMessage(`{"type":"toggle","cents":1}`)}); err != nil {
					if p, ok := errors.AsType[*games.Refusal](err); !ok || p.Code != "game_too_long" && p.Code != "game_over" {
						t.Error(err)
					}
					return
				}
			}
		})
	}
	playing.Wait()
	if h.Wait(0); h.Game(player, game).Version != event.MaxGameEvents || !h.Game(player, game).Over {
		t.Errorf("the game stands at version %d", h.Game(player, game).Version)
	}
}
