package web

import (
	"strconv"

	"github.com/baize/baize/games"
)

// List is one page of a list.
type List[Item any] struct {
	Items []Item `json:"items"`
	Next  string `json:"next,omitzero" doc:"The cursor of the next page. The last page has none."`
}

// Page is the parameters of every list. A cursor is made of places in the log, so it survives a rebuild.
type Page struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"The most items wanted. A page of large ones may have fewer, and a next."`
	Cursor string `query:"cursor" doc:"The next of the page before."`
}

// maxPage is the largest Limit.
const maxPage = 1000

// paged is the parameters of any route that embed a Page.
type paged interface {
	page() *Page
	checkCursor() error
}

func (p *Page) page() *Page { return p }

// cost estimates the bytes of work in reading a page, for the limiter.
func (p Page) cost() int { return p.Limit * 64 }

// ErrCursor refuses a cursor that this server did not make.
var ErrCursor = games.Invalid("invalid_cursor", "That is not a cursor of this list. Pass the \"next\" of the page before, as it is.")

// checkCursor is called by Handle, so no handler has to.
func (p Page) checkCursor() error {
	if position, err := strconv.ParseInt(p.Cursor, 10, 54); p.Cursor != "" && (err != nil || position < 1) {
		return ErrCursor
	}
	return nil
}

// Position is the number in the cursor, or 0 on the first page.
func (p Page) Position() int64 {
	position, _ := strconv.ParseInt(p.Cursor, 10, 64) // checkCursor has passed it
	return position
}

// TextPage is the Page of a list whose cursor is not one number. Its handler reads and checks Cursor.
type TextPage struct{ Page }

func (TextPage) checkCursor() error { return nil }

// PageOf makes a page from items fetched with a limit one higher, which shows whether more follow.
func PageOf[Item any](p Page, items []Item, position func(Item) int64) List[Item] {
	if len(items) <= p.Limit {
		return List[Item]{Items: items}
	}
	return List[Item]{Items: items[:p.Limit], Next: strconv.FormatInt(position(items[p.Limit-1]), 10)}
}

// Slice makes a page of a short list that is held whole.
func Slice[Item any](p Page, all []Item) List[Item] {
	from := p.Position()
	return PageOf(p, all[min(int(from), len(all)):], func(Item) int64 { return from + int64(p.Limit) })
}
