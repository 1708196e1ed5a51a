package draws_test

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

var byStaff = house.Act{By: event.Staff("support"), Reason: "a test"}

const buy40 = `{"type":"buy","quick_picks":40}`

func open(t testing.TB, h *ht.House, rules string) games.ID {
	game, err := h.Draws.Open(t.Context(), rules, time.Minute, byStaff)
	h.Check(err)
	return game.ID
}

func view(h *ht.House, player games.PlayerID, id games.ID) (v lotto.View) {
	h.Check(json.Unmarshal(h.Game(player, id).View, &v))
	return v
}

func houseMoves(h *ht.House) (moves []string) {
	for _, e := range h.Events() {
		var move lotto.Move
		if e.By == event.House && json.Unmarshal(e.Move, &move) == nil {
			moves = append(moves, string(move.Type))
		}
	}
	return moves
}

func findings(h *ht.House) string {
	h.Sync()
	all, err := h.Lottery.Stretch(projections.HouseLottery, "", time.Time{}, time.Time{})
	h.Check(err)
	report, err := h.Lottery.Audit(context.Background(), all)
	h.Check(err)
	return fmt.Sprint(report.Findings)
}

// ballsFrom works a draw's balls out as an outsider would, from its published list.
func ballsFrom(h *ht.House, seed fair.Seed, id games.ID, rules string) string {
	list, err := h.Draws.Tickets(context.Background(), id)
	h.Check(err)
	hash := sha256.New()
	h.Check(list.Write(hash))
	plan, _ := lotto.PlanOf(rules)
	white, mega := plan.Balls(fair.NewChance(seed, hex.EncodeToString(hash.Sum(nil))), "")
	return fmt.Sprint(white, " ", mega)
}

func TestADrawIsMadeAndPaidOnceWhereverItIsCutOff(t *testing.T) {
	t.Parallel()
	const lost = ht.Lost
	for step := range 3 {
		for _, first := range []ht.Fate{lost, ht.ReplyLost} {
			t.Run(fmt.Sprint(step, first), func(t *testing.T) {
				t.Parallel()
				h := ht.Start(t)
				id, players := open(t, h, "2025"), []games.PlayerID{h.Join(), h.Join(), h.Join()}
				for _, player := range players {
					h.Play(player, id, buy40)
				}
				h.Wire.Doom(append(make([]ht.Fate, step), first, lost, lost, lost)...)
				h.Advance(time.Minute)
				_ = h.House.PlayDueMoves(t.Context(), id)
				h.Rebuild()
				h.Wait(0)
				if moves := houseMoves(h); !slices.Equal(moves, []string{"seal", "draw", "pay"}) {
					t.Errorf("the house played %v", moves)
				}
				seed, _ := fair.ParseSeed(h.Game("", id).Fairness.ServerSeed)
				for _, player := range players {
					v := view(h, player, id)
					if h.Balance(player) != v.Won || len(v.Tickets) != 40 || fmt.Sprint(v.White, " ", v.Mega) != ballsFrom(h, seed, id, "2025") {
						t.Errorf("%v in the wallet after %+v", h.Balance(player), v)
					}
				}
			})
		}
	}
}

func TestADrawThatFellDueWhileTheServerWasDown(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	id, player := open(t, h, "2005"), h.Join()
	h.Stop()
	h.Advance(time.Hour)
	h.Restart()
	_, err := h.House.Play(t.Context(), house.Move{Game: id, Player: player, Move: json.RawMessage(buy40)})
	if !games.RefusedForNow(err) {
		t.Errorf("a late ticket gives %v", err)
	}
	// The house needs no prompting: these are its seal, draw and pay.
	h.Check(h.Views.Await(t.Context(), 4+3))
	if got := findings(h); !h.Game("", id).Over || !strings.Contains(got, "overdue") || !strings.Contains(got, "settled 59m0s after it was due") {
		t.Errorf("the findings are %s", got)
	}
}

func TestScheduledDrawsFollowOneAnother(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	player := h.Join()
	next := func(rules string) (games.ID, lotto.View) {
		for range 2 {
			h.Check(h.Draws.OpenNext(t.Context(), draws.Schedule{Every: time.Minute, Rules: rules}))
		}
		h.Sync()
		onSale, err := h.Views.Draws(projections.DrawFilter{Lottery: projections.HouseLottery}, projections.DrawOpen, 0, 10)
		if h.Check(err); len(onSale) != 1 {
			t.Fatalf("%d draws are on sale", len(onSale))
		}
		return onSale[0].ID, view(h, "", onSale[0].ID)
	}
	first, _ := next("2005")
	h.Play(player, first, buy40)
	h.Wait(time.Minute)
	second, v := next("2005")
	if v.Previous != first || v.Jackpot != 12_000_020_00 {
		t.Errorf("the second draw is %+v", v)
	}
	before := h.Balance(player)
	h.Play(player, second, buy40)
	_, err := h.House.Void(t.Context(), second, byStaff)
	if h.Check(err); h.Balance(player) != before || !strings.Contains(findings(h), `was voided, for the reason "a test"`) {
		t.Errorf("the void left %v and %s", h.Balance(player), findings(h))
	}
	if _, v := next("2025"); v.Previous != "" || v.Jackpot != 50_000_000_00 {
		t.Errorf("the first draw under other rules is %+v", v)
	}
	h.Wait(time.Minute)
	if _, v := next("2005"); v.Previous != second || v.Jackpot != 12_000_020_00 {
		t.Errorf("the draw after a void is %+v", v)
	}
}

func TestADrawWaitsForItsBeaconRound(t *testing.T) {
	t.Parallel()
	beacon := ht.StartBeacon(t)
	h := ht.Start(t, beacon.Use)
	id, player := open(t, h, "2005"), h.Join()
	h.Play(player, id, buy40)
	beacon.Be(ht.Down)
	h.Wait(time.Minute)
	v := view(h, player, id)
	if margin := v.BeaconAt.Sub(v.ClosesAt); v.Phase != lotto.Sealed || margin < 30*time.Second || margin >= 33*time.Second {
		t.Fatalf("after the close: %+v", v)
	}
	if _, err := h.House.Void(t.Context(), id, byStaff); err == nil || !strings.Contains(err.Error(), "sealed") {
		t.Errorf("voiding a sealed draw gives %v", err)
	}
	h.Advance(5 * time.Minute)
	for mood, want := range map[ht.Mood]string{ht.Late: "425", ht.Down: "cannot be reached", ht.WrongRound: "not the beacon's signature", ht.Uncompressed: "48 bytes"} {
		beacon.Be(mood)
		if err := h.PlayDueMoves(); err == nil || !strings.Contains(err.Error(), want) || view(h, player, id).Phase != lotto.Sealed {
			t.Errorf("mood %d gives %v", mood, err)
		}
	}
	if got := findings(h); !strings.Contains(got, "has not been settled") {
		t.Errorf("the findings are %s", got)
	}
	beacon.Be(ht.Honest)
	h.Wait(0)
	signature, _ := hex.DecodeString(beacon.Sign(v.BeaconRound))
	if v := view(h, player, id); fmt.Sprint(v.White, " ", v.Mega) != ballsFrom(h, sha256.Sum256(signature), id, "2005") || v.Phase != lotto.Ended {
		t.Errorf("the draw ended as %+v", v)
	}
}

func TestASealAfterTheRoundsTimeVoidsTheDraw(t *testing.T) {
	t.Parallel()
	beacon := ht.StartBeacon(t)
	h := ht.Start(t, beacon.Use)
	id, player := open(t, h, "2005"), h.Join()
	h.Play(player, id, buy40)
	h.Wait(2 * time.Minute)
	v := view(h, player, id)
	if !v.Void || v.Mega != 0 || h.Balance(player) != 200_00 || h.Game("", id).Result != games.Voided {
		t.Errorf("the draw ended as %+v", v)
	}
	verdict, err := h.AuditGame(id)
	h.Check(err)
	signature, _ := hex.DecodeString(beacon.Sign(v.BeaconRound))
	would := strings.Replace(ballsFrom(h, sha256.Sum256(signature), id, "2005"), "] ", "] and mega ball ", 1)
	if said := fmt.Sprint(verdict.Checks); !strings.Contains(said, "not sealed before") || !strings.Contains(said, "would have been "+would) {
		t.Errorf("%s does not name %s", said, would)
	}
}
