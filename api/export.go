package api

import (
	"fmt"
	"io"
	"reflect"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Export is all that the house holds of a player. It is written a page at a time.
type Export struct {
	Player   Player                    `json:"player"`
	JoinedAt string                    `json:"joined_at" format:"date-time"`
	SignIns  []accounts.SignIn         `json:"sign_ins"`
	Games    []projections.GameSummary `json:"games"`
	Ledger   []projections.LedgerEntry `json:"ledger"`
}

func (s server) mountExport() {
	web.HandleStream(s.Site, playersTag.Get(web.Players, "/me/export", "export-me",
		"All that the house holds of you"), echo.MIMEApplicationJSON, s.export)
	s.Operation("export-me").Responses["200"].Content[echo.MIMEApplicationJSON].Schema = s.API.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Export](), true, "")
}

func (s server) export(c *web.Call, _ *web.None) (web.Stream, error) {
	wallet, err := s.wallet(c, c.Player)
	if err != nil {
		return nil, err
	}
	signIns, err := jsonv2.Marshal(s.signInsOf(wallet, c.Session))
	if err != nil {
		return nil, err
	}
	player, err := jsonv2.Marshal(s.playerOf(wallet))
	return c.Download("baize-account.json", func(w io.Writer) error {
		fmt.Fprintf(w, `{"player":%s,"joined_at":%q,"sign_ins":%s,"games":`, player, wallet.JoinedAt, signIns)
		err := writeAll(w, func(p web.Page) (web.List[projections.GameSummary], error) {
			return s.Games(web.GameQuery{Page: p}, c.Player)
		})
		if err != nil {
			return err
		}
		fmt.Fprint(w, `,"ledger":`)
		err = writeAll(w, func(p web.Page) (web.List[projections.LedgerEntry], error) {
			return s.Ledger(web.LedgerQuery{Page: p}, c.Player)
		})
		if err == nil {
			_, err = fmt.Fprintln(w, "}")
		}
		return err
	}), err
}

// writeAll writes every page of a list as one JSON list, and holds one page at a time.
func writeAll[Item any](w io.Writer, read func(web.Page) (web.List[Item], error)) error {
	text := []byte("[")
	for page := (web.Page{Limit: 200}); ; {
		list, err := read(page)
		if err != nil {
			return err
		}
		items, err := jsonv2.Marshal(list.Items, games.OwnJSON)
		if err != nil {
			return err
		}
		text = append(text, items[1:len(items)-1]...)
		if list.Next == "" {
			_, err := w.Write(append(text, ']'))
			return err
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text, page.Cursor = []byte(","), list.Next
	}
}
