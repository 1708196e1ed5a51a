// Package evidence writes what an outsider needs to check a house, exports and proofs, and audits
// the house from the same files by the same code as the outsider would.
package evidence

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/audit"
	"github.com/baize/baize/projections"
)

// Clerk gives evidence from one house's log and views.
type Clerk struct {
	log     *events.Log
	key     note.Verifier
	views   *projections.Views
	auditor audit.Auditor
	// auditing bounds the audits of single games, which anyone may ask for, so that play keeps a core.
	auditing *semaphore.Weighted
	whole    wholeAudit
}

// New makes a clerk.
func New(log *events.Log, key note.Verifier, views *projections.Views, auditor audit.Auditor) *Clerk {
	return &Clerk{
		log: log, key: key, views: views, auditor: auditor, auditing: semaphore.NewWeighted(int64(auditor.Workers + 1)),
		whole: wholeAudit{asked: make(chan struct{}, 1)},
	}
}

// Export writes every event as it was logged, and then the checkpoint that covers them. It reads
// JetStream and not the views, and so fails on a damaged log.
func Export(ctx context.Context, log *events.Log, key note.Verifier, w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	head, err := log.Scan(ctx, key, func(commit events.Commit) (err error) {
		for _, line := range commit.Lines {
			err = writeLine(out, line)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := json.NewEncoder(out).Encode(audit.ExportEnd{Checkpoint: head.Checkpoint.Note}); err != nil {
		return err
	}
	return out.Flush()
}

// Export writes this house's export.
func (c *Clerk) Export(ctx context.Context, w io.Writer) error { return Export(ctx, c.log, c.key, w) }

// writeLine gives the writer's first error, whenever that was.
func writeLine(out *bufio.Writer, line []byte) error {
	_, _ = out.Write(line)
	return out.WriteByte('\n')
}

// Prove writes a game's proof, up to the version in its summary.
func (c *Clerk) Prove(ctx context.Context, game projections.GameSummary, w io.Writer) error {
	if err := c.views.Await(ctx, game.LastSeq); err != nil {
		return err
	}
	apart := []int64{1}
	if game.CommitmentSeq != 0 {
		apart = append(apart, game.CommitmentSeq)
	}
	out, checkpoint, hashes := bufio.NewWriter(w), c.views.Head().Checkpoint, c.views.Hashes()
	encoder := json.NewEncoder(out)
	prove := func(seq int64, line []byte) error {
		path, err := tlog.ProveRecord(checkpoint.Size, seq-1, hashes)
		if err == nil {
			err = writeLine(out, line)
		}
		if err == nil {
			err = encoder.Encode(audit.ProofPath{Path: path})
		}
		return err
	}
	err := encoder.Encode(audit.ProofHeading{Proof: audit.ProofFormat, Game: game.ID, Events: len(apart) + game.Version, Checkpoint: checkpoint.Note})
	for i := 0; i < len(apart) && err == nil; i++ {
		var line []byte
		if line, err = c.views.Line(apart[i]); err == nil {
			err = prove(apart[i], line)
		}
	}
	if err == nil {
		err = c.views.EachEvent(game.ID, 1, func(e *events.Event, line []byte) (bool, error) {
			return e.Version < game.Version, prove(e.Seq, line)
		})
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// AuditGame verifies a game's proof.
func (c *Clerk) AuditGame(ctx context.Context, game projections.GameSummary) (audit.Verdict, error) {
	if err := c.auditing.Acquire(ctx, 1); err != nil {
		return audit.Verdict{}, err
	}
	defer c.auditing.Release(1)
	return verify(ctx, c.auditor, func(w io.Writer) error { return c.Prove(ctx, game, w) })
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
