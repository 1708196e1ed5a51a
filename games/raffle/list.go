package raffle

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/baize/baize/games"
)

// Entry is one line of a list.
type Entry struct {
	Who    string `json:"who" doc:"A player's id, or the hex SHA-256 of salt:label."`
	Weight uint32 `json:"weight"`
}

// WhoIs gives the Who of someone on an organiser's list.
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

// Weight is that of all the entries.
func (l List) Weight() (sum uint64) {
	for _, entry := range l {
		sum += uint64(entry.Weight)
	}
	return sum
}

// roll is a raffle's entries. It is copied by assignment, in constant time: copies share one
// register, and each sees only as much of it as it has been told of.
type roll struct {
	register *register
	entries  List // the beginning of the register's
	weight   uint64
}

// register only grows, so what a copy has seen of it can be read without the lock.
type register struct {
	mu      sync.RWMutex
	entries List
	numbers map[games.PlayerID]int
}

func newRoll() roll { return roll{register: &register{numbers: map[games.PlayerID]int{}}} }

// numberOf gives a player's entry, or 0.
func (r *roll) numberOf(player games.PlayerID) int {
	r.register.mu.RLock()
	defer r.register.mu.RUnlock()
	if number := r.register.numbers[player]; number <= len(r.entries) {
		return number
	}
	return 0
}

// add takes more entries. A copy that is replaying the raffle finds them in the register already. One
// that finds others there has gone its own way, and takes a register of its own.
func (r *roll) add(more List) {
	if !r.enter(more) {
		all := slices.Concat(r.entries, more)
		*r = newRoll()
		r.enter(all)
	}
}

func (r *roll) enter(more List) bool {
	shared, from, to := r.register, len(r.entries), len(r.entries)+len(more)
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if from == len(shared.entries) {
		shared.entries = append(shared.entries, more...)
		for i, entry := range more {
			if player := entry.Player(); player != "" {
				shared.numbers[player] = from + i + 1
			}
		}
	} else if to > len(shared.entries) || !slices.Equal(shared.entries[from:to], more) {
		return false
	}
	r.entries, r.weight = shared.entries[:to:to], r.weight+more.Weight()
	return true
}
