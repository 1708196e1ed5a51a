package blackjack

import (
	"cmp"
	"embed"
	"io/fs"
)

//go:embed board
var boardFiles embed.FS

// Board gives the scripts, styles and picture that show the game in a browser.
func (Rules) Board() fs.FS {
	board, _ := fs.Sub(boardFiles, "board") // fails only for a malformed name
	return board
}

// Board gives the same folder, with the shared table's script, styles and picture under the names that pages ask for.
func (TableRules) Board() fs.FS { return sharedBoard{Rules{}.Board()} }

type sharedBoard struct{ folder fs.FS }

var sharedNames = map[string]string{"board.js": "shared.js", "board.css": "shared.css", "picture.svg": "shared.svg"}

func (b sharedBoard) Open(name string) (fs.File, error) {
	return b.folder.Open(cmp.Or(sharedNames[name], name))
}
