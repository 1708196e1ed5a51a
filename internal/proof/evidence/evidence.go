// Package evidence writes what an outsider needs to check a house, exports and proofs, and audits
// the house from the same files by the same code as the outsider would.
package evidence

import (
	"bufio"
	"context"
	"io"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/samber/lo"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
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
	// These change by themselves: when an entry's deal is revealed or voided, and when a draw's seal is cosigned.
	revealed, voided, cosigned int64
	// generation is that of the views which the proof was read from.
	generation int64
	// related sums the seqs of the other games' events in the proof, to which the log can only add.
	related int64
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
	if err := games.YieldAfter(ctx, len(line)); err != nil {
		return err
	}
	_, _ = out.Write(line)
	return out.WriteByte('\n')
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
	sealing, isDraw := opened.Table.Sealing()
	if !isDraw || game.Result == games.Voided {
		return audit.Assured{}, errNoDraw
	}
	var cosigned *event.Event
	seq, err := s.views.CosignedSeq(game.ID)
	if seq != 0 {
		cosigned, err = s.views.Event(seq)
	}
	return audit.Assure(sealing.Closing, audit.SealedBy(s.auditor.Policy, cosigned)), err
}

// AuditGame verifies a game's proof, or gives the verdict that it had at the same version.
func (s *Source) AuditGame(ctx context.Context, game projections.GameSummary) (audit.Verdict, error) {
	cosigned, err := s.views.CosignedSeq(game.ID)
	if err != nil {
		return audit.Verdict{}, err
	}
	related, err := s.views.RelatedGames(game.ID, s.views.Head().Size())
	if err != nil {
		return audit.Verdict{}, err
	}
	relatedSeqs := lo.SumBy(related, func(other projections.RelatedGame) int64 { return other.FirstSeq + other.LastSeq })
	key := gameAt{game.ID, game.Version, game.RevealedSeq, game.DealVoidSeq, cosigned, s.views.Generation(), relatedSeqs}
	if verdict, known := s.verdicts.Get(key); known {
		return verdict, nil
	}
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
