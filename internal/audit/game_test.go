package audit_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/audit"
	"github.com/baize/baize/internal/housetest"
)

func TestACardThatTheSeedDoesNotGiveIsNamed(t *testing.T) {
	h := housetest.Start(t)
	player := h.Join()
	game := h.Begin(player, "blackjack", "").ID
	h.Play(player, game, `{"type":"bet","cents":1000}`)
	h.Play(player, game, `{"type":"leave"}`)
	log := h.Events()
	record := audit.Record{Commitment: log[2], Events: append(log[3:4:4], log[5:]...)}
	deal := record.Events[1]
	at := bytes.Index(deal.Facts, []byte(`"card":"`)) + len(`"card":"`)
	dealt, forged := string(deal.Facts[at:at+2]), "KH"
	if dealt == forged {
		forged = "KS"
	}
	copy(deal.Facts[at:], forged)
	verdict, err := audit.Auditor{Catalog: h.Catalog}.Game(record)
	h.Check(err)
	want := fmt.Sprintf("event %d: the log says %s, the seed gives %s", deal.Seq, forged, dealt)
	if last := verdict.Checks[len(verdict.Checks)-1]; verdict.OK || !strings.HasPrefix(last.Detail, want) {
		t.Errorf("got %+v, want %s", verdict, want)
	}
}
