package event_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/baize/baize/events/event"
)

func TestEveryFrozenEventIsWrittenAsItWas(t *testing.T) {
	export, err := os.ReadFile("../../cmd/baize/testdata/format1/export.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	lines := bytes.Split(bytes.TrimSpace(export), []byte("\n"))
	for _, line := range lines[:len(lines)-1] {
		e, err := event.Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := e.Encode(); err != nil || !bytes.Equal(again, line) {
			t.Errorf("%s\nis written as\n%s: %v", line, again, err)
		}
	}
}
