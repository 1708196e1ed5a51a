package reader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
)

// exportColumns are those of a house's own CSV export that say whether a row counts, and in which lottery.
type exportColumns struct {
	state, id int
	// standing is -1 in an export without corrections.
	standing int
}

// exportColumnsOf gives nil for any other header.
func exportColumnsOf(names []string) *exportColumns {
	column := func(name string) int {
		return slices.IndexFunc(names, func(cell string) bool { return strings.EqualFold(strings.ReplaceAll(cell, " ", "_"), name) })
	}
	e := exportColumns{state: column("state"), id: column("id"), standing: column("standing")}
	if e.state < 0 || e.id < 0 || column("white_1") < 0 {
		return nil
	}
	return &e
}

// leavesOut says why a row is no result that counts, or is empty if it is one. A word that an export
// never writes is a fault, since the row's cells may have moved.
func (e *exportColumns) leavesOut(r row) (string, error) {
	switch state := r.cell(e.state); state {
	case "drawn":
	case "void", "open", "closed":
		if e.withdraws(r) {
			return "staff said that there was no draw", nil
		}
		return fmt.Sprintf("its state is %s, not drawn", state), nil
	default:
		return "", fmt.Errorf("%s is not the state of a draw", quote(state))
	}
	if e.standing < 0 {
		return "", nil
	}
	switch standing := r.cell(e.standing); standing {
	case "", "counts", "corrected", "conflict":
		return "", nil
	case "replaced":
		return "a correction has replaced it", nil
	default:
		return "", fmt.Errorf("%s is not the standing of a result", quote(standing))
	}
}

// withdraws reports whether a row is a standing correction which says that a draw was not held.
func (e *exportColumns) withdraws(r row) bool {
	return e.standing >= 0 && r.cell(e.state) == "void" && r.cell(e.standing) == "corrected"
}

// withdrawal is a draw that an export says was not held.
type withdrawal struct {
	id   string
	date results.Date
	// later is set for a date's second or later draw. The id of its first is also that of the whole date.
	later bool
}

// withdrawal reads the date from a row's id, which a spreadsheet leaves as it was written.
func (e *exportColumns) withdrawal(r row) (withdrawal, bool) {
	match := exportID.FindStringSubmatch(r.cell(e.id))
	if match == nil || !e.withdraws(r) {
		return withdrawal{}, false
	}
	return withdrawal{match[0], results.Date(match[2]), match[3] != ""}, results.Date(match[2]).Valid()
}

// conflicts reports whether a row is a result that disagrees with the one that counts.
func (e *exportColumns) conflicts(r row) bool {
	return e.standing >= 0 && r.cell(e.standing) == "conflict"
}

// settleConflicts sees that no row in conflict comes to count, however the file was sorted. Each goes
// after the other draws, or is taken out and returned if staff said that its draw was not held.
func (h *history) settleConflicts() (disputed []results.Draw) {
	withdrawn := map[string]bool{}
	for _, w := range h.withdrawals {
		withdrawn[w.id] = true
	}
	var last []results.Draw
	counted := h.draws[:0]
	for i, draw := range h.draws {
		switch id, conflicts := h.conflicts[i]; {
		case !conflicts:
			counted = append(counted, draw)
		case withdrawn[id]:
			disputed = append(disputed, draw)
			h.notes.add(func() string {
				return fmt.Sprintf("line %d: passed over the result of %s, since staff said that there was no draw", draw.Line, draw.Date)
			})
		default:
			last = append(last, draw)
		}
	}
	h.draws = slices.Concat(counted, last)
	return disputed
}

// withdrawn gives a date for each draw that was not held.
func (h *history) withdrawn(calendar results.Calendar) (dates []results.Date) {
	if h.withdrawals == nil {
		return nil
	}
	drawn := map[results.Date]bool{}
	for _, draw := range h.draws {
		drawn[draw.Date] = true
	}
	for _, w := range h.withdrawals {
		draws := 1
		if !w.later && !drawn[w.date] {
			draws = calendar.DrawsOn(w.date)
		}
		dates = append(dates, slices.Repeat([]results.Date{w.date}, draws)...)
	}
	return dates
}

// exportRow matches a line that is a whole row of an export.
var exportRow = regexp.MustCompile(`[,;\t]"?(drawn|void)"?[,;\t].*-\d{4}-\d\d-\d\d`)

var exportID = regexp.MustCompile(`^([a-z][a-z0-9_-]{0,39})-(\d{4}-\d\d-\d\d)(-\d+)?$`)

// lottery gives the name in a row's id, if it has one.
func (e *exportColumns) lottery(r row) string {
	if match := exportID.FindStringSubmatch(r.cell(e.id)); match != nil {
		return match[1]
	}
	return ""
}
