package admin_test

import (
	"strings"
	"testing"
	"time"
)

func TestAnAuditorChecksARaffleWithoutItsLabels(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	path := c.open(`,"entrants":["a@example.org","b@example.org","c@example.org"]`)
	c.Wait(time.Minute)
	c.auditor.Get("/admin"+path+"/entrants.csv").WantProblem(403, "read_only")
	for _, route := range []string{"/admin" + path, "/admin/acts", "/admin/log", path + "/entries", gameOf(path) + "/audit"} {
		if body := c.auditor.Get(route).Want(200).Body; strings.Contains(body, "example.org") {
			t.Errorf("%s gives an auditor a label: %s", route, body)
		}
	}
	if winners := c.raffle(path).Winners; len(winners) != 2 || !strings.HasSuffix(winners[0].Label, "@example.org") {
		t.Errorf("the organiser sees the winners %+v", winners)
	}
}
