package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Dice are written only under this name, so this finds a hand wherever there is one.
var handInJSON = regexp.MustCompile(`"dice":\[[1-6](,[1-6]){4}\]`)

func handsIn(text []byte) []string { return handInJSON.FindAllString(string(text), -1) }

// liarsTable is a hand of Liar's Dice for three, in the running program, after one bid.
type liarsTable struct {
	t             *testing.T
	url, data, id string
	path          string
	players       []client
	hands         []string
}

const firstBid, eventsSoFar = `{"type":"bid","count":2,"face":3}`, 4

var firstBidsKey = http.Header{"Idempotency-Key": {"first-bid"}}

func openLiars(t *testing.T) *liarsTable {
	g := &liarsTable{t: t, data: t.TempDir()}
	g.url = serve(t, g.data)
	g.players = []client{join(t, g.url), join(t, g.url), join(t, g.url)}
	var game struct{ ID string }
	check(t, json.Unmarshal(g.players[0].call("POST", "/api/v1/games", `{"kind":"liars_dice","options":{"seats":3,"turn_seconds":120}}`), &game))
	g.id, g.path = game.ID, "/api/v1/games/"+game.ID
	g.players[1].call("POST", g.path+"/moves", `{"type":"sit","client_seed":"second"}`)
	lastSeat := g.players[2].call("POST", g.path+"/moves", `{"type":"sit","client_seed":"third"}`)
	for seat, player := range g.players {
		g.hands = append(g.hands, g.onlyHand(seat, player.call("GET", g.path, "")))
	}
	g.wantHands("the answer to the sit that rolls", lastSeat, g.hands[2])
	for _, what := range []string{"a move's answer", "a retried move's answer"} {
		_, answer := g.players[0].try("POST", g.path+"/moves", firstBid, firstBidsKey)
		g.wantHands(what, answer, g.hands[0])
	}
	return g
}

// onlyHand requires a Game to have one hand, at the viewer's own seat.
func (g *liarsTable) onlyHand(seat int, game []byte) string {
	hands := handsIn(game)
	if len(hands) != 1 || !bytes.Contains(game, fmt.Appendf(nil, `"player":%q,%s`, g.players[seat].ID, hands[0])) {
		g.t.Fatalf("seat %d is shown %s", seat+1, game)
	}
	return hands[0]
}

func (g *liarsTable) wantHands(what string, text []byte, want ...string) {
	g.t.Helper()
	if got := handsIn(text); !slices.Equal(got, want) {
		g.t.Errorf("%s has the hands %s, want %s", what, got, want)
	}
}

func TestOnlyItsSeatIsShownALiveHand(t *testing.T) {
	g := openLiars(t)
	staff := staffOf(t, g.url, g.data)
	outsiders := []client{join(t, g.url), {t: t, url: g.url}, staff}
	for _, viewer := range outsiders {
		g.wantHands("an outsider's Game", viewer.call("GET", g.path, ""))
	}
	for _, player := range g.players {
		behalf := staff.call("GET", g.path+"?player="+player.ID, "")
		wantText(t, string(behalf), `"viewer":"`+player.ID)
		g.wantHands("staff's view as a player", behalf)
		g.wantHands("a player's export", player.call("GET", "/api/v1/me/export", ""))
	}
	for _, viewer := range slices.Concat(g.players, outsiders) {
		wantText(t, string(viewer.call("GET", g.path+"/replay", "")), "cup_filled")
		for _, route := range []string{"/replay", "/replay?unveil=true", "/replay?raw=true", "/proof", "/audit", "/advice", "/review"} {
			_, answer := viewer.try("GET", g.path+route, "", nil)
			g.wantHands(route, answer)
		}
		g.wantHands("a stream", []byte(strings.Join(viewer.streamed(g.path+"/events", `"last_bid"`), "")))
	}
	_, borrowed := g.players[1].try("GET", g.path+"?player="+g.players[0].ID, "", nil)
	if hands := handsIn(borrowed); len(hands) > 0 {
		g.onlyHand(1, borrowed)
	}
	_, sameKey := g.players[2].try("POST", g.path+"/moves", firstBid, firstBidsKey)
	wantText(t, string(sameKey), "not_your_turn")
	g.wantHands("a refusal", sameKey)

	export := run(t, "export", "--server", g.url, "--data", g.data)
	wantText(t, export, "cup_filled")
	g.wantHands("the log's export", []byte(export))
	g.wantHands("the data folder", stored(t, g.data))

	// The same search does find them once a call has lifted the cups.
	g.players[1].call("POST", g.path+"/moves", `{"type":"call"}`)
	wantText(t, string(stored(t, g.data)), g.hands[2])
}

func TestAFinishedGameShowsEveryHandAndProvesWhatWasShown(t *testing.T) {
	g := openLiars(t)
	saved := g.players[1].call("GET", g.path, "")
	// Nobody calls, so no fact ever has a die.
	g.players[0].call("POST", g.path+"/moves", `{"type":"leave"}`)
	g.players[2].call("POST", g.path+"/moves", `{"type":"leave"}`)

	stranger := client{t: t, url: g.url}
	g.wantHands("the finished Game", stranger.call("GET", g.path, ""), g.hands...)
	var replay struct{ Items []json.RawMessage }
	check(t, json.Unmarshal(stranger.call("GET", g.path+"/replay", ""), &replay))
	g.wantHands("the replay of the first bid", replay.Items[eventsSoFar-1], g.hands...)
	wantText(t, string(g.players[1].call("GET", g.path, "")), `"result":"won"`)
	wantText(t, string(g.players[0].call("GET", g.path, "")), `"result":"lost"`)

	proof := save(t, stranger.call("GET", g.path+"/proof", ""))
	wantText(t, run(t, "verify", proof, "--against", save(t, saved)), "The saved Game matches")
	altered := bytes.Clone(saved)
	die := &altered[bytes.Index(saved, []byte(g.hands[1]))+len(`"dice":[`)]
	*die = '1' + (*die-'0')%6
	out, err := program(t, "verify", proof, "--against", save(t, altered)).CombinedOutput()
	if err == nil {
		t.Error("an altered hand is verified")
	}
	wantText(t, string(out), "the seed gives")

	g.players[0].call("POST", g.path+"/next", `{"client_seed":"again"}`)
	g.players[1].call("POST", g.path+"/next", `{"client_seed":"again"}`)
	g.onlyHand(2, g.players[2].call("POST", g.path+"/next", `{"client_seed":"again"}`))
}
