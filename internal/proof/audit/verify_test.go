package audit_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
)

func TestAnHonestLogAndItsProofs(t *testing.T) {
	h := playHonestly(t)
	export := h.Export()
	wantSaid(t, h.verify(t, export), "Of 4 finished games", `credited 10,000.00`, "was voided in event", "The next cards in the shoe were",
		string(h.own)+" (lotto), started in event", "jackpots of 2 scheduled draws", "2 unfinished games", "shortest idle limit among them was 1h0m0s", "--against", "told nobody the cards")
	wantSaid(t, h.verify(t, append([]byte("\uFEFF"), bytes.ReplaceAll(export, []byte("\n"), []byte("\r\n"))...)), "Every check passed")
	for id, phrase := range map[games.ID]string{h.shoe: "All 3 events were dealt again", h.draw: "of the drand beacon", h.void: "goodwill", h.idle: "after its idle limit of 1h0m0s", h.own: "is not over"} {
		proof := h.proof(t, id)
		wantSaid(t, h.verify(t, proof), phrase, "each in its place")
		if n := bytes.Count(proof, []byte(`"server_seed"`)); n > 1 || bytes.Count(proof, []byte(`"type":"started"`)) != 1 {
			t.Errorf("the proof of %s gives away another game", id)
		}
	}

	other, err := keys.Create(t.TempDir())
	h.Check(err)
	for name, auditor := range map[string]audit.Auditor{
		"another house's key": {Catalog: h.Catalog, Chain: h.Chain, Key: other.Public},
		"the real beacon":     {Catalog: h.Catalog},
	} {
		if verdict, err := auditor.Verify(t.Context(), bytes.NewReader(export)); err != nil || verdict.OK {
			t.Errorf("the log passes under %s: %v", name, err)
		}
	}
}

func TestAFileChangedWithoutTheKeysFails(t *testing.T) {
	h := playHonestly(t)
	for kind, file := range map[string][]byte{"export": h.Export(), "proof": h.proof(t, h.shoe)} {
		lines := bytes.SplitAfter(bytes.TrimSpace(file), []byte("\n"))
		for i := 1; i < len(lines); i++ {
			for name, changed := range map[string][][]byte{
				"cut":     lines[:i],
				"dropped": slices.Concat(lines[:i], lines[i+1:]),
				"doubled": slices.Concat(lines[:i], [][]byte{bytes.TrimSpace(lines[i]), []byte("\n")}, lines[i:]),
				"spaced":  slices.Concat(lines[:i], [][]byte{bytes.Replace(lines[i], []byte(`":`), []byte(`x": `), 1)}, lines[i+1:]),
				"dated":   slices.Concat(lines[:i], [][]byte{bytes.Replace(lines[i], []byte(`.000Z"`), []byte(`Z"`), 1)}, lines[i+1:]),
			} {
				if text := bytes.Join(changed, nil); !bytes.Equal(text, bytes.TrimSpace(file)) && h.verify(t, text).OK {
					t.Errorf("the %s passes with line %d %s", kind, i+1, name)
				}
			}
		}
	}
}

func TestWhatANewerBaizeWroteCannotBeJudged(t *testing.T) {
	h := playHonestly(t)
	for _, change := range [][2]string{{`"type":"credited"`, `"type":"tipped"`}, {`"rules_version":1`, `"rules_version":2`}, {`"format":1`, `"format":2`}} {
		lines := (&forgery{h, h.Events()}).lines()
		file := h.sign(bytes.Split(bytes.Replace(bytes.Join(lines, []byte("\n")), []byte(change[0]), []byte(change[1]), 1), []byte("\n")))
		if _, err := (audit.Auditor{Catalog: h.Catalog}).Verify(t.Context(), bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "newer Baize") {
			t.Errorf("%s gives %v", change[1], err)
		}
	}
}

// endless repeats one byte, and fails the test if much of it is read.
type endless struct {
	b    byte
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	if e.read += len(p); e.read > 4<<20 {
		return 0, errors.New("read too far")
	}
	return copy(p, bytes.Repeat([]byte{e.b}, len(p))), nil
}

func TestAnEndlessOrDeepLineIsRefusedAtOnce(t *testing.T) {
	for words, file := range map[string]io.Reader{
		"over 262144 bytes": io.MultiReader(strings.NewReader(`{"seq":1,"key":"`), &endless{b: 'a'}),
		"max depth":         strings.NewReader(`{"seq":1,"facts":` + strings.Repeat("[", 100_000)),
	} {
		verdict, err := audit.Auditor{}.Verify(t.Context(), file)
		if err != nil || verdict.OK || len(verdict.Checks[0].Detail) > 400 || !strings.Contains(verdict.Checks[0].Detail, words) {
			t.Errorf("got %+v, %v; want %q", verdict, err, words)
		}
	}
}

func FuzzVerify(f *testing.F) {
	h := playHonestly(f)
	for _, id := range []games.ID{h.shoe, h.idle, h.void, h.own} {
		f.Add(h.proof(f, id))
	}
	// Without the bulky tickets, more of the changes land where they matter.
	small := slices.DeleteFunc(bytes.SplitAfter(h.Export(), []byte("\n")), func(line []byte) bool { return len(line) > 4096 })
	f.Add(bytes.Join(small, nil))
	auditor := audit.Auditor{Catalog: h.Catalog, Chain: h.Chain}
	h.Stop()
	f.Fuzz(func(t *testing.T, file []byte) {
		kept, _ := audit.AppendKept(t.Context(), nil, bytes.NewReader(file))
		auditor.Kept = kept
		if verdict, err := auditor.Verify(t.Context(), bytes.NewReader(file)); err == nil && (len(verdict.Checks) == 0 || verdict.OK != verdict.Checks[0].OK) {
			t.Errorf("the verdict gives no reason: %+v", verdict)
		}
	})
}
