// Package results audits a history of lottery draws. Package reader gets them from files.
package results

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Lottery is a lottery's drums and calendar. As JSON, it is the form of a lottery's file.
type Lottery struct {
	Name    string    `json:"name" doc:"What requests and flags call it."`
	Title   string    `json:"title"`
	Words   Words     `json:"words,omitzero"`
	Dates   DateOrder `json:"dates,omitzero" enum:"day-first,month-first" doc:"How its country writes a date, for a file that does not show it."`
	KnownBy []string  `json:"known_by,omitzero" doc:"Words, besides its name and title, that only this lottery's files have in their headers."`
	Eras    []Era     `json:"eras" nullable:"false" doc:"The oldest first."`
	// Calendar has no days where they are not known.
	Calendar Calendar `json:"calendar,omitzero"`
	// Unscheduled is set for a house's own draws: there may be many a day, and each names its era.
	Unscheduled bool `json:"-"`
}

// Words are what people call a lottery's balls. Each goes before "ball".
type Words struct {
	White   string `json:"white,omitzero" example:"main" doc:"What goes before the word ball; white if left out."`
	Special string `json:"special,omitzero" example:"Lucky Star" doc:"Likewise; mega if left out."`
}

// OrUsual fills in the words that are left out.
func (w Words) OrUsual() Words { return Words{cmp.Or(w.White, "white"), cmp.Or(w.Special, "mega")} }

// DateOrder is the order of day and month in a date such as 01/02/2024.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// Era is a stretch of time with the same pools.
type Era struct {
	// Name is set where draws name their era. From is set where their date decides it.
	Name    string `json:"-"`
	From    Date   `json:"from" format:"date" doc:"The day of its first draw."`
	White   Pool   `json:"white"`
	Special Pool   `json:"special,omitzero"`
}

// Pool is a drum: how many balls it has, and how many are drawn. The zero Pool is no drum.
type Pool struct {
	Drawn    int  `json:"drawn"`
	Balls    int  `json:"balls" doc:"A file may leave it out with same_drum."`
	FromZero bool `json:"from_zero,omitzero" doc:"The balls are numbered from 0, not 1."`
	SameDrum bool `json:"same_drum,omitzero" doc:"These are bonus balls, drawn from what the white balls left."`
}

// Lowest is the number on the pool's first ball.
func (p Pool) Lowest() int {
	if p.FromZero {
		return 0
	}
	return 1
}

// Highest is the number on the pool's last ball.
func (p Pool) Highest() int { return p.Lowest() + p.Balls - 1 }

// Has reports whether the pool has a ball of that number.
func (p Pool) Has(ball int) bool { return p.Lowest() <= ball && ball <= p.Highest() }

// fault says why balls are not a draw from the pool, or is empty if they are.
func (p Pool) fault(word string, balls []int) string {
	for i, ball := range balls {
		if p.Balls > 0 && !p.Has(ball) {
			return fmt.Sprintf("%s %d is outside the pool of %d to %d", word, ball, p.Lowest(), p.Highest())
		}
		if i > 0 && ball == balls[i-1] {
			return fmt.Sprintf("%s %d is drawn twice", word, ball)
		}
	}
	if len(balls) != p.Drawn {
		return fmt.Sprintf("that is %s where a draw has %d", counted(len(balls), word+" ball"), p.Drawn)
	}
	return ""
}

// Fault says why the era's drums could not have given a draw, or is empty if they could.
// A source may have left out the special balls.
func (e Era) Fault(words Words, draw Draw) string {
	words = words.OrUsual()
	if fault := e.White.fault(words.White, draw.White); fault != "" || len(draw.Specials) == 0 {
		return fault
	}
	if fault := e.Special.fault(words.Special, draw.Specials); fault != "" {
		return fault
	}
	for _, ball := range draw.Specials {
		if e.Special.SameDrum && slices.Contains(draw.White, ball) {
			return fmt.Sprintf("%s %d had already left the drum as a %s ball", words.Special, ball, words.White)
		}
	}
	return ""
}

// EraOf gives the index of a draw's era. A draw from before the first era has none.
func (l Lottery) EraOf(draw Draw) (int, bool) {
	for i := len(l.Eras) - 1; i >= 0; i-- {
		if era := &l.Eras[i]; era.Name == draw.Era && era.From <= draw.Date {
			return i, true
		}
	}
	return 0, false
}

// Date is a day, written 2006-01-02, so that dates sort as text.
type Date string

// DateOf gives an instant's day.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Time gives the day's first instant in UTC, or the zero time for a text that is no date.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// Valid reports whether the text is a date.
func (d Date) Valid() bool { return DateOf(d.Time()) == d }

// day is a date as a number, for counting.
type day int

const secondsADay = 24 * 60 * 60

func (d Date) day() day { return day(d.Time().Unix() / secondsADay) }

func (d day) date() Date { return DateOf(time.Unix(int64(d)*secondsADay, 0).UTC()) }
