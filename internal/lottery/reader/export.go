package reader

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// export is what a house's own CSV export says beyond its draws.
type export struct {
	columns exportColumns
	// withdrawn has the ids of the draws that were not held, and conflicts those of disputed rows, by line.
	withdrawn []string
	conflicts map[int]string
}

// exportColumns are -1 where a table lacks them. An export without corrections has no standing.
type exportColumns struct{ state, id, standing, white int }

func exportColumnsOf(header sheet.Cells) exportColumns {
	return exportColumns{header.Find("state"), header.Find("id"), header.Find("standing"), max(header.Find("white_1"), header.Find("white 1"))}
}

func (e exportColumns) isSet() bool { return min(e.state, e.id, e.white) >= 0 }

// exportID has the lottery, the date and, for a date's later draws, which of them it is. A spreadsheet leaves it as it was written.
var exportID = regexp.MustCompile(`^([a-z][a-z0-9_-]{0,39})-(\d{4}-\d\d-\d\d)(-\d+)?$`)

// leavesOut says why a row is no result, or is empty if it is one.
// A word that an export never writes is a fault, since the row's cells may have moved.
func (e *export) leavesOut(cells sheet.Cells, line int) (string, error) {
	state, standing, id := cells.At(e.columns.state), cells.At(e.columns.standing), cells.At(e.columns.id)
	switch {
	case !slices.Contains([]string{"drawn", "void", "open", "closed"}, state):
		return "", fmt.Errorf("%s is not the state of a draw", sheet.Quote(state))
	case !slices.Contains([]string{"", "counts", "corrected", "conflict", "replaced"}, standing):
		return "", fmt.Errorf("%s is not the standing of a result", sheet.Quote(standing))
	case state == "void" && standing == "corrected" && exportID.MatchString(id):
		e.withdrawn = append(e.withdrawn, id)
		return "staff said that there was no draw", nil
	case state != "drawn":
		return fmt.Sprintf("its state is %s, not drawn", state), nil
	case standing == "replaced":
		return "a correction has replaced it", nil
	case standing == "conflict":
		e.conflicts[line] = id
	}
	return "", nil
}

// settleExport sees that no row in conflict comes to count, however the file was sorted. Each goes after the
// other draws, or is taken out if staff said that its draw was not held.
func (r *reading) settleExport() {
	if len(r.export.conflicts)+len(r.export.withdrawn) == 0 {
		return
	}
	slices.Sort(r.export.withdrawn)
	var counted, last []results.Draw
	drawn := map[results.Date]bool{}
	for _, draw := range r.file.Draws {
		id, conflicts := r.export.conflicts[draw.Line]
		if _, withdrawn := slices.BinarySearch(r.export.withdrawn, id); withdrawn {
			r.file.Disputed = append(r.file.Disputed, draw)
			r.passOver(fmt.Sprint("line ", draw.Line), fmt.Sprintf("the result of %s, since staff said that there was no draw", draw.Date))
		} else if drawn[draw.Date] = true; conflicts {
			last = append(last, draw)
		} else {
			counted = append(counted, draw)
		}
	}
	r.file.Draws = append(counted, last...)
	for _, id := range r.export.withdrawn {
		match := exportID.FindStringSubmatch(id)
		date, draws := results.Date(match[2]), 1
		if match[3] == "" && !drawn[date] {
			draws = r.file.Lottery.Calendar.DrawsOn(date)
		}
		r.file.Withdrawn = append(r.file.Withdrawn, slices.Repeat([]results.Date{date}, draws)...)
	}
}
