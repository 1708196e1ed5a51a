package api_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// counted is the tracker, with a count of the work that is asked of its rules.
type counted struct {
	deal.TrackerRules
	evolved, viewed *atomic.Int64
}

func (c counted) Evolve(s *deal.TrackerState, f deal.TrackerFact) {
	c.evolved.Add(1)
	c.TrackerRules.Evolve(s, f)
}

func (c counted) View(s *deal.TrackerState, viewer games.PlayerID) deal.TrackerView {
	c.viewed.Add(1)
	return c.TrackerRules.View(s, viewer)
}

const toggle = `{"type":"toggle","cents":1}`

// longTracker serves a live game of 401 events, each with a view of 12 KB. Move n has the key n.
func longTracker(t *testing.T) (h *ht.House, player ht.Caller, game string, rules counted) {
	rules = counted{evolved: new(atomic.Int64), viewed: new(atomic.Int64)}
	h, stranger := serve(t, func(c *server.Config) { c.Catalog = games.Catalog{games.KindOf(rules)} })
	player = stranger.Join()
	game = begin(player, `{"kind":"deal_tracker"}`)
	for n := range 400 {
		move := toggle
		if n < 100 {
			move = `{"type":"record_offer","cents":` + strconv.Itoa(n+1) + `}`
		}
		player.Post(game+"/moves", move, "Idempotency-Key", strconv.Itoa(n)).Want(200)
	}
	h.Sync()
	return h, player, game, rules
}

func TestTheWorkOfALongGameIsBounded(t *testing.T) {
	t.Parallel()
	h, player, game, rules := longTracker(t)
	var all []replay.Frame
	for cursor, pages := "", 0; pages == 0 || cursor != ""; pages++ {
		reply := player.Get(game + "/replay?limit=1000&cursor=" + cursor)
		page := ht.As[web.List[replay.Frame]](reply)
		if len(reply.Body) > history.PageBytes+20_000 || page.Next != "" && len(reply.Body) < history.PageBytes*9/10 {
			t.Errorf("page %d has %d bytes", pages, len(reply.Body))
		}
		all, cursor = append(all, page.Items...), page.Next
	}
	for i, frame := range all {
		if frame.Version != i+1 || len(all) != 401 {
			t.Fatalf("frame %d of %d is version %d", i, len(all), frame.Version)
		}
	}

	atMost := func(what string, count *atomic.Int64, most int64, read func()) {
		t.Helper()
		before := count.Load()
		if read(); count.Load()-before > most {
			t.Errorf("%s called the rules %d times", what, count.Load()-before)
		}
	}
	for _, version := range []int{399, 64, 65, 250, 33} {
		atMost("a late frame", rules.evolved, 32, func() {
			page := ht.As[web.List[replay.Frame]](player.Get(fmt.Sprintf("%s/replay?limit=1&from=%d", game, version)))
			if string(page.Items[0].View) != string(all[version-1].View) || page.Next != strconv.Itoa(version) {
				t.Errorf("frame %d differs when it is reached alone, or its next is %q", version, page.Next)
			}
		})
	}
	atMost("a retry", rules.evolved, 32, func() {
		if again := ht.As[replay.Game](player.Post(game+"/moves", toggle, "Idempotency-Key", "380")); string(again.View) != string(all[381].View) {
			t.Errorf("the retry is answered with version %d", again.Version)
		}
	})
	atMost("a refusal", rules.viewed, 0, func() {
		player.Post(game+"/moves", `{"type":"record_offer","cents":1}`).WantProblem(409, "too_many_offers")
	})
	live := player.Get(game + "/audit").Want(200).Body
	atMost("a repeated audit", rules.evolved, 0, func() { player.Get(game + "/audit").Want(200) })
	player.Post(game+"/moves", `{"type":"leave"}`).Want(200)
	if over := player.Get(game + "/audit").Body; over == live || !strings.Contains(over, "All 402 events were dealt again") {
		t.Errorf("the finished game's audit is %s", over)
	}
	player.Post(game+"/moves", `{"type":"toggle","cents":"`+strings.Repeat("1", 5000)+`"}`).WantProblem(413, "too_large")

	h.Restart()
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()
	id := games.ID(strings.TrimPrefix(game, "/games/"))
	atMost("a caller who has gone", rules.evolved, 0, func() {
		_, framesErr := h.Reader.Frames(gone, id, replay.Viewer{}, history.Span{From: 400, Limit: 1})
		summary, _ := h.Views.Game(id)
		_, auditErr := h.Evidence.AuditGame(gone, summary)
		if !errors.Is(framesErr, context.Canceled) || !errors.Is(auditErr, context.Canceled) {
			t.Errorf("the reads give %v and %v", framesErr, auditErr)
		}
	})
}

func follow(t *testing.T, caller ht.Caller, game string) (next func() replay.Frame) {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, caller.URL+game+"/events", nil)
	request.Header.Set("Authorization", "Bearer "+caller.Token)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the test's context closes it
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(response.Body)
	return func() (frame replay.Frame) {
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &frame) == nil {
				return frame
			}
		}
		t.Fatalf("the stream ended: %v", lines.Err())
		return frame
	}
}

func TestAWatcherDoesNotWaitForTheViews(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	game := begin(player, `{"kind":"deal_tracker"}`)
	next := follow(t, player, game)
	next()
	defer h.HoldViews()()
	for version := 2; version < 50; version++ {
		answer := ht.As[replay.Game](player.Post(game+"/moves", toggle))
		if frame := next(); frame.Version != version || string(frame.View) != string(answer.View) {
			t.Fatalf("move %d is heard as %+v", version, frame)
		}
	}
}

func TestAWatcherOfAGameThatCannotCopyItsStateHearsEveryMove(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t, withFaulty)
	player := stranger.Join()
	game := begin(player, `{"kind":"faulty"}`)
	next := follow(t, player, game)
	for range 40 {
		player.Post(game+"/moves", `{"type":"count"}`).Want(200)
	}
	for count := range 41 {
		if view := string(next().View); !strings.HasPrefix(view, fmt.Sprintf(`{"count":%d,`, count)) {
			t.Fatalf("frame %d is %s", count+1, view)
		}
	}
}

func TestRememberedStatisticsFollowTheHistory(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	boss := staff(h, stranger, keys.Admin)
	want := func(lottery string, draws int) {
		t.Helper()
		if report := ht.As[results.Report](stranger.Get("/draws/stats?lottery=" + lottery)); report.Draws != draws {
			t.Errorf("%s has %d draws, want %d", lottery, report.Draws, draws)
		}
	}
	for round := range 2 {
		boss.Post("/admin/draws", `{"closes_in":"10s"}`).Want(201)
		want("house", round)
		h.Wait(time.Minute)
		want("house", round+1)
	}
	want("powerball", 0)
	history := "date,n1,n2,n3,n4,n5,powerball\n"
	for day := range 600 { // more than one query reads
		history += time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) + ",1,2,3,4," + strconv.Itoa(5+day%60) + "," + strconv.Itoa(1+day/60) + "\n"
	}
	boss.Post("/admin/imports?lottery=powerball", history).Want(200)
	want("powerball", 600)
}
