package web

import "github.com/baize/baize/internal/lottery"

// DrawQuery is the parameters that pick a stretch of a lottery's history.
type DrawQuery struct {
	Lottery string `query:"lottery" default:"house" doc:"house, or the name of one of GET /lotteries."`
	Era     string `query:"era" doc:"Keeps to one era: its name, or else the day it began."`
	Period
}

// Stretch reads the parameters. A lottery's history may be older than any log.
func (s *Site) Stretch(q DrawQuery) (lottery.Stretch, error) {
	from, until, err := q.bounds("", firstDrawMS)
	if err != nil {
		return lottery.Stretch{}, err
	}
	return s.Draws.Stretch(q.Lottery, q.Era, from, until)
}

// firstDrawMS is the start of the year 1000.
const firstDrawMS = -30610224000000
