package accounts

import (
	"strings"

	"github.com/baize/baize/games"
)

// nameIndex holds the names as a search compares them. A player keeps their place, so that the pages of a search fit together.
type nameIndex struct {
	places map[games.PlayerID]int
	names  []foldedName
	// marks has marksOf each name. A search passes over most names by these alone.
	marks []uint64
}

type foldedName struct {
	player games.PlayerID
	text   string
}

func newNameIndex() nameIndex { return nameIndex{places: map[games.PlayerID]int{}} }

func (x *nameIndex) set(player games.PlayerID, name string) {
	text := Fold(name)
	if place, known := x.places[player]; known {
		x.names[place].text, x.marks[place] = text, marksOf(text)
		return
	}
	x.places[player] = len(x.names)
	x.names = append(x.names, foldedName{player, text})
	x.marks = append(x.marks, marksOf(text))
}

// marksOf sets a bit for each byte of a text, and for each pair of bytes. A name has all the marks of any text that it holds.
func marksOf(text string) (marks uint64) {
	for i := range len(text) {
		marks |= 1 << (text[i] % 64)
		if i > 0 {
			marks |= 1 << ((text[i-1]*37 + text[i]) % 64)
		}
	}
	return marks
}

func (x *nameIndex) find(text string, most int) (found []games.PlayerID) {
	wanted := marksOf(text)
	for i := 0; text != "" && i < len(x.marks) && len(found) < most; i++ {
		if x.marks[i]&wanted == wanted && strings.Contains(x.names[i].text, text) {
			found = append(found, x.names[i].player)
		}
	}
	return found
}
