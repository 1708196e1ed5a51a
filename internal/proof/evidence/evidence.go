// Package evidence writes what an outsider needs to check a house, exports and proofs, and audits
// the house from the same files by the same code as the outsider would.
package evidence

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

// Source gives evidence from one house's log and views.
type Source struct {
	log     *events.Log
	key     note.Verifier
	views   *projections.Views
	auditor audit.Auditor
	// cosigned gives the latest checkpoint that the witnesses have cosigned.
	cosigned func() event.Checkpoint
	// verdicts are of a game up to a version, which cannot change.
	verdicts *lru.Cache[gameAt, audit.Verdict]
	// longAudit lets one long game be audited at a time, since an audit holds all of a game's events.
	longAudit *semaphore.Weighted
	whole     wholeAudit
}

type gameAt struct {
	id      games.ID
	version int
	// These change by themselves: when an entry's contest closes, and when a draw's seal is cosigned.
	revealed, cosigned int64
	// generation is that of the views which the proof was read from.
	generation int64
}

const (
	verdictsRemembered = 1024
	// longGame is in events.
	longGame = 500
)

// New makes a Source.
func New(log *events.Log, key note.Verifier, views *projections.Views, auditor audit.Auditor, cosigned func() event.Checkpoint) *Source {
	verdicts, _ := lru.New[gameAt, audit.Verdict](verdictsRemembered) // fails only for a size below 1
	return &Source{
		log: log, key: key, views: views, auditor: auditor, cosigned: cosigned, verdicts: verdicts, longAudit: semaphore.NewWeighted(1),
		whole: wholeAudit{asked: make(chan struct{}, 1)},
	}
}

// Export writes every event as it was logged, and then the checkpoint that covers them. It reads
// JetStream and not the views, and so fails on a damaged log.
func (s *Source) Export(ctx context.Context, w io.Writer) error {
	out, cosigned := bufio.NewWriterSize(w, 64<<10), s.cosigned()
	head, err := s.log.Scan(ctx, s.key, func(commit events.Commit) (err error) {
		// Waiting for the next commit is no work.
		defer limiter.Rest(ctx)
		for i := 0; i < len(commit.Lines) && err == nil; i++ {
			err = writeLine(ctx, out, commit.Lines[i])
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.endExport(ctx, out, head, cosigned)
}

// ExportAfter writes the export without the events up to a seq. It then reads the views, which can begin anywhere.
func (s *Source) ExportAfter(ctx context.Context, after int64, w io.Writer) error {
	if after == 0 {
		return s.Export(ctx, w)
	}
	cosigned := s.cosigned()
	out, head := bufio.NewWriterSize(w, 64<<10), s.views.Head()
	for after < head.Size() {
		next, err := s.views.LoggedAfter(after, head.Size())
		for i := 0; i < len(next) && err == nil; i++ {
			after, err = next[i].Seq, writeLine(ctx, out, next[i].Line)
		}
		if err != nil || len(next) == 0 {
			return cmp.Or(err, projections.ErrNotFound)
		}
	}
	return s.endExport(ctx, out, head, cosigned)
}

func (s *Source) endExport(ctx context.Context, out *bufio.Writer, head event.Head, cosigned event.Checkpoint) error {
	carried, err := s.carry(ctx, cosigned, head.Checkpoint)
	if err == nil {
		err = json.NewEncoder(out).Encode(audit.ExportEnd{Checkpoint: head.Checkpoint.Note, Cosigned: carried})
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// carry ties a cosigned checkpoint, if there is one, to a file's own. It must have been taken before that one.
func (s *Source) carry(ctx context.Context, cosigned, own event.Checkpoint) (*audit.Cosigned, error) {
	if cosigned.Size == 0 || cosigned.Size > own.Size { // a standby's views may be behind
		return nil, nil
	}
	if err := s.views.Await(ctx, own.Size); err != nil {
		return nil, err
	}
	proof, err := tlog.ProveTree(own.Size, cosigned.Size, s.views.Hashes())
	return &audit.Cosigned{Checkpoint: cosigned.Note, Proof: proof}, err
}

// writeLine gives the writer's first error, whenever that was.
func writeLine(ctx context.Context, out *bufio.Writer, line []byte) error {
	if err := limiter.Spend(ctx, len(line)); err != nil {
		return err
	}
	_, _ = out.Write(line)
	return out.WriteByte('\n')
}

// Prove writes a game's proof, up to the version in its summary.
func (s *Source) Prove(ctx context.Context, game projections.GameSummary, w io.Writer) error {
	apart, err := s.eventsApart(game)
	if err == nil {
		err = s.views.Await(ctx, max(game.LastSeq, slices.Max(apart)))
	}
	if err != nil {
		return err
	}
	cosigned := s.cosigned()
	out, checkpoint, hashes := bufio.NewWriterSize(w, 64<<10), s.views.Head().Checkpoint, s.views.Hashes()
	encoder := json.NewEncoder(out)
	prove := func(seq int64, line []byte) error {
		path, err := tlog.ProveRecord(checkpoint.Size, seq-1, hashes)
		if err == nil {
			err = writeLine(ctx, out, line)
		}
		if err == nil {
			err = encoder.Encode(audit.ProofPath{Path: path})
		}
		return err
	}
	heading := audit.ProofHeading{Proof: audit.ProofFormat, Game: game.ID, Events: len(apart) + game.Version, Checkpoint: checkpoint.Note}
	if heading.Cosigned, err = s.carry(ctx, cosigned, checkpoint); err == nil {
		err = encoder.Encode(heading)
	}
	for i := 0; i < len(apart) && err == nil; i++ {
		var line []byte
		if line, err = s.views.Line(apart[i]); err == nil {
			err = prove(apart[i], line)
		}
	}
	if err == nil {
		err = s.views.EachLine(game.ID, 1, func(seq int64, line []byte) (bool, error) {
			return seq < game.LastSeq, prove(seq, line)
		})
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// eventsApart lists the events that a game's proof has besides the game's own.
func (s *Source) eventsApart(game projections.GameSummary) ([]int64, error) {
	origins, err := s.views.Origins()
	cosigned, sealErr := s.views.CosignedSeq(game.ID)
	apart := slices.Concat([]int64{1}, origins, []int64{game.CommitmentSeq, cosigned})
	if game.Contest != "" {
		apart = append(apart, game.RevealedSeq)
	}
	return slices.DeleteFunc(apart, func(seq int64) bool { return seq == 0 }), cmp.Or(err, sealErr)
}

var errNoDraw = games.NotFound.Refuse("not_found", "Only a public draw has an assurance, and a void one has none.")

// Assure gives a public draw's assurance as it stands, without the work of an audit.
func (s *Source) Assure(game projections.GameSummary) (audit.Assured, error) {
	start, err := s.views.Event(game.No)
	if err != nil {
		return audit.Assured{}, err
	}
	opened, err := event.NewGame(s.auditor.Catalog, start)
	if err != nil {
		return audit.Assured{}, err
	}
	terms := opened.Draw()
	if terms == nil || game.Result == games.Voided {
		return audit.Assured{}, errNoDraw
	}
	var cosigned *event.Event
	seq, err := s.views.CosignedSeq(game.ID)
	if seq != 0 {
		cosigned, err = s.views.Event(seq)
	}
	return audit.Assure(terms.BeaconRound, audit.SealedBy(s.auditor.Policy, cosigned)), err
}

// AuditGame verifies a game's proof, or gives the verdict that it had at the same version.
func (s *Source) AuditGame(ctx context.Context, game projections.GameSummary) (audit.Verdict, error) {
	cosigned, err := s.views.CosignedSeq(game.ID)
	if err != nil {
		return audit.Verdict{}, err
	}
	key := gameAt{game.ID, game.Version, game.RevealedSeq, cosigned, s.views.Generation()}
	if verdict, known := s.verdicts.Get(key); known {
		return verdict, nil
	}
	return limiter.Do(ctx, func() (audit.Verdict, error) {
		if game.Version > longGame {
			if err := s.longAudit.Acquire(ctx, 1); err != nil {
				return audit.Verdict{}, err
			}
			defer s.longAudit.Release(1)
		}
		if verdict, known := s.verdicts.Get(key); known {
			return verdict, nil
		}
		verdict, err := verify(ctx, s.auditor, func(w io.Writer) error { return s.Prove(ctx, game, w) })
		if err == nil {
			s.verdicts.Add(key, verdict)
		}
		return verdict, err
	})
}

// verify audits a file as it is written.
func verify(ctx context.Context, auditor audit.Auditor, write func(io.Writer) error) (audit.Verdict, error) {
	file, pipe := io.Pipe()
	written := make(chan struct{})
	go func() {
		defer close(written)
		pipe.CloseWithError(write(pipe))
	}()
	defer func() {
		file.CloseWithError(io.ErrClosedPipe)
		<-written
	}()
	return auditor.Verify(ctx, file)
}
