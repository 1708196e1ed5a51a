package admin_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// BenchmarkReport asks for a report of a house that is one month old, and of the same house at five years.
// Of its 300 members, six play each day. It fails if a report of five years costs over twice that of one month.
func BenchmarkReport(b *testing.B) {
	type report struct {
		name, query string
		site        *web.Site
		token       string
		spent       time.Duration
	}
	open := func(days int) (*web.Site, string) {
		h := ht.Start(b)
		members := lo.Times(300, func(int) games.PlayerID { return h.Join() })
		for day := range days {
			var playing sync.WaitGroup
			for i := range 6 {
				playing.Go(func() { playOnce(h, members[(7*day+i)%len(members)], []string{"blackjack", "klondike", "deal"}[i%3]) })
			}
			playing.Wait()
			h.Advance(24 * time.Hour)
		}
		h.Sync()
		site := web.New(h.Services(), web.Policy{})
		admin.Mount(site, h.Features)
		return site, h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "bench", Issued: h.Now()})
	}
	young, youngToken := open(31)
	old, oldToken := open(1826)
	reports := []*report{
		{name: "month", query: "from=2026-03-01&to=2026-03-31", site: young, token: youngToken},
		{name: "old-month", query: "from=2031-01-01&to=2031-01-31", site: old, token: oldToken},
		{name: "five-years", query: "from=2026-03-01&to=2031-02-28&by=month", site: old, token: oldToken},
	}
	for b.Loop() {
		for _, r := range reports {
			request, answer := httptest.NewRequest(http.MethodGet, "/api/v1/admin/reports?"+r.query, nil), httptest.NewRecorder()
			request.Header.Set("Authorization", "Bearer "+r.token)
			began := time.Now()
			r.site.ServeHTTP(answer, request)
			r.spent += time.Since(began)
			if answer.Code != 200 {
				b.Fatal(answer.Body)
			}
		}
	}
	for _, r := range reports {
		b.ReportMetric(float64(r.spent.Microseconds())/float64(b.N), "µs/"+r.name)
		if r.spent > 2*reports[0].spent {
			b.Errorf("%s costs %.2f times one month", r.name, float64(r.spent)/float64(reports[0].spent))
		}
	}
}
