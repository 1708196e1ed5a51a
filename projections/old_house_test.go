package projections_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

func TestALongGameIsReadByRunsAndShowsTheSame(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, housetest.IgnoringEdits)
	player := h.Join()
	id := h.Begin(player, "klondike", "").ID
	views := []json.RawMessage{nil, nil}
	for range 3*projections.RunLength + 10 {
		views = append(views, h.Play(player, id, `{"type":"draw"}`).View)
	}
	wantFrames := func(versions ...int) {
		t.Helper()
		for _, version := range versions {
			list, err := h.Reader.Frames(t.Context(), id, replay.Viewer{Player: player}, history.Span{From: version, Limit: 1})
			h.Check(err)
			if frame := list.Items[0]; frame.Version != version || string(frame.View) != string(views[version]) {
				t.Errorf("frame %d is version %d with the view %s, and was %s", version, frame.Version, frame.View, views[version])
			}
		}
	}
	h.Restart()
	wantFrames(100, len(views)-1, 769, 768, 513, 512, 400, 257)

	// A late frame reads no event that is inside a run.
	h.Restart()
	const inside = `WHERE version IN (300, 700)`
	h.EditViews(`UPDATE events SET line = '!' || line ` + inside)
	wantFrames(len(views) - 1)
	h.EditViews(`UPDATE events SET line = substr(line, 2) ` + inside)
	h.WantViewsEqualARebuild()
}

func TestEachFilterOfGamesAgreesWithTheLog(t *testing.T) {
	t.Parallel()
	h, random := housetest.Start(t), rand.New(rand.NewPCG(7, 8))
	players, began := []games.PlayerID{h.Join(), h.Join()}, h.Now()
	var live []replay.Game
	for range 120 {
		h.Advance(time.Second)
		// The oldest games are ended least often, so that their lengths differ widely.
		if at := len(live) - 1 - random.IntN(1+random.IntN(len(live)+1)); at >= 0 && random.IntN(2) == 0 {
			h.Play(live[at].Player, live[at].ID, string(event.LeaveMove))
			live = slices.Delete(live, at, at+1)
			continue
		}
		live = append(live, h.Begin(players[random.IntN(2)], []string{"klondike", "blackjack"}[random.IntN(2)], ""))
	}
	h.Sync()
	all, err := h.Views.Games(projections.GameFilter{Limit: -1})
	h.Check(err)
	log := h.Events()
	for range 300 {
		f := projections.GameFilter{
			Player: append(players, "")[random.IntN(3)], Kind: []string{"", "klondike"}[random.IntN(2)], Over: []*bool{nil, new(true), new(false)}[random.IntN(3)],
			Result: []games.Result{"", "", games.Lost}[random.IntN(3)], Before: int64(random.IntN(2) * random.IntN(len(log))), Limit: 1 + random.IntN(30),
			PlayedFrom: began.Add(time.Duration(random.IntN(120)) * time.Second),
		}
		f.PlayedUntil = f.PlayedFrom.Add(time.Duration(random.IntN(40)) * time.Second)
		var want, got []string
		for _, g := range all {
			wasPlayed := slices.ContainsFunc(log, func(e *event.Event) bool {
				return e.Game == g.ID && !e.At.Time().Before(f.PlayedFrom) && e.At.Time().Before(f.PlayedUntil)
			})
			if wasPlayed && len(want) < f.Limit && (f.Player == "" || f.Player == g.Player) && (f.Kind == "" || f.Kind == g.Kind) &&
				(f.Over == nil || *f.Over == g.Over) && (f.Result == "" || f.Result == g.Result) && (f.Before == 0 || g.No < f.Before) {
				want = append(want, fmt.Sprint(g.No, g.Result))
			}
		}
		found, err := h.Views.Games(f)
		h.Check(err)
		for _, g := range found {
			got = append(got, fmt.Sprint(g.No, g.Result))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%+v: %s", f, diff)
		}
	}
}
