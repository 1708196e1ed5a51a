package raffle

import (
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
