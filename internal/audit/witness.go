package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/replay"
)

// Witness is a checkpoint that was kept outside the house.
type Witness struct {
	Checkpoint events.Checkpoint
	// Seen is when a watcher had it, if one did.
	Seen time.Time
	// Game is the saved answer whose receipt it is, if it is one.
	Game *replay.Game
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

// ReadWitnesses reads a checkpoint, a watch file, or one or more saved Games.
func ReadWitnesses(text []byte) ([]Witness, error) {
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
	if !bytes.HasPrefix(text, []byte("{")) {
		checkpoint, err := events.ParseCheckpoint(string(bytes.ReplaceAll(text, []byte("\r"), nil)) + "\n")
		if err != nil {
			return nil, fmt.Errorf("it is not a checkpoint, a watch file or a saved Game: %w", err)
		}
		return []Witness{{Checkpoint: checkpoint}}, nil
	}
	var witnesses []Witness
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var entry struct {
			Sighting
			replay.Game
		}
		err := decoder.Decode(&entry)
		if errors.Is(err, io.EOF) {
			return witnesses, nil
		}
		witness, signed := Witness{Seen: entry.Seen}, entry.Checkpoint
		if entry.Receipt.Seq != 0 {
			witness.Game, signed = &entry.Game, entry.Receipt.Checkpoint
		}
		if err == nil {
			witness.Checkpoint, err = events.ParseCheckpoint(signed)
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d is neither a whole line of a watch file nor a saved Game with its receipt", len(witnesses)+1)
		}
		witnesses = append(witnesses, witness)
	}
}

// witnesses holds a log to what was kept outside it.
type witnesses struct {
	*findings
	all    []Witness
	bySize map[int64][]Witness
	// saved holds, by seq, the saved Games whose events have not come yet.
	saved    map[int64][]*replay.Game
	restored *events.Event // the latest restore so far
}

// newWitnesses sets aside any checkpoint that the log's key did not sign: it can accuse nobody.
func newWitnesses(all []Witness, opening *events.Event, f *findings) *witnesses {
	key, keyErr := note.NewVerifier(opening.Key)
	all = slices.DeleteFunc(slices.Clone(all), func(witness Witness) bool {
		if keyErr != nil {
			return true
		}
		err := witness.Checkpoint.Verify(key)
		if err != nil {
			f.add(failedSomewhere(checkHistory, "a kept checkpoint is damaged, or is of another house: %v", err))
		}
		return err != nil
	})
	w := &witnesses{findings: f, all: all, bySize: map[int64][]Witness{}, saved: map[int64][]*replay.Game{}}
	for _, witness := range all {
		w.bySize[witness.Checkpoint.Size] = append(w.bySize[witness.Checkpoint.Size], witness)
		if game := witness.Game; game != nil {
			w.saved[game.Receipt.Seq] = append(w.saved[game.Receipt.Seq], game)
		}
	}
	return w
}

// pass is given each event of an export, with the tree up to it and its game if it has one.
func (w *witnesses) pass(tree *events.Tree, e *events.Event, game *openGame) {
	if e.Type == events.LogRestored {
		w.restored = e
	}
	for _, witness := range w.bySize[e.Seq] {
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

func (w *witnesses) compareSaved(e *events.Event, game *openGame) {
	for _, saved := range w.saved[e.Seq] {
		if e.Game != saved.ID || e.Version != saved.Version || game == nil {
			w.add(failed(checkHistory, e.Seq, "it should be version %d of the saved game %.40s: %s", saved.Version, saved.ID, w.cause("history has been rewritten")))
		} else if table, fault := game.standing(); fault != nil {
			w.add(fault)
		} else if difference := compareShown(*saved, table); difference != "" {
			w.add(failed(checkHistory, e.Seq, "%s", difference))
		} else {
			w.add(noted(checkHistory, e.Seq, "The saved Game matches event %d: the same seeds, facts and view.", e.Seq))
		}
	}
	delete(w.saved, e.Seq)
}

func (w *witnesses) finishExport(size int64) {
	for _, witness := range w.all {
		if kept := witness.Checkpoint.Size; kept > size {
			w.add(failed(checkHistory, size+1, "the log ends before it, and the house once signed for %d events: %s",
				kept, w.cause("history has been cut, or this export is older than the kept checkpoint")))
			break
		}
	}
	w.finish(len(w.all))
}

func (w *witnesses) finishProof(checkpoint events.Checkpoint) {
	for _, witness := range w.bySize[checkpoint.Size] {
		if witness.Checkpoint.Root != checkpoint.Root {
			w.add(failed(checkHistory, checkpoint.Size, "the house has signed two different logs of this length"))
		}
	}
	w.finish(len(w.bySize[checkpoint.Size]))
}

// finish ends the comparison, in which so many checkpoints could be held against the log itself.
func (w *witnesses) finish(compared int) {
	for seq, saved := range w.saved {
		w.add(failed(checkHistory, seq, "the saved game %.40s has a receipt for this event, which is not here: %s", saved[0].ID, w.cause("it has been cut")))
	}
	for _, witness := range w.all {
		if game := witness.Game; game != nil && witness.Checkpoint.Size < game.Receipt.Seq {
			w.add(failed(checkHistory, game.Receipt.Seq, "the saved Game's checkpoint does not cover it"))
		}
	}
	if compared > 0 {
		w.conclude(passed(checkHistory, "This log extends the %s kept outside.", plural(compared, "checkpoint")))
	}
	if len(w.all) == 0 {
		w.doubt("That history was not rewritten: that takes a checkpoint or a receipt kept outside, given to \"baize verify --against\".")
	} else if compared < len(w.all) {
		w.doubt("That the rest of the log extends the kept checkpoints: a proof is too short to show it, so use an export.")
	}
}

// WatchPatience is the longest that a watcher waits for an answer, and so the most by which the time
// that it notes can be later than the checkpoint.
const WatchPatience = 10 * time.Second

// sawBefore reports whether a watcher had an event before a time, and whether one was shown a log
// that still lacked it after that time.
func (w *witnesses) sawBefore(seq int64, deadline time.Time) (inTime, missing bool) {
	for _, witness := range w.all {
		if has := witness.Checkpoint.Size >= seq; !witness.Seen.IsZero() {
			inTime = inTime || has && witness.Seen.Before(deadline)
			missing = missing || !has && witness.Seen.After(deadline.Add(WatchPatience))
		}
	}
	return inTime, missing
}
