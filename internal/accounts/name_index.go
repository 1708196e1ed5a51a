package accounts

import (
	"strings"

	"github.com/baize/baize/games"
)

// nameIndex holds the names as a search compares them. A player keeps their place, so that the pages of a search fit together.
type nameIndex struct {
	places map[games.PlayerID]int
	names  []foldedName
}

type foldedName struct {
	player games.PlayerID
	text   string
}

func newNameIndex() nameIndex { return nameIndex{places: map[games.PlayerID]int{}} }

func (x *nameIndex) set(player games.PlayerID, name string) {
	if place, known := x.places[player]; known {
		x.names[place].text = Fold(name)
		return
	}
	x.places[player] = len(x.names)
	x.names = append(x.names, foldedName{player, Fold(name)})
}

func (x *nameIndex) find(text string, most int) (found []games.PlayerID) {
	for i := 0; text != "" && i < len(x.names) && len(found) < most; i++ {
		if strings.Contains(x.names[i].text, text) {
			found = append(found, x.names[i].player)
		}
	}
	return found
}
