package deal

import (
	"fmt"
	"iter"
	"slices"

	"github.com/baize/baize/games"
)

// Screen asks whether the player knew which cases held the high amounts. Without that, every order of opening is as likely
// as any other. It has two tests, and doubles the smaller chance: how well the openings spared the top of the board, and
// how high the case was that the player took home.
func (Rules) Screen(s *State, steps iter.Seq[games.Step[Move]]) games.Evidence {
	all, currency := s.board.amounts, s.board.currency
	evidence := games.Evidence{Chance: 1, Summary: "The choices did not favour the high amounts."}
	weigh := func(chance float64, format string, args ...any) {
		if 2*chance < evidence.Chance {
			evidence.Chance, evidence.Summary = 2*chance, fmt.Sprintf(format, args...)
		}
	}
	var openings []games.Step[Move]
	for step := range steps {
		if step.Move.Type == Open {
			openings = append(openings, step)
		}
		// At each offer, every line across the upper half of the board is tried. The chance allows for all those tries.
		for top := 1; s.phase == Offering && top <= len(all)/2; top++ {
			line := all[len(all)-top]
			lowLeft, _ := slices.BinarySearch(s.remaining, line)
			spared := len(s.remaining) - lowLeft
			weigh(games.AtLeast(spared, len(s.remaining), top, len(all))*float64(len(all)/2*len(s.board.rounds)),
				"After the player had opened %d of the %d cases, %d of the %d that held %s or more were still closed.", len(openings), len(all), spared, top, money(currency, line))
		}
	}
	if s.ending == Keep || s.ending == Swap {
		lower := slices.Index(all, s.winnings)
		weigh(float64(len(all)-lower)/float64(len(all)), "The player took home the case with %s, which beats %d of the %d others.", money(currency, s.winnings), lower, len(all)-1)
	}
	for _, step := range openings {
		text := fmt.Sprintf("Opened case %d, which held %s.", step.Move.Case, money(currency, s.cases[step.Move.Case-1].cents))
		evidence.Notes = append(evidence.Notes, games.Note{Version: step.Version, Tone: games.Remark, Text: text})
	}
	return evidence
}
