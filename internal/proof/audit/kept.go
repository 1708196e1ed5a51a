package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/replay"
)

// Kept is a checkpoint that a player or a watcher has kept outside the house.
type Kept struct {
	Checkpoint event.Checkpoint
	// Seen is when a watcher had it, if one did.
	Seen time.Time
	// Game is the saved answer whose receipt it is, if it is one.
	Game *replay.Game
	// Proof is the heading of the proof whose checkpoint it is, if it is one.
	Proof *ProofHeading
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

// AppendKept reads a checkpoint, a watch file, one or more saved Games, or a proof's heading.
func AppendKept(ctx context.Context, list []Kept, file io.Reader) ([]Kept, error) {
	allowance := &io.LimitedReader{R: file, N: maxEntryBytes}
	in := newLines(allowance)
	if first, _ := in.peek(); bytes.HasPrefix(first, []byte(`{"proof":`)) { // an error comes again
		heading, checkpoint, err := readHeading(in)
		return append(list, Kept{Checkpoint: checkpoint, Proof: &heading}), err
	}
	if start, _ := in.in.Peek(4096); !bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		text, err := io.ReadAll(in.in)
		if err != nil {
			return nil, err
		}
		checkpoint, err := event.ParseCheckpoint(string(bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\r"), nil)) + "\n")
		if err != nil {
			return nil, fmt.Errorf("it is not a checkpoint, a watch file or a saved Game: %w", err)
		}
		return append(list, Kept{Checkpoint: checkpoint}), nil
	}
	var watched *signer
	decoder := json.NewDecoder(in.in)
	for number := 1; ctx.Err() == nil; number++ {
		kept, key, err := decodeKept(decoder)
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
		if c := kept.Checkpoint; watched != nil && c.Verify(watched) == nil {
			kept.Checkpoint, kept.signer = event.Checkpoint{Origin: watched.Name(), Size: c.Size, Root: c.Root}, watched
		}
		list, allowance.N = append(list, kept), maxEntryBytes
	}
	return nil, ctx.Err()
}

// decodeKept reads one entry, and gives the key that it names if it begins a watch file.
func decodeKept(decoder *json.Decoder) (kept Kept, key string, err error) {
	var entry struct {
		Sighting
		replay.Game
		// Moves hides the Game's, which are not compared.
		Moves json.RawMessage `json:"moves"`
	}
	if err := decoder.Decode(&entry); err != nil {
		return kept, "", err
	}
	kept.Seen = entry.Seen
	signed := entry.Checkpoint
	if entry.Receipt.Seq != 0 {
		kept.Game, signed = new(entry.Game), entry.Receipt.Checkpoint
	}
	kept.Checkpoint, err = event.ParseCheckpoint(signed)
	return kept, entry.Key, err
}
