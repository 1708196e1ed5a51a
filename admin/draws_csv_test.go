package admin_test

import (
	"encoding/csv"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

const drawsCSV = "/api/v1/admin/draws.csv"

func exportedDraws(t *testing.T, staff ht.Caller, query string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(staff.Get(drawsCSV + query).Want(200).Body)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestOnlyStaffExportDraws(t *testing.T) {
	t.Parallel()
	_, as := serve(t)
	as("").Get(drawsCSV).WantProblem(401, "unauthorized")
	as(keys.Player).Get(drawsCSV).WantProblem(403, "staff_only")
	as(keys.Auditor).Get(drawsCSV+"?from=soon").WantProblem(422, "invalid_parameter")
	reply := as(keys.Auditor).Get(drawsCSV).Want(200)
	if got := reply.Header.Get("Content-Disposition"); got != "attachment; filename=house-draws.csv" || !strings.HasPrefix(reply.Body, "date,white_1,") {
		t.Errorf("got %q: %s", got, reply.Body)
	}
}

func TestEverySourceIsExportedAsText(t *testing.T) {
	t.Parallel()
	_, as := serve(t)
	sources := [][2]string{
		{`plain, "quoted" a-b.csv`, `plain, "quoted" a-b.csv`},
		{"=1+1", "'=1+1"}, {"+1", "'+1"}, {"-1", "'-1"}, {"@SUM(A1)", "'@SUM(A1)"}, {"＝1", "'＝1"}, {"a; =1;=2", "a;' =1;'=2"},
	}
	for i, source := range sources {
		file := fmt.Sprintf("Draw Date,Winning Numbers,Mega Ball\n2024-01-16,1 2 3 4 5,%d\n", i+1)
		as(keys.Admin).Post("/api/v1/admin/imports?source="+url.QueryEscape(source[0]), file).Want(200)
	}
	rows := exportedDraws(t, as(keys.Auditor), "?lottery=megamillions")
	if len(rows) != len(sources) {
		t.Fatalf("got %q", rows)
	}
	for i, source := range sources {
		if got, want := strings.Join(rows[i][:9], "|"), fmt.Sprintf("2024-01-16|1|2|3|4|5|%d|drawn|%s", i+1, source[1]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if rows := exportedDraws(t, as(keys.Auditor), "?lottery=megamillions&to=2024-01-15"); len(rows) != 0 {
		t.Errorf("before the draw there are %q", rows)
	}
}

func TestTheHousesDrawsAreExportedVoidOnesToo(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	open := func(closesIn string) replay.Game {
		return ht.As[replay.Game](as(keys.Admin).Post("/api/v1/admin/draws", `{"closes_in":"`+closesIn+`"}`).Want(201))
	}
	drawn, void := open("1m"), open("2m")
	h.Play(h.Join(), drawn.ID, `{"type":"buy","quick_picks":3}`)
	as(keys.Admin).Post("/api/v1/admin/games/"+string(void.ID)+"/void", `{"reason":"=A1"}`).Want(200)
	h.Wait(time.Minute)
	h.Sync()
	rows := exportedDraws(t, as(keys.Auditor), "")
	if len(rows) != 2 || rows[1][6] == "" {
		t.Fatalf("got %q", rows)
	}
	for got, want := range map[string]string{
		strings.Join(rows[1][7:], "|"): "drawn|house|" + string(drawn.ID) + "|2005|2026-03-01T18:01:00.000Z|3|12000000.00|||",
		strings.Join(rows[0], "|"):     "2026-03-01|||||||void|house|" + string(void.ID) + "|2005|2026-03-01T18:02:00.000Z|0|12000000.00|'=A1||",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
