package accounts

import (
	"slices"
	"strings"

	"github.com/baize/baize/games"
)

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
