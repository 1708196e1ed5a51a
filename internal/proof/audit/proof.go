package audit

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/samber/lo"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// ProofHeading is the first line of a game's proof. After it come the events, each as it was logged
// and followed by its ProofPath: event 1, the game's commitment if that is apart, and the game's own.
// An entry has its shared deal's opening, closing and any void in the commitment's place. Before the game's own also
// come any restores that gave the log a new origin, the cosigned event of a draw's seal, and events of the Related games.
type ProofHeading struct {
	// Proof is the version of this format.
	Proof int      `json:"proof"`
	Game  games.ID `json:"game"`
	// Events counts the events that follow.
	Events     int       `json:"events"`
	Checkpoint string    `json:"checkpoint"`
	Cosigned   *Cosigned `json:"cosigned,omitzero"`
	// Related lists other games that bear on this one. The proof has the first event of each, and may have the last.
	Related []games.ID `json:"related,omitzero"`
}

// ProofFormat is the version of the proof files that this program writes and reads.
const ProofFormat = 1

// ProofPath is an event's RFC 6962 inclusion path to the heading's checkpoint.
type ProofPath struct {
	Path tlog.RecordProof `json:"path"`
}

func readHeading(in lines) (heading ProofHeading, checkpoint event.Checkpoint, err error) {
	line, err := in.next()
	if err == nil {
		err = games.Decode(line, &heading)
	}
	if err != nil || heading.Proof != ProofFormat {
		return heading, checkpoint, errors.Join(errors.New("the proof's first line is not one that this program can read"), err)
	}
	checkpoint, err = event.ParseCheckpoint(heading.Checkpoint)
	return heading, checkpoint, err
}

func (a Auditor) verifyProof(ctx context.Context, in lines) (Verdict, error) {
	heading, checkpoint, err := readHeading(in)
	if err != nil {
		return Verdict{}, err
	}
	for _, kept := range a.Kept {
		if kept.Game != nil && kept.Game.ID != heading.Game {
			return Verdict{}, fmt.Errorf("the proof is of game %.40s and the saved Game is of %.40s", heading.Game, kept.Game.ID)
		}
	}
	f := new(findings)
	read, err := readProved(ctx, in, checkpoint, f)
	if err == nil {
		err = a.checkProved(heading, checkpoint, read, f)
	}
	if err != nil && !errors.Is(err, errUnreadable) {
		return Verdict{}, err
	}
	return f.verdict(), nil
}

// proved is what a proof holds.
type proved struct {
	list []*event.Event
	// sealRoots has the log's root at each move of the house, one of which may be a seal, and at each game's end.
	sealRoots map[int64]tlog.Hash
	keys      logKeys
	cosigned  []*event.Event
	related   []*event.Event
}

// readProved reads the events of a proof, and checks that each is in the signed log.
func readProved(ctx context.Context, in lines, checkpoint event.Checkpoint, f *findings) (proved, error) {
	p := proved{sealRoots: map[int64]tlog.Hash{}}
	for games.Yield(ctx) == nil {
		var e *event.Event
		var path ProofPath
		line, err := in.next()
		leaf := tlog.RecordHash(line)
		switch {
		case errors.Is(err, io.EOF):
			return p, nil
		case err == nil:
			e, err = event.Parse(line)
		case !errors.Is(err, errLongLine):
			return p, err
		}
		if err == nil {
			if line, err = in.next(); err == nil {
				err = games.Decode(line, &path)
			}
		}
		switch {
		case cannotJudge(err):
			return p, err
		case err != nil:
			f.add(failedSomewhere(checkFormat, "the event on line %d, or its path, is unreadable: %.300s", 2*len(p.list)+2, err.Error()))
			return p, errUnreadable
		case e.Seq > checkpoint.Size || tlog.CheckRecord(path.Path, checkpoint.Size, checkpoint.Root, e.Seq-1, leaf) != nil:
			f.add(failed(checkInclusion, e.Seq, "this is not the event that the signed log has in that place"))
		case e.By == event.House || e.Ends():
			p.sealRoots[e.Seq] = rootEndingWith(e.Seq, leaf, path.Path, checkpoint.Size)
		}
		p.list = append(p.list, e)
	}
	return p, ctx.Err()
}

func (a Auditor) checkProved(heading ProofHeading, checkpoint event.Checkpoint, p proved, f *findings) error {
	var r Record
	list, related := p.list, lo.Keyify(heading.Related)
	for i, e := range list {
		switch {
		case e.Key != "":
			f.add(p.keys.follow(e))
		case i == 0:
		case lo.HasKey(related, e.Game) && e.Game != heading.Game:
			p.related = append(p.related, e)
		case e.Type == event.Cosigned:
			p.cosigned = append(p.cosigned, e)
		case r.Commitment == nil && e.Commits():
			r.Commitment = e
		case r.takeDealEvent(e):
		default:
			r.Events = append(r.Events, e)
		}
	}
	if len(r.Events) == 0 || list[0].Seq != 1 || r.start().Game != heading.Game {
		f.add(failedSomewhere(checkFormat, "the proof does not begin with event 1, a commitment and the start of game %.40s", heading.Game))
		return nil
	}
	if shown := lo.UniqMap(p.related, func(e *event.Event, _ int) games.ID { return e.Game }); len(shown) != len(related) {
		f.add(failedSomewhere(checkFormat, "the proof names %d related games and has events of %d", len(related), len(shown)))
	}
	if len(list) != heading.Events {
		f.add(failedSomewhere(checkFormat, "the proof should have %d events and has %d", heading.Events, len(list)))
	}
	for i, e := range r.Events[1:] {
		if before := r.Events[i]; e.Seq <= before.Seq || e.At < before.At {
			f.add(failed(checkSequence, e.Seq, "it cannot come after event %d", before.Seq))
			return nil
		}
	}
	f.conclude(passed(checkInclusion, "All %d events of the proof are in the signed log, each in its place.", len(list)))
	a.checkSignature(p.keys, checkpoint, f)
	cosigned := a.checkCosigned(heading.Cosigned, p.keys, checkpoint, f)
	if newer := lo.CountBy(r.Events, func(e *event.Event) bool { return e.Seq > cosigned }); cosigned > 0 && newer > 0 {
		f.doubt("That witnesses saw the last %s of this game: a proof taken some seconds later would show it.", plural(newer, "event"))
	}
	if err := a.describeGame(r, f); err != nil {
		return fmt.Errorf("event %d: %w", r.start().Seq, err)
	}
	a.assureDraw(p, r, f)
	history := newHistory(a.Kept, list[0], f)
	game := &openGame{catalog: a.Catalog, Record: Record{Commitment: r.Commitment}}
	for _, e := range r.Events {
		game.Events = append(game.Events, e)
		history.compareSaved(e, game)
	}
	history.finishProof(checkpoint, cosigned > 0)
	return nil
}
