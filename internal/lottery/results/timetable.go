package results

import "time"

// day is a date as a number, for counting.
type day int

const secondsADay = 24 * 60 * 60

func (d Date) day() day { return day(d.Time().Unix() / secondsADay) }

func (d day) date() Date { return DateOf(time.Unix(int64(d)*secondsADay, 0).UTC()) }

// timetable is a calendar written out for every day of a history. Asking the calendar itself would
// cost its length for each day, and one mistyped year makes millions of days.
type timetable struct {
	Calendar
	first day
	draws []int32
}

func newTimetable(calendar Calendar, rows []row) timetable {
	t := timetable{Calendar: calendar}
	if len(rows) == 0 || len(calendar.Days) == 0 {
		return t
	}
	first, last := rows[0].Date, rows[0].Date
	for i := range rows {
		first, last = min(first, rows[i].Date), max(last, rows[i].Date)
	}
	t.first = first.day()
	t.draws = make([]int32, max(last.day()-t.first+1, 0))

	// Each week is like the one before, except the week after an entry begins or ends.
	const unknown, week = -1, 7
	changes := []day{t.first, calendar.From.day()}
	for _, entry := range calendar.Days {
		changes = append(changes, entry.From.day(), entry.Until.day()+1)
	}
	for _, change := range changes {
		for d := change; d < change+week; d++ {
			t.set(d, unknown)
		}
	}
	for i, draws := range t.draws {
		if draws == unknown {
			t.draws[i] = int32(calendar.usualDraws((t.first + day(i)).date()))
		} else {
			t.draws[i] = t.draws[i-week]
		}
	}
	for _, moved := range calendar.Moved {
		t.set(moved.From.day(), calendar.DrawsOn(moved.From))
		t.set(moved.To.day(), calendar.DrawsOn(moved.To))
	}
	return t
}

func (t timetable) has(d day) bool { return d >= t.first && int(d-t.first) < len(t.draws) }

func (t timetable) set(d day, draws int) {
	if t.has(d) {
		t.draws[d-t.first] = int32(draws)
	}
}

// on gives how many draws a day has.
func (t timetable) on(d day) int {
	if !t.has(d) {
		return 0
	}
	return int(t.draws[d-t.first])
}
