package admin

import (
	"encoding/csv"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func (s server) mountDrawsCSV() {
	web.HandleStream(s.Site, web.Route{
		Method: http.MethodGet, Path: "/admin/draws.csv", ID: "export-draws", Tag: tag, Access: web.Staff, Produces: "text/csv",
		Summary: "A lottery's history for a spreadsheet, the oldest first, with void draws and sources that disagree",
	}, s.drawsCSV)
}

func (s server) drawsCSV(_ *web.Call, q *web.DrawQuery) (web.Stream, error) {
	filter, err := q.Filter()
	if err != nil {
		return nil, err
	}
	return web.Download(filter.Lottery+"-draws.csv", func(w *echo.Response) error { return s.writeDraws(w, filter) }), nil
}

func (s server) writeDraws(w io.Writer, filter projections.DrawFilter) error {
	sheet := csv.NewWriter(w)
	if err := sheet.Write(drawColumns); err != nil {
		return err
	}
	if err := s.Views.EachDraw(filter, func(draw projections.Draw) error { return sheet.Write(drawRow(draw)) }); err != nil {
		return err
	}
	sheet.Flush()
	return sheet.Error()
}

var drawColumns = []string{
	"date", "white_1", "white_2", "white_3", "white_4", "white_5", "mega",
	"state", "source", "id", "rules", "closes_at", "tickets_sold", "jackpot", "void_reason",
}

func drawRow(d projections.Draw) []string {
	balls := make([]string, lotto.WhiteBalls+1)
	if d.Mega != 0 {
		for i, ball := range append(slices.Clone(d.White), d.Mega) {
			balls[i] = strconv.Itoa(ball)
		}
	}
	source, terms := d.Source, make([]string, 4)
	if d.ClosesAt != 0 {
		source = projections.HouseLottery
		terms = []string{d.Rules, d.ClosesAt.String(), strconv.Itoa(d.TicketsSold), strings.ReplaceAll(d.Jackpot.String(), ",", "")}
	}
	return slices.Concat([]string{d.Date}, balls, []string{string(d.State), asText(source), string(d.ID)}, terms, []string{asText(d.VoidReason)})
}

// formulaStart matches where a spreadsheet could begin a cell with a formula. That is not only at
// the start of a field: in much of the world, a spreadsheet splits a CSV file at semicolons.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@－＝＋＠])`)

// asText puts an apostrophe before anything that a spreadsheet would take for a formula.
func asText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
