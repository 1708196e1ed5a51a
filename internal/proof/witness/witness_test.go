package witness_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
)

type witnessed struct {
	*ht.House
	*ht.Witnesses
	t    *testing.T
	said *ht.Output
}

func start(t *testing.T, adjust ...func(*server.Config)) witnessed {
	h := witnessed{Witnesses: ht.StartWitnesses(t), t: t, said: new(ht.Output)}
	h.House = ht.Start(t, append(adjust, ht.StartBeacon(t).Use, h.Use, h.said.Use)...)
	h.said.Await(t, "it does not know the log")
	h.Follow(h.Keys.Public)
	h.Push()
	return h
}

func (h witnessed) want(standing string) {
	h.t.Helper()
	var got []string
	for _, s := range h.Backend.Witnesses.Statuses() {
		got = append(got, fmt.Sprint(s.State, " ", s.Lag))
	}
	if strings.Join(got, ", ") != standing {
		h.t.Errorf("the witnesses are %+v, and not %s", h.Backend.Witnesses.Statuses(), standing)
	}
}

func (h witnessed) verify(file []byte) audit.Verdict {
	verdict, err := audit.Auditor{Catalog: h.Catalog, Chain: h.Chain, Policy: h.Witnesses.Policy}.Verify(h.t.Context(), bytes.NewReader(file))
	h.Check(err)
	return verdict
}

func (h witnessed) proof(id games.ID) []byte {
	h.Sync()
	game, err := h.Views.Game(id)
	h.Check(err)
	var file bytes.Buffer
	h.Check(h.Evidence.Prove(h.t.Context(), game, &file))
	return file.Bytes()
}

// sealDraw leaves a draw half a minute from its round.
func (h witnessed) sealDraw() games.ID {
	draw, err := h.Draws.Open(h.t.Context(), "2005", time.Minute, house.Act{By: event.Staff("support"), Reason: "a test"})
	h.Check(err)
	h.Play(h.Join(), draw.ID, `{"type":"buy","quick_picks":5}`)
	h.Wait(time.Minute)
	return draw.ID
}

func (h witnessed) wantAssurance(id games.ID, want audit.Assurance) {
	h.t.Helper()
	byProof := h.verify(h.proof(id))
	own, err := h.AuditGame(id)
	h.Check(err)
	game, _ := h.Views.Game(id)
	shown, err := h.Evidence.Assure(game)
	if h.Check(err); byProof.Assurance != want || own.Assurance != want || shown.Assurance != want || shown.Detail != byProof.AssuranceDetail {
		h.t.Errorf("want %s, got %+v, %+v and %+v", want, byProof, own, shown)
	}
}

func TestTwoOfThreeAreEnough(t *testing.T) {
	h := start(t)
	h.want("ok 0, ok 0, ok 0")
	asked := h.East.Asked.Load()
	if h.Push(); h.East.Asked.Load() != asked {
		t.Error("a log that has not grown was pushed")
	}

	h.East.Be(ht.Down)
	h.Join()
	h.Advance(time.Minute)
	if cosigned := h.Push(); cosigned.Size != 3 || strings.Contains(cosigned.Note, "east") {
		t.Errorf("with one down: %s", cosigned.Note)
	}
	h.want("down 2, ok 0, ok 0")
	metrics := httptest.NewRecorder()
	h.Metrics.Handler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/", nil))
	for _, want := range []string{`lag_events{witness="east"} 2`, `lag_seconds{witness="east"} 60`, `lag_events{witness="west"} 0`} {
		if !strings.Contains(metrics.Body.String(), "baize_witness_"+want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}

	h.North.Be(ht.Lying)
	h.Join()
	if cosigned := h.Push(); cosigned.Size != 3 {
		t.Errorf("one witness made a quorum: %s", cosigned.Note)
	}
	h.want("down 4, wrong 2, ok 0")
	if verdict := h.verify(h.Export()); !verdict.OK || !strings.Contains(fmt.Sprint(verdict), "3 events that was cosigned by north and west, by 18:01:00 UTC on 1 March 2026. 2 events are newer.") {
		t.Errorf("%+v", verdict)
	}

	// One was behind, one has lost its memory, and the house has forgotten where each of them was.
	h.East.Be(ht.Honest)
	h.North.Be(ht.Honest)
	h.West.Forget()
	h.Join()
	h.Restart()
	if cosigned := h.Push(); cosigned.Size != 7 || strings.Count(cosigned.Note, ".example ") != 3 {
		t.Errorf("once all are back: %s", cosigned.Note)
	}
	h.want("ok 0, ok 0, ok 0")
}

func TestPlayDoesNotWaitForWitnessesThatHang(t *testing.T) {
	h := start(t, func(c *server.Config) { c.PushEvery = time.Millisecond })
	asked := h.West.Asked.Load()
	h.West.Be(ht.Slow)
	id := h.sealDraw()
	ht.Await(t, "the slow witness is asked", func() bool { return h.West.Asked.Load() > asked })
	player := h.Join()
	h.Play(player, h.Begin(player, "klondike", "").ID, `{"type":"draw"}`)
	h.West.Be(ht.Honest)
	h.Push()
	h.wantAssurance(id, audit.Witnessed)
}

func TestASealIsCosignedAtOnceAndOutlastsEverything(t *testing.T) {
	h := start(t)
	id := h.sealDraw()
	ht.Await(t, "the seal is cosigned, unasked", func() bool { seq, _ := h.Views.CosignedSeq(id); return seq != 0 })
	h.wantAssurance(id, audit.Witnessed)
	h.Wait(time.Minute)
	h.WantViewsEqualARebuild()
	latest := h.Push()
	for _, w := range []*ht.Witness{h.East, h.North, h.West} {
		w.Be(ht.Down)
	}
	for _, again := range []func(){h.Restart, h.Rebuild} {
		if again(); h.Push() != latest {
			t.Errorf("the cosigned checkpoint is now %+v", h.Push())
		}
		h.wantAssurance(id, audit.Witnessed)
	}
	if verdict := h.verify(h.Export()); verdict.Assurance != audit.Witnessed || strings.Count(string(h.Export()), `"type":"cosigned"`) != 1 {
		t.Errorf("%+v", verdict)
	}
}

func TestASealThatTooFewSawInTimeIsNotWitnessed(t *testing.T) {
	h := start(t)
	h.East.Be(ht.Down)
	h.North.Be(ht.Down)
	id := h.sealDraw()
	h.Push()
	h.Advance(30 * time.Second) // to the very second of the round
	h.North.Be(ht.Honest)
	h.Push()
	h.Wait(0)
	h.Push()
	h.wantAssurance(id, audit.ByBeacon)
	if verdict := h.verify(h.Export()); !verdict.OK || verdict.Assurance != audit.ByBeacon {
		t.Errorf("%+v", verdict)
	}
}

func TestCosignaturesThatCouldNotBeLoggedAreLoggedLater(t *testing.T) {
	h := start(t)
	h.East.Be(ht.Down)
	h.North.Be(ht.Down)
	id := h.sealDraw()
	h.Push()
	h.Wire.Doom(slices.Repeat([]ht.Fate{ht.Lost}, 10_000)...)
	h.North.Be(ht.Honest)
	if h.Backend.Witnesses.Push(t.Context()) == nil {
		t.Fatal("the event was logged")
	}
	h.Stop()
	h.Wire.Doom()
	h.Advance(time.Hour)
	h.Restart()
	h.Push()
	h.wantAssurance(id, audit.Witnessed)
}
