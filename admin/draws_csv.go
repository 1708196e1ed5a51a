package admin

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func (s server) mountDrawsCSV() {
	web.HandleStream(s.Site, tag.Get(web.Staff, "/admin/draws.csv", "export-draws",
		"A lottery's history for a spreadsheet, the oldest first, with void draws, conflicts and corrections marked"), web.CSV, s.drawsCSV)
}

func (s server) drawsCSV(c *web.Call, q *api.DrawQuery) (web.Stream, error) {
	stretch, err := q.Stretch(s.Lottery)
	if err != nil {
		return nil, err
	}
	return c.Download(stretch.Lottery.Name+"-draws.csv", func(w io.Writer) error { return s.writeDraws(w, stretch) }), nil
}

func (s server) writeDraws(w io.Writer, stretch lottery.Stretch) error {
	var columns ballColumns
	for _, era := range stretch.Lottery.Eras {
		columns = ballColumns{max(columns.white, era.White.Drawn), max(columns.special, era.Special.Drawn)}
	}
	sheet := csv.NewWriter(w)
	if err := sheet.Write(columns.header()); err != nil {
		return err
	}
	err := s.Views.EachDraw(stretch.Filter, func(draw projections.Draw) error {
		if draw.Standing == projections.Replaced && draw.Correction == nil {
			// A result that staff confirmed is listed once, as their correction.
			counted, err := s.Views.CountedResult(stretch.Lottery.Name, results.Date(draw.Date).Time(), draw.Slot())
			if err != nil && !errors.Is(err, projections.ErrNotFound) {
				return err
			}
			if slices.Equal(counted.White, draw.White) && slices.Equal(counted.Specials, draw.Specials) {
				return nil
			}
		}
		return sheet.Write(columns.row(draw))
	})
	if err != nil {
		return err
	}
	sheet.Flush()
	return sheet.Error()
}

// ballColumns is how many balls a lottery's rows have room for.
type ballColumns struct{ white, special int }

func (c ballColumns) header() []string {
	numbered := func(name string, n int) (names []string) {
		for i := range n {
			names = append(names, name+strconv.Itoa(i+1))
		}
		return names
	}
	specials := numbered("special_", c.special)
	if c.special == 1 {
		specials = []string{"mega"}
	}
	return slices.Concat([]string{"date"}, numbered("white_", c.white), specials,
		[]string{"state", "source", "id", "rules", "closes_at", "tickets_sold", "jackpot", "void_reason", "standing", "correction_reason"})
}

func (c ballColumns) row(d projections.Draw) []string {
	// A lottery's file may have been changed since its results were imported, and no ball is dropped for that.
	cells := func(balls []int, room int) []string {
		texts := make([]string, max(room, len(balls)))
		for i, ball := range balls {
			texts[i] = strconv.Itoa(ball)
		}
		return texts
	}
	source, terms, standing, reason := d.Source, make([]string, 4), string(d.Standing), ""
	if d.ClosesAt != 0 {
		source, standing = projections.HouseLottery, ""
		terms = []string{d.Rules, d.ClosesAt.String(), strconv.Itoa(d.TicketsSold), strings.ReplaceAll(d.Jackpot.String(), ",", "")}
	}
	if d.Correction != nil {
		reason = d.Correction.Reason
		if d.Standing == projections.Counts {
			standing = "corrected"
		}
	}
	return slices.Concat([]string{d.Date}, cells(d.White, c.white), cells(d.Specials, c.special),
		[]string{string(d.State), web.AsText(source), string(d.ID)}, terms, []string{web.AsText(d.VoidReason), standing, web.AsText(reason)})
}
