package audit_test

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/policy"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestCosignaturesCannotBeBorrowed(t *testing.T) {
	witnesses, h := ht.StartWitnesses(t), &honest{beacon: ht.StartBeacon(t)}
	h.House = ht.Start(t, h.beacon.Use, witnesses.Use)
	witnesses.Follow(h.Keys.Public)
	h.player = h.Join()
	draw, err := h.Draws.Open(t.Context(), "2005", time.Minute, house.Act{By: event.Staff("support"), Reason: "a test"})
	h.Check(err)
	h.Play(h.player, draw.ID, `{"type":"buy","quick_picks":5}`)
	beforeSeal := h.Push()
	h.Wait(time.Minute)
	h.Push()
	h.Wait(time.Minute)
	afterRound := h.Push()
	export, proof := h.Export(), h.proof(t, draw.ID)
	verify := func(file []byte, p *policy.Policy, onlySeals bool) audit.Verdict {
		verdict, err := audit.Auditor{Catalog: h.Catalog, Chain: h.Chain, Policy: p, OnlySeals: onlySeals}.Verify(t.Context(), bytes.NewReader(file))
		h.Check(err)
		return verdict
	}
	wantFailed := func(verdict audit.Verdict, words string) {
		t.Helper()
		if verdict.OK || verdict.Assurance != "" || !strings.Contains(verdict.Checks[0].Detail, words) {
			t.Errorf("want %q, got %+v", words, verdict)
		}
	}

	policyText, _ := os.ReadFile(witnesses.File)
	otherHouse, _ := keys.Create(t.TempDir())
	withLog := func(key string) *policy.Policy {
		p, err := policy.Read(strings.NewReader("log " + key + "\n" + string(policyText)))
		h.Check(err)
		return p
	}
	for _, file := range [][]byte{export, proof} {
		wantSaid(t, verify(file, withLog(h.Keys.Public), false), "Assurance: witnessed.", "the key that you gave", "0 events are newer", "Every check passed.")
		wantSaid(t, verify(file, nil, false), "Assurance: beacon.", "the verifier's --witnesses")
		wantFailed(verify(file, withLog(otherHouse.Public), false), `no "log" line`)
		wantFailed(verify(file, ht.StartWitnesses(t).Policy, false), "none of its witnesses has cosigned")
		wantFailed(verify(regexp.MustCompile(`,"cosigned":\{.*\}\}`).ReplaceAll(file, []byte("}")), witnesses.Policy, false), "carries no cosigned checkpoint")
	}

	forge := func(cheat func(f *forgery, cosigned *event.Event)) []byte {
		f := &forgery{honest: h, log: h.Events()}
		cheat(f, f.find("", `"type":"cosigned"`))
		return h.sign(f.lines())
	}
	for words, cheat := range map[string]func(*forgery, *event.Event){
		"shown another log": func(_ *forgery, e *event.Event) { e.Seal.Checkpoint = beforeSeal.Note },
		// Even a change that leaves the seal's own line alone: the draw's terms are covered too.
		"shown another log than": func(f *forgery, _ *event.Event) { f.find(draw.ID, "started").Reason = "another" },
		"a cosignature is false": func(_ *forgery, e *event.Event) {
			e.Seal.Checkpoint = strings.Join(slices.Concat(strings.SplitAfter(e.Seal.Checkpoint, "\n")[:5], strings.SplitAfter(afterRound.Note, "\n")[5:]), "")
		},
		"which is not there": func(_ *forgery, e *event.Event) { e.Seal.Game = "g_other" },
	} {
		wantFailed(verify(forge(cheat), witnesses.Policy, true), words)
	}
	late := forge(func(f *forgery, e *event.Event) {
		e.Seal.Checkpoint = afterRound.Note
		e.Seal.Proof, err = tlog.ProveTree(afterRound.Size, f.find(draw.ID, "tickets_sealed").Seq, h.Views.Hashes())
		h.Check(err)
	})
	wantSaid(t, verify(late, witnesses.Policy, true), "when its beacon round was known", "Assurance: beacon.")

	// Another history, signed with the real key, under the honest one's cosignatures.
	var end, forgedEnd audit.ExportEnd
	lastLine := func(file []byte) int { return bytes.LastIndex(file, []byte(`{"checkpoint":"`+h.Keys.Verifier.Name())) }
	forked := forge(func(f *forgery, _ *event.Event) { f.log[len(f.log)-1].At++ })
	h.Check(json.Unmarshal(export[bytes.LastIndexByte(bytes.TrimSpace(export), '\n'):], &end))
	h.Check(json.Unmarshal(forked[lastLine(forked):], &forgedEnd))
	forgedEnd.Cosigned = end.Cosigned
	line, _ := json.Marshal(forgedEnd)
	for _, p := range []*policy.Policy{witnesses.Policy, nil} {
		wantFailed(verify(slices.Concat(forked[:lastLine(forked)], line), p, false), "the house has shown two histories")
	}

	stolen := forge(func(f *forgery, _ *event.Event) {
		f.insertAfter(f.log[len(f.log)-1], event.Event{Type: event.LogRestored, By: event.Staff("operator"), Reason: "a test", Key: otherHouse.Public})
		f.cookBooks()
	})
	wantFailed(verify(stolen, nil, false), "only its origin may change")
}
