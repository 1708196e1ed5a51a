package deal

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

// Board gives the game's folder with the tracker's own script, styles and picture in front, so
// that the two share the rest and a house can offer either alone.
func (TrackerRules) Board() fs.FS { return games.BoardNamed(Rules{}.Board(), "tracker") }
