package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// history holds a log to what was kept outside it.
type history struct {
	*findings
	// all has the shortest log first.
	all []*Kept
	// earliest[i] is the first time that a watcher had any of all[i:], and latest[i] the last for all[:i].
	earliest, latest []int64
	// saved holds, by seq, the saved Games whose events have not come yet.
	saved map[int64][]*replay.Game
	// hands holds, by game, the saved Games whose private hands wait for the seed.
	hands    map[games.ID][]*replay.Game
	restored *event.Event // the latest restore so far
}

// newHistory sets aside any checkpoint that the log's key did not sign: it can accuse nobody.
func newHistory(given []Kept, opening *event.Event, f *findings) *history {
	h := &history{findings: f, saved: map[int64][]*replay.Game{}, hands: map[games.ID][]*replay.Game{}}
	key, keyErr := note.NewVerifier(opening.Key)
	for i := 0; i < len(given) && keyErr == nil; i++ {
		kept := &given[i]
		if kept.signer == nil || !event.SameKey(kept.signer.key, opening.Key) {
			if err := kept.Checkpoint.Verify(key); err != nil && !underLaterOrigin(kept.Checkpoint, opening.Key) {
				f.add(failedSomewhere(checkHistory, "a kept checkpoint is damaged, or is of another house: %v", err))
				continue
			}
		}
		h.all = append(h.all, kept)
		if game := kept.Game; game != nil {
			h.saved[game.Receipt.Seq] = append(h.saved[game.Receipt.Seq], game)
		}
	}
	slices.SortStableFunc(h.all, func(a, b *Kept) int { return cmp.Compare(a.Checkpoint.Size, b.Checkpoint.Size) })
	h.indexTimes()
	return h
}

func underLaterOrigin(checkpoint event.Checkpoint, firstKey string) bool {
	key, err := note.NewVerifier(event.KeyUnder(checkpoint.Origin, firstKey))
	return err == nil && checkpoint.Verify(key) == nil
}

func (h *history) indexTimes() {
	count := len(h.all)
	h.earliest, h.latest = make([]int64, count+1), make([]int64, count+1)
	h.earliest[count], h.latest[0] = math.MaxInt64, math.MinInt64
	for i, kept := range h.all {
		h.latest[i+1] = h.latest[i]
		if !kept.Seen.IsZero() {
			h.latest[i+1] = max(h.latest[i], kept.Seen.UnixMicro())
		}
	}
	for i, kept := range slices.Backward(h.all) {
		h.earliest[i] = h.earliest[i+1]
		if !kept.Seen.IsZero() {
			h.earliest[i] = min(h.earliest[i+1], kept.Seen.UnixMicro())
		}
	}
}

// shorterThan counts the kept checkpoints of fewer events than size.
func (h *history) shorterThan(size int64) int {
	return sort.Search(len(h.all), func(i int) bool { return h.all[i].Checkpoint.Size >= size })
}

func (h *history) ofSize(size int64) []*Kept {
	return h.all[h.shorterThan(size):h.shorterThan(size+1)]
}

// pass is given each event of an export, with the tree up to it and its game if it has one.
func (h *history) pass(tree *event.Tree, e *event.Event, game *openGame) {
	if e.Type == event.LogRestored {
		h.restored = e
	}
	for _, kept := range h.ofSize(e.Seq) {
		if !kept.Checkpoint.Covers(tree) {
			h.add(failed(checkHistory, e.Seq, "the log up to here is not the one that the kept checkpoint shows: %s", h.cause("history has been rewritten")))
		}
	}
	h.compareSaved(e, game)
}

func (h *history) cause(otherwise string) string {
	if h.restored == nil {
		return otherwise
	}
	return fmt.Sprintf("events were lost to the restore from backup in event %d, at %v, or else %s", h.restored.Seq, h.restored.At, otherwise)
}

func (h *history) compareSaved(e *event.Event, game *openGame) {
	for _, saved := range h.saved[e.Seq] {
		h.compareOneSaved(saved, e, game)
	}
	delete(h.saved, e.Seq)
	if game == nil || e.ServerSeed == "" || game.isEntry() {
		return
	}
	for _, saved := range h.hands[e.Game] {
		h.add(matches(saved.Receipt.Seq, game.compareHands(saved)))
	}
	delete(h.hands, e.Game)
}

// compareOneSaved checks a saved Game against its event. A private hand waits in h.hands until the seed is revealed.
func (h *history) compareOneSaved(saved *replay.Game, e *event.Event, game *openGame) {
	if e.Game != saved.ID || e.Version != saved.Version || game == nil {
		h.add(failed(checkHistory, e.Seq, "it should be version %d of the saved game %.40s: %s", saved.Version, saved.ID, h.cause("history has been rewritten")))
		return
	}
	table, fault := game.standing()
	if fault != nil {
		h.add(fault)
		return
	}
	switch difference := compareShown(*saved, table); {
	case difference != "" || !replay.HasHand(table, saved.Viewer):
		h.add(matches(e.Seq, difference))
	case table.KeepsSeed():
		h.add(matches(e.Seq, game.compareOwnCards(saved, table)))
	default:
		h.hands[e.Game] = append(h.hands[e.Game], saved)
	}
}

// matches says that a saved Game matches its event, unless there is a difference.
func matches(seq int64, difference string) *Check {
	if difference != "" {
		return failed(checkHistory, seq, "%s", difference)
	}
	return noted(checkHistory, seq, "The saved Game matches event %d: the same seeds, facts and view.", seq)
}

func (h *history) finishExport(size int64, cosigned bool) {
	for _, kept := range h.all {
		if signed := kept.Checkpoint.Size; signed > size {
			h.add(failed(checkHistory, size+1, "the log ends before it, and the house once signed for %d events: %s",
				signed, h.cause("history has been cut, or this export is older than the kept checkpoint")))
			break
		}
	}
	h.finish(len(h.all), cosigned)
}

func (h *history) finishProof(checkpoint event.Checkpoint, cosigned bool) {
	for _, kept := range h.ofSize(checkpoint.Size) {
		if kept.Checkpoint.Root != checkpoint.Root {
			h.add(failed(checkHistory, checkpoint.Size, "the house has signed two different logs of this length"))
		}
	}
	h.finish(len(h.ofSize(checkpoint.Size)), cosigned)
}

// finish ends the comparison, in which so many checkpoints could be held against the log itself.
func (h *history) finish(compared int, cosigned bool) {
	for seq, saved := range h.saved {
		h.add(failed(checkHistory, seq, "the saved game %.40s has a receipt for this event, which is not here: %s", saved[0].ID, h.cause("it has been cut")))
	}
	for _, kept := range h.all {
		if game := kept.Game; game != nil && kept.Checkpoint.Size < game.Receipt.Seq {
			h.add(failed(checkHistory, game.Receipt.Seq, "the saved Game's checkpoint does not cover it"))
		}
	}
	if len(h.hands) > 0 {
		h.doubt("That a saved Game's private hand is the one that the seed gives: its game is not over in this file.")
	}
	if compared > 0 {
		h.conclude(passed(checkHistory, "This log extends the %s kept outside.", plural(compared, "checkpoint")))
	}
	if len(h.all) == 0 && !cosigned {
		h.doubt("That history was not rewritten: that takes witnesses, or a checkpoint or a receipt kept outside and given to the verifier's --against.")
	} else if compared < len(h.all) {
		h.doubt("That the rest of the log extends the kept checkpoints: a proof is too short to show it, so use an export.")
	}
}

// WatchTimeout is the longest that a watcher waits for an answer, and so the most by which the time
// that it notes can be later than the checkpoint.
const WatchTimeout = 10 * time.Second

// sawBefore reports whether a watcher had an event before a time, and whether one was shown a log
// that still lacked it after that time.
func (h *history) sawBefore(seq int64, deadline time.Time) (inTime, missing bool) {
	first := h.shorterThan(seq)
	return h.earliest[first] < deadline.UnixMicro(), h.latest[first] > deadline.Add(WatchTimeout).UnixMicro()
}
