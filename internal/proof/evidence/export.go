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
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

// Export writes every event as it was logged, and then the checkpoint that covers them. It reads
// JetStream and not the views, and so fails on a damaged log.
func (s *Source) Export(ctx context.Context, w io.Writer) error {
	return s.ExportThrough(ctx, math.MaxInt64, w)
}

var errFarEnough = errors.New("the export has all its events")

// ExportThrough writes the export as it was when the log had so many events, the last of which ends a commit.
func (s *Source) ExportThrough(ctx context.Context, size int64, w io.Writer) error {
	out, cosigned := bufio.NewWriterSize(w, 64<<10), s.cosigned()
	var reached event.Head
	head, err := s.log.Scan(ctx, s.key, func(commit events.Commit) (err error) {
		// Waiting for the next commit is no work.
		defer limiter.Rest(ctx)
		for i := 0; i < len(commit.Lines) && err == nil; i++ {
			err = writeLine(ctx, out, commit.Lines[i])
		}
		if err == nil && commit.Head.Size() >= size {
			reached, err = commit.Head, errFarEnough
		}
		return err
	})
	if errors.Is(err, errFarEnough) {
		head, err = reached, events.VerifyHead(reached, s.key)
	}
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
