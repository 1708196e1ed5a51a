package audit

import (
	"fmt"
	"io"

	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/seasons/season"
)

// SharedDeals is the part of a Verdict that is about contests and their seasons.
type SharedDeals struct {
	DealVoided bool `json:"contest_voided,omitzero" doc:"The game is an entry in a contest that was voided, and has no rank."`
	// Withheld counts the events of open contests that an export has only as hashes.
	Withheld int64 `json:"withheld,omitzero" hidden:"true"`
	// Standings are only for "baize verify --contest".
	Standings []Place `json:"standings,omitzero" hidden:"true"`
	// SeasonTable is only for "baize verify --season".
	SeasonTable []season.Line `json:"season_standings,omitzero" hidden:"true"`
}

// whyUnrevealed lists the ways in which a file can lack a game's seed.
const whyUnrevealed = "Either the game or its contest was not over, or the file was cut."

func (d SharedDeals) writeStandings(w io.Writer) {
	if d.Standings != nil {
		fmt.Fprintln(w, "\nStandings:")
	}
	for _, place := range d.Standings {
		fmt.Fprintln(w, replay.Printable(fmt.Sprintf("%s, in game %s", place, place.Game)))
	}
	if d.SeasonTable != nil {
		fmt.Fprintln(w, "\nThe season's standings:")
	}
	for _, line := range d.SeasonTable {
		fmt.Fprintln(w, replay.Printable(seasonLine(line)))
	}
}

// sharedDealSummary is the Summary of a verdict that a contest qualifies. It is empty for any other.
func (v Verdict) sharedDealSummary() string {
	switch {
	case v.Incomplete && v.DealVoided:
		return "The contest was voided. The audit is incomplete: its seed is not revealed in this file, so no card was checked."
	case v.Incomplete || !v.OK:
		return ""
	case v.DealVoided:
		return "The contest was voided, so this entry has no rank. The checks found no fault in its play."
	case v.Withheld > 0:
		return fmt.Sprintf("The checks found no fault, but could not read %s withheld for open contests.", plural(v.Withheld, "event"))
	}
	return ""
}
