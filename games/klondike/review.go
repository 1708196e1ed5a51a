package klondike

import (
	"context"
	"fmt"
	"iter"

	"github.com/baize/baize/games"
)

// reviewParts gives each question a third of the time left. Most take almost none, so the hard
// ones are not held to an even share.
const reviewParts = 3

// moment is a position and the move that was made in it. The last of a game has the leave, or no
// move if the game was voided.
type moment struct {
	position
	games.Step[Move]
}

// Review says whether the deal could be won and, if it was not, which move lost it.
func (Rules) Review(ctx context.Context, s *State, steps iter.Seq[games.Step[Move]], chance games.Chance) games.Review {
	// Only the moves that no undo took back count: along those, a lost game stays lost.
	var course []moment
	var leave games.Step[Move]
	for step := range steps {
		switch step.Move.Type {
		case Undo:
			course = course[:max(len(course)-1, 0)]
		case Leave:
			leave = step
		default:
			course = append(course, moment{s.position, step})
		}
	}
	if s.won() {
		return games.Review{Summary: "The deal could be won, and it was.", Outlook: games.Winnable, Notes: []games.Note{}}
	}
	if s.buried() == 0 && len(course) == 0 {
		return games.Review{Summary: "The game ended before the cards were dealt.", Notes: []games.Note{}}
	}
	course = append(course, moment{s.position, leave})
	if s.tariff.limited {
		return reviewOfVegas(ctx, &course[0].position, chance)
	}
	known := bisect(ctx, len(course), func(at int) (games.Outlook, []Move) {
		return course[at].solveWithin(ctx, reviewParts, chance)
	})
	return known.review(course)
}

func reviewOfVegas(ctx context.Context, deal *position, chance games.Chance) games.Review {
	review := games.Review{Summary: neverWinnable, Notes: []games.Note{}}
	review.Outlook, _ = deal.solve(ctx, chance)
	if review.Outlook != games.Unwinnable {
		review.Summary = vegasNotCovered + ", so it cannot say whether this deal could be won."
	}
	return review
}

// bounds is what the solver has proved of a game's positions. Of those between, nothing is known.
type bounds struct {
	// winnable is the last position that could be won, or -1, and line wins it.
	winnable int
	line     []Move
	// lost is the first that could not, or the number of positions.
	lost int
}

// bisect narrows down where a game was lost. Where the solver does not know, it tries the positions
// on either side.
func bisect(ctx context.Context, positions int, solve func(at int) (games.Outlook, []Move)) bounds {
	known := bounds{winnable: -1, lost: positions}
	tried := make([]bool, positions)
	for ctx.Err() == nil {
		at, ok := known.next(tried)
		if !ok {
			break
		}
		tried[at] = true
		switch outlook, line := solve(at); outlook {
		case games.Winnable:
			known.winnable, known.line = at, line
		case games.Unwinnable:
			known.lost = at
		}
	}
	return known
}

// next picks the position to ask about: the deal and the end first, as either may settle everything,
// and then the middle of the longest untried stretch between the bounds.
func (b *bounds) next(tried []bool) (at int, ok bool) {
	for _, end := range [...]int{0, len(tried) - 1} {
		if !tried[end] && b.winnable < end && end < b.lost {
			return end, true
		}
	}
	longest, stretch := 0, 0
	for i := b.winnable + 1; i < b.lost; i++ {
		stretch++
		if tried[i] {
			stretch = 0
		}
		if stretch > longest {
			longest, at = stretch, i-stretch/2
		}
	}
	return at, longest > 0
}

const neverWinnable = "This deal could not be won, however it was played."

func (b *bounds) review(course []moment) games.Review {
	review := games.Review{Outlook: games.Winnable, Notes: []games.Note{}}
	note := func(at int, tone games.Tone, text string, better []Move) {
		if course[at].Move.Type == "" {
			return
		}
		made := games.Note{Version: course[at].Version, Tone: tone, Text: text}
		if better != nil {
			made.Better = games.Line(better...)
		}
		review.Notes = append(review.Notes, made)
	}
	wasWinnable, wasLost := b.winnable >= 0, b.lost < len(course)
	review.Partial = b.lost != b.winnable+1
	var way string
	if wasWinnable {
		view := course[b.winnable].view()
		way = fmt.Sprintf("One way to win was first to %s.", view.inWords(b.line[0]))
	}
	const wonUntilNow = "The game could still be won before this move. The solver could not tell whether this move lost it. "
	const lostByNow = "After this move the game could not be won. The solver could not tell whether it was lost already."
	switch {
	case b.lost == 0:
		review.Outlook, review.Summary = games.Unwinnable, neverWinnable
	case !wasWinnable && !wasLost:
		review.Outlook, review.Summary = games.Unknown, "The solver could not tell in time whether this deal could be won."
	case !wasWinnable:
		review.Outlook = games.Unknown
		review.Summary = "The solver could not tell in time whether this deal could be won. By the end it could not."
		note(b.lost-1, games.Remark, lostByNow, nil)
	case b.winnable == len(course)-1:
		review.Summary = "The deal could be won, and it still could when the game ended."
		note(b.winnable, games.Remark, "The game could still be won when it was left. "+way, b.line)
	case !wasLost:
		review.Summary = "The deal could be won. The solver could not tell in time whether it still could when the game ended."
		note(b.winnable, games.Remark, wonUntilNow+way, b.line)
	case b.lost == b.winnable+1:
		losing := &course[b.winnable]
		view := losing.view()
		review.Summary = fmt.Sprintf("The deal could be won, until the choice to %s.", view.inWords(losing.Move))
		note(b.winnable, games.Bad, "This move lost the game. "+way, b.line)
	default:
		review.Summary = fmt.Sprintf("The deal could be won, and one of %d moves in a row lost it. The solver could not tell in time which.", b.lost-b.winnable)
		note(b.winnable, games.Remark, wonUntilNow+way, b.line)
		note(b.lost-1, games.Remark, lostByNow, nil)
	}
	return review
}
