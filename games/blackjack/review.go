package blackjack

import (
	"context"
	"fmt"
	"iter"

	"github.com/baize/baize/games"
)

// played says what a decision was. It avoids "you", since staff read reviews too.
var played = map[Action]string{
	Hit: "The player hit.", Stand: "The player stood.", Double: "The player doubled.", Split: "The player split.",
	Surrender: "The player surrendered.", Insure: "The player insured.", Leave: "The player left, which stands.",
}

// Review notes each departure from basic strategy. It judges by what the player could see and
// afford, and not by how the cards fell. The size of a bet is not judged.
func (r Rules) Review(_ context.Context, s *State, steps iter.Seq[games.Step[Move]], _ games.Chance) games.Review {
	decisions, notes := 0, []games.Note{}
	for step := range steps {
		if step.ByHouse || s.phase != Playing && s.phase != Insurance {
			continue
		}
		decisions++
		advice := r.Advise(r.View(s, step.Seat.Player), r.Moves(s, step.Seat))
		if s.effectOf(step.Move.Type) != advice.Move.Type {
			notes = append(notes, games.Note{
				Version: step.Version, Tone: games.Bad,
				Text: played[step.Move.Type] + " " + advice.Why, Better: games.Line(*advice.Move),
			})
		}
	}
	return games.Review{Summary: tally(decisions, len(notes)), Notes: notes}
}

// effectOf is what an action does to the hand in play: leaving declines insurance and stands.
func (s *State) effectOf(action Action) Action {
	switch {
	case action != Leave:
		return action
	case s.phase == Insurance:
		return Decline
	}
	return Stand
}

func tally(decisions, departures int) string {
	switch {
	case decisions == 0:
		return "The player made no decision on a hand."
	case decisions == 1 && departures == 0:
		return "The player's one decision followed basic strategy."
	case decisions == 1:
		return "The player's one decision departed from basic strategy."
	case departures == 0:
		return fmt.Sprintf("All %d decisions followed basic strategy.", decisions)
	}
	return fmt.Sprintf("%d of %d decisions departed from basic strategy.", departures, decisions)
}
