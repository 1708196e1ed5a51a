package blackjack

import (
	"fmt"
	"iter"
	"slices"

	"github.com/baize/baize/games"
)

// settledBet is a round that was won or lost.
type settledBet struct {
	version       int
	stake, change games.Cents
}

// Screen asks whether the high stakes fell on the winning rounds. A stake is chosen before its cards are seen, so whatever
// the player's skill, wins fall on high and low stakes alike. It tries each stake as the line between high and low,
// takes Fisher's exact test at the most telling one, and multiplies its chance by the number of lines tried.
func (Rules) Screen(s *State, steps iter.Seq[games.Step[Move]]) games.Evidence {
	bets := settledBets(s, steps)
	var stakes []games.Cents
	for _, bet := range bets {
		stakes = append(stakes, bet.stake)
	}
	slices.Sort(stakes)
	stakes = slices.Compact(stakes)
	_, wins := winsFrom(bets, 0)
	evidence := games.Evidence{Chance: 1, Summary: "The stakes did not follow the results."}
	var line games.Cents
	for _, stake := range stakes[min(1, len(stakes)):] {
		high, highWins := winsFrom(bets, stake)
		if chance := games.AtLeast(highWins, high, wins, len(bets)) * float64(len(stakes)-1); chance < evidence.Chance {
			line, evidence.Chance = stake, chance
			evidence.Summary = fmt.Sprintf("With a stake of %v or more, the player won %d of %d. With less, they won %d of %d. Rounds that came out even are left out.",
				stake, highWins, high, wins-highWins, len(bets)-high)
		}
	}
	for _, bet := range bets {
		if line > 0 && bet.stake >= line {
			evidence.Notes = append(evidence.Notes, bet.note())
		}
	}
	return evidence
}

func settledBets(s *State, steps iter.Seq[games.Step[Move]]) (bets []settledBet) {
	version := 0
	noteLastRound := func() {
		if s.phase == Payout && s.change != 0 {
			bets = append(bets, settledBet{version: version, stake: s.firstBet, change: s.change})
		}
	}
	for step := range steps {
		if step.Move.Type == Bet {
			noteLastRound()
			version = step.Version
		}
	}
	noteLastRound()
	return bets
}

// winsFrom counts the bets of at least a stake, and those of them that won.
func winsFrom(bets []settledBet, stake games.Cents) (count, wins int) {
	for _, bet := range bets {
		if bet.stake >= stake {
			count++
		}
		if bet.stake >= stake && bet.change > 0 {
			wins++
		}
	}
	return count, wins
}

func (b settledBet) note() games.Note {
	text := fmt.Sprintf("Staked %v, and won %v.", b.stake, b.change)
	if b.change < 0 {
		text = fmt.Sprintf("Staked %v, and lost %v.", b.stake, -b.change)
	}
	return games.Note{Version: b.version, Tone: games.Remark, Text: text}
}
