package admin_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// playOnce plays a whole game: one hand of Blackjack for 10.00, or one move of anything else.
func playOnce(h *ht.House, player games.PlayerID, kind string) {
	_, _ = h.House.Refill(context.Background(), player, nil) // refused unless they need one
	game := h.Begin(player, kind, "")
	if kind == "blackjack" {
		h.Play(player, game.ID, `{"type":"bet","cents":1000}`)
	}
	h.Play(player, game.ID, `{"type":"leave"}`)
}

// countInLog works a line's figures out from the events, for one kind or for all.
func countInLog(log []*event.Event, zone *time.Location, from, to, kind string) (want projections.Figures) {
	kinds, players, before := map[games.ID]string{}, map[games.PlayerID]bool{}, map[games.PlayerID]bool{}
	for _, e := range log {
		if e.Type == event.Started {
			kinds[e.Game] = e.Kind
		}
		date, isOfKind := e.At.Time().In(zone).Format(time.DateOnly), e.Game != "" && (kind == "" || kind == kinds[e.Game])
		switch {
		case date < from && isOfKind:
			before[e.By.Player()] = true
		case date < from || date > to:
		case isOfKind:
			players[e.By.Player()] = true
			want.Games += lo.Ternary[int64](e.Type == event.Started, 1, 0)
			want.Moves += lo.Ternary[int64](e.Type == event.Moved, 1, 0)
			want.Wagered += lo.Ternary[games.Cents](bytes.Contains(e.Move, []byte("bet")), 1000, 0)
			want.Net += lo.SumBy(e.Chips, func(c event.Chips) games.Cents { return c.Change })
		}
	}
	want.Players = int64(len(players))
	want.NewPlayers = int64(len(lo.OmitByKeys(players, lo.Keys(before))))
	return want
}

func TestAReportAgreesWithTheLog(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	c.set(`{"time_zone":"Europe/Berlin"}`).Want(200)
	random, players := rand.New(rand.NewPCG(3, 4)), []games.PlayerID{c.Join()}
	for range 130 {
		if random.IntN(15) == 0 {
			players = append(players, c.Join())
		}
		playOnce(c.House, players[random.IntN(len(players))], []string{"blackjack", "klondike"}[random.IntN(2)])
		c.Advance(time.Duration(random.IntN(20)) * time.Hour)
	}
	log, zone, staff := c.Events(), c.Accounts.Zone(), c.as(keys.Auditor)
	for _, query := range []string{"by=day", "by=week", "by=month", "by=week&from=2026-03-11&to=2026-04-09", "by=month&from=2026-03-29&to=2026-03-30", "by=month&kind=klondike"} {
		lines := all[admin.ReportLine](staff, "/admin/reports?"+query)
		if len(lines) == 0 {
			t.Errorf("%s has no lines", query)
		}
		for _, line := range lines {
			_, kind, _ := strings.Cut(query, "kind=")
			for _, got := range append(line.Kinds, admin.KindFigures{Kind: kind, Figures: line.Figures}) {
				if want := countInLog(log, zone, line.From, line.To, got.Kind); got.Figures != want {
					t.Errorf("%s has %+v from %s, and the log has %+v", query, got, line.From, want)
				}
			}
		}
	}
	// A short period is counted from its own days, and a long one from those before it.
	dates := []string{"2026-02-01", "2026-03-05", "2026-03-06", "2026-03-20", "2026-06-01"}
	for i, from := range dates {
		for _, to := range dates[i:] {
			wantIn(t, staff.Get("/admin/reports/players?from="+from+"&to="+to), fmt.Sprintf(`"players":%d}`, countInLog(log, zone, from, to, "").Players))
		}
	}
	march, want := ht.Rows(staff.Get("/admin/reports?by=month&format=csv"))[0], countInLog(log, zone, "2026-03-01", "2026-03-31", "blackjack")
	if march["kinds.blackjack.games"] != fmt.Sprint(want.Games) || march["kinds.blackjack.net"] != want.Net.String() || march["kinds.deal.games"] != "" {
		t.Errorf("the spreadsheet has %v, and the log has %+v", march, want)
	}
	edges := ht.As[admin.PeriodReport](staff.Get("/admin/reports")).Edges
	// A hand's result has a standard deviation of about one stake.
	if len(edges) != 1 || edges[0].Band == nil || *edges[0].Band < 25 || *edges[0].Band > 50 {
		t.Errorf("the edges are %+v", edges)
	}
	for _, bad := range []string{"by=year", "from=March", "from=2026-03-02&to=2026-03-01", "kind=poker", "cursor=7", "format=xml"} {
		staff.Get("/admin/reports?" + bad).Want(422)
	}
	c.WantViewsEqualARebuild()
}

func TestEveryListTakesCSV(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	site := web.New(h.Services(), web.Policy{})
	api.Mount(site, h.Features)
	admin.Mount(site, h.Features)
	document, lists := site.API.OpenAPI(), 0
	for path, item := range document.Paths {
		if item.Get == nil || item.Get.Responses["200"].Content["application/json"] == nil {
			continue
		}
		answer := document.Components.Schemas.SchemaFromRef(item.Get.Responses["200"].Content["application/json"].Schema.Ref)
		if answer != nil && answer.Properties["items"] != nil && (strings.Contains(path, "/admin/") || strings.HasSuffix(path, "/standings")) {
			lists++
			if !slices.ContainsFunc(item.Get.Parameters, func(p *huma.Param) bool { return p.Name == "format" }) {
				t.Errorf("%s takes no format", path)
			}
		}
	}
	if lists < 9 {
		t.Errorf("only %d lists were found", lists)
	}
}

func TestACSVHasTheWholeFilteredListWithTextAsText(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	var joining errgroup.Group
	for range 1001 {
		joining.Go(func() error {
			_, err := c.House.House.Join(t.Context(), house.NewPlayerID())
			return err
		})
	}
	c.Check(joining.Wait())
	name, _ := json.Marshal(`=HYPERLINK("x");+1, é`)
	id := ht.As[api.NewPlayer](c.as("").Post("/players", fmt.Sprintf(`{"name":%s}`, name))).ID
	c.as(keys.Admin).Post("/admin/players/"+string(id)+"/debit", `{"cents":1250,"reason":"-1"}`).Want(200)
	read := func(path string) []map[string]string { return ht.Rows(c.as(keys.Auditor).Get(path + "&format=csv")) }
	for _, query := range []string{"limit=5", "sort=name"} {
		if ids := lo.UniqMap(read("/admin/players?"+query), func(row map[string]string, _ int) string { return row["id"] }); len(ids) != 1002 {
			t.Errorf("%s has %d players", query, len(ids))
		}
	}
	if rows := read("/admin/players?q=hyper"); len(rows) != 1 || rows[0]["name"] != `'=HYPERLINK("x");'+1, é` || rows[0]["balance"] != "187.50" {
		t.Errorf("the rows are %v", rows)
	}
	if act := read("/admin/acts?by=support")[0]; act["change"] != "-12.50" || act["reason"] != "'-1" {
		t.Errorf("the act is %v", act)
	}
	for _, path := range []string{"/admin/games", "/admin/staff", "/admin/reports", "/contests", "/raffles", "/draws", "/leaderboards/deal"} {
		read(path + "?")
	}
	c.as("").Get("/admin/players?format=csv").Want(401)
}

func TestAVerdictSumsUpAGiftToEveryone(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	for i := range 30 {
		credit := "/admin/players/" + string(c.Join()) + "/credit"
		c.as(keys.Admin).Post(credit, `{"cents":500,"reason":"Christmas"}`).Want(200)
		c.as(keys.Admin).Post(credit, fmt.Sprintf(`{"cents":1,"reason":"seat %d"}`, i)).Want(200)
	}
	verdict, err := audit.Auditor{Catalog: c.Catalog}.Verify(t.Context(), bytes.NewReader(c.Export()))
	c.Check(err)
	notes := lo.Filter(verdict.Checks, func(check audit.Check, _ int) bool { return check.Name == "credit" })
	if len(notes) != 11 || !strings.Contains(notes[0].Detail, `credited 150.00 in all to 30 players, for the reason "Christmas"`) ||
		!strings.Contains(notes[10].Detail, "0.21 in all to 21 players, for other reasons") {
		t.Errorf("the notes are %v", notes)
	}
}

func TestAPlayerCountsOnceWhenTheDateGoesBack(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	player, dates := c.Join(), map[string]string{}
	for _, zone := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		c.set(`{"time_zone":"` + zone + `"}`).Want(200)
		c.Begin(player, "deal", "")
		dates[zone] = c.Now().In(c.Accounts.Zone()).Format(time.DateOnly)
	}
	earlier, later := dates["Pacific/Pago_Pago"], dates["Pacific/Kiritimati"]
	for _, period := range [][2]string{{earlier, earlier}, {earlier, later}, {later, later}} {
		wantIn(t, c.as(keys.Auditor).Get("/admin/reports/players?from="+period[0]+"&to="+period[1]), `"players":1}`)
	}
}
