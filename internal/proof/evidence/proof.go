package evidence

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/samber/lo"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/projections"
)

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
	related, err := s.views.RelatedGames(game.ID, checkpoint.Size)
	if err != nil {
		return err
	}
	heading := audit.ProofHeading{Proof: audit.ProofFormat, Game: game.ID, Checkpoint: checkpoint.Note}
	for _, other := range related {
		heading.Related = append(heading.Related, other.ID)
		apart = append(apart, lo.Compact([]int64{other.FirstSeq, other.LastSeq})...)
	}
	heading.Events = len(apart) + game.Version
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
	heading.Cosigned, err = s.carry(ctx, cosigned, checkpoint)
	if err == nil {
		err = encoder.Encode(heading)
	}
	for i := 0; i < len(apart) && err == nil; i++ {
		var line []byte
		line, err = s.views.Line(apart[i])
		if err == nil {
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

// eventsApart lists the events that a game's proof needs in addition to the game's own events.
func (s *Source) eventsApart(game projections.GameSummary) ([]int64, error) {
	origins, err := s.views.Origins()
	cosigned, sealErr := s.views.CosignedSeq(game.ID)
	apart := slices.Concat([]int64{1}, origins, []int64{game.CommitmentSeq, cosigned})
	if game.IsEntry() {
		apart = append(apart, game.RevealedSeq, game.DealVoidSeq)
	}
	return slices.DeleteFunc(apart, func(seq int64) bool { return seq == 0 }), cmp.Or(err, sealErr)
}
