package admin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/sheet"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
	"github.com/baize/baize/projections"
)

// NewDraw is the body of POST /admin/draws.
type NewDraw struct {
	ClosesIn string          `json:"closes_in" example:"30s" doc:"How long tickets are on sale, as in 30s, 10m or 48h."`
	Kind     string          `json:"kind,omitzero" default:"lotto" doc:"The lotto, or a game of your own that has a sealed draw."`
	Options  json.RawMessage `json:"options,omitzero" doc:"The game's options. The lotto has rules, which is 2005 or 2025."`
	Chance   games.Source    `json:"chance,omitzero" enum:"beacon,room,house" doc:"The default is house, or beacon on a server that is given --beacon URL."`
	Reason   string          `json:"reason,omitzero" maxLength:"500" doc:"Anyone who can open the draw reads it."`
}

// Roll is the body that gives a draw its dice.
type Roll struct {
	Dice string `json:"dice" example:"3 1 6 6 2 5 4 1 2 6" doc:"From 10 to 200 rolls of 1 to 6, in the order in which they fell."`
}

type importParams struct {
	Source  string            `query:"source" default:"upload" doc:"The file's name or address. The log keeps it."`
	Lottery string            `query:"lottery" doc:"One of GET /lotteries. Needed where the file does not say."`
	Dates   results.DateOrder `query:"dates" enum:"day-first,month-first" doc:"Needed where day and month cannot be told apart."`
	Columns string            `query:"columns" maxLength:"1000" example:"date=2; white=3-8; special=9" doc:"Needed where the file leaves its columns in doubt."`
	Sheet   string            `query:"sheet" maxLength:"200" doc:"The one sheet of a workbook to read, or all to take every table as it is."`
	Game    string            `query:"game" maxLength:"200" doc:"Where a column names several games: one of them, or all."`
	Skip    string            `query:"skip" maxLength:"1000" example:"1,4-6" doc:"The lines to leave out."`
	Preview bool              `query:"preview" doc:"Says what the import would add and find, and logs nothing."`
	Reason  string            `query:"reason" doc:"Staff and auditors read it, in the log."`
}

// ResultCorrection is the body of POST /admin/results/correct.
type ResultCorrection struct {
	lottery.RightResult
	Why
}

func (s server) mountDraws() {
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/draws", "open-draw", "Open a public draw").WithKey().WithStatus(http.StatusCreated), s.openDraw)
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/draws/{id}/roll", "roll-draw",
		"Decide a closed draw with the dice that the room has seen rolled").WithKey(), s.roll)
	web.Handle(s.Site, tag.Post(web.Admins, "/admin/imports", "import-results",
		"Add a file of real results to the draw history; the body is the file"), s.importResults)
	s.Operation("import-results").RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		echo.MIMEOctetStream: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/results/correct", "correct-result",
		"Say which result of a real lottery counts for a date, or that there was none").WithKey(), withAct(s.correctResult))
	s.mountDrawsCSV()
}

func (s server) correctResult(c *web.Call, _ *web.None, body ResultCorrection, act house.Act) (projections.Draw, error) {
	return s.Lottery.Correct(c, body.RightResult, act)
}

func (s server) roll(c *web.Call, p *web.GamePath, sent web.Sent[Roll]) (replay.Game, error) {
	return s.House.Roll(c, p.ID, sent.Body.Dice, house.Act{By: c.By, Key: sent.Key, Reason: "the dice were rolled in the room"})
}

func (s server) openDraw(c *web.Call, _ *web.None, sent web.Sent[NewDraw]) (replay.Game, error) {
	closesIn, err := lengthOf("closes_in", sent.Body.ClosesIn)
	if err != nil {
		return replay.Game{}, err
	}
	act, err := actOf(c, Why{cmp.Or(sent.Body.Reason, "an extra draw")}, sent.Key)
	if err != nil {
		return replay.Game{}, err
	}
	return s.Draws.OpenGame(c, cmp.Or(sent.Body.Kind, lotto.Kind), sent.Body.Options, closesIn, sent.Body.Chance, act)
}

func (s server) importResults(c *web.Call, p *importParams) (none lottery.Imported, err error) {
	act, err := actOf(c, Why{cmp.Or(p.Reason, "published results")}, nil)
	if err != nil {
		return none, err
	}
	source, err := accounts.Clean("source", p.Source, accounts.MaxReason)
	if err != nil {
		return none, err
	}
	options := reader.Options{Known: s.Lottery.Lotteries, Dates: p.Dates, Columns: p.Columns, Sheet: p.Sheet, Game: p.Game, Skip: p.Skip}
	if p.Lottery != "" {
		named, err := s.Lottery.Real(p.Lottery, "invalid_parameter")
		if err != nil {
			return none, err
		}
		options.Lottery = &named
	}
	done, err := s.AwaitUpload(c)
	if err != nil {
		return none, err
	}
	defer done()
	body, err := web.ReadAll(c, sheet.MaxBytes, "50 MB")
	if err != nil {
		return none, err
	}
	file, excerpt, err := reader.Read(c, source, body, options)
	if c.Err() != nil {
		return none, c.Err()
	}
	if err == nil {
		file, err = settleSwappedDates(file, excerpt, p.Dates)
	}
	if err != nil {
		return none, refuseFile(err)
	}
	report, err := s.Lottery.Import(c, file, act, p.Preview)
	report.Table = excerpt
	return report, err
}

// settleSwappedDates asks about dates that an audit would only report as swapped, since an import is for good.
func settleSwappedDates(file results.File, excerpt sheet.Excerpt, given results.DateOrder) (results.File, error) {
	right, findings := file.Unswapped(file.Lottery.Calendar)
	if findings == nil {
		return file, nil
	}
	if given == results.DayFirst {
		right.Notes = append(right.Notes, findings[0].Detail)
		return right, nil
	}
	excerpt.Cause, excerpt.Proposal.Dates = "day and month seem to be swapped where the day is 12 or less", string(results.DayFirst)
	return file, &sheet.QuestionError{Refusal: fmt.Errorf("%s: %s: give --dates day-first to exchange them", file.Name, excerpt.Cause), Excerpt: excerpt}
}

func refuseFile(err error) error {
	if errors.Is(err, sheet.ErrTooLarge) {
		return games.TooLarge.Refuse("too_large", "%v", err)
	}
	refusal := games.Invalid("unreadable_file", "Nothing was imported: %v", err)
	if question, ok := errors.AsType[*sheet.QuestionError](err); ok {
		return &sheet.QuestionError{Refusal: refusal, Excerpt: question.Excerpt}
	}
	return refusal
}

// drawPages gives the lotto's own pages, or none in a house without it.
func drawPages(catalog games.Catalog) []pages.Route {
	if _, err := catalog.Newest(lotto.Kind); err != nil {
		return nil
	}
	return []pages.Route{{Path: "/admin/draws", Title: "Draws", Script: "draws/page", Section: "/admin/draws", Link: "Draws"}}
}

// CorrectedResult names the lottery and the date of a correction.
type CorrectedResult struct {
	Lottery string `json:"lottery"`
	Title   string `json:"title" doc:"The lottery's, or its name if the server was started without its file."`
	Date    string `json:"date" format:"date"`
}

// ImportedFile names the lottery and the file of an import.
type ImportedFile struct {
	Lottery string `json:"lottery"`
	Title   string `json:"title"`
	Source  string `json:"source"`
}

// nameResults says what a correction or an import was about.
func (s server) nameResults(act *Act) error {
	first, err := s.Views.FirstResultOf(act.Seq)
	known, _ := s.Lottery.Lotteries.Named(first.Lottery)
	title := cmp.Or(known.Title, first.Lottery)
	if act.Type == string(event.Imported) {
		act.Import = ImportedFile{Lottery: first.Lottery, Title: title, Source: first.Source}
	} else {
		act.Result = CorrectedResult{Lottery: first.Lottery, Title: title, Date: first.Date}
	}
	return err
}
