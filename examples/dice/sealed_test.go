package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/dice/whist"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// whistTable is Nomination Whist for two, in the running program.
type whistTable struct {
	t               *testing.T
	url, data, path string
	players         []client
}

type whistGame struct {
	ID      string
	Version int
	Over    bool
	View    whist.View
	Moves   []json.RawMessage
	Deal    struct {
		Cards []struct{ Salt string }
		Keys  []struct{ Key string }
	}
}

func parse[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	check(t, json.Unmarshal(text, &value))
	return value
}

func serveWhist(t *testing.T, house string) *whistTable {
	g := &whistTable{t: t, data: t.TempDir()}
	g.url = serveHouse(t, house, g.data)
	g.players = []client{join(t, g.url), join(t, g.url)}
	g.open()
	return g
}

func (g *whistTable) open() {
	opened := g.players[0].call("POST", "/api/v1/games", `{"kind":"whist","options":{"seats":2,"turn_seconds":120}}`)
	g.path = "/api/v1/games/" + parse[whistGame](g.t, opened).ID
	g.move(1, `{"type":"sit","client_seed":"second"}`)
}

func (g *whistTable) game(seat int) whistGame {
	return parse[whistGame](g.t, g.players[seat].call("GET", g.path, ""))
}

func (g *whistTable) move(seat int, move string) { g.players[seat].call("POST", g.path+"/moves", move) }

const secretBid = `{"type":"bid","tricks":4}`

// playUntil makes the first listed move of whoever has one, until the opener's Game is as wanted.
func (g *whistTable) playUntil(done func(whistGame) bool) {
	for seat := 0; !done(g.game(0)); seat = 1 - seat {
		if moves := g.game(seat).Moves; len(moves) > 1 {
			g.move(seat, string(moves[0]))
		}
	}
}

func isSecondDeal(game whistGame) bool { return game.View.Deal == 2 }

// leadToAChoice has the opener lead a suit of which the other player has some cards, but not only. It gives that
// player's legal moves, and a revoke. The house's shuffle cannot be fixed, so it opens tables until one allows that.
func (g *whistTable) leadToAChoice() (legal []string, revoke string) {
	for {
		for lead, led := range g.game(0).View.YourCards {
			legal, revoke = nil, ""
			for i, card := range g.game(1).View.YourCards {
				if move := fmt.Sprintf(`{"type":"play","position":%d,"card":"%v"}`, i+1, card); card.Suit() == led.Suit() {
					legal = append(legal, move)
				} else {
					revoke = move
				}
			}
			if legal != nil && revoke != "" {
				g.move(0, secretBid)
				g.move(1, secretBid)
				g.move(0, fmt.Sprintf(`{"type":"play","position":%d}`, lead+1))
				return append(legal, `{"type":"leave"}`), revoke
			}
		}
		g.move(0, `{"type":"leave"}`)
		g.open()
	}
}

// verify runs the example's own verifier on the table's proof.
func (g *whistTable) verify(args ...string) (verdict string, ok bool) {
	proof := save(g.t, g.players[0].call("GET", g.path+"/proof", ""))
	out, err := program(g.t, append([]string{"verify", proof}, args...)...).CombinedOutput()
	return strings.Join(strings.Fields(string(out)), " "), err == nil
}

func (g *whistTable) wantVerdict(wantOK bool, text string, args ...string) {
	g.t.Helper()
	if verdict, ok := g.verify(args...); ok != wantOK || !strings.Contains(verdict, text) {
		g.t.Errorf("verify passes: %v, want %v and %q, in:\n%s", ok, wantOK, text, verdict)
	}
}

// secretsOf gives a pattern for all that would tell of a seat's cards or of secretBid, however often its JSON is quoted.
func (g *whistTable) secretsOf(seat int) []string {
	own := g.game(seat)
	plainHash := sha256.Sum256([]byte(secretBid))
	patterns := []string{`"(tricks|your_bid|bid)\\*":4`, fmt.Sprintf("%x", plainHash[:16]), own.Deal.Keys[0].Key}
	for i, card := range own.View.YourCards {
		patterns = append(patterns, `"`+card.String()+`\\*"`, own.Deal.Cards[i].Salt)
	}
	return patterns
}

// everythingShownTo gives the answer of each route that tells a viewer of the game.
func (g *whistTable) everythingShownTo(viewer client) map[string]string {
	routes := []string{"/api/v1/me/export", "/api/v1/me", "/api/v1/games", strings.TrimPrefix(g.path, "/api/v1")}
	for _, route := range []string{"", "?player=" + g.players[0].ID, "/replay", "/replay?unveil=true", "/replay?raw=true", "/proof", "/audit", "/advice", "/review"} {
		routes = append(routes, g.path+route)
	}
	shown := map[string]string{}
	for _, route := range routes {
		_, answer := viewer.try("GET", route, "", nil)
		shown[route] = string(answer)
	}
	wantText(g.t, shown[g.path+"/replay?raw=true"], "bid_made")
	shown["the stream"] = strings.Join(viewer.streamed(g.path+"/events", fmt.Sprintf(`"version":%d,`, g.game(0).Version)), "")
	return shown
}

func TestNobodyElseIsEverGivenAHiddenCardOrBid(t *testing.T) {
	g := serveWhist(t, "example")
	staff := staffOf(t, g.url, g.data)
	g.players[0].try("POST", g.path+"/moves", secretBid, http.Header{"Idempotency-Key": {"my-bid"}})
	patterns := g.secretsOf(0)
	secrets := regexp.MustCompile(strings.Join(patterns, "|"))
	everyBid := regexp.MustCompile(`(\{"type":"bid","tricks":\d\},){6}`) // the other player's own list of moves
	wantNone := func(what, text string) {
		t.Helper()
		if found := secrets.FindString(everyBid.ReplaceAllString(text, "")); found != "" {
			t.Errorf("%s has %s", what, found)
		}
	}
	searchEverywhere := func() {
		for _, viewer := range []client{g.players[1], join(t, g.url), {t: t, url: g.url}, staff} {
			for route, answer := range g.everythingShownTo(viewer) {
				wantNone(route, answer)
			}
		}
		export := run(t, "export", "--server", g.url, "--data", g.data)
		wantText(t, export, "key_hash")
		wantNone("the log's export", export)
		wantNone("the replay command", run(t, "replay", g.game(0).ID, "--server", g.url, "--data", g.data))
		// Two letters in quotes turn up by chance in a binary file, so the folder is searched for the rest.
		folder := stored(t, g.data)
		for _, pattern := range patterns {
			if !strings.HasSuffix(pattern, `"`) && regexp.MustCompile(pattern).Match(folder) {
				t.Errorf("the data folder has %s", pattern)
			}
		}
	}
	searchEverywhere()
	wantNone("the other player's own stream", strings.Join(g.players[1].streamed("/api/v1/me/events", `"moves"`), ""))
	g.move(1, `{"type":"leave"}`)
	searchEverywhere()

	// The same search does find the bid, its key, and each card and salt, in the player's own replay.
	if found := secrets.FindAllString(string(g.players[0].call("GET", g.path+"/replay", "")), -1); len(slices.Compact(slices.Sorted(slices.Values(found)))) != len(patterns)-1 {
		t.Errorf("the player's own replay has only %q", found)
	}
	g.wantVerdict(true, "1 move whose legality depends on something that was never shown")
}

func TestASecretBidCanBeSentAgainAndItsLoggedHashTellsNothing(t *testing.T) {
	g := serveWhist(t, "example")
	key := http.Header{"Idempotency-Key": {"my-bid"}}
	for seat := range g.players {
		for range 2 {
			_, answer := g.players[seat].try("POST", g.path+"/moves", secretBid, key)
			if game := parse[whistGame](t, answer); game.Version != 3+seat || *game.View.YourBid != 4 {
				t.Fatalf("the bid is answered with %s", answer)
			}
		}
	}
	_, changed := g.players[0].try("POST", g.path+"/moves", `{"type":"bid","tricks":3}`, key)
	wantText(t, string(changed), "idempotency_key_reused")
	// The requests are alike, so a hash that anyone could work out would be logged twice.
	logged := regexp.MustCompile(`"body\\*":\\*"(\w+)`).FindAllSubmatch(g.players[0].call("GET", g.path+"/replay?raw=true", ""), -1)
	if len(logged) != 2 || bytes.Equal(logged[0][1], logged[1][1]) {
		t.Errorf("the log has the hashes %q", logged)
	}
}

func TestEveryListOfMovesFollowsSuit(t *testing.T) {
	g := serveWhist(t, "example")
	legal, revoke := g.leadToAChoice()
	follower := g.players[1]
	status, refusal := follower.try("POST", g.path+"/moves", revoke, nil)
	if status != http.StatusConflict {
		t.Errorf("a revoke is answered with %d", status)
	}
	wantText(t, string(refusal), "must_follow_suit")
	for what, texts := range map[string][]string{
		"the Game":           {string(follower.call("GET", g.path, ""))},
		"the refusal":        {string(refusal)},
		"the table's stream": follower.streamed(g.path+"/events", `"played"`),
		"the own stream":     follower.streamed("/api/v1/me/events", `"moves"`),
	} {
		if got, want := texts[len(texts)-1], `moves":[`+strings.Join(legal, ",")+"]"; !strings.Contains(got, want) {
			t.Errorf("%s does not have %s:\n%s", what, want, got)
		}
	}
}

func TestATableIsVerifiedLiveAndFinished(t *testing.T) {
	g := serveWhist(t, "example")
	g.move(0, secretBid)
	saved := g.players[0].call("GET", g.path, "")
	g.wantVerdict(true, "The saved Game matches", "--against", save(t, saved))
	g.wantVerdict(false, "your_bid", "--against", save(t, bytes.Replace(saved, []byte(`"your_bid":4`), []byte(`"your_bid":3`), 1)))
	held := g.game(0).View.YourCards[0]
	other := cards.FromValue(held.Value() + 1)
	g.wantVerdict(false, "your_cards", "--against", save(t, bytes.Replace(saved, fmt.Appendf(nil, `["%v"`, held), fmt.Appendf(nil, `["%v"`, other), 1)))

	g.playUntil(isSecondDeal)
	g.wantVerdict(true, "The table plays on")
	g.playUntil(func(game whistGame) bool { return game.Over })
	if verdict, ok := g.verify(); !ok || !strings.Contains(verdict, "All 30 cards shown") || strings.Contains(verdict, "never shown") {
		t.Errorf("the verdict on the finished game is %s", verdict)
	}
	wantText(t, run(t, "verify", save(t, []byte(run(t, "export", "--server", g.url, "--data", g.data)))), "At 1 table with sealed decks")
}

// lenient is a house that lets any card be played, and any number be bid.
type lenient struct{ whist.Rules }

func (lenient) JudgeOwn(func() whist.View, whist.Move) error { return nil }

func TestTheAuditFindsARevokeOnceTheHandIsShown(t *testing.T) {
	g := serveWhist(t, "lenient")
	_, revoke := g.leadToAChoice()
	g.move(1, revoke)
	g.wantVerdict(true, "depends on something that was never shown")
	g.playUntil(isSecondDeal)
	g.wantVerdict(false, "You must follow the suit")
}

func TestTheAuditFindsAnIllegalBidOnceItIsShown(t *testing.T) {
	g := serveWhist(t, "lenient")
	g.move(0, `{"type":"bid","tricks":9}`)
	g.playUntil(isSecondDeal)
	g.wantVerdict(false, "Bid 0 to 5 tricks")
}

// misreading is a house that shows every bid as one of no tricks.
type misreading struct{ whist.Rules }

func (m misreading) Decide(s *whist.State, move whist.Move, turn games.Turn) ([]whist.Fact, error) {
	facts, err := m.Rules.Decide(s, move, turn)
	for i := range facts {
		if facts[i].Bid != nil {
			facts[i].Bid = new(0)
		}
	}
	return facts, err
}

func TestTheAuditFindsABidThatIsOpenedAsAnother(t *testing.T) {
	g := serveWhist(t, "misreading")
	g.move(0, secretBid)
	g.playUntil(isSecondDeal)
	g.wantVerdict(false, ".bid")
}

func TestWhistIsSimulated(t *testing.T) {
	wantText(t, run(t, "simulate", "whist", "--rounds", "200", "--seed", "1"), "200")
}
