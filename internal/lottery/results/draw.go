package results

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/samber/lo"
)

// Draw is one result.
type Draw struct {
	Date Date
	// White and Specials are ascending. Most lotteries draw one special ball, and some none or two.
	White, Specials []int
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
	// Unread are the rows that look like draws and could not be read.
	Unread Unread
	// Stored is set for a house's own history, which is spared the checks for a cut or altered download.
	Stored bool
	// Withdrawn has a date for each draw that is known not to have been held, and so is not missing.
	Withdrawn []Date
	// Disputed are results that a house has in conflict with the one that counts, or with staff's word that there was none.
	Disputed []Draw
}

func (f File) title() string { return cmp.Or(f.Name, "The history") }

// Dates gives the dates of the file's earliest and latest draws.
func (f File) Dates() (first, last Date) {
	dates := lo.Map(f.Draws, func(d Draw, _ int) Date { return d.Date })
	return lo.Min(dates), lo.Max(dates)
}

// Unread counts rows that look like draws and could not be read.
type Unread struct {
	Count int         `json:"count"`
	Rows  []UnreadRow `json:"rows" nullable:"false" doc:"The first of them."`
}

// UnreadRow is where such a row is, and why it could not be read.
type UnreadRow struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
	Cause  string `json:"cause"`
}

// Place says where a person can look the draw up. A finding about a house's draw carries its id and its close.
func (d Draw) Place() string {
	switch {
	case d.ID != "":
		return "This draw"
	case d.Line > 0:
		return fmt.Sprintf("%s line %d", d.Source, d.Line)
	}
	return cmp.Or(d.Source, "The history")
}

// Numbers writes the balls as "3 21 27 40 52 + 9". Equal results have equal texts.
func (d Draw) Numbers() string {
	text := make([]byte, 0, 32)
	for _, ball := range d.White {
		text = append(strconv.AppendInt(text, int64(ball), 10), ' ')
	}
	if len(d.Specials) > 0 {
		text = append(text, "+ "...)
	}
	for _, ball := range d.Specials {
		text = append(strconv.AppendInt(text, int64(ball), 10), ' ')
	}
	return string(text[:max(len(text)-1, 0)])
}
