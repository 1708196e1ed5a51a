package pages

import (
	"io/fs"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// serveBoards serves each game's board at /assets/games/KIND/. The board of a game's newest version
// shows the older ones too.
func serveBoards(e *echo.Echo, catalog games.Catalog) {
	e.Match(Methods, "/assets/games/:kind/*", func(c echo.Context) error {
		kind, err := catalog.Newest(c.Param("kind"))
		if err != nil {
			return echo.ErrNotFound
		}
		board := kind.Board()
		if board == nil {
			return echo.ErrNotFound
		}
		return serveFile(c, board, c.Param("*"))
	})
}

// BoardFiles lists which of the files that a page may ask a board for exist, as "KIND/board.js
// KIND/picture.svg", so that it asks for no other.
func BoardFiles(catalog games.Catalog) string {
	var found []string
	for _, kind := range catalog.Current() {
		board := kind.Board()
		if board == nil {
			continue
		}
		for _, name := range []string{"board.js", "board.css", "picture.svg"} {
			if _, err := fs.Stat(board, name); err == nil {
				found = append(found, kind.About().Kind+"/"+name)
			}
		}
	}
	return strings.Join(found, " ")
}
