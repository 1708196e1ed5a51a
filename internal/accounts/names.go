package accounts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/games"
)

// Name gives a player's name.
func (b *Book) Name(player games.PlayerID) string {
	return cmp.Or(b.value(string(player)), Default(player))
}

// IsNamed reports whether a player has given a name.
func (b *Book) IsNamed(player games.PlayerID) bool { return b.value(string(player)) != "" }

// SetName stores a name that Clean has passed, or none. The one before is erased from the disk.
func (b *Book) SetName(ctx context.Context, player games.PlayerID, name string) error {
	return b.change(ctx, func() ([]Entry, error) {
		if name != "" && b.access[player].Deleted {
			return nil, ErrDeleted
		}
		return []Entry{{string(player), name}}, nil
	})
}

// SetClubName is SetName for a club's bot, which sends the name that it knows with every request for a
// link. Only a new one counts, so that it undoes neither a player's own choice nor staff's erasure.
func (b *Book) SetClubName(ctx context.Context, player games.PlayerID, name string) error {
	last := Entry{clubNameKey + string(player), fmt.Sprintf("%.16x", sha256.Sum256([]byte(name)))}
	return b.change(ctx, func() ([]Entry, error) {
		if b.values[last.Key] == last.Value || b.access[player].Deleted {
			return nil, nil
		}
		return []Entry{{string(player), name}, last}, nil
	})
}

// Named lists, up to a number, the players whose names hold some text.
func (b *Book) Named(text string, most int) []games.PlayerID {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.names.find(Fold(text), most)
}

// nameIndex lists, for every run of one to three characters, the names that hold it. A search reads
// only the shortest list among those of its own runs, so it hardly slows as players join.
type nameIndex struct {
	numbers map[games.PlayerID]int32
	players []games.PlayerID
	folded  []string
	holders map[string][]int32 // each in order
}

const longestRun = 3

func newNameIndex() nameIndex {
	return nameIndex{numbers: map[games.PlayerID]int32{}, holders: map[string][]int32{}}
}

func runsOf(text string) (runs []string) {
	letters := []rune(text)
	for from := range letters {
		for to := from + 1; to <= min(from+longestRun, len(letters)); to++ {
			runs = append(runs, string(letters[from:to]))
		}
	}
	return runs
}

func (x *nameIndex) set(player games.PlayerID, name string) {
	number, known := x.numbers[player]
	if !known {
		number = int32(len(x.players))
		x.numbers[player], x.players, x.folded = number, append(x.players, player), append(x.folded, "")
	}
	for _, run := range runsOf(x.folded[number]) {
		if at, has := slices.BinarySearch(x.holders[run], number); has {
			x.holders[run] = slices.Delete(x.holders[run], at, at+1)
		}
		if len(x.holders[run]) == 0 {
			delete(x.holders, run)
		}
	}
	x.folded[number] = Fold(name)
	for _, run := range runsOf(x.folded[number]) {
		if at, has := slices.BinarySearch(x.holders[run], number); !has {
			x.holders[run] = slices.Insert(x.holders[run], at, number)
		}
	}
}

func (x *nameIndex) find(text string, most int) (found []games.PlayerID) {
	if text == "" {
		return nil
	}
	rarest := slices.MinFunc(runsOf(text), func(a, b string) int { return len(x.holders[a]) - len(x.holders[b]) })
	for _, number := range x.holders[rarest] {
		if len(found) == most {
			break
		}
		if strings.Contains(x.folded[number], text) {
			found = append(found, x.players[number])
		}
	}
	return found
}
