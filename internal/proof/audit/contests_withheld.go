package audit

import (
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Withheld is the line that staff get in place of an entry's event while its contest is open.
// Its hash keeps the export's root and signature checkable.
type Withheld struct {
	Seq     int64      `json:"seq"`
	Type    event.Type `json:"type"`
	Contest games.ID   `json:"contest"`
	// Hash is the event's leaf in the log's tree.
	Hash tlog.Hash `json:"hash"`
}

// WithheldType is the type of every Withheld. No event has it.
const WithheldType event.Type = "withheld"

// Withhold gives the line that stands in for an event's own.
func Withhold(seq int64, contest games.ID, line []byte) []byte {
	text, _ := json.Marshal(Withheld{Seq: seq, Type: WithheldType, Contest: contest, Hash: tlog.RecordHash(line)}) // texts and a number cannot fail
	return text
}

// parseWithheld gives nil for any other line.
func parseWithheld(line []byte) *Withheld {
	var w Withheld
	if games.Decode(line, &w) != nil || w.Type != WithheldType {
		return nil
	}
	return &w
}

var errWithheld = errors.New("the entries of an open contest are withheld from it; only a command that makes its own token from the keys gets the whole log")

// takeWithheld follows a line that stands in for the next event of the log.
func (x *export) takeWithheld(w *Withheld) error {
	c := featureOf[*contestAudit](x)
	state := c.book.All[w.Contest]
	switch {
	case !x.AllowWithheld:
		return errWithheld
	case state == nil || state.Closing != nil:
		x.add(failed(checkContests, w.Seq, "it is withheld for contest %.40s, which is not open", w.Contest))
		return errUnreadable
	case x.history.saved[w.Seq] != nil:
		return fmt.Errorf("a saved Game is of event %d, which is withheld until contest %.40s closes", w.Seq, w.Contest)
	}
	c.entries[w.Contest].withheld++
	x.withheld++
	x.tree.AddLeaf(w.Hash, nil)
	x.history.pass(&x.tree, &event.Event{Seq: w.Seq}, nil)
	return nil
}
