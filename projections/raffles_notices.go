package projections

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
)

var raffleNotices = specialView{ended: (*projector).notifyOfRaffle}

// notifyOfRaffle tells the players in a raffle how it ended for them. A redraw is news only to its winner, and to the one before.
func (p *projector) notifyOfRaffle(game *event.Game) error {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle {
		return nil
	}
	terms := state.Terms()
	tell := func(entry raffle.Entry, notice Notice) {
		if entry.Player() != "" {
			notice.Game, notice.Kind, notice.Public, notice.Raffle, notice.Title = game.ID(), raffle.Kind, true, game.ID(), terms.Title
			p.notify(entry.Player(), game.Last, notice)
		}
	}
	entries, _ := state.Entries()
	if terms.Redraw == nil {
		toAll := Notice{Type: NoticeNoWin}
		if game.Void != nil {
			toAll = Notice{Type: NoticeVoid, Reason: game.Void.Reason}
		}
		for _, entry := range entries {
			tell(entry, toAll)
		}
	} else if len(state.Winners()) > 0 {
		earlier, err := p.gameBefore(&event.Event{Game: terms.Redraw.Of})
		if err != nil {
			return err
		}
		tell(winnerOf(earlier, terms.Redraw.Prize), Notice{Type: NoticeRedrawn, Prize: terms.Prizes[0], Reason: terms.Redraw.Reason})
	}
	for i, entry := range state.WinningEntries() {
		tell(entry, Notice{Type: NoticeWin, Prize: terms.Prizes[i]})
	}
	return nil
}

// winnerOf returns the entry that won a prize, or the zero Entry.
func winnerOf(game *event.Game, prize int) raffle.Entry {
	if game == nil {
		return raffle.Entry{}
	}
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle || prize < 1 || prize > len(state.Winners()) {
		return raffle.Entry{}
	}
	return state.WinningEntries()[prize-1]
}
