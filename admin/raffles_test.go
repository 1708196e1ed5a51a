package admin_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

type club struct {
	*ht.House
	anyone, organiser, auditor ht.Caller
}

func startClub(t *testing.T, adjust ...func(*server.Config)) club {
	h, as := serve(t, adjust...)
	c := club{h, as(""), as(keys.Organiser), as(keys.Auditor)}
	for _, caller := range []*ht.Caller{&c.anyone, &c.organiser, &c.auditor} {
		caller.URL += web.Prefix
	}
	return c
}

func raffleBody(list string) string {
	return `{"title":"Spring","prizes":["A hamper","A mug"],"closes_in":"1m"` + list + `}`
}

func tickets(count int) string {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, `Ticket é%d\n`, n)
	}
	return `,"entrants":"` + lines.String() + `"`
}

// open gives the raffle's path.
func (c club) open(list string, headers ...string) string {
	return "/raffles/" + string(ht.As[replay.Game](c.organiser.Post("/admin/raffles", raffleBody(list), headers...).Want(201)).ID)
}

func gameOf(path string) string { return strings.Replace(path, "/raffles/", "/games/", 1) }

func (c club) raffle(path string) admin.RaffleWinners {
	return ht.As[admin.RaffleWinners](c.organiser.Get("/admin" + path))
}

func (c club) all(query string) []projections.Raffle {
	return ht.As[web.List[projections.Raffle]](c.anyone.Get("/raffles" + query)).Items
}

func (c club) links(path string) [][]string {
	rows, err := csv.NewReader(strings.NewReader(c.organiser.Get("/admin" + path + "/entrants.csv").Want(200).Body)).ReadAll()
	c.Check(err)
	return rows
}

func (c club) holders(text string) (found []string) {
	c.Check(filepath.WalkDir(c.DataDir, func(path string, _ fs.DirEntry, _ error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(text)) {
			found = append(found, path)
		}
		return nil
	}))
	return found
}

func TestEveryEntrantFindsTheirLineAndTheLogNamesNobody(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	labels := []string{"Quince Zebra", "=SUM(A1)", "<b>x</b> & 100% + #", "李雷", "Quince Zebra II"}
	var given []string
	for i, label := range labels {
		given = append(given, fmt.Sprintf(`{"label":%q,"weight":%d}`, label, i+1))
	}
	path := c.open(`,"entrants":[`+strings.Join(given, ",")+`]`, "Idempotency-Key", "1")
	list, rows := c.anyone.Get(path+"/entries").Want(200).Body, c.links(path)
	if view := c.raffle(path); view.Phase != raffle.Sealed || view.EntriesHash != fmt.Sprintf("%x", sha256.Sum256([]byte(list))) {
		t.Fatalf("%+v has the list %s", view, list)
	}
	if !slices.Equal(rows[0], []string{"number", "label", "salt", "link"}) || rows[2][1] != "'=SUM(A1)" {
		t.Errorf("the links are %q", rows)
	}
	want := ""
	for i, row := range rows[1:] {
		page, fragment, _ := strings.Cut(row[3], "#")
		secret, err := url.ParseQuery(fragment)
		if err != nil || secret.Get("label") != labels[i] || secret.Get("salt") != row[2] || !strings.HasSuffix(page, path) {
			t.Errorf("row %q: %v", row, err)
		}
		want += fmt.Sprintf("%d %x %d\n", i+1, sha256.Sum256([]byte(row[2]+":"+labels[i])), i+1)
	}
	if list != want || rows[1][2] == rows[5][2] {
		t.Errorf("the list is\n%s, and the links give\n%s", list, want)
	}
	c.organiser.Do("DELETE", "/admin"+path+"/entrants", "").WantProblem(409, "raffle_live")
	c.anyone.Join().Post(gameOf(path)+"/moves", `{"type":"enter"}`).WantProblem(409, "listed_raffle")

	c.Wait(time.Minute)
	drawn := c.raffle(path)
	for _, winner := range drawn.Winners {
		if winner.Label != labels[winner.Entry-1] || len(drawn.Winners) != 2 || drawn.Winners[1].Text != "A mug" {
			t.Errorf("the winners are %+v", drawn.Winners)
		}
	}
	if export := string(c.Export()); strings.Contains(export, "Quince") || strings.Contains(export, rows[1][2]) || c.holders("Quince Zebra") != nil {
		t.Errorf("a label or a salt is in the log, or is stored unencrypted")
	}

	for range 2 {
		c.organiser.Do("DELETE", "/admin"+path+"/entrants", "").Want(200)
	}
	if files, after := c.holders("Quince Zebra"), c.raffle(path); files != nil || after.Labels != "erased" || after.Winners[0].Label != "" {
		t.Errorf("after the erasure: %q, %+v", files, after)
	}
	c.organiser.Get("/admin"+path+"/entrants.csv").WantProblem(409, "entrants_erased")
	if verdict := ht.As[audit.Verdict](c.anyone.Get(gameOf(path) + "/audit")); !verdict.OK || verdict.Assurance != audit.ByHouse {
		t.Errorf("the verdict is %+v", verdict)
	}
	if acts := ht.As[web.List[admin.Act]](c.auditor.Get("/admin/acts")).Items; len(acts) != 2 || acts[0].Type != "entrants_erased" || acts[0].Game != drawn.ID {
		t.Errorf("the acts are %+v", acts)
	}
}

func TestPlayersEnterOnceAndOnlyUntilTheClose(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	path, empty := c.open(""), c.open(`,"entrants":null`)
	player, moves := c.anyone.Join(), gameOf(path)+"/moves"
	player.Do("PATCH", "/me", `{"name":"Maple"}`).Want(200)
	player.Post("/games", `{"kind":"raffle"}`).WantProblem(422, "house_only")
	player.Post(moves, `{"type":"enter"}`).Want(200)
	player.Post(moves, `{"type":"enter"}`).WantProblem(409, "already_entered")
	player.Post(moves, `{"type":"draw"}`).WantProblem(409, "house_move")
	c.anyone.Get(path+"/entries").WantProblem(409, "not_sealed")
	c.Advance(time.Minute)
	c.anyone.Join().Post(moves, `{"type":"enter"}`).Want(409)
	c.Wait(0)

	var view raffle.View
	c.Check(json.Unmarshal(ht.As[replay.Game](player.Get(gameOf(path))).View, &view))
	if winners := c.raffle(path).Winners; *view.Yours != (raffle.Yours{Entry: 1, Prize: 1}) || len(winners) != 1 || winners[0].Label != "Maple" {
		t.Errorf("the player sees %+v, and staff %+v", view, winners)
	}
	if own := ht.As[web.List[projections.GameSummary]](player.Get("/games")).Items; len(own) != 1 || own[0].Kind != raffle.Kind {
		t.Errorf("the player's games are %+v", own)
	}
	if nobody := c.raffle(empty); nobody.Phase != raffle.Drawn || len(nobody.Winners) != 0 || c.anyone.Get(empty+"/entries").Want(200).Body != "" {
		t.Errorf("a raffle without entrants is %+v", nobody)
	}
	c.organiser.Post("/admin"+path+"/redraw", `{"prize":2,"reason":"r"}`).WantProblem(409, "not_won")
	c.organiser.Post("/admin"+path+"/redraw", `{"prize":1,"reason":"r"}`).WantProblem(409, "nobody_left")
}

func TestABadRaffleIsRefusedAndLeavesNothing(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	for body, code := range map[string]string{
		raffleBody(`,"entrants":[]`):                                       "invalid_entrants",
		raffleBody(`,"entrants":""`):                                       "invalid_entrants",
		raffleBody(`,"entrants_file":""`):                                  "invalid_entrants",
		raffleBody(`,"entrants":"name,weight\na,1\nb,-2"`):                 "invalid_entrants",
		raffleBody(`,"entrants":["a"],"entrants_file":"YQ=="`):             "invalid_value",
		`{"title":"t","prizes":[],"closes_in":"1m"}`:                       "invalid_prizes",
		`{"title":"t","prizes":["a"," "],"closes_in":"1m"}`:                "invalid_prizes",
		`{"prizes":["a"],"closes_in":"1m"}`:                                "invalid_title",
		`{"title":"t","prizes":["a"],"closes_in":"-1m","entrants":["a"]}`:  "invalid_value",
		`{"title":"t","prizes":["a"],"closes_in":"soon","entrants":["a"]}`: "invalid_value",
	} {
		c.organiser.Post("/admin/raffles", body).WantProblem(422, code)
	}
	c.auditor.Post("/admin/raffles", raffleBody("")).WantProblem(403, "read_only")
	file := base64.StdEncoding.EncodeToString([]byte("\xef\xbb\xbfName;Tickets\r\nA;2\r\n\r\nB;3\r\na;1\r\n"))
	if preview := ht.As[roster.Preview](c.organiser.Post("/admin/raffles/preview", raffleBody(`,"columns":{"repeats":"separate"},"entrants_file":"`+file+`"`))); preview.Count != 3 || preview.TotalWeight != 6 || len(preview.Repeated) != 1 {
		t.Errorf("the preview is %+v", preview)
	}
	if len(c.all(""))+len(c.Accounts.Lists()) > 0 {
		t.Error("something was kept")
	}
	other := c.Begin(c.Join(), "klondike", "").ID
	c.organiser.Post("/admin/raffles/"+string(other)+"/void", `{"reason":"r"}`).WantProblem(404, "raffle_not_found")
	c.anyone.Get("/raffles/"+string(other)+"/entries").WantProblem(404, "raffle_not_found")
}

func TestARaffleSentTwiceOpensOnce(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	var sending errgroup.Group
	for range 4 {
		sending.Go(func() error {
			reply, err := c.organiser.Try("POST", "/admin/raffles", raffleBody(tickets(600)), "Idempotency-Key", "k")
			if err == nil && reply.Status != 201 {
				err = fmt.Errorf("got %s", reply.Body)
			}
			return err
		})
	}
	c.Check(sending.Wait())
	c.organiser.Post("/admin/raffles", raffleBody(tickets(5)), "Idempotency-Key", "k").WantProblem(422, "idempotency_key_reused")
	if all := c.all(""); len(all) != 1 || all[0].Entries != 600 || len(c.Accounts.Lists()) != 1 {
		t.Errorf("there are %+v, with the labels %q", all, c.Accounts.Lists())
	}
}

func TestAListThatWasCutOffIsFinishedByTheHouse(t *testing.T) {
	t.Parallel()
	for delivered := range 4 {
		c := startClub(t)
		c.Check(c.Accounts.PutList(t.Context(), "orphan", "of a raffle that never opened"))
		c.Wire.Doom(append(make([]ht.Fate, delivered), slices.Repeat([]ht.Fate{ht.Lost}, 100_000)...)...)
		c.organiser.Post("/admin/raffles", raffleBody(tickets(600))).WantProblem(503, "unavailable")
		c.Stop()
		c.Wire.Doom()
		c.Restart()
		ht.Await(t, "each list has a sealed raffle", func() bool {
			c.Sync()
			sealed, err := c.Views.Raffles(projections.RaffleFilter{Phase: raffle.Sealed, Limit: -1})
			c.Check(err)
			return len(sealed) == min(delivered, 1) && len(c.Accounts.Lists()) == len(sealed)
		})
		c.Wait(time.Minute)
	}
}

func TestAnOutageAcrossTheCloseVoidsOnlyWhatWasNotSealed(t *testing.T) {
	t.Parallel()
	c := startClub(t, ht.StartBeacon(t).Use)
	open, listed := c.open(""), c.open(tickets(3))
	c.Stop()
	c.Advance(time.Hour)
	c.Restart()
	c.Wait(0)
	c.Sync()
	for path, want := range map[string]raffle.Phase{open: raffle.Void, listed: raffle.Drawn} {
		if got, err := c.Views.Raffle(games.ID(filepath.Base(path))); got.Phase != want {
			t.Errorf("got %+v, want it %s: %v", got, want, err)
		}
	}
}

func TestRedrawsAndVoidsAllShow(t *testing.T) {
	t.Parallel()
	c := startClub(t, ht.StartBeacon(t).Use)
	mistake := c.open(tickets(2))
	c.organiser.Post("/admin"+mistake+"/void", `{"reason":"the wrong list"}`).Want(200)
	path := c.open(tickets(5))
	redraw := func(of string, prize int) ht.Reply {
		return c.organiser.Post("/admin"+of+"/redraw", fmt.Sprintf(`{"prize":%d,"reason":"no answer"}`, prize))
	}
	pathOf := func(r ht.Reply) string { return "/raffles/" + string(ht.As[replay.Game](r.Want(201)).ID) }
	redraw(path, 1).WantProblem(409, "not_won")
	c.Wait(time.Minute)
	c.organiser.Post("/admin"+path+"/void", `{"reason":"r"}`).WantProblem(409, "draw_sealed")
	c.Wait(time.Minute)
	redraw(path, 3).WantProblem(422, "invalid_value")

	voided := pathOf(redraw(path, 2))
	redraw(path, 2).WantProblem(409, "already_redrawn")
	redraw(path, 1).WantProblem(409, "redraw_under_way")
	c.organiser.Post("/admin"+voided+"/void", `{"reason":"they answered"}`).Want(200)
	won := map[string]bool{}
	for _, winner := range c.raffle(path).Winners {
		won[winner.Label] = true
	}
	of, prize := path, 2
	for range 3 {
		again := pathOf(redraw(of, prize))
		c.Wait(time.Minute)
		drawn := c.raffle(again)
		if winner := drawn.Winners[0]; won[winner.Label] || winner.Text != "A mug" || drawn.Entries != 5-len(won) || len(c.links(again)) != drawn.Entries+1 {
			t.Fatalf("after %v: %+v", won, drawn)
		}
		if parent := c.raffle(of); drawn.Redraw.Of != parent.ID || !slices.Contains(parent.Redraws, drawn.ID) {
			t.Errorf("%+v and %+v do not name each other", parent, drawn)
		}
		won[drawn.Winners[0].Label], of, prize = true, again, 1
	}
	redraw(path, 1).WantProblem(409, "nobody_left")
	if game := ht.As[replay.Game](c.anyone.Get(gameOf(path))); "/raffles/"+string(game.FollowedBy) != voided {
		t.Errorf("the raffle is followed by %q", game.FollowedBy)
	}
	if related := c.all("?related=" + filepath.Base(of)); len(related) != 6 || related[5].Void.Reason != "the wrong list" || len(c.all("?phase=void")) != 2 {
		t.Errorf("the related raffles are %+v", related)
	}
}

func TestAMailMergeGetsOneRowForEachPerson(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	path := c.open(`,"entrants":"Name,Ticket numbers\nOak,1-3\nElm,4\nOak,7\n"`)
	rows, err := csv.NewReader(strings.NewReader(c.organiser.Get("/admin" + path + "/entrants.csv?by_person=true").Want(200).Body)).ReadAll()
	c.Check(err)
	tickets := c.links(path)
	if len(rows) != 3 || rows[1][0] != "1, 2, 3, 7" || rows[2][0] != "4" || len(tickets) != 6 || rows[1][3] != tickets[5][3] {
		t.Errorf("the people are %q, and the tickets %q", rows, tickets)
	}
}
