package blackjack

import (
	"embed"
	"io/fs"

	"github.com/baize/baize/games"
)

//go:embed board
var boardFiles embed.FS

// Board gives the scripts, styles and picture that show the game in a browser.
func (Rules) Board() fs.FS {
	board, _ := fs.Sub(boardFiles, "board") // fails only for a malformed name
	return board
}

// Board gives the same folder, with the shared table's script, styles and picture under the names that pages ask for.
func (TableRules) Board() fs.FS { return games.BoardNamed(Rules{}.Board(), "shared") }
