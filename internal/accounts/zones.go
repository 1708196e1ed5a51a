package accounts

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // A container or a Windows machine may have no time zones of its own.

	"github.com/baize/baize/games"
)

var (
	zoneWordStart = regexp.MustCompile(`(^|[/_-])[a-z]`)
	// zoneOddities are where the names of zones do not simply have a capital at the start of each word.
	zoneOddities = strings.NewReplacer("_Of_", "_of_", "_Es_", "_es_", "-Au-", "-au-", "Mcm", "McM", "durv", "DUrv",
		"Us/", "US/", "Gmt", "GMT", "Utc", "UTC")
)

// LoadZone finds a time zone by its IANA name, in any case. For a bare city, the refusal gives the name that was probably meant.
func LoadZone(name string) (*time.Location, error) {
	usual := zoneOddities.Replace(zoneWordStart.ReplaceAllStringFunc(strings.ToLower(strings.ReplaceAll(name, " ", "_")), strings.ToUpper))
	// The usual spelling comes first, since some machines find a zone's file in any case, and the log must have its real name.
	for _, spelling := range []string{usual, name} {
		if zone, err := time.LoadLocation(spelling); err == nil && zone != time.Local && !strings.EqualFold(name, "localtime") {
			return zone, nil
		}
	}
	advice := "Give a name such as Europe/London, America/New_York or UTC."
	for _, region := range []string{"Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Indian/", "Pacific/", "Europe/"} {
		if zone, err := time.LoadLocation(region + usual); err == nil {
			advice = "Did you mean " + zone.String() + "?"
		}
	}
	return time.UTC, games.Invalid("invalid_time_zone", "%.60q is not a time zone. %s", name, advice)
}
