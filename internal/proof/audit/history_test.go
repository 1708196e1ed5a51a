package audit

import (
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
)

func TestWhatAWatcherSawBeforeADeadline(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	w := history{all: []*Kept{
		{Checkpoint: event.Checkpoint{Size: 3}, Seen: at(100)},
		{Checkpoint: event.Checkpoint{Size: 5}, Seen: at(200)},
		{Checkpoint: event.Checkpoint{Size: 7}},
	}}
	w.indexTimes()
	for _, c := range []struct {
		seq, deadline   int64
		inTime, missing bool
	}{{3, 101, true, false}, {3, 100, false, false}, {4, 201, true, false}, {4, 90, false, false}, {4, 89, false, true}, {7, 999, false, false}, {8, 150, false, true}} {
		if inTime, missing := w.sawBefore(c.seq, at(c.deadline)); inTime != c.inTime || missing != c.missing {
			t.Errorf("got %v and %v, want %+v", inTime, missing, c)
		}
	}
}

func TestAVerdictQuotesOnlyTheStartOfALongName(t *testing.T) {
	var f findings
	f.add(failed(checkWallets, 2, "player %s has joined before", strings.Repeat("é", 100_000)))
	if detail := f.verdict().Checks[0].Detail; len(detail) > maxDetail+len("…") || !strings.HasSuffix(detail, "é…") {
		t.Errorf("the detail has %d bytes", len(detail))
	}
}
