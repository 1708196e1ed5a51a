package api_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	ht "github.com/baize/baize/internal/server/housetest"
)

// checkSpreadsheet reads a list again as CSV. The document must name each of its columns, and the JSON must have each of its cells.
func (in *inspector) checkSpreadsheet(c ht.Caller, path string, list *schema, body string) {
	in.t.Helper()
	file := c.Get(path + lo.Ternary(strings.Contains(path, "?"), "&", "?") + "format=csv").Want(200)
	headings, _, _ := strings.Cut(strings.TrimPrefix(file.Body, "\ufeff"), "\n")
	for heading := range strings.SplitSeq(headings, ",") {
		if in.fieldAt(list, "items.0."+heading) == nil {
			in.t.Errorf("%s has the column %s, which its JSON does not have", path, heading)
		}
	}
	items, rows := parse[struct{ Items []map[string]json.RawMessage }](in.t, body).Items, ht.Rows(file)
	if len(rows) < len(items) {
		in.t.Fatalf("%s has %d items, and %d rows", path, len(items), len(rows))
	}
	for i, item := range items {
		for heading, cell := range rows[i] {
			if field, _, _ := strings.Cut(heading, "."); cell != "" && item[field] == nil {
				in.t.Errorf("%s has %q under %s, which its JSON leaves out", path, cell, heading)
			}
		}
	}
}

// fieldAt follows a path such as items.0.name through a schema. It gives nil for a field that the document does not have.
func (in *inspector) fieldAt(s *schema, path string) *schema {
	for name := range strings.SplitSeq(path, ".") {
		s = cmp.Or(in.named[strings.TrimPrefix(s.Ref, "#/components/schemas/")], s)
		if s = cmp.Or(s.Items, s.Properties[name]); s == nil {
			return nil
		}
	}
	return s
}

func TestASpreadsheetOfStandingsHasOneUnitAndNoRankForTheDisqualified(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	contest := openContest(c.organiser, `"kind":"deal","prizes":[1250,500]`)
	c.takeHome(contest, 25, 2)
	c.rule(contest, "disqualify", 0).Want(200)
	closeContest(c.House, c.stranger, contest)
	var got []string
	for _, row := range ht.Rows(c.stranger.Get("/contests/" + string(contest.ID) + "/standings?format=csv")) {
		got = append(got, row["rank"]+"|"+row["score"]+"|"+row["prize"])
	}
	if text := strings.Join(got, " "); text != "1|5.00|12.50 |1000000.00|" {
		t.Errorf("the ranks, scores and prizes are %s", text)
	}
	if prizes := ht.Rows(c.stranger.Get("/contests?format=csv"))[0]["prizes"]; prizes != "[12.50,5.00]" {
		t.Errorf("the prizes are %s", prizes)
	}

	for kind, move := range map[string]string{"blackjack": `{"type":"bet","cents":1000}`, "klondike": `{"type":"draw"}`} {
		game := c.Begin(c.ids[2], kind, "").ID
		c.Play(c.ids[2], game, move)
		c.Play(c.ids[2], game, `{"type":"leave"}`)
		want := "0"
		if kind == "blackjack" {
			want = games.Cents(ht.As[api.LeaderList](c.stranger.Get("/leaderboards/" + kind)).Items[0].Score).String()
		}
		for _, list := range []string{"/leaderboards/" + kind + "?", "/games?kind=" + kind + "&"} {
			if score := ht.Rows(c.players[2].Get(list + "format=csv"))[0]["score"]; score != want {
				t.Errorf("%s has the score %s, and not %s", list, score, want)
			}
		}
	}
}
