package house_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

const (
	sit   = `{"type":"sit","client_seed":"mine"}`
	stand = `{"type":"stand"}`
	leave = `{"type":"leave"}`
	turn  = 20 * time.Second
)

var bySupport = house.Act{By: event.Staff("support"), Reason: "a test"}

// table is a shared Blackjack table, with a in seat 1 and b in seat 2.
type table struct {
	*housetest.House
	t    *testing.T
	id   games.ID
	a, b games.PlayerID
}

func openTable(t *testing.T, h *housetest.House, options string) table {
	at := table{House: h, t: t, a: h.Join(), b: h.Join()}
	at.id = h.Begin(at.a, blackjack.TableKind, options).ID
	h.Play(at.b, at.id, sit)
	return at
}

// dealtTable opens tables until one deals a round in which both have a hand to play, and nothing else happens first.
func dealtTable(t *testing.T, h *housetest.House) table {
	for {
		at := openTable(t, h, "")
		h.Play(at.a, at.id, bet)
		h.Play(at.b, at.id, bet)
		if view := at.view(); view.Turn == at.a && view.Seats[1].Hands[0].Result == "" {
			return at
		}
		_, err := h.House.Void(t.Context(), at.id, bySupport)
		h.Check(err)
	}
}

func (at table) view() (view blackjack.TableView) {
	at.Check(json.Unmarshal(at.Game("", at.id).View, &view))
	return view
}

func (at table) try(player games.PlayerID, move string) error {
	_, err := at.House.House.Play(at.t.Context(), house.Move{Game: at.id, Player: player, Move: json.RawMessage(move)})
	return err
}

func (at table) playDue() error { return at.House.House.PlayDueMoves(at.t.Context(), at.id) }

// movesAfter tells the table's moves after a version, such as "a stand, house time_out".
func (at table) movesAfter(version int) string {
	var all []string
	for _, e := range at.Events() {
		if e.Game == at.id && e.Version > version {
			var move blackjack.TableMove
			at.Check(json.Unmarshal(e.Move, &move))
			all = append(all, fmt.Sprint(e.By, " ", move.Type))
		}
	}
	return strings.NewReplacer(string(at.a), "a", string(at.b), "b").Replace(strings.Join(all, ", "))
}

func (at table) wantMovesAfter(version int, want string) {
	at.t.Helper()
	if got := at.movesAfter(version); got != want {
		at.t.Errorf("the moves were %q, want %q", got, want)
	}
}

// wantSettled checks that a round has been paid, to each through their own wallet.
func (at table) wantSettled() {
	at.t.Helper()
	for _, sitter := range at.Game("", at.id).Players {
		if balance := at.Balance(sitter.Player); at.view().Phase != blackjack.Payout || balance != games.StartingBalance+games.Cents(sitter.Score) {
			at.t.Errorf("%+v has %v at %+v", sitter, balance, at.view())
		}
	}
}

// race runs some requests at once, and gives their errors in order.
func race(requests ...func() error) []error {
	errs := make([]error, len(requests))
	var racing sync.WaitGroup
	for i, request := range requests {
		racing.Go(func() { errs[i] = request() })
	}
	racing.Wait()
	return errs
}

func warmAndCold(t *testing.T, test func(*testing.T, *housetest.House)) {
	t.Run("warm", func(t *testing.T) { test(t, housetest.Start(t)) })
	t.Run("cold", func(t *testing.T) { test(t, housetest.Start(t, tinyMemory)) })
}

func TestTwoForTheLastSeat(t *testing.T) {
	t.Parallel()
	warmAndCold(t, func(t *testing.T, h *housetest.House) {
		for range 5 {
			at, rivals := openTable(t, h, `{"seats":3}`), []games.PlayerID{h.Join(), h.Join()}
			errs := race(func() error { return at.try(rivals[0], sit) }, func() error { return at.try(rivals[1], sit) })
			winner := slices.Index(errs, nil)
			if seats := at.view().Seats; winner < 0 || len(seats) != 3 || seats[2].Player != rivals[winner] {
				t.Fatalf("%v left the seats as %+v", errs, seats)
			}
			wantCode(t, errs[1-winner], "table_full")
		}
	})
}

func TestAMoveAgainstItsOwnTimeOut(t *testing.T) {
	t.Parallel()
	warmAndCold(t, func(t *testing.T, h *housetest.House) {
		for range 8 {
			at := dealtTable(t, h)
			h.Advance(turn)
			errs := race(func() error { return at.try(at.a, stand) }, at.playDue)
			if h.Check(errs[1]); errs[0] == nil {
				at.wantMovesAfter(4, "a stand")
			} else {
				wantCode(t, errs[0], "not_your_turn")
				at.wantMovesAfter(4, "house time_out")
			}
			if view := at.view(); view.Turn != at.b || !view.Deadline.Equal(h.Now().Add(turn)) {
				t.Errorf("the next seat does not have a whole turn: %+v", view)
			}
		}
	})
}

func TestABetAgainstTheDeal(t *testing.T) {
	t.Parallel()
	warmAndCold(t, func(t *testing.T, h *housetest.House) {
		for range 8 {
			at := openTable(t, h, "")
			h.Play(at.a, at.id, bet)
			h.Advance(turn)
			errs := race(func() error { return at.try(at.b, bet) }, at.playDue)
			h.Check(errs[1])
			late := at.view().Seats[1]
			switch moves := at.movesAfter(3); moves {
			case "house time_out":
				wantCode(t, errs[0], "not_your_turn")
			case "b bet", "house time_out, b bet": // a natural ends a round at once, and the bet is then for the next
				h.Check(errs[0])
			default:
				t.Errorf("the moves were %s", moves)
			}
			if (len(late.Hands) > 0) != (errs[0] == nil) || h.Balance(at.b) != games.StartingBalance+late.Change {
				t.Errorf("after %v the seat is %+v, with %v", errs[0], late, h.Balance(at.b))
			}
		}
	})
}

func TestABanInMidRoundHoldsTheOthersUpForOneClock(t *testing.T) {
	t.Parallel()
	at := dealtTable(t, housetest.Start(t))
	_, err := at.House.House.Ban(t.Context(), at.a, bySupport)
	at.Check(err)
	wantCode(t, at.try(at.a, stand), "banned")
	at.Wait(turn)
	at.Play(at.b, at.id, stand)
	at.wantSettled()
}

func TestAnEmptyWalletPlaysItsHandAndIsNotRefilledUntilThen(t *testing.T) {
	t.Parallel()
	warmAndCold(t, func(t *testing.T, h *housetest.House) {
		at := dealtTable(t, h)
		for _, player := range []games.PlayerID{at.a, at.b} {
			_, err := h.House.Debit(t.Context(), player, 190_00, bySupport)
			h.Check(err)
		}
		wantCode(t, at.try(at.a, `{"type":"double"}`), "insufficient_funds")
		h.Play(at.b, at.id, leave)
		for _, again := range []func(){func() {}, h.Restart, h.Rebuild} {
			again()
			for _, player := range []games.PlayerID{at.a, at.b} {
				_, err := h.House.Refill(t.Context(), player, nil)
				wantCode(t, err, "stake_open")
			}
		}
		for _, sitter := range h.Play(at.a, at.id, stand).Players {
			if balance := h.Balance(sitter.Player); balance != 10_00+games.Cents(sitter.Score) {
				t.Errorf("%+v has %v", sitter, balance)
			} else if balance == 0 {
				_, err := h.House.Refill(t.Context(), sitter.Player, nil)
				h.Check(err)
			}
		}
	})
}

func TestASeatOrAStakeCountsAsALiveGame(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, func(c *server.Config) { c.MaxGames = 1 })
	at, other := dealtTable(t, h), openTable(t, h, "")
	wantCode(t, other.try(at.b, sit), "too_many_games")
	h.Play(at.b, at.id, leave)
	h.Restart()
	wantCode(t, other.try(at.b, sit), "too_many_games")
	h.Play(at.a, at.id, stand)
	h.Play(at.b, other.id, sit)
	wantCode(t, at.try(at.b, sit), "too_many_games")
	h.Play(at.a, at.id, leave)
	h.Play(at.a, other.id, sit)
}

func TestEachStepOfARoundOutlastsARestartAndALostCommit(t *testing.T) {
	t.Parallel()
	const lost, replyLost = housetest.Lost, housetest.ReplyLost
	for name, fates := range map[string][]housetest.Fate{"lost": {lost, lost, lost, lost}, "never heard of": {replyLost, lost, lost, lost}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := housetest.Start(t)
			at := table{House: h, t: t, a: h.Join(), b: h.Join()}
			at.id = h.Begin(at.a, blackjack.TableKind, "").ID
			step := func(do func() error) {
				t.Helper()
				version := h.Game("", at.id).Version
				h.Wire.Doom(fates...)
				if err := do(); !errors.Is(err, games.ErrUnavailable) {
					t.Fatalf("a commit in doubt was answered with %v", err)
				}
				housetest.Await(t, "the request is taken", func() bool { return do() == nil })
				before := h.Game(at.b, at.id)
				h.Restart()
				if diff := cmp.Diff(before, h.Game(at.b, at.id)); diff != "" || before.Version != version+1 {
					t.Fatalf("version %d became %d: %s", version, before.Version, diff)
				}
			}
			move := func(player games.PlayerID, text string) {
				t.Helper()
				m := keyed(player, at.id, text, fmt.Sprint(h.Game("", at.id).Version))
				step(func() error { _, err := h.House.Play(t.Context(), m); return err })
			}
			move(at.b, sit)
			move(at.a, bet)
			move(at.b, bet)
			for view := at.view(); view.Phase != blackjack.Payout; view = at.view() {
				if view.Turn == "" {
					h.Wait(turn) // insurance
				} else {
					move(view.Turn, stand)
				}
			}
			at.wantSettled()
		})
	}
}

func TestTimeWhileTheHouseWasDownIsNotTakenFromATurn(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	timed, moved, waiting := dealtTable(t, h), dealtTable(t, h), openTable(t, h, "")
	h.Stop()
	h.Advance(10 * time.Minute)
	h.Restart()
	h.Play(h.Join(), moved.id, sit) // which must not hide that the clock ran
	h.Wait(0)
	for _, at := range []table{timed, moved} {
		if view := at.view(); view.Turn != at.a || !view.Deadline.Equal(h.Now().Add(turn)) {
			t.Errorf("the turn was not given back: %+v", view)
		}
	}
	h.Wait(turn - time.Millisecond)
	timed.wantMovesAfter(4, "house resume")
	h.Wait(time.Millisecond)
	timed.wantMovesAfter(4, "house resume, house time_out")
	h.Play(waiting.a, waiting.id, bet)
	waiting.wantMovesAfter(2, "a bet")
}

func TestTimeWhileTheHouseWasFrozenIsNotTakenFromATurn(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	timed, moved := dealtTable(t, h), dealtTable(t, h)
	h.House.Freeze(time.Second, h.Advance) // too short to count
	h.Wait(0)
	timed.wantMovesAfter(4, "")

	h.House.Freeze(3*turn, h.Advance)
	h.Play(moved.a, moved.id, stand) // pressed during the freeze, and the first thing that the house does after it
	moved.wantMovesAfter(4, "house resume, a stand")
	h.Wait(0)
	timed.wantMovesAfter(4, "house resume")
	if view := timed.view(); view.Turn != timed.a || !view.Deadline.Equal(h.Now().Add(turn)) {
		t.Errorf("the turn was not given back: %+v", view)
	}
}

func TestATableEndsForEveryone(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	idle, ended, voided := dealtTable(t, h), dealtTable(t, h), dealtTable(t, h)
	h.Play(voided.b, voided.id, leave)
	_, err := h.House.Void(t.Context(), voided.id, bySupport)
	h.Check(err)
	_, err = h.House.End(t.Context(), ended.id, bySupport)
	h.Check(err)
	for _, wait := range []time.Duration{turn, turn, time.Hour} {
		h.Wait(wait)
	}
	idle.wantMovesAfter(4, "house time_out, house time_out, house leave")
	idle.wantSettled()
	ended.wantSettled()
	for _, at := range []table{idle, ended, voided} {
		for _, player := range []games.PlayerID{at.a, at.b} {
			want := games.ResultOf(h.Balance(player) - games.StartingBalance)
			if at.id == voided.id && want == games.Even {
				want = games.Voided
			}
			wallet, err := h.Views.Wallet(player)
			if game := h.Game(player, at.id); err != nil || game.Result != want || game.Fairness.ServerSeed == "" || len(wallet.Live) > 0 {
				t.Errorf("want %s, got %+v and %+v, %v", want, game, wallet, err)
			}
		}
	}
}

func TestOnlyTheOpenersCommitmentIsUsed(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	a, b := h.Join(), h.Join()
	waiting := func(player games.PlayerID) string {
		h.Sync()
		wallet, err := h.Views.Wallet(player)
		h.Check(err)
		return wallet.Commitment
	}
	ofA, ofB, joined := waiting(a), waiting(b), h.Views.Head().Size()
	game := h.Begin(a, blackjack.TableKind, "")
	h.Play(b, game.ID, `{"type":"sit"}`)
	h.Play(a, game.ID, leave)
	h.Play(a, game.ID, sit)
	if game.Fairness.Commitment != ofA || waiting(a) == ofA || waiting(b) != ofB {
		t.Errorf("the table is on %s, and left %s and %s", game.Fairness.Commitment, waiting(a), waiting(b))
	}
	if then, err := h.Views.CommitmentAt(b, joined); err != nil || then != ofB {
		t.Errorf("the guest's commitment was %s, %v", then, err)
	}
	_, err := h.House.Start(t.Context(), house.Start{Player: a, Kind: blackjack.TableKind, Commitment: ofA})
	wantCode(t, err, "commitment_mismatch")
}

func (at table) next(s house.Start) (replay.Game, error) {
	return at.Tables.Next(at.t.Context(), at.id, s)
}

func (at table) end() table {
	_, err := at.House.House.End(at.t.Context(), at.id, bySupport)
	at.Check(err)
	return at
}

func TestManyGoOnToOneTable(t *testing.T) {
	t.Parallel()
	warmAndCold(t, func(t *testing.T, h *housetest.House) {
		at := openTable(t, h, `{"seats":4,"turn_seconds":7}`).end()
		answers := make([]replay.Game, 12)
		var requests []func() error
		for n := range 6 {
			s := house.Start{Player: h.Join(), ClientSeed: fmt.Sprint("seed", n)}
			if n%2 == 0 {
				s.Key = &event.Request{Key: s.ClientSeed, Body: "next"}
			}
			for copy := range 2 {
				requests = append(requests, func() (err error) { answers[2*n+copy], err = at.next(s); return err })
			}
		}
		errs := race(requests...)
		h.Sync()
		id, err := h.Views.Following(at.id)
		h.Check(err)
		seated := 0
		for i, answer := range answers {
			if errs[i] != nil {
				wantCode(t, errs[i], "table_full")
			} else if seated++; answer.ID != id || answer.Follows != at.id || !strings.Contains(string(answer.View), `"you":`) {
				t.Errorf("a caller got %+v", answer)
			}
		}
		live, err := h.Views.Games(projections.GameFilter{Over: new(false), Limit: 10})
		if h.Check(err); seated != 8 || len(live) != 1 || live[0].Version != 4 || string(h.Game("", id).Options) != string(h.Game("", at.id).Options) {
			t.Errorf("%d answers had a seat at %+v", seated, live)
		}
	})
}

func TestGoingOnTooEarlyTooLateAndInDoubt(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	at := openTable(t, h, "")
	_, err := at.next(house.Start{Player: at.a})
	wantCode(t, err, "game_not_over")
	_, err = h.Tables.Next(t.Context(), h.Begin(at.b, "blackjack", "").ID, house.Start{Player: at.b})
	wantCode(t, err, "not_a_table")
	stale := h.Game("", at.end().id).Fairness.Commitment
	_, err = at.next(house.Start{Player: at.a, Commitment: stale})
	wantCode(t, err, "commitment_mismatch")

	h.Wire.Doom(housetest.ReplyLost, housetest.Lost, housetest.Lost, housetest.Lost)
	first := house.Start{Player: at.a, ClientSeed: "again", Key: &event.Request{Key: "k", Body: "next"}}
	if _, err = at.next(first); !errors.Is(err, games.ErrUnavailable) {
		t.Fatalf("a commit in doubt was answered with %v", err)
	}
	var second replay.Game
	housetest.Await(t, "the other goes on", func() bool {
		second, err = at.next(house.Start{Player: at.b, Commitment: stale}) // which only an opener's is held to
		return err == nil
	})
	if retried, err := at.next(first); err != nil || retried.ID != second.ID || retried.Version != 1 || second.Version != 2 {
		t.Fatalf("the retry gave %+v, %v", retried, err)
	}

	// Whoever comes late is given the finished game, and can go on from that.
	table{House: h, t: t, id: second.ID}.end()
	h.Rebuild()
	if late, err := at.next(house.Start{Player: h.Join()}); err != nil || late.ID != second.ID || !late.Over {
		t.Errorf("a latecomer got %+v, %v", late, err)
	}
}
