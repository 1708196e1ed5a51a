package audit

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/baize/baize/events/event"
)

const (
	revealedEarly = "it reveals the seed of a contest that is still open"
	contestDoubt  = "That no entrant knew a contest's deal: the operator can see it, whoever makes sign-in links can look as an entrant, and where anyone may join, one person can look at it as a second guest."
)

// checkEntry holds an entry to its contest's opening, and to its closing if there has been one.
func (r Record) checkEntry() *Check {
	start, opening, closing := r.start(), r.Commitment, r.Closing
	if opening == nil || opening.Type != event.ContestOpened || opening.Contest != start.Contest || opening.Seq >= start.Seq {
		return failed(checkContests, start.Seq, "it enters contest %.40s, which had not been opened", start.Contest)
	}
	_, otherOptions := firstDifference("", start.Options, opening.Options, false)
	switch {
	case start.Commitment != opening.Commitment || start.ClientSeed != opening.ClientSeed:
		return failed(checkContests, start.Seq, "this entrant has another deal than that of contest %s", opening.Contest)
	case otherOptions || start.Kind != opening.Kind || start.RulesVersion != opening.RulesVersion || start.ClosesAt != opening.ClosesAt:
		return failed(checkContests, start.Seq, "this entrant has other rules, options or time than those of contest %s", opening.Contest)
	case closing == nil:
		return nil
	case closing.Contest != start.Contest:
		return failed(checkContests, closing.Seq, "it closes another contest than %s", start.Contest)
	case !r.over() || closing.Seq < r.last().Seq:
		return failed(checkContests, closing.Seq, "it reveals the seed while game %s was still being played", start.Game)
	}
	return checkClosing(opening, closing)
}

func checkClosing(opening, closing *event.Event) *Check {
	if closing.At < opening.ClosesAt && closing.Reason == "" {
		return failed(checkContests, closing.Seq, "it reveals the seed of contest %s early: at %v, where the close is at %v", opening.Contest, closing.At, opening.ClosesAt)
	}
	return nil
}

// describeVoid says if the record is of an entry whose contest was voided.
func (r Record) describeVoid(f *findings) {
	switch void := r.ContestVoid; {
	case void != nil && void.Contest != r.start().Contest:
		f.add(failed(checkContests, void.Seq, "it voids a contest in which this game is no entry"))
	case void != nil:
		f.add(noteContestVoid(void))
		f.contestVoided = true
	case r.Closing != nil && r.Closing.Reason != "":
		f.add(noted(noteVoid, r.Closing.Seq, "Contest %s closed as void in event %d, for the reason %q.", r.Closing.Contest, r.Closing.Seq, r.Closing.Reason))
		f.contestVoided = true
	case r.isEntry():
		f.doubt("That the contest was not voided afterwards: that takes the whole log.")
	}
}

// checkEntryEvent finds what is wrong with an entry's event without its seed.
func checkEntryEvent(game *event.Game, e *event.Event) *Check {
	switch {
	case game.Mode != event.ModeContest && e.Over:
		return failed(checkDealing, e.Seq, seedKeptBack)
	case game.Mode != event.ModeContest:
		return nil
	case e.ServerSeed != "":
		return failed(checkContests, e.Seq, revealedEarly)
	case e.By.Player() != "" && e.At >= game.Start.ClosesAt:
		return failed(checkContests, e.Seq, "it is a late move: at %v, where contest %s closed at %v", e.At, game.Start.Contest, game.Start.ClosesAt)
	case e.Over && !game.EndsWith(e):
		return failed(checkDealing, e.Seq, "the log ends the game here, and the rules do not")
	}
	return nil
}

// packedEntry is a finished entry that waits for its contest's seed. Ten thousand of them as parsed
// events would take gigabytes, and compressed they take a twentieth of that.
type packedEntry struct {
	opening, closing *event.Event
	lines            []byte
}

// packer spares each entry a compressor of its own, which is large.
type packer struct{ compressor *flate.Writer }

// pack passes over errors, which a buffer has none of. A line that cannot be written again fails to unpack.
func (p *packer) pack(events []*event.Event) []byte {
	var packed bytes.Buffer
	if p.compressor == nil {
		p.compressor, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	p.compressor.Reset(&packed)
	for _, e := range events {
		line, _ := e.Encode()
		_, _ = p.compressor.Write(append(line, '\n'))
	}
	_ = p.compressor.Close()
	return bytes.Clone(packed.Bytes())
}

func (p packedEntry) unpack() (Record, error) {
	r := Record{Commitment: p.opening, Closing: p.closing}
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(p.lines)))
	for line := range bytes.Lines(text) {
		var e *event.Event
		if e, err = event.Parse(bytes.TrimSpace(line)); err != nil {
			break
		}
		r.Events = append(r.Events, e)
	}
	return r, err
}
