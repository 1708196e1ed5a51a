package audit

import (
	"errors"
	"fmt"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
)

// Cosigned is the latest checkpoint that witnesses have cosigned, as a file carries it.
type Cosigned struct {
	Checkpoint string `json:"checkpoint"`
	// Proof shows that the file's own checkpoint extends it.
	Proof tlog.TreeProof `json:"proof"`
}

// checkCosigned holds a file's checkpoint to the cosigned one, and gives that one's size if it meets the policy.
func (a Auditor) checkCosigned(carried *Cosigned, keys logKeys, checkpoint event.Checkpoint, f *findings) int64 {
	switch {
	case a.OnlySeals || carried == nil && a.Policy == nil:
		return 0
	case carried == nil:
		f.add(failedSomewhere(checkWitnesses, "the file carries no cosigned checkpoint: its house has no witnesses, or they had not yet answered"))
		return 0
	}
	cosigned, err := keys.open(carried.Checkpoint)
	if err == nil && tlog.CheckTree(carried.Proof, checkpoint.Size, checkpoint.Root, cosigned.Size, cosigned.Root) != nil {
		err = fmt.Errorf("this log does not extend its %s, so the house has shown two histories", plural(cosigned.Size, "event"))
	}
	var quorum policy.Quorum
	if err == nil && a.Policy != nil {
		quorum, err = a.Policy.Check(cosigned)
	}
	if err != nil {
		f.add(failedSomewhere(checkWitnesses, "the cosigned checkpoint fails: %v", err))
		return 0
	}
	f.cosigned = carried.Checkpoint
	if a.Policy == nil {
		f.doubt("That anyone else saw this log: the file carries cosignatures, which count once you name your witnesses with the verifier's --witnesses.")
		return 0
	}
	newer := plural(checkpoint.Size-cosigned.Size, "event") + " are"
	if checkpoint.Size-cosigned.Size == 1 {
		newer = "1 event is"
	}
	f.conclude(passed(checkWitnesses, "This log extends the checkpoint of %s that was cosigned by %s, by %s. %s newer.",
		plural(cosigned.Size, "event"), policy.List(quorum.Names), clockTime(quorum.At), newer))
	return cosigned.Size
}

// seal is where a draw's entries were fixed.
type seal struct {
	seq int64
	// root is that of the log that ends with the seal, which covers the draw's terms too.
	root  tlog.Hash
	round uint64
	// by is the earliest quorum that cosigned it.
	by policy.Quorum
}

// cosign takes a cosigned event. s is nil if its game has no seal.
func (a Auditor) cosign(s *seal, e *event.Event, keys logKeys) *Check {
	if s == nil || s.seq > e.Seq {
		return failed(checkWitnesses, e.Seq, "it is for the seal of game %.40s, which is not there before it", e.Seal.Game)
	}
	cosigned, err := keys.open(e.Seal.Checkpoint)
	if err == nil && tlog.CheckTree(e.Seal.Proof, cosigned.Size, cosigned.Root, s.seq, s.root) != nil {
		err = fmt.Errorf("the witnesses were shown another log than the one with the seal in event %d", s.seq)
	}
	var quorum policy.Quorum
	if err == nil && a.Policy != nil {
		quorum, err = a.Policy.Check(cosigned)
	}
	switch {
	case errors.Is(err, policy.ErrUnmet):
		return noted(checkWitnesses, e.Seq, "The seal of game %s does not count as witnessed, since %v.", e.Seal.Game, err)
	case err != nil:
		return failed(checkWitnesses, e.Seq, "%v", err)
	case a.Policy == nil:
	case !inTime(s.round, quorum):
		return noted(checkWitnesses, e.Seq, "The seal of game %s was cosigned only by %s, when its beacon round was known.", e.Seal.Game, clockTime(quorum.At))
	default:
		s.by = quorum
	}
	return nil
}

// rootEndingWith gives the root of the log as far as one event, from that event's inclusion path in a
// longer log. The hashes that the path has on its left are all that came before.
func rootEndingWith(seq int64, leaf tlog.Hash, path tlog.RecordProof, size int64) tlog.Hash {
	for place, last := seq-1, size-1; len(path) > 0 && last > 0; place, last = place>>1, last>>1 {
		if place&1 == 1 {
			leaf = tlog.NodeHash(path[0], leaf)
		}
		if place&1 == 1 || place < last {
			path = path[1:]
		}
	}
	return leaf
}
