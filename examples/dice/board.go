package main

import (
	"embed"
	"io/fs"
)

//go:embed board
var boardFiles embed.FS

// Board implements games.Boarded.
func (Dice) Board() fs.FS {
	board, _ := fs.Sub(boardFiles, "board") // fails only for a malformed name
	return board
}
