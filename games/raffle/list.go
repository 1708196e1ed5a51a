package raffle

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"
	"strings"

	"github.com/baize/baize/games"
)

// Entry is one line of a list.
type Entry struct {
	Who    string `json:"who" doc:"A player's id, or the hex SHA-256 of salt:label."`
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

// List is entries, which are numbered from 1.
type List []Entry

// Write writes "n who weight" for each entry, one to a line.
func (l List) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for i, entry := range l {
		text := append(append(strconv.AppendInt(out.AvailableBuffer(), int64(i+1), 10), ' '), entry.Who...)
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
