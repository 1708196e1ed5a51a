// Package results audits a history of lottery draws. Package reader gets them from files.
package results

import (
	"slices"
	"time"
)

// Lottery is a lottery's pools and calendar.
type Lottery struct {
	// Name is megamillions, powerball, house, or a pool such as 6/49.
	Name  string
	Title string
	// Eras are the oldest first.
	Eras []Era
	// Calendar lists the weekdays with a draw. It is empty where the calendar is not known.
	Calendar []DrawDay
	// Unscheduled is set for a house's own draws: there may be many a day, and each names its era.
	Unscheduled bool
}

// Era is a stretch of time with the same pools.
type Era struct {
	// Name is set where draws name their era. From is set where their date decides it.
	Name        string
	From        Date
	White, Mega Pool
}

// Pool is a drum: how many balls it has, and how many are drawn. The zero Pool is no drum.
type Pool struct {
	Balls, Drawn int
}

// DrawDay is a weekday that has had a draw since some date, or always.
type DrawDay struct {
	Weekday time.Weekday
	Since   Date
}

// Date is a day, written 2006-01-02, so that dates sort as text.
type Date string

// Draw is one result.
type Draw struct {
	Date Date
	// White is ascending.
	White []int
	// Mega is ascending. It has one ball in most lotteries, and none or two in some.
	Mega []int
	// Source and Line say where the draw was read: a file's name and its line or row, from 1.
	// Line is 0 where there is none.
	Source string
	Line   int
	// ID, Era and ClosesAt are set for a house's own draw.
	ID, Era  string
	ClosesAt time.Time
}

// File is the draws of one source, in the order in which it has them.
type File struct {
	Name    string
	Lottery Lottery
	Draws   []Draw
	// Notes say what was passed over as a title or a footnote, so that nothing is dropped silently.
	Notes []string
}

// The real lotteries whose pools and calendars are known.
var (
	MegaMillions = Lottery{
		Name: "megamillions", Title: "Mega Millions",
		Eras: []Era{
			fiveAndOne("2002-05-17", 52, 52), fiveAndOne("2005-06-24", 56, 46), fiveAndOne("2013-10-22", 75, 15),
			fiveAndOne("2017-10-31", 70, 25), fiveAndOne("2025-04-08", 70, 24),
		},
		Calendar: []DrawDay{{Weekday: time.Tuesday}, {Weekday: time.Friday}},
	}
	Powerball = Lottery{
		Name: "powerball", Title: "Powerball",
		Eras:     []Era{fiveAndOne("2009-01-07", 59, 39), fiveAndOne("2012-01-18", 59, 35), fiveAndOne("2015-10-07", 69, 26)},
		Calendar: []DrawDay{{Weekday: time.Wednesday}, {Weekday: time.Saturday}, {Weekday: time.Monday, Since: "2021-08-23"}},
	}
)

func fiveAndOne(from Date, white, mega int) Era {
	return Era{From: from, White: Pool{Balls: white, Drawn: 5}, Mega: Pool{Balls: mega, Drawn: 1}}
}

// Named finds a real lottery.
func Named(name string) (Lottery, bool) {
	for _, lottery := range []Lottery{MegaMillions, Powerball} {
		if lottery.Name == name {
			return lottery, true
		}
	}
	return Lottery{}, false
}

// megaColour is what people call the ball from a lottery's second drum.
func megaColour(lottery string) string {
	if lottery == Powerball.Name {
		return "red"
	}
	return "mega"
}

// EraOf gives the index of a draw's era. A draw from before the first era has none.
func (l Lottery) EraOf(draw Draw) (int, bool) {
	for i, era := range slices.Backward(l.Eras) {
		if era.Name == draw.Era && era.From <= draw.Date {
			return i, true
		}
	}
	return 0, false
}

// Holds reports whether balls, which are ascending, could be one draw from the pool.
func (p Pool) Holds(balls []int) bool {
	for i, ball := range balls {
		if ball < 1 || ball > p.Balls || i > 0 && ball == balls[i-1] {
			return false
		}
	}
	return len(balls) == p.Drawn
}

// DrawsOn reports whether the calendar has a draw on a day.
func (l Lottery) DrawsOn(day time.Time) bool {
	for _, d := range l.Calendar {
		if d.Weekday == day.Weekday() && d.Since <= DateOf(day) {
			return true
		}
	}
	return false
}

// DateOf gives an instant's day.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Time gives the day's first instant in UTC, or the zero time for a text that is no date.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}
