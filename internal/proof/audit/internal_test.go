package audit

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"golang.org/x/mod/sumdb/tlog"
)

func TestRepeatsAreFoundAmongManyValues(t *testing.T) {
	var r repeats
	const count = 10_000
	for seq := range int64(count) {
		r.note(commitment, strconv.FormatInt(seq, 10), seq)
	}
	r.note(clientSeed, "7", count)
	r.note(commitment, "7", count+1)
	var found string
	r.each(func(what repeatable, first, again int64) { found += fmt.Sprint(what, first, again) })
	if want := fmt.Sprint(commitment, 7, count+1); found != want {
		t.Errorf("got %q, want %q", found, want)
	}
}

func TestAnInclusionPathGivesTheRootSoFar(t *testing.T) {
	var stored []tlog.Hash
	hashes := tlog.HashReaderFunc(func(places []int64) (found []tlog.Hash, _ error) {
		for _, place := range places {
			found = append(found, stored[place])
		}
		return found, nil
	})
	for size := int64(1); size <= 70; size++ {
		more, _ := tlog.StoredHashes(size-1, fmt.Append(nil, size), hashes)
		stored = append(stored, more...)
		for seq := int64(1); seq <= size; seq++ {
			path, _ := tlog.ProveRecord(size, seq-1, hashes)
			if want, _ := tlog.TreeHash(seq, hashes); rootEndingWith(seq, tlog.RecordHash(fmt.Append(nil, seq)), path, size) != want {
				t.Fatalf("event %d of %d", seq, size)
			}
		}
	}
}

func TestAHouseThatTriesSeedsUntilItLikesOneShows(t *testing.T) {
	for _, picky := range []bool{false, true} {
		var counts tally
		random := rand.New(rand.NewPCG(1, 2))
		for range 3000 {
			top := random.Perm(52)[:topCards]
			for picky && (top[0]%13 == 0 || top[2]%13 == 0 || top[4]%13 == 0) { // no aces for the player
				top = random.Perm(52)[:topCards]
			}
			for i := range top {
				top[i]++
			}
			counts.add("cards", 52, top)
		}
		var f findings
		if counts.judge(&f); f.verdict().OK == picky {
			t.Errorf("picky: %v, and the verdict is %+v", picky, f.verdict())
		}
	}
}
