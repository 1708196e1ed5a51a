package browsertest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
)

func TestAReplaySaysWhenAnEntryWasEndedForItsLength(t *testing.T) {
	b := browsertest.Start(t)
	b.Visit("/contests")
	for version, want := range map[int]string{event.MaxGameEvents - 1: "The contest closed.", event.MaxGameEvents: "the most moves allowed"} {
		got := browsertest.Eval[string](b, fmt.Sprintf(`import("/assets/replay/account.js").then(({ account }) => account(
			{ version: %d, by: "house", move: { type: "leave" }, at: "2026-01-31T12:00:00Z", balance: 0, facts: [] }, { contest: "c_1" }, {}, [])[0].textContent)`, version))
		if !strings.Contains(got, want) {
			t.Errorf("at version %d the replay says %q, want %q", version, got, want)
		}
	}
}
