package deal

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

// Board gives the game's folder with the tracker's own script, styles and picture in front, so
// that the two share the rest and a house can offer either alone.
func (TrackerRules) Board() fs.FS { return trackerFiles{Rules{}.Board()} }

type trackerFiles struct{ shared fs.FS }

var trackerNames = map[string]string{"board.js": "tracker.js", "board.css": "tracker.css", "picture.svg": "tracker.svg"}

func (t trackerFiles) Open(name string) (fs.File, error) {
	return t.shared.Open(cmp.Or(trackerNames[name], name))
}
