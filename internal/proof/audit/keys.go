package audit

import (
	"fmt"
	"slices"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
)

// logKeys are the keys that a log has named: that of event 1, and the same key under each new origin.
type logKeys []string

// follow takes an event that names a key.
func (k *logKeys) follow(e *event.Event) *Check {
	key, err := note.NewVerifier(e.Key)
	switch {
	case err != nil:
		return failed(checkSignature, e.Seq, "the log's key is not in signed-note form")
	case e.Seq > 1 && (len(*k) == 0 || !event.SameKey((*k)[0], e.Key)):
		return failed(checkSignature, e.Seq, "the log goes on under another key, where only its origin may change")
	case slices.Contains(*k, e.Key):
		return nil // a restore that was cut off, and run again
	}
	*k = append(*k, e.Key)
	if e.Seq == 1 {
		return nil
	}
	return noted(noteOrigin, e.Seq, "From event %d the log has the new origin %s, with the same key. Witnesses begin afresh there: whatever they had cosigned "+
		"under the old origin past event %d is not in this log.", e.Seq, key.Name(), e.Seq-1)
}

// open reads a checkpoint of any of the log's origins, and checks the house's signature.
func (k logKeys) open(signed string) (event.Checkpoint, error) {
	checkpoint, err := event.ParseCheckpoint(signed)
	if err != nil {
		return checkpoint, err
	}
	for _, text := range k {
		if key, _ := note.NewVerifier(text); key.Name() == checkpoint.Origin { // follow has read it
			return checkpoint, checkpoint.Verify(key)
		}
	}
	return checkpoint, fmt.Errorf("the checkpoint is of the log %.80q, which this is not", checkpoint.Origin)
}

// checkSignature checks a file's checkpoint against the key that its log names, and that against the auditor's.
func (a Auditor) checkSignature(keys logKeys, checkpoint event.Checkpoint, f *findings) {
	if len(keys) == 0 {
		return // follow has refused the key
	}
	f.key = keys[len(keys)-1]
	key, _ := note.NewVerifier(f.key) // follow has read it
	isOurs := func(key string) bool { return slices.Contains(keys, key) }
	var listed []string
	if a.Policy != nil {
		listed = a.Policy.Logs()
	}
	switch err := checkpoint.Verify(key); {
	case a.Key != "" && !isOurs(a.Key) && event.SameKey(keys[0], a.Key):
		f.add(failed(checkSignature, 1, "the log was opened under %.200s, which is the key given under another origin; "+
			"a file from before a restore with --new-origin needs the key in event 1 of the house's export", keys[0]))
	case a.Key != "" && !isOurs(a.Key):
		f.add(failed(checkSignature, 1, "the log was opened under the key %.200s, not the one given", keys[0]))
	case listed != nil && !slices.ContainsFunc(listed, isOurs):
		f.add(failed(checkSignature, 1, "the log was opened under the key %.200s, which no \"log\" line of the policy names", keys[0]))
	case err != nil:
		f.add(failedSomewhere(checkSignature, "%v", err))
	case a.Key != "" || listed != nil:
		f.add(passed(checkSignature, "The checkpoint of %d events is signed by the key that you gave.", checkpoint.Size))
	default:
		f.add(passed(checkSignature, "The checkpoint of %d events is signed by the key in event 1, %s.", checkpoint.Size, keys[0]))
		f.doubt("That the house you mean signed this: get its key by another road, and give it to the verifier's --key.")
	}
}
