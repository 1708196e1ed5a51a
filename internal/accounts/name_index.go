package accounts

import (
	"strings"

	"github.com/baize/baize/games"
)

// nameIndex holds the names as a search compares them. A player keeps their place, so that the pages of a search fit together.
type nameIndex struct {
	places map[games.PlayerID]int
	names  []foldedName
	// bits has bitsOf each name. A search rules out most names by these alone.
	bits []uint64
}

type foldedName struct {
	player games.PlayerID
	text   string
}

func newNameIndex() nameIndex { return nameIndex{places: map[games.PlayerID]int{}} }

func (x *nameIndex) set(player games.PlayerID, name string) {
	text := Fold(name)
	if place, known := x.places[player]; known {
		x.names[place].text, x.bits[place] = text, bitsOf(text)
		return
	}
	x.places[player] = len(x.names)
	x.names = append(x.names, foldedName{player, text})
	x.bits = append(x.bits, bitsOf(text))
}

// bitsOf sets a bit for each byte of a text, and for each pair of bytes. A name has all the bits of any text that it contains.
func bitsOf(text string) (bits uint64) {
	for i := range len(text) {
		bits |= 1 << (text[i] % 64)
		if i > 0 {
			bits |= 1 << ((text[i-1]*37 + text[i]) % 64)
		}
	}
	return bits
}

func (x *nameIndex) find(text string, most int) (found []games.PlayerID) {
	wanted := bitsOf(text)
	for i := 0; text != "" && i < len(x.bits) && len(found) < most; i++ {
		if x.bits[i]&wanted == wanted && strings.Contains(x.names[i].text, text) {
			found = append(found, x.names[i].player)
		}
	}
	return found
}
