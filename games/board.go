package games

import (
	"io/fs"
	"path"
)

// BoardNamed is for a second game that shares a first one's board folder. It gives the folder with
// name.js, name.css and name.svg in the places of board.js, board.css and picture.svg.
func BoardNamed(folder fs.FS, name string) fs.FS { return namedBoard{folder, name} }

type namedBoard struct {
	folder fs.FS
	name   string
}

func (b namedBoard) Open(file string) (fs.File, error) {
	if file == "board.js" || file == "board.css" || file == "picture.svg" {
		file = b.name + path.Ext(file)
	}
	return b.folder.Open(file)
}

func (k *kind[O, S, M, F, V]) Board() fs.FS {
	if boarded, ok := k.rules.(Boarded); ok {
		return boarded.Board()
	}
	return nil
}
