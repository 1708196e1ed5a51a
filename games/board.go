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

// BoardOf gives the files of a game's own board, or nil if it is not Boarded.
func BoardOf(kind Kind) fs.FS {
	if k, ok := kind.(interface{ board() fs.FS }); ok {
		return k.board()
	}
	return nil
}

func (k *kind[O, S, M, F, V]) board() fs.FS {
	if boarded, ok := k.rules.(Boarded); ok {
		return boarded.Board()
	}
	return nil
}
