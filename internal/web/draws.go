package web

import "github.com/baize/baize/projections"

// DrawQuery is the parameters that pick a stretch of a lottery's history.
type DrawQuery struct {
	Lottery string `query:"lottery" enum:"house,megamillions,powerball" default:"house"`
	Period
}

// Filter reads the parameters.
func (q DrawQuery) Filter() (f projections.DrawFilter, err error) {
	f.Lottery = q.Lottery
	f.From, f.Until, err = q.Bounds()
	return f, err
}
