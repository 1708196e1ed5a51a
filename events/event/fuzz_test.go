package event_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/baize/baize/events/event"
)

// An event that is read can be written, and what is written is read as the same event.
func FuzzParse(f *testing.F) {
	export, err := os.ReadFile("../../cmd/baize/testdata/format1/export.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range bytes.Lines(export) {
		if e, err := event.Parse(line); err == nil && !seen[string(e.Type)+e.Kind] {
			seen[string(e.Type)+e.Kind] = true
			f.Add(line)
		}
	}
	for _, rest := range []string{
		`"type":"debited","by":"staff:ann","player":"p_a","chips":[{"player":"p_a","change":-1,"balance":0}],"reason":"é"}`,
		`"type":"moved","game":"g_a","version":3,"by":"house","move":{"type":"draw"},"beacon":{"round":7,"signature":"00"},"over":true}`,
		`"type":"cosigned","seal":{"game":"g_a","checkpoint":"a\n1\n","proof":["AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="]}}`,
		`"type":"contest_opened","by":"house","contest":"c_a","kind":"deal","rules_version":1,"options":{},"commitment":"00","nonce":"00",` +
			`"client_seed":"a","closes_at":"2026-03-02T00:00:00+01:00","terms":{"title":"Daily","repeat_ms":86400000}}`,
		`"type":"newer","colour":"red"}`,
	} {
		f.Add([]byte(`{"seq":2,"at":"2026-03-01T18:00:00.000Z",` + rest))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		e, err := event.Parse(line)
		if err != nil {
			return
		}
		written, err := e.Encode()
		if err != nil {
			t.Fatalf("the event is read and cannot be written: %v", err)
		}
		again, err := event.Parse(written)
		if err != nil {
			t.Fatalf("%s is written and cannot be read: %v", written, err)
		}
		if rewritten, err := again.Encode(); err != nil || !bytes.Equal(rewritten, written) || again.At != e.At || again.Seq != e.Seq || len(again.Chips) != len(e.Chips) {
			t.Fatalf("%s comes back as %s, %v", written, rewritten, err)
		}
	})
}
