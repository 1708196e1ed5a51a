package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

// checkViews is the check that only the house itself can make: that what its pages show is what its log says.
const checkViews = "views"

// withViews adds a comparison, or why none could be made, to the log's verdict.
func withViews(verdict audit.Verdict, compared projections.Comparison, err error) audit.Verdict {
	checks := viewChecks(compared, err)
	at := 0 // after the log's own failures, and its passes too if this is one
	for at < len(verdict.Checks) && (!verdict.Checks[at].OK || checks[0].OK && verdict.Checks[at].Seq == 0) {
		at++
	}
	verdict.Checks = slices.Insert(verdict.Checks, at, checks...)
	verdict.OK = verdict.OK && checks[0].OK
	return verdict
}

func viewChecks(compared projections.Comparison, err error) (checks []audit.Check) {
	add := func(ok bool, format string, args ...any) {
		checks = append(checks, audit.Check{Name: checkViews, OK: ok, Detail: fmt.Sprintf(format, args...)})
	}
	switch {
	case err != nil:
		add(false, "The views could not be compared with the log, so what the pages show is unchecked: %v.", err)
		return checks
	case compared.Total == 0:
		add(true, "The views that the pages are read from are what the log's first %d events give: the schema, and %d rows in %d tables.",
			compared.Events, compared.Rows, compared.Tables)
	}
	for _, difference := range compared.Differences {
		add(false, "%s", difference)
	}
	if compared.Total > int64(len(compared.Differences)) {
		var counts []string
		for _, table := range slices.Sorted(maps.Keys(compared.Counts)) {
			counts = append(counts, fmt.Sprintf("%d in %s", compared.Counts[table], table))
		}
		add(false, "Those are the first %d of %d differences: %s.", len(compared.Differences), compared.Total, strings.Join(counts, ", "))
	}
	return checks
}
