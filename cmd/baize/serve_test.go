package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func TestAfterAKillAndARebuildEveryFrameIsWhatThePlayerSaw(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	player, random := server.api.Join(), rand.New(rand.NewPCG(1, 2))
	// The games are played in turn, so that each sees the balance that the others leave.
	shown := map[games.ID][]replay.Game{}
	var ids []games.ID
	for _, kind := range catalog.All().Startable() {
		game := ht.As[replay.Game](player.Post("/games", `{"kind":"`+kind.About().Kind+`"}`))
		shown[game.ID], ids = []replay.Game{game}, append(ids, game.ID)
	}
	for range 25 {
		for _, id := range ids {
			if moves := ht.As[replay.Game](player.Get("/games/" + string(id))).Moves; len(moves) > 1 {
				move := string(moves[random.IntN(len(moves)-1)])
				shown[id] = append(shown[id], ht.As[replay.Game](player.Post("/games/"+string(id)+"/moves", move)))
			}
		}
	}
	server.kill()
	if err := os.RemoveAll(filepath.Join(data, "views")); err != nil {
		t.Fatal(err)
	}
	player.URL = startServer(t, data).api.URL
	for id, answers := range shown {
		var want []replay.Frame
		frames := ht.As[web.List[replay.Frame]](player.Get("/games/" + string(id) + "/replay")).Items
		// A table whose clock was running gets its time back after the restart.
		frames = slices.DeleteFunc(frames, func(f replay.Frame) bool { return f.By == event.House && f.Version > len(answers) })
		for i, a := range answers {
			want = append(want, replay.Frame{
				Version: a.Version, Seq: a.Receipt.Seq, At: a.At, Facts: a.Facts, View: a.View, Balance: a.Balance, Over: a.Over, Deal: a.Deal,
				Type: frames[i].Type, By: frames[i].By, Move: frames[i].Move, Change: frames[i].Change,
			})
		}
		if diff := cmp.Diff(want, frames, cmpopts.IgnoreFields(replay.Frame{}, "Sealed")); diff != "" || len(frames) < 2 {
			t.Errorf("%d frames: %s", len(frames), diff)
		}
	}
}

func TestOneServerToADataFolderAndACleanStop(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		server := startServer(t, data)
		_, said := baize(t, exitUnable, "serve", "--addr", "127.0.0.1:0", "--data", data)
		wantText(t, said, "is in use by another Baize server")
		server.api.Join().Get("/me").Want(200)
		if err := server.signal(signal); err != nil {
			t.Errorf("after %v: %v", signal, err)
		}
	}
}

func TestReplayInTheTerminal(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	player := server.api.Join()
	id := string(ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack","practice":{"deck":["TS","6H","8D","AC"]}}`)).ID)
	player.Post("/games/"+id+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	player.Post("/games/"+id+"/moves", `{"type":"stand"}`).Want(200)
	story, _ := baize(t, exitFine, "replay", id, "--server", server.url, "--data", data)
	wantText(t, story, "bet 10.00", "cards=[6H ??]", "hand settled result=win 20.00", "balance 210.00", "still being played")
	_, said := baize(t, exitUnable, "replay", id, "--server", server.url, "--data", t.TempDir())
	wantText(t, said, "no such game")
}

func TestBadCommandLines(t *testing.T) {
	for want, args := range map[string][]string{
		"unexpected argument":           {"deal"},
		"--role must be":                {"token", "--role", "player", "--name", "x"},
		"there are no keys":             {"token", "--role", "admin", "--name", "x", "--data", t.TempDir()},
		"cannot be served under a path": {"serve", "--public-url", "https://games.example/baize"},
		"is not an address such as":     {"serve", "--public-url", "http://:80"},
		"without a query":               {"serve", "--beacon", "https://relay.example?key=1"},
		"needs a cluster":               {"serve", "--replicas", "3"},
		`names the chain "default"`:     {"serve", "--beacon", "https://relay.example/v2/beacons/default"},
		"--idle must be":                {"serve", "--idle", "0"},
	} {
		_, said := baize(t, exitUnable, args...)
		wantText(t, said, want)
	}
}

func TestTheSignInLinkNamesAnAddressThatOpens(t *testing.T) {
	link, _ := startServer(t, t.TempDir(), "--public-url", "https://Games.example:443/").out.ReadString('\n')
	wantText(t, link, " https://games.example/admin/sign-in?code=")
}
