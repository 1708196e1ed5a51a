package lottery

import (
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// recordedDay is the results that the history has for one date. Each of the date's draws is a slot,
// from 1. The log keeps each result's slot, so that the views need no calendar.
type recordedDay struct {
	// counts has the result that counts for each slot. Slot 0 is a correction which says that the date had no draw.
	counts map[int]counted
	// entries and offered are by a result's numbers. offered are those of the file that is being imported.
	entries map[string]entry
	offered map[string]bool
}

type counted struct {
	results.Draw
	numbers string
}

type entry struct {
	slot     int
	standing projections.Standing
}

func newDay() *recordedDay {
	return &recordedDay{counts: map[int]counted{}, entries: map[string]entry{}, offered: map[string]bool{}}
}

func dayOf(days map[results.Date]*recordedDay, date results.Date) *recordedDay {
	if days[date] == nil {
		days[date] = newDay()
	}
	return days[date]
}

// add records a result. Results must be added in the order in which they were logged.
func (d *recordedDay) add(result results.Draw, slot int, standing projections.Standing) entry {
	d.entries[result.Numbers()] = entry{slot, standing}
	// A file without the special balls adds nothing to a result that has them.
	if standing == projections.Counts {
		d.entries[results.Draw{White: result.White}.Numbers()] = entry{slot, standing}
		d.counts[slot] = counted{result, result.Numbers()}
	}
	return entry{slot, standing}
}

func (d *recordedDay) counted(slot int) results.Draw {
	if result, ok := d.counts[slot]; ok {
		return result.Draw
	}
	return d.counts[0].Draw
}

// freeSlot gives the first of so many slots that has no result, or 0.
func (d *recordedDay) freeSlot(slots int) int {
	for slot := 1; slot <= slots; slot++ {
		if _, taken := d.counts[slot]; !taken {
			return slot
		}
	}
	return 0
}

// place gives a new result a free slot, or else puts it in conflict with the likeliest result: one
// that its file lacks, and with the most balls in common. Without a calendar, a date has as many
// draws as the file gives it.
func (d *recordedDay) place(result results.Draw, calendar results.Calendar) entry {
	slots := min(len(d.offered), results.MaxDrawsADate)
	if calendar.Covers(result.Date) {
		slots = max(calendar.DrawsOn(result.Date), 1)
	}
	if _, none := d.counts[0]; none {
		return d.add(result, 1, projections.Conflict)
	}
	// A result completes the same one without its special balls, which the views then mark as replaced.
	white := results.Draw{White: result.White}.Numbers()
	if slot := d.entries[white].slot; d.counts[slot].numbers == white {
		return d.add(result, slot, projections.Counts)
	}
	if slot := d.freeSlot(slots); slot != 0 {
		return d.add(result, slot, projections.Counts)
	}
	best, most := 1, -1
	for slot, other := range d.counts {
		likeness := results.InCommon(result.White, other.White)
		if !d.offered[other.numbers] {
			likeness += results.MaxDrawn + 1
		}
		if likeness > most || likeness == most && slot < best {
			best, most = slot, likeness
		}
	}
	return d.add(result, best, projections.Conflict)
}
