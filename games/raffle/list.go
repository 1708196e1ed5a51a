package raffle

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/games"
)

// Entry is one line of a list.
type Entry struct {
	Number int64  `json:"number,omitzero" doc:"Its ticket's number, or its place in the first raffle's list. Version 1 of the rules logs none."`
	Who    string `json:"who" doc:"A player's id, or the hex SHA-256 of salt:label. All of a person's entries have the same."`
	Weight uint32 `json:"weight"`
}

// WhoIs gives Entry.Who for someone on an organiser's list: the hash of their salt and label.
func WhoIs(salt, label string) string {
	sum := sha256.Sum256([]byte(salt + ":" + label))
	return hex.EncodeToString(sum[:])
}

// Player gives the player whose entry this is, if it is a player's.
func (e Entry) Player() games.PlayerID {
	if strings.HasPrefix(e.Who, "p_") {
		return games.PlayerID(e.Who)
	}
	return ""
}

// wellFormed keeps out spaces and line ends, by which two lists could be written alike.
func (e Entry) wellFormed() bool {
	return e.Who != "" && len(e.Who) <= 2*sha256.Size &&
		!strings.ContainsFunc(e.Who, func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') })
}

// List is entries in the rising order of their numbers.
type List []Entry

// Write writes "number who weight" for each entry, one to a line.
func (l List) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for _, entry := range l {
		text := append(append(strconv.AppendInt(out.AvailableBuffer(), entry.Number, 10), ' '), entry.Who...)
		if _, err := out.Write(append(strconv.AppendUint(append(text, ' '), uint64(entry.Weight), 10), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Hash is the hex SHA-256 of what Write writes.
func (l List) Hash() string {
	hash := sha256.New()
	_ = l.Write(hash) // a hash takes every write
	return hex.EncodeToString(hash.Sum(nil))
}

// Weight sums the weights of the entries.
func (l List) Weight() (sum uint64) {
	for _, entry := range l {
		sum += uint64(entry.Weight)
	}
	return sum
}

// Find gives the entry with a number.
func (l List) Find(number int64) (Entry, bool) {
	at, found := slices.BinarySearchFunc(l, number, func(e Entry, number int64) int { return cmp.Compare(e.Number, number) })
	if !found {
		return Entry{}, false
	}
	return l[at], true
}

// Without gives a copy that lacks one person's entries.
func (l List) Without(who string) List {
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return e.Who == who })
}

// numberedFrom gives a copy whose entries count up from a number.
func (l List) numberedFrom(first int) List {
	numbered := slices.Clone(l)
	for i := range numbered {
		numbered[i].Number = int64(first + i)
	}
	return numbered
}
