package contest_test

import (
	"maps"
	"strconv"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/standings/rank"
)

func dues(prizes []games.Cents, scores ...int64) contest.Dues {
	state := contest.State{Opening: &event.Event{Terms: &event.Terms{Prizes: prizes}}}
	var places []contest.Place
	for i, score := range scores {
		places = append(places, contest.Place{Player: games.PlayerID(strconv.Itoa(i)), Key: rank.Key{Ranked: score >= 0, Score: score, Started: int64(i)}})
	}
	return state.Dues(state.Standings(places, func(games.PlayerID) bool { return false }))
}

func TestThoseWhoTieShareTheirPlacesPrizes(t *testing.T) {
	prizes := []games.Cents{100, 50, 21}
	for _, c := range []struct {
		scores []int64
		want   contest.Dues
	}{
		{[]int64{1, 3, 2, 0}, contest.Dues{"1": 100, "2": 50, "0": 21}},
		{[]int64{5, 5, 1}, contest.Dues{"0": 75, "1": 75, "2": 21}},
		{[]int64{9, 5, 5, 5}, contest.Dues{"0": 100, "1": 24, "2": 24, "3": 23}},
		{[]int64{-1, 5}, contest.Dues{"1": 100}},
		{nil, contest.Dues{}},
	} {
		if got := dues(prizes, c.scores...); !maps.Equal(got, c.want) {
			t.Errorf("the scores %v are owed %v, want %v", c.scores, got, c.want)
		}
	}
}

func TestTheLargestChangeOfWinnersFitsOneEvent(t *testing.T) {
	owed, large := dues([]games.Cents{1_000_000_00}, make([]int64, 5000)...), contest.Dues{}
	for player, due := range owed {
		large["p_new_winner_with_id_"+player], large["p_old_winner_with_id_"+player] = due, -due
	}
	payment := large.Payment("c_1", func(games.PlayerID) games.Cents { return 1e15 })
	payment.Seq, payment.At = 2, 1
	if _, err := payment.Encode(); err != nil || len(owed) != 1000 {
		t.Errorf("%d share: %v", len(owed), err)
	}
}

func TestASeriesKeepsItsTimeOfDayThroughSummerTime(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		first string
		every time.Duration
		want  []string
	}{
		{"2026-03-28 20:00", 24 * time.Hour, []string{"03-29 20:00", "03-30 20:00"}},
		{"2026-03-28 02:30", 24 * time.Hour, []string{"03-29 03:30", "03-30 02:30"}}, // the 29th has no 02:30
		{"2026-10-24 02:30", 24 * time.Hour, []string{"10-25 02:30", "10-26 02:30"}}, // the 25th has two
		{"2026-10-20 19:00", 7 * 24 * time.Hour, []string{"10-27 19:00", "11-03 19:00"}},
		{"2026-10-24 20:00", 12 * time.Hour, []string{"10-25 08:00", "10-25 20:00"}},
		{"2026-10-25 01:00", time.Hour, []string{"10-25 02:00", "10-25 02:00", "10-25 03:00"}},
	} {
		first, _ := time.ParseInLocation("2006-01-02 15:04", c.first, zone)
		opening := &event.Event{ClosesAt: event.TimeOf(first), Terms: &event.Terms{RepeatMS: c.every.Milliseconds()}}
		for _, want := range c.want {
			opening = (&contest.State{Opening: opening}).Successor(*opening, opening.ClosesAt, zone)
			if got := opening.ClosesAt.Time().In(zone).Format("01-02 15:04"); got != want {
				t.Errorf("every %v from %s: a close is at %s, want %s", c.every, c.first, got, want)
			}
		}
	}
}
