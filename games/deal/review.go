package deal

import (
	"context"
	"fmt"
	"iter"

	"github.com/baize/baize/games"
)

// Review weighs the answer to each offer by what was known then, and ends with what the case held.
func (Rules) Review(_ context.Context, s *State, steps iter.Seq[games.Step[Move]], chance games.Chance) games.Review {
	notes := []games.Note{}
	var last games.Step[Move]
	// A swap changes the state's own case, so the first is kept here.
	picked := 0
	for last = range steps {
		if last.Move.Type == Pick {
			picked = last.Move.Case
		}
		if s.phase == Offering {
			notes = append(notes, s.noteOnAnswer(last))
		}
	}
	summary := s.outcome(picked, chance)
	if last.Move.Type != "" {
		notes = append(notes, games.Note{Version: last.Version, Tone: games.Remark, Text: summary})
	}
	return games.Review{Summary: summary, Notes: notes}
}

func (s *State) noteOnAnswer(step games.Step[Move]) games.Note {
	offer, currency := s.offers[len(s.offers)-1], s.board.currency
	answer := map[Action]string{Deal: "was taken", NoDeal: "was turned down", Leave: "was left unanswered"}[step.Move.Type]
	note := games.Note{Version: step.Version, Tone: games.Remark, Text: fmt.Sprintf(
		"The offer of %s %s. It was %d%% of the mean, %s, and the real show's banker would have offered about %s.",
		money(currency, offer.Cents), answer, percent(offer.Cents, offer.Mean), money(currency, offer.Mean), money(currency, offer.Prediction),
	)}
	standing, better := againstMean(offer.Cents, s.remaining), Deal
	if standing == below {
		better = NoDeal
	}
	best, worst := max(offer.Cents, offer.Mean), min(offer.Cents, offer.Mean)
	switch {
	case step.ByHouse:
		// The house's move is not the player's.
	case step.Move.Type == Leave:
		note.Tone, note.Better = games.Bad, games.Line(Move{Type: better})
		note.Text += fmt.Sprintf(" Leaving was a poor choice: it gave up a game worth %s.", money(currency, best))
	case standing == level:
		note.Text += " The offer was fair, so neither answer cost anything."
	case step.Move.Type == better:
		note.Tone = games.Good
		note.Text += fmt.Sprintf(" That was a good choice: on average it gains %s.", money(currency, best-worst))
	default:
		note.Tone, note.Better = games.Bad, games.Line(Move{Type: better})
		note.Text += fmt.Sprintf(" That was a poor choice: on average it costs %s.", money(currency, best-worst))
	}
	return note
}

// outcome says how the game ended. It reads the player's case from the shuffle, since a voided game shows no case.
func (s *State) outcome(picked int, chance games.Chance) string {
	if picked == 0 {
		return "The game ended before a case was picked, and nothing was won."
	}
	held := fmt.Sprintf("The player's case, %d, held %s.", picked, money(s.board.currency, s.inside(picked, chance)))
	won := money(s.board.currency, s.winnings)
	switch s.ending {
	case Deal:
		return fmt.Sprintf("%s They dealt and won %s.", held, won)
	case Keep:
		return fmt.Sprintf("%s They kept it and won %s.", held, won)
	case Swap:
		return fmt.Sprintf("%s They swapped it for case %d and won %s.", held, s.own, won)
	}
	return held + " The game ended early, and they won nothing."
}
