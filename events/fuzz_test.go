package events

import (
	"bytes"
	"encoding/base64"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/nats-io/nats.go"
	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
)

// Of all the messages that a stream could hold, only the one that was signed is read as the first commit.
func FuzzCommit(f *testing.F) {
	secret, public, _ := note.GenerateKey(rand.NewChaCha8([32]byte{}), "baize/test") // whose reader never fails
	signer, signerErr := note.NewSigner(secret)
	key, keyErr := note.NewVerifier(public)
	stored := []byte(`{"seq":1,"type":"log_opened"}` + "\n" + `{"seq":2,"type":"joined"}` + "\n" + `{"seq":3,"type":"committed"}` + "\n")
	var tree event.Tree
	for line := range bytes.Lines(stored) {
		tree.Add(line[:len(line)-1], nil)
	}
	honest, err := event.Sign(signer, &tree)
	if err := errors.Join(signerErr, keyErr, err); err != nil {
		f.Fatal(err)
	}
	f.Add(honest.Note, stored)
	f.Add(honest.Note, stored[:len(stored)-1])
	f.Add(honest.Note+"— witness AAAAAAAA\n", stored)
	f.Fuzz(func(t *testing.T, signed string, data []byte) {
		checkpoint, err := event.ParseCheckpoint(signed)
		isSigned := err == nil && checkpoint.Verify(key) == nil
		if isSigned && (checkpoint.Origin != honest.Origin || !checkpoint.Covers(&tree)) {
			t.Fatalf("%+v was never signed", checkpoint)
		}
		commit, err := readCommit(event.Head{}, 1, nats.Header{CheckpointHeader: {base64.StdEncoding.EncodeToString([]byte(signed))}}, data)
		if _, isDamage := errors.AsType[*DamageError](err); err != nil && !isDamage {
			t.Fatalf("the refusal is not called damage: %v", err)
		}
		if isSigned && (err == nil) != bytes.Equal(data, stored) {
			t.Fatalf("under the house's checkpoint, %q gives %v", data, err)
		}
		if err == nil && !bytes.Equal(append(bytes.Join(commit.Lines, []byte("\n")), '\n'), data) {
			t.Fatalf("%q is read as %q", data, commit.Lines)
		}
	})
}
