package games

import "io/fs"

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
