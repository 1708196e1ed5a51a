package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// Witness is a checkpoint that was kept outside the house.
type Witness struct {
	Checkpoint event.Checkpoint
	// Seen is when a watcher had it, if one did.
	Seen time.Time
	// Game is the saved answer whose receipt it is, if it is one.
	Game *replay.Game
	// signer is a key that is known to have signed the checkpoint, whose Note is then dropped.
	signer *signer
}

// signer is the key that a watch file names.
type signer struct {
	key string
	note.Verifier
}

// Sighting is one line of the file that "baize watch" writes.
type Sighting struct {
	Seen       time.Time `json:"seen"`
	Checkpoint string    `json:"checkpoint"`
	// Key is on the first line: the key that the watcher holds the server to.
	Key string `json:"key,omitzero"`
	// Conflict marks a checkpoint that does not extend the one before.
	Conflict bool `json:"conflict,omitzero"`
}

// maxEntryBytes is for one checkpoint, line of a watch file or saved Game. The largest Game, a lotto of
// 10,000 tickets, has 1 MB as it is served and a few when it is indented.
const maxEntryBytes = 8 << 20

// AppendWitnesses reads a checkpoint, a watch file, or one or more saved Games.
func AppendWitnesses(ctx context.Context, list []Witness, file io.Reader) ([]Witness, error) {
	allowance := &io.LimitedReader{R: file, N: maxEntryBytes}
	in := newLines(allowance)
	_, _ = in.peek() // past a byte order mark; an error comes again
	if start, _ := in.in.Peek(4096); !bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		text, err := io.ReadAll(in.in)
		if err != nil {
			return nil, err
		}
		checkpoint, err := event.ParseCheckpoint(string(bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\r"), nil)) + "\n")
		if err != nil {
			return nil, fmt.Errorf("it is not a checkpoint, a watch file or a saved Game: %w", err)
		}
		return append(list, Witness{Checkpoint: checkpoint}), nil
	}
	var watched *signer
	decoder := json.NewDecoder(in.in)
	for number := 1; ctx.Err() == nil; number++ {
		witness, key, err := decodeWitness(decoder)
		switch {
		case err != nil && allowance.N == 0:
			return nil, fmt.Errorf("entry %d is over the limit of 8 MB", number)
		case errors.Is(err, io.EOF):
			return list, nil
		case err != nil:
			return nil, fmt.Errorf("entry %d is neither a whole line of a watch file nor a saved Game with its receipt", number)
		}
		if verifier, err := note.NewVerifier(key); err == nil {
			watched = &signer{key, verifier}
		}
		// A watch file grows for as long as its watcher runs, and most of it is signatures.
		if c := witness.Checkpoint; watched != nil && c.Verify(watched) == nil {
			witness.Checkpoint, witness.signer = event.Checkpoint{Origin: watched.Name(), Size: c.Size, Root: c.Root}, watched
		}
		list, allowance.N = append(list, witness), maxEntryBytes
	}
	return nil, ctx.Err()
}

// decodeWitness reads one entry, and gives the key that it names if it begins a watch file.
func decodeWitness(decoder *json.Decoder) (witness Witness, key string, err error) {
	var entry struct {
		Sighting
		replay.Game
		// Moves hides the Game's, which are not compared.
		Moves json.RawMessage `json:"moves"`
	}
	if err := decoder.Decode(&entry); err != nil {
		return witness, "", err
	}
	witness.Seen = entry.Seen
	signed := entry.Checkpoint
	if entry.Receipt.Seq != 0 {
		witness.Game, signed = new(entry.Game), entry.Receipt.Checkpoint
	}
	witness.Checkpoint, err = event.ParseCheckpoint(signed)
	return witness, entry.Key, err
}

// witnesses holds a log to what was kept outside it.
type witnesses struct {
	*findings
	// all has the shortest log first.
	all []*Witness
	// earliest[i] is the first time that a watcher had any of all[i:], and latest[i] the last for all[:i].
	earliest, latest []int64
	// saved holds, by seq, the saved Games whose events have not come yet.
	saved map[int64][]*replay.Game
	// hands holds, by game, the saved Games whose private hands wait for the seed.
	hands    map[games.ID][]*replay.Game
	restored *event.Event // the latest restore so far
}

// newWitnesses sets aside any checkpoint that the log's key did not sign: it can accuse nobody.
func newWitnesses(kept []Witness, opening *event.Event, f *findings) *witnesses {
	w := &witnesses{findings: f, saved: map[int64][]*replay.Game{}, hands: map[games.ID][]*replay.Game{}}
	key, keyErr := note.NewVerifier(opening.Key)
	for i := 0; i < len(kept) && keyErr == nil; i++ {
		witness := &kept[i]
		if witness.signer == nil || !event.SameKey(witness.signer.key, opening.Key) {
			if err := witness.Checkpoint.Verify(key); err != nil && !underLaterOrigin(witness.Checkpoint, opening.Key) {
				f.add(failedSomewhere(checkHistory, "a kept checkpoint is damaged, or is of another house: %v", err))
				continue
			}
		}
		w.all = append(w.all, witness)
		if game := witness.Game; game != nil {
			w.saved[game.Receipt.Seq] = append(w.saved[game.Receipt.Seq], game)
		}
	}
	slices.SortStableFunc(w.all, func(a, b *Witness) int { return cmp.Compare(a.Checkpoint.Size, b.Checkpoint.Size) })
	w.indexTimes()
	return w
}

func underLaterOrigin(checkpoint event.Checkpoint, firstKey string) bool {
	key, err := note.NewVerifier(event.KeyUnder(checkpoint.Origin, firstKey))
	return err == nil && checkpoint.Verify(key) == nil
}

func (w *witnesses) indexTimes() {
	count := len(w.all)
	w.earliest, w.latest = make([]int64, count+1), make([]int64, count+1)
	w.earliest[count], w.latest[0] = math.MaxInt64, math.MinInt64
	for i, witness := range w.all {
		w.latest[i+1] = w.latest[i]
		if !witness.Seen.IsZero() {
			w.latest[i+1] = max(w.latest[i], witness.Seen.UnixMicro())
		}
	}
	for i, witness := range slices.Backward(w.all) {
		w.earliest[i] = w.earliest[i+1]
		if !witness.Seen.IsZero() {
			w.earliest[i] = min(w.earliest[i+1], witness.Seen.UnixMicro())
		}
	}
}

// shorterThan counts the witnesses of fewer events than size.
func (w *witnesses) shorterThan(size int64) int {
	return sort.Search(len(w.all), func(i int) bool { return w.all[i].Checkpoint.Size >= size })
}

func (w *witnesses) ofSize(size int64) []*Witness {
	return w.all[w.shorterThan(size):w.shorterThan(size+1)]
}

// pass is given each event of an export, with the tree up to it and its game if it has one.
func (w *witnesses) pass(tree *event.Tree, e *event.Event, game *openGame) {
	if e.Type == event.LogRestored {
		w.restored = e
	}
	for _, witness := range w.ofSize(e.Seq) {
		if !witness.Checkpoint.Covers(tree) {
			w.add(failed(checkHistory, e.Seq, "the log up to here is not the one that the kept checkpoint shows: %s", w.cause("history has been rewritten")))
		}
	}
	w.compareSaved(e, game)
}

func (w *witnesses) cause(otherwise string) string {
	if w.restored == nil {
		return otherwise
	}
	return fmt.Sprintf("events were lost to the restore from backup in event %d, at %v, or else %s", w.restored.Seq, w.restored.At, otherwise)
}

func (w *witnesses) compareSaved(e *event.Event, game *openGame) {
	for _, saved := range w.saved[e.Seq] {
		if e.Game != saved.ID || e.Version != saved.Version || game == nil {
			w.add(failed(checkHistory, e.Seq, "it should be version %d of the saved game %.40s: %s", saved.Version, saved.ID, w.cause("history has been rewritten")))
		} else if table, fault := game.standing(); fault != nil {
			w.add(fault)
		} else if difference := compareShown(*saved, table); difference != "" {
			w.add(failed(checkHistory, e.Seq, "%s", difference))
		} else if replay.HasHand(table, saved.Viewer) {
			w.hands[e.Game] = append(w.hands[e.Game], saved)
		} else {
			w.add(matches(e.Seq))
		}
	}
	delete(w.saved, e.Seq)
	if game == nil || e.ServerSeed == "" || game.isEntry() {
		return
	}
	for _, saved := range w.hands[e.Game] {
		if difference := game.compareHands(saved); difference != "" {
			w.add(failed(checkHistory, saved.Receipt.Seq, "%s", difference))
		} else {
			w.add(matches(saved.Receipt.Seq))
		}
	}
	delete(w.hands, e.Game)
}

func matches(seq int64) *Check {
	return noted(checkHistory, seq, "The saved Game matches event %d: the same seeds, facts and view.", seq)
}

func (w *witnesses) finishExport(size int64, cosigned bool) {
	for _, witness := range w.all {
		if kept := witness.Checkpoint.Size; kept > size {
			w.add(failed(checkHistory, size+1, "the log ends before it, and the house once signed for %d events: %s",
				kept, w.cause("history has been cut, or this export is older than the kept checkpoint")))
			break
		}
	}
	w.finish(len(w.all), cosigned)
}

func (w *witnesses) finishProof(checkpoint event.Checkpoint, cosigned bool) {
	for _, witness := range w.ofSize(checkpoint.Size) {
		if witness.Checkpoint.Root != checkpoint.Root {
			w.add(failed(checkHistory, checkpoint.Size, "the house has signed two different logs of this length"))
		}
	}
	w.finish(len(w.ofSize(checkpoint.Size)), cosigned)
}

// finish ends the comparison, in which so many checkpoints could be held against the log itself.
func (w *witnesses) finish(compared int, cosigned bool) {
	for seq, saved := range w.saved {
		w.add(failed(checkHistory, seq, "the saved game %.40s has a receipt for this event, which is not here: %s", saved[0].ID, w.cause("it has been cut")))
	}
	for _, witness := range w.all {
		if game := witness.Game; game != nil && witness.Checkpoint.Size < game.Receipt.Seq {
			w.add(failed(checkHistory, game.Receipt.Seq, "the saved Game's checkpoint does not cover it"))
		}
	}
	if len(w.hands) > 0 {
		w.doubt("That a saved Game's private hand is the one that the seed gives: its game is not over in this file.")
	}
	if compared > 0 {
		w.conclude(passed(checkHistory, "This log extends the %s kept outside.", plural(compared, "checkpoint")))
	}
	if len(w.all) == 0 && !cosigned {
		w.doubt("That history was not rewritten: that takes witnesses, or a checkpoint or a receipt kept outside and given to \"baize verify --against\".")
	} else if compared < len(w.all) {
		w.doubt("That the rest of the log extends the kept checkpoints: a proof is too short to show it, so use an export.")
	}
}

// WatchTimeout is the longest that a watcher waits for an answer, and so the most by which the time
// that it notes can be later than the checkpoint.
const WatchTimeout = 10 * time.Second

// sawBefore reports whether a watcher had an event before a time, and whether one was shown a log
// that still lacked it after that time.
func (w *witnesses) sawBefore(seq int64, deadline time.Time) (inTime, missing bool) {
	first := w.shorterThan(seq)
	return w.earliest[first] < deadline.UnixMicro(), w.latest[first] > deadline.Add(WatchTimeout).UnixMicro()
}
