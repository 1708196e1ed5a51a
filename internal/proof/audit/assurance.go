package audit

import (
	"fmt"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/policy"
)

// Assurance says whom one must trust for a draw's outcome to have been left to chance.
type Assurance string

// The assurances, the weakest first.
const (
	ByHouse   Assurance = "house"
	ByRoom    Assurance = "room"
	ByBeacon  Assurance = "beacon"
	Witnessed Assurance = "witnessed"
)

// Assured is an assurance with its meaning.
type Assured struct {
	Assurance Assurance `json:"assurance" enum:"house,room,beacon,witnessed"`
	Detail    string    `json:"detail" doc:"What that means for this draw, in a sentence or two."`
}

// Assure judges a draw by its source of chance, and by the quorum that cosigned its seal, if one did.
func Assure(closing games.Closing, sealed policy.Quorum) Assured {
	round := closing.BeaconRound
	if closing.Room {
		return Assured{ByRoom, "The outcome comes from dice that are rolled after the entries are sealed. So nobody can choose it, " +
			"if the room sees the list's fingerprint first and the dice in the log are those that it saw rolled."}
	}
	if round == 0 {
		return Assured{ByHouse, "This draw rests on trust in the operator, who holds its seed and could choose the outcome without any check showing it."}
	}
	known := games.BeaconTime(round)
	source := fmt.Sprintf("The outcome comes from round %d of the public drand beacon, which nobody could know before %s.", round, clockTime(known))
	if !inTime(round, sealed) {
		return Assured{ByBeacon, source + " So the operator cannot choose it, if the entries are sealed when the log says; that time is the operator's own word."}
	}
	return Assured{Witnessed, fmt.Sprintf("%s The entries were sealed by %s, as witnessed by %s, so the operator cannot choose it.",
		source, clockTime(sealed.At), policy.List(sealed.Names))}
}

// inTime needs no margin: a round falls on a whole second, and a cosignature's time is cut down to one.
func inTime(round uint64, sealed policy.Quorum) bool {
	return sealed.Names != nil && sealed.At.Before(games.BeaconTime(round))
}

func clockTime(t time.Time) string { return t.UTC().Format("15:04:05 UTC on 2 January 2006") }

// SealedBy finds the quorum in a cosigned event, taking the rest of it on trust. A server that shows its own draws can.
func SealedBy(p *policy.Policy, cosigned *event.Event) (quorum policy.Quorum) {
	if p == nil || cosigned == nil || cosigned.Seal == nil {
		return quorum
	}
	if checkpoint, err := event.ParseCheckpoint(cosigned.Seal.Checkpoint); err == nil {
		quorum, _ = p.Check(checkpoint) // none, if it fails
	}
	return quorum
}

// assureAll gives a whole log the assurance of its weakest draw.
func assureAll(count map[Assurance]int) Assured {
	all := plural(count[ByHouse]+count[ByRoom]+count[ByBeacon]+count[Witnessed], "public draw")
	switch {
	case count[ByHouse] > 0:
		return Assured{ByHouse, fmt.Sprintf("Of %s, %d had no beacon: the operator held the seed, and could have chosen the outcome without any check showing it.", all, count[ByHouse])}
	case count[ByRoom] > 0:
		return Assured{ByRoom, fmt.Sprintf("Of %s, %d took the outcome from dice. Only those who were in the room know that the log has the rolls that they saw.", all, count[ByRoom])}
	case count[ByBeacon] > 0:
		return Assured{ByBeacon, fmt.Sprintf("Of %s, each took its outcome from the drand beacon. For %d, it is the operator's own word that the entries were sealed before that was known.", all, count[ByBeacon])}
	case count[Witnessed] > 0:
		return Assured{Witnessed, fmt.Sprintf("Of %s, each took its outcome from the drand beacon, and witnesses cosigned its entries before that was known.", all)}
	}
	return Assured{}
}
