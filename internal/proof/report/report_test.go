package report

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/baize/baize/internal/proof/audit"
)

func page(t *testing.T, r Report) string {
	var out strings.Builder
	if err := r.WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOnlyAFullPassLooksLikeOne(t *testing.T) {
	dealt := []audit.Check{{Name: "dealing", OK: true}}
	for _, c := range []struct {
		verdict    audit.Verdict
		grade, top string
	}{
		{audit.Verdict{OK: true, Checks: dealt}, "passed", "Every check passed."},
		{audit.Verdict{OK: true, Checks: dealt, Assurance: "witnessed", AssuranceDetail: "Sealed in time."}, "passed", "Sealed in time."},
		{audit.Verdict{OK: true, Checks: dealt, Assurance: "house", AssuranceDetail: "Could have chosen."}, "limited", "Could have chosen."},
		{audit.Verdict{Incomplete: true, Checks: []audit.Check{{Name: "signature", OK: true}}}, "incomplete", "the seed is not revealed"},
		{audit.Verdict{OK: true, Checks: dealt, SharedDeals: audit.SharedDeals{DealVoided: true}}, "voided", "has no rank"},
		{audit.Verdict{OK: true, Checks: dealt, SharedDeals: audit.SharedDeals{Withheld: 2}}, "limited", "2 events withheld"},
		{audit.Verdict{Checks: []audit.Check{{Name: "dealing", Detail: "event 7: the log says KH"}}}, "failed", "event 7: the log says KH"},
	} {
		top, _, _ := strings.Cut(page(t, Report{Verdict: c.verdict}), "</section>")
		if !strings.Contains(top, `class="verdict `+c.grade+`"`) || !strings.Contains(top, c.top) {
			t.Errorf("want %s and %q at the top of:\n%s", c.grade, c.top, top)
		}
	}
}

func TestTextFromTheFilesStaysText(t *testing.T) {
	const text = "</title></code><script>alert(1)</script><img src=x>\u202e"
	file := File{Name: text}
	for _, ok := range []bool{true, false} {
		written := page(t, Report{
			Verdict: audit.Verdict{
				OK: ok, Checks: []audit.Check{{Detail: text}}, Unproved: []string{text}, Key: text + "2", Assurance: "house", AssuranceDetail: text,
				SharedDeals: audit.SharedDeals{Standings: []audit.Place{{Game: text}}},
			},
			File: file, GivenKey: text, Policy: &file, Witnesses: []string{text}, Kept: []File{file},
		})
		root, err := html.Parse(strings.NewReader(written))
		if err != nil {
			t.Fatal(err)
		}
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && slices.Contains([]string{"script", "img"}, node.Data) {
				t.Errorf("the page has a %s", node.Data)
			}
		}
		if strings.Contains(written, "\u202e") || !strings.Contains(written, "&lt;script&gt;alert(1)") {
			t.Errorf("the text is not shown as it should be:\n%s", written)
		}
	}
}
