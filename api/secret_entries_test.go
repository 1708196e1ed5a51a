package api_test

import (
	"bufio"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/report"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// anyCard matches a card in JSON, or in a line that is quoted in JSON.
var anyCard = regexp.MustCompile(`"[2-9TJQKA][CDHS]\\?"`)

// feedSoFar reads the staff's feed up to the log's last event.
func feedSoFar(h *ht.House, c ht.Caller) (text string) {
	h.Sync()
	request, err := http.NewRequestWithContext(c.T.Context(), http.MethodGet, c.URL+"/admin/events", nil)
	h.Check(err)
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer response.Body.Close()
	last := fmt.Sprintf(`{"seq":%d,`, h.Views.Head().Size())
	for lines := bufio.NewScanner(response.Body); !strings.Contains(text, last) && lines.Scan(); {
		text += lines.Text() + "\n"
	}
	return text
}

// verifyFile audits a file as the three verifiers do.
func verifyFile(t *testing.T, h *ht.House, file string, kept ...string) audit.Verdict {
	t.Helper()
	inputs := report.Inputs{Auditor: audit.Auditor{Catalog: h.Catalog}}
	for _, text := range kept {
		h.Check(inputs.ReadKept(t.Context(), "kept", strings.NewReader(text)))
	}
	verdict, err := inputs.Verify(t.Context(), strings.NewReader(file))
	h.Check(err)
	return verdict
}

func TestStaffSeeNoCardOfAnOpenContest(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	admin := staff(h, stranger, keys.Admin)
	contest := openContest(admin, `"kind":"klondike"`)
	var entries []replay.Game
	for range 3 {
		entries = append(entries, ht.As[replay.Game](stranger.Join().Post("/games", entering(contest))))
	}
	for i, act := range []string{"end", "void"} {
		for range 2 { // the second is answered from the log
			answer := admin.Post(fmt.Sprintf("/admin/games/%s/%s", entries[i].ID, act), `{"reason":"stuck"}`, "Idempotency-Key", "again").Want(200).Body
			if anyCard.MatchString(answer) {
				t.Errorf("the answer to %s has cards: %s", act, answer)
			}
		}
	}
	for _, role := range []keys.Role{keys.Auditor, keys.Organiser, keys.Admin} {
		caller := staff(h, stranger, role)
		answers := map[string]string{"the feed": feedSoFar(h, caller), "a later export": caller.Get("/admin/log?after=1").Want(200).Body}
		for _, entry := range entries {
			for _, op := range everyRoute(stranger) {
				path := op.at(string(entry.ID))
				if op.Method == http.MethodGet && strings.HasPrefix(path, "/games/") {
					caller.Get(path).WantProblem(404, "game_not_found")
				} else if op.OperationID != "follow-log" && (op.Method == http.MethodGet || strings.Contains(path, "snapshot")) {
					answers[path] = caller.Do(op.Method, path, "").Body
				}
			}
			for _, route := range []string{"", "/replay"} {
				caller.Get(fmt.Sprintf("/games/%s%s?player=%s", entry.ID, route, entry.Player)).WantProblem(404, "game_not_found")
			}
		}
		for path, answer := range answers {
			if anyCard.MatchString(answer) {
				t.Errorf("%s shows an %s cards: %.300s", path, role, answer)
			}
		}
	}
	if !anyCard.MatchString(staff(h, stranger, keys.Operator).Get("/admin/log").Body) {
		t.Error("the operator's export is not whole")
	}
	closeContest(h, stranger, contest)
	for _, answer := range []string{admin.Get("/admin/log").Body, feedSoFar(h, admin), admin.Get("/games/" + string(entries[2].ID)).Body} {
		if !anyCard.MatchString(answer) || strings.Contains(answer, "withheld") {
			t.Errorf("after the close, staff get %.300s", answer)
		}
	}
}

func TestAnExportWithWithheldEntriesIsStillChecked(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	auditor, player := staff(h, stranger, keys.Auditor), stranger.Join()
	contest := openContest(staff(h, stranger, keys.Organiser), `"kind":"deal"`)
	begin(player, entering(contest))
	kept := stranger.Get("/log/checkpoint").Body
	player.Post(begin(player, `{"kind":"blackjack"}`)+"/moves", `{"type":"leave"}`).Want(200)
	export := auditor.Get("/admin/log").Body
	if verdict := verifyFile(t, h, export, kept); !verdict.OK || verdict.Withheld != 1 || !strings.Contains(verdict.Summary(), "1 event withheld") {
		t.Errorf("the verdict is %+v", verdict)
	}
	if _, err := (audit.Auditor{Catalog: h.Catalog}).Verify(t.Context(), strings.NewReader(export)); err == nil {
		t.Error("it would pass for a backup")
	}
	withheld := regexp.MustCompile(`(?m)^(\{"seq":\d+,)"type":"withheld".*"hash":"(.*)"\}$`).FindStringSubmatch(export)
	closeContest(h, stranger, contest)
	for name, forged := range map[string]string{
		"another hash":     strings.Replace(export, withheld[2], strings.Repeat("A", 43)+"=", 1),
		"another contest":  strings.Replace(export, withheld[0], strings.Replace(withheld[0], string(contest.ID), "c_other", 1), 1),
		"a closed contest": regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(withheld[1])+`.*$`).ReplaceAllLiteralString(auditor.Get("/admin/log").Body, withheld[0]),
	} {
		if verifyFile(t, h, forged).OK {
			t.Errorf("a line withheld with %s passes", name)
		}
	}
}

func TestOnlyAnAdminVoidsAContestThatHasResults(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser, admin, player := staff(h, stranger, keys.Organiser), staff(h, stranger, keys.Admin), stranger.Join()
	for _, closesFirst := range []bool{false, true} {
		contest := openContest(organiser, `"kind":"klondike"`)
		entry, void := begin(player, entering(contest)), "/admin/contests/"+string(contest.ID)+"/void"
		player.Post(entry+"/moves", `{"type":"leave"}`).Want(200)
		if closesFirst {
			closeContest(h, stranger, contest)
			if verdict := ht.As[audit.Verdict](stranger.Get(entry + "/audit")); verdict.Summary() != "Every check passed." {
				t.Errorf("before the void: %s", verdict.Summary())
			}
		}
		organiser.Post(void, `{"reason":"the wrong winner"}`).WantProblem(403, "admins_only")
		admin.Post(void, `{"reason":"the deal got out"}`).Want(200)
		closeContest(h, stranger, contest)
		for _, verdict := range []audit.Verdict{ht.As[audit.Verdict](stranger.Get(entry + "/audit")), verifyFile(t, h, stranger.Get(entry+"/proof").Body)} {
			if !verdict.OK || !strings.HasPrefix(verdict.Summary(), "The contest was voided") || !strings.Contains(fmt.Sprint(verdict.Checks), "the deal got out") {
				t.Errorf("after the void: %s %+v", verdict.Summary(), verdict)
			}
		}
	}
	untouched := openContest(organiser, `"kind":"deal"`).ID
	mistaken := "/admin/contests/" + string(untouched) + "/void"
	organiser.Post(mistaken, `{"reason":"the wrong game"}`, "Idempotency-Key", "again").Want(200)
	h.Check(h.Contests.Close(t.Context(), untouched))
	organiser.Post(mistaken, `{"reason":"the wrong game"}`, "Idempotency-Key", "again").Want(200)
}
