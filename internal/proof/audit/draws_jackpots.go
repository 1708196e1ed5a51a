package audit

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
)

const checkJackpots = "jackpots"

// jackpots follows the lotto's jackpot from each scheduled draw to the next under the same rules.
type jackpots struct {
	latest    map[string]scheduledDraw // by the name of the rules
	scheduled int
}

type scheduledDraw struct {
	id games.ID
	// next is the jackpot that the draw passes on. It is 0 until the draw has ended and passed its audit.
	next games.Cents
}

// opened checks that a scheduled draw takes over the jackpot of the one before.
func (j *jackpots) opened(game *event.Game) *Check {
	draw, isLotto := games.StateOf[lotto.State](game.Table)
	if !isLotto || !draw.Terms().Scheduled {
		return nil
	}
	terms, rules, seq := draw.Terms(), game.Status().Variant, game.Start.Seq
	before := j.latest[rules]
	j.latest[rules] = scheduledDraw{id: game.ID()}
	j.scheduled++
	switch {
	case terms.Previous != before.id:
		return failed(checkJackpots, seq, "the draw names %.40q as the one before, which was %q", terms.Previous, before.id)
	case before.id == "":
	case before.next == 0:
		return failed(checkJackpots, seq, "the draw before it, %s, had not ended soundly", before.id)
	case terms.Jackpot != before.next:
		return failed(checkJackpots, seq, "the log says the jackpot is %v, and the draw before it leaves %v", terms.Jackpot, before.next)
	}
	return nil
}

func (j *jackpots) ended(game *event.Game) {
	draw, isLotto := games.StateOf[lotto.State](game.Table)
	if rules := game.Status().Variant; isLotto && j.latest[rules].id == game.ID() {
		j.latest[rules] = scheduledDraw{id: game.ID(), next: draw.NextJackpot()}
	}
}

func (j *jackpots) finish(f *findings) {
	if j.scheduled > 0 {
		f.conclude(passed(checkJackpots, "The jackpots of %s roll over as the rules say.", plural(j.scheduled, "scheduled draw")))
	}
}
