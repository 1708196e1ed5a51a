package gametest_test

import (
	"math"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/api"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/gametest/testdata/highlow"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/simulate"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func withHighLow(c *server.Config) {
	// A reader of the guide may have put a copy in the real catalog.
	c.Catalog = slices.DeleteFunc(c.Catalog, func(k games.Kind) bool { return k.About().Kind == "highlow" })
	c.Catalog = append(c.Catalog,
		games.KindOf(highlow.Rules{}),
	)
}

func TestOneLineInTheCatalogIsEnough(t *testing.T) {
	kind := games.KindOf(highlow.Rules{})
	t.Run("the common suite", func(t *testing.T) { suite(t, kind) })
	t.Run("REST", checkServed)
	t.Run("the plain board", checkPlainBoard)
	t.Run("simulation", func(t *testing.T) {
		report, err := simulate.Run(t.Context(), simulate.Plan{Kind: kind, Rounds: 20_000, Seed: 1})
		if err != nil || report.HouseEdge == nil || math.Abs(*report.HouseEdge-kind.About().Edges["standard"]) > 4*report.StdError {
			t.Fatalf("got %+v, %v", report, err)
		}
	})
}

func checkServed(t *testing.T) {
	h := ht.Start(t, withHighLow)
	site := web.New(h.Services(), web.Policy{})
	api.Mount(site)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	player := ht.Caller{T: t, URL: server.URL + web.Prefix}.Join()

	document := ht.Caller{T: t, URL: server.URL}.Get("/openapi.json").Want(200).Body
	for _, part := range []string{"Options", "Move", "Fact", "View"} {
		if !strings.Contains(document, `"#/components/schemas/Highlow`+part+`"`) {
			t.Errorf("the OpenAPI document has no Highlow%s", part)
		}
	}

	path := "/games/" + string(ht.As[replay.Game](player.Post("/games", `{"kind":"highlow"}`)).ID)
	player.Post(path+"/moves", `{"type":"higher"}`).WantProblem(409, "no_bet")
	player.Post(path+"/moves", `{"type":"fold"}`).WantProblem(422, "unknown_move")
	player.Post(path+"/moves", `{"type":"bet"}`).Want(200)
	game := ht.As[replay.Game](player.Post(path+"/moves", `{"type":"higher"}`))
	net := int64(h.Balance(game.Player) - games.StartingBalance)
	if !game.Over || net != 3_00 && net != -10_00 {
		t.Fatalf("%d cents came of %+v", net, game)
	}
	h.Sync()
	if frames := player.Get(path + "/replay").Want(200).Body; !strings.Contains(frames, `"hole_shown"`) {
		t.Errorf("the replay is %s", frames)
	}
	if verdict := ht.As[audit.Verdict](player.Get(path + "/audit")); !verdict.OK {
		t.Errorf("the audit gives %+v", verdict)
	}
	if stats := ht.As[web.List[projections.Stats]](player.Get("/me/stats")).Items; len(stats) != 1 || *stats[0].Best != net {
		t.Errorf("the statistics are %+v", stats)
	}
	if leaders := ht.As[web.List[api.Leader]](player.Get("/leaderboards/highlow")).Items; len(leaders) != 1 || leaders[0].Score != net {
		t.Errorf("the leaders are %+v", leaders)
	}
	h.WantAuditPasses()
}

func checkPlainBoard(t *testing.T) {
	b := browsertest.Start(t, withHighLow)
	b.Visit("/")
	b.Find(`a[href="/play/highlow"]`)
	b.Look("plain-lobby")
	game := b.Sit(`{"kind":"highlow","practice":{"deck":["4H","QS"]}}`)
	b.Click(`.felt [data-key="Bet"]`)
	b.Find(`.felt [data-card="4H"]`)
	b.Look("plain-board")
	// The board ignores a click that comes as quickly as the second half of a double tap.
	for !b.House.Game(game.Player, game.ID).Over {
		b.Click(`.felt [data-key="Higher"], .felt [data-card="QS"]`)
		b.Settle()
	}
	b.WantText("Play again")
	b.WantText("3.00")
	b.Look("plain-board-over")
	b.Click(`[data-key="new-game"]`)
	b.Until(`document.querySelector("dialog .field")?.textContent === "Stake10.0050.00"`)
	b.Look("plain-new-game")
	b.Visit("/games/" + string(game.ID) + "#v=3")
	b.Find(`.felt [data-card="QS"]`)
	b.Look("plain-replay")
	b.Visit("/history")
	b.WantText("Higher or Lower")
	b.WantText("3.00")
}

func TestATieLoses(t *testing.T) {
	table := gametest.Start(t, highlow.Rules{}, gametest.Setup{Deck: "7H 7S"})
	table.WantRefused(highlow.Move{Type: "higher"}, "no_bet")
	table.Play(highlow.Move{Type: "bet"}, highlow.Move{Type: "higher"})
	table.WantBalance(190_00)
}

func TestTheGuideQuotesTheSource(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	source := read("testdata/highlow/highlow.go") + read("guide_test.go")
	excerpts := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/adding-a-game.md"), -1)
	if len(excerpts) == 0 {
		t.Error("the guide has no code")
	}
	for _, excerpt := range excerpts {
		if !strings.Contains(source, excerpt[1]) {
			t.Errorf("the source does not have:\n%s", excerpt[1])
		}
	}
}
