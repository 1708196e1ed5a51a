package evidence

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

// Export writes every event as it was logged, and then the checkpoint that covers them. It is for
// whoever holds the keys, since it shows the cards of shared deals that are still secret.
func (s *Source) Export(ctx context.Context, w io.Writer) error {
	return s.ExportThrough(ctx, math.MaxInt64, w)
}

// ExportThrough writes the export as it was when the log had so many events, the last of which ends a commit.
func (s *Source) ExportThrough(ctx context.Context, size int64, w io.Writer) error {
	out, cosigned := bufio.NewWriterSize(w, 64<<10), s.cosigned()
	head, err := s.copyLog(ctx, out, size)
	if err != nil {
		return err
	}
	return s.endExport(ctx, out, head, cosigned)
}

var errFarEnough = errors.New("the export has all its events")

// copyLog writes the events up to a seq, and gives the head of the commit that has it.
// It reads JetStream and not the views, and so fails on a damaged log.
func (s *Source) copyLog(ctx context.Context, out *bufio.Writer, through int64) (event.Head, error) {
	var written int64
	var reached event.Head
	head, err := s.log.Scan(ctx, s.key, func(commit events.Commit) (err error) {
		for i := 0; i < len(commit.Lines) && written < through && err == nil; i++ {
			err = writeLine(ctx, out, commit.Lines[i])
			written++
		}
		if err == nil && written == through {
			reached, err = commit.Head, errFarEnough
		}
		return err
	})
	if errors.Is(err, errFarEnough) {
		return reached, events.VerifyHead(reached, s.key)
	}
	return head, err
}

// LineFor gives an event as a role may read it. Only the operator reads an entry whose deal is still secret.
func LineFor(role keys.Role, l projections.Logged) []byte {
	if l.SecretDeal == "" || role == keys.Operator {
		return l.Line
	}
	return audit.Withhold(l.Seq, l.SecretDeal, l.Line)
}

// ExportFor writes the export as a role may read it, without the events up to a seq.
// What it does not copy from the log's beginning it reads from the views, which can begin anywhere.
func (s *Source) ExportFor(ctx context.Context, role keys.Role, after int64, w io.Writer) (err error) {
	if after == 0 && role == keys.Operator {
		return s.Export(ctx, w)
	}
	cosigned := s.cosigned()
	out, head := bufio.NewWriterSize(w, 64<<10), s.views.Head()
	if after == 0 {
		after, err = s.views.LastBeforeSecretDeals(head.Size())
		if err != nil {
			return err
		}
		if _, err := s.copyLog(ctx, out, after); err != nil {
			return err
		}
	}
	for after < head.Size() {
		next, err := s.views.LoggedAfter(after, head.Size())
		for i := 0; i < len(next) && err == nil; i++ {
			after, err = next[i].Seq, writeLine(ctx, out, LineFor(role, next[i]))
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
