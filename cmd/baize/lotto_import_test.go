package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func writeFile(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestImportingResults(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	importing := func(exit int, source string) string {
		out, errs := baize(t, exit, "lotto", "import", source, "--server", server.url, "--data", data)
		return out + errs
	}
	const header = "Draw Date,Winning Numbers,Mega Ball\n"
	first := writeFile(t, "first.csv", header+"2024-12-31,1 2 3 4 5,6\n2025-01-03,50 40 30 20 10,7\n2025-01-07,11 12 13 14 15,8\n")
	wantText(t, importing(exitFine, first), "3 added, 0 already known")
	size := server.api.Get("/draws?lottery=megamillions").Body
	wantText(t, importing(exitFine, first), "0 added, 3 already known")
	for want, row := range map[string]string{"line 3": "2025-01-14,1 2 x 4 5,6", "white 71 is outside the pool of 1 to 70": "2025-01-14,1 2 3 4 71,6", "has not come yet": "2070-01-03,1 2 3 4 5,6"} {
		wantText(t, importing(exitUnable, writeFile(t, "bad.csv", header+"2025-01-10,1 2 3 4 9,6\n"+row+"\n")), want, "othing was imported")
	}
	if after := server.api.Get("/draws?lottery=megamillions").Body; after != size {
		t.Errorf("the history changed to %s", after)
	}

	portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, header+"2025-01-07,11 12 13 14 15,9\n2025-01-10,21 22 23 24 25,1\n")
	}))
	defer portal.Close()
	wantText(t, importing(exitFine, portal.URL+"/rows.csv?token=secret"), "2 added", "conflict on 2025-01-07", "where first.csv has 11 12 13 14 15 + 8")
	var got []string
	for cursor := ""; ; {
		page := ht.As[web.List[projections.Draw]](server.api.Get("/draws?lottery=megamillions&from=2025-01-01&limit=2&cursor=" + cursor))
		for _, draw := range page.Items {
			got = append(got, fmt.Sprint(draw.Date, draw.White, draw.Mega, " ", strings.TrimPrefix(draw.Source, portal.URL)))
		}
		if cursor = page.Next; cursor == "" {
			break
		}
	}
	if want := "[2025-01-10[21 22 23 24 25] 1 /rows.csv 2025-01-07[11 12 13 14 15] 8 first.csv 2025-01-03[10 20 30 40 50] 7 first.csv]"; fmt.Sprint(got) != want {
		t.Errorf("the year's draws are %v", got)
	}
	if report := ht.As[results.Report](server.api.Get("/draws/stats?lottery=megamillions")); report.Draws != 4 || len(report.Findings) != 1 || report.Findings[0].Kind != "conflict" {
		t.Errorf("the report is %+v", report)
	}
}

func TestALotteryOfOnesOwn(t *testing.T) {
	t.Parallel()
	const club = `{"name": "club", "title": "Club draw", "words": {"special": "joker"},
		"eras": [{"from": "2024-01-01", "white": {"drawn": 4, "balls": 20}, "special": {"drawn": 1, "balls": 10, "from_zero": true}}],
		"calendar": {"days": [{"day": "Monday"}]}}`
	definition := writeFile(t, "club.json", club)
	file := writeFile(t, "club.csv", "date,n1,n2,n3,n4,special\n2024-01-01,1,2,3,4,0\n2024-01-15,1,6,7,8,9\n")
	out, _ := baize(t, exitFound, "lotto", "audit", file, "--lottery-file", definition)
	wantText(t, out, "Club draw: 2 draws", "2024-01-08 missing")
	out, _ = baize(t, exitFine, "lotto", "check", file, "--lottery-file", definition, "--white", "1 2 3 9", "--specials", "0")
	wantText(t, out, "2024-01-01  1 2 3 4 + 0", "3 white balls and 1 joker ball: 1 draw", "1 white ball: 1 draw")
	_, errs := baize(t, exitUnable, "lotto", "check", file, "--lottery-file", definition, "--white", "1,2,3,21")
	wantText(t, errs, "white 21 is outside the pool of 1 to 20")
	_, errs = baize(t, exitUnable, "serve", "--data", t.TempDir(), "--lottery-file", writeFile(t, "bad.json", strings.Replace(club, "Monday", "Mon", 1)))
	wantText(t, errs, "bad.json: calendar.days[0].day: must be a weekday")

	data := t.TempDir()
	server := startServer(t, data, "--lottery-file", definition)
	importing := []string{"lotto", "import", file, "--lottery", "club", "--server", server.url, "--data", data}
	out, _ = baize(t, exitFine, append(importing, "--dry-run")...)
	wantText(t, out, "2 would be added", "line 2 is read as 2024-01-01, 1 2 3 4 + 0", "2024-01-08 missing", "Nothing was logged")
	out, _ = baize(t, exitFine, importing...)
	wantText(t, out, "2 added")
	wantText(t, server.api.Get("/lotteries?with_results=true").Body, `"title":"Club draw"`)
	server.kill()
	server = startServer(t, data) // which has kept the lottery's file
	wantText(t, server.api.Get("/draws?lottery=club").Want(200).Body, "club-2024-01-15")
	server.kill()
	must(t, os.RemoveAll(filepath.Join(data, "given")))
	wantText(t, startServer(t, data).api.Get("/draws?lottery=club").Want(422).Body, "are kept", "--lottery-file")
}

func TestImportingRealFiles(t *testing.T) {
	t.Parallel()
	newYork, texas := gametest.Reference(t, "lotto/mm-ny.csv"), gametest.Reference(t, "lotto/mm-tx.csv")
	data := t.TempDir()
	server := startServer(t, data)
	out, _ := baize(t, exitFine, "lotto", "import", newYork, "--server", server.url, "--data", data)
	wantText(t, out, "2492 added")
	out, _ = baize(t, exitFine, "lotto", "import", texas, "--server", server.url, "--data", data)
	wantText(t, out, "conflict on 2011-09-23", "conflict on 2022-05-10")
	var found []string
	for _, finding := range ht.As[results.Report](server.api.Get("/draws/stats?lottery=megamillions")).Findings {
		found = append(found, finding.Kind+" "+string(finding.Date))
	}
	if fmt.Sprint(found) != "[conflict 2011-09-23 conflict 2022-05-10]" {
		t.Errorf("with Texas filling New York's gaps, the findings are %v", found)
	}
}

func TestAnAdminsDrawFromOpeningToHistory(t *testing.T) {
	slow.Only(t, "it waits for a draw by the real clock")
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "floor", "--data", data)
	boss, player := server.api, server.api.Join()
	boss.Token = strings.TrimSpace(token)
	boss.Post("/admin/draws", `{"closes_in":"soon"}`).WantProblem(422, "invalid_value")
	player.Post("/games", `{"kind":"lotto","options":{"public":{"closes_at":"2999-01-01T00:00:00Z","jackpot":1200000000}}}`).WantProblem(422, "invalid_option")
	id := string(ht.As[replay.Game](boss.Post("/admin/draws", `{"closes_in":"2s","options":{"rules":"2025"}}`).Want(201)).ID)
	player.Post("/games/"+id+"/moves", `{"type":"buy","quick_picks":3}`).Want(200)
	wantText(t, server.api.Get("/draws?open=true").Body, id)
	server.api.Get("/draws/"+id+"/tickets").WantProblem(409, "not_sealed")
	server.api.Get("/games/" + id + "/events").Want(200) // the stream ends with the game
	draw := ht.As[struct{ View lotto.View }](player.Get("/games/" + id)).View
	if list := server.api.Get("/draws/" + id + "/tickets").Body; fmt.Sprintf("%x", sha256.Sum256([]byte(list))) != draw.TicketsHash || len(draw.Tickets) != 3 {
		t.Errorf("the list %q does not belong to %+v", list, draw)
	}
	if history := ht.As[web.List[projections.Draw]](server.api.Get("/draws")).Items; len(history) != 1 || fmt.Sprint(history[0].White) != fmt.Sprint(draw.White) {
		t.Errorf("the history is %+v", history)
	}
	wantText(t, server.api.Get("/games/"+id+"/audit").Body, `{"ok":true`, `"name":"seal"`, `"name":"balls"`, `"name":"prizes"`, "add a last ticket")
}

func TestATicketCheckSaysWhatItLeftOut(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "draws.csv", "2024-01-06,1,2,13,14,15,16\n2024-01-13,3,3,3,3,3,3\n2024-02-30,1,2,3,4,5,6\n")
	check := []string{"lotto", "check", file, "--pool", "6/49", "--partial", "--white", "1,2,3,4,5,6"}
	out, _ := baize(t, exitFine, check...)
	wantText(t, out, "only part of the results: 1 row", "line 3: there is no such date", "1 draw was left out as impossible", "against 1 draw ")
	out, _ = baize(t, exitFine, append(check, "--json")...)
	wantText(t, out, `"left_out":1,"unread":{"count":1,`, `"tiers":[{"matches":2,"special_matches":0,"draws":1}]`)
}
