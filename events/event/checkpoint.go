package event

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// Checkpoint is the house's signed word that its log had these events: a C2SP signed note.
type Checkpoint struct {
	Origin string
	Size   int64
	Root   tlog.Hash
	// Note is the whole text, with the signature.
	Note string
}

// Sign makes the checkpoint of a tree.
func Sign(signer note.Signer, tree *Tree) (Checkpoint, error) {
	c := Checkpoint{Origin: signer.Name(), Size: tree.Size(), Root: tree.Root()}
	signed, err := note.Sign(&note.Note{Text: c.text()}, signer)
	c.Note = string(signed)
	return c, err
}

func (c Checkpoint) text() string {
	return c.Origin + "\n" + strconv.FormatInt(c.Size, 10) + "\n" + c.Root.String() + "\n"
}

// ParseCheckpoint reads a note. Verify checks its signature.
func ParseCheckpoint(signed string) (Checkpoint, error) {
	lines := strings.SplitN(signed, "\n", 5)
	if len(lines) == 5 && lines[3] == "" {
		size, sizeErr := strconv.ParseInt(lines[1], 10, 64)
		root, rootErr := tlog.ParseHash(lines[2])
		c := Checkpoint{Origin: lines[0], Size: size, Root: root, Note: signed}
		if sizeErr == nil && rootErr == nil && size > 0 && size < 1<<53 && strings.HasPrefix(signed, c.text()) {
			return c, nil
		}
	}
	return Checkpoint{}, errors.New("a checkpoint is an origin, a size and a root on a line each, a blank line and a signature")
}

// Verify checks that the holder of key signed the checkpoint, and for its own log.
func (c Checkpoint) Verify(key note.Verifier) error {
	if c.Origin != key.Name() {
		return fmt.Errorf("the checkpoint is of the log %.80q and the key is for %.80q", c.Origin, key.Name())
	}
	opened, err := note.Open([]byte(c.Note), note.VerifierList(key))
	if err != nil || opened.Text != c.text() {
		return fmt.Errorf("the checkpoint of %d events does not bear the signature of %.80q", c.Size, key.Name())
	}
	return nil
}

// Covers reports whether the checkpoint is of exactly this tree.
func (c Checkpoint) Covers(tree *Tree) bool {
	return c.Size > 0 && c.Size == tree.Size() && c.Root == tree.Root()
}

// Head is a place in the log, just after a commit. The zero Head is the log's beginning.
type Head struct {
	// Commit is the commit's sequence number in the JetStream stream.
	Commit     uint64
	Tree       Tree
	Checkpoint Checkpoint
}

// Size counts the events up to this place.
func (h Head) Size() int64 { return h.Tree.Size() }
