package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/proof/policy"
)

// Auditor is what an audit starts from. The rules and the beacon's key come from this program, and
// the rest is whatever the auditor has obtained apart from the file.
type Auditor struct {
	Catalog games.Catalog
	Chain   fair.Chain
	// Key, if set, is the house's public key in signed-note form.
	Key string
	// Kept are checkpoints and receipts from outside the house.
	Kept []Kept
	// Policy, if set, says whose cosignatures count. The file must then carry a checkpoint that meets it,
	// unless OnlySeals is set: a server's own audit does not fail because its witnesses are away.
	Policy    *policy.Policy
	OnlySeals bool
	// StandingsOf, if set, names a shared deal. The verdict on an export then has its whole standings.
	StandingsOf games.ID
	// Season does the same for a season.
	Season games.ID
	// AllowWithheld takes an export that lacks the entries whose deal is still secret, as staff get it. A backup must have them.
	AllowWithheld bool
	// Workers is how many cores an export may use. 0 means all.
	Workers int
	// Progress, if set, is told how many events of an export have been read.
	Progress func(events int64)

	// yield is called between the events of a game, and says if the audit is no longer wanted.
	yield func() error
}

// Verify audits an export or a game's proof. Whatever is wrong with the log is in the verdict.
// The error is for an audit that cannot be done: a file that is neither, or one from a newer Baize.
func (a Auditor) Verify(ctx context.Context, file io.Reader) (_ Verdict, err error) {
	defer containPanic(&err)
	a.yield = func() error { return games.Yield(ctx) }
	if _, err := note.NewVerifier(a.Key); a.Key != "" && err != nil {
		return Verdict{}, errors.New("the key is not in signed-note form, as in baize/1f0c…+2b7a9c01+AbC…")
	}
	in := newLines(file)
	first, err := in.peek()
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Verdict{}, err
	case bytes.HasPrefix(first, []byte(`{"proof":`)) && (a.StandingsOf != "" || a.Season != ""):
		return Verdict{}, errors.New("a proof has one game, and standings take an export")
	case bytes.HasPrefix(first, []byte(`{"proof":`)):
		return a.verifyProof(ctx, in)
	case bytes.HasPrefix(first, []byte(`{"seq":`)):
		return a.verifyExport(ctx, in)
	}
	return Verdict{}, errors.New("this is neither an export nor a game's proof, as Baize wrote it")
}

// containPanic turns a panic in a game's rules into an audit that cannot be done.
func containPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a game's rules have failed: %v", cause)
	}
}

// cannotJudge reports whether err comes of a log that is newer than this program.
func cannotJudge(err error) bool {
	_, unknownRules := errors.AsType[*games.UnknownRulesError](err)
	return unknownRules || errors.Is(err, event.ErrUnknown)
}

// ExportEnd is the last line of an export.
type ExportEnd struct {
	Checkpoint string    `json:"checkpoint"`
	Cosigned   *Cosigned `json:"cosigned,omitzero"`
}

func plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
