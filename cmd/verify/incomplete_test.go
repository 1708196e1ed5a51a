//go:build !js

package verify

import (
	"fmt"
	"strings"
	"testing"
)

func TestAProofWithoutItsLastEventIsIncomplete(t *testing.T) {
	enterAuditorsFolder(t)
	run(t, 0, "proof.jsonl")
	lines := strings.Split(strings.TrimSpace(read(t, "proof.jsonl")), "\n")
	events := len(lines) / 2
	lines[0] = strings.Replace(lines[0], fmt.Sprintf(`"events":%d`, events), fmt.Sprintf(`"events":%d`, events-1), 1)
	write(t, "cut.jsonl", strings.Join(lines[:len(lines)-2], "\n")+"\n")

	words, _ := run(t, 2, "cut.jsonl", "--report", "cut.html")
	for _, said := range []string{words, read(t, "cut.html")} {
		if !strings.Contains(said, "The audit is incomplete") || strings.Contains(said, "check passed") || strings.Contains(said, "audit passed") {
			t.Errorf("it says:\n%s", said)
		}
	}
	if verdict, _ := run(t, 2, "cut.jsonl", "--json"); !strings.HasPrefix(verdict, `{"ok":false,"incomplete":true,`) {
		t.Errorf("the verdict is %s", verdict)
	}
}
