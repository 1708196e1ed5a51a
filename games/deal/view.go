package deal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/games"
)

// View is the game as the player sees it.
type View struct {
	Board     string        `json:"board" enum:"us,uk"`
	Currency  string        `json:"currency" doc:"The sign of the board's money."`
	Amounts   []games.Cents `json:"amounts" doc:"The whole board, ascending."`
	Banker    Banker        `json:"banker" enum:"mean,show"`
	Phase     Phase         `json:"phase" enum:"picking,opening,offer,keep_or_swap,ended"`
	Round     int           `json:"round" doc:"From 1, and 0 before a case is picked."`
	ToOpen    int           `json:"to_open" doc:"How many cases to open before the next offer."`
	OwnCase   int           `json:"own_case,omitzero" doc:"The player's case, once picked. A swap changes it."`
	Cases     []CaseView    `json:"cases"`
	Remaining []games.Cents `json:"remaining" doc:"The amounts in the cases not opened in play, ascending."`
	Mean      games.Cents   `json:"mean" doc:"Of the remaining amounts, to the cent."`
	Offer     games.Cents   `json:"offer,omitzero" doc:"The offer that waits for an answer."`
	Offers    []Offer       `json:"offers" doc:"Every earlier offer, oldest first."`
	Ending    Action        `json:"ending,omitzero" enum:"deal,keep,swap,leave" doc:"The move that ended the game."`
	Winnings  games.Cents   `json:"winnings" doc:"A score, not chips. It is 0 until the game ends."`
}

// CaseView is one case.
type CaseView struct {
	Case   int         `json:"case"`
	Opened bool        `json:"opened" doc:"Opened in play. A case that is only shown at the end is not."`
	Cents  games.Cents `json:"cents,omitzero" doc:"What it holds, once opened or shown."`
}

// Offer is one of the banker's calls, with what it can be measured against.
type Offer struct {
	Round      int         `json:"round"`
	Cents      games.Cents `json:"cents"`
	Mean       games.Cents `json:"mean" doc:"Of the amounts then in play, to the cent."`
	Prediction games.Cents `json:"prediction" doc:"What the show banker would have offered."`
}

// View shows the board, the cases and the offers.
func (Rules) View(s *State, _ games.PlayerID) View {
	view := View{
		Board: s.board.name, Currency: s.board.currency, Amounts: slices.Clone(s.board.amounts), Banker: s.banker,
		Phase: s.phase, Round: s.round, ToOpen: s.toOpen(), OwnCase: s.own, Cases: make([]CaseView, len(s.cases)),
		Remaining: slices.Clone(s.remaining), Mean: s.remaining.mean(), Offers: slices.Clone(s.offers),
		Ending: s.ending, Winnings: s.winnings,
	}
	for i, c := range s.cases {
		view.Cases[i] = CaseView{Case: i + 1, Opened: c.opened, Cents: c.cents}
	}
	if s.phase == Offering {
		last := len(s.offers) - 1
		view.Offer, view.Offers = s.offers[last].Cents, view.Offers[:last]
	}
	return view
}

// Unveil shows what every case holds.
func (r Rules) Unveil(s *State, viewer games.PlayerID, chance games.Chance) View {
	view := r.View(s, viewer)
	for i := range view.Cases {
		view.Cases[i].Cents = s.inside(i+1, chance)
	}
	return view
}

// ToCome names what the closed cases held.
func (Rules) ToCome(s *State, chance games.Chance) string {
	var held []string
	for _, number := range s.others() {
		held = append(held, fmt.Sprintf("case %d held %s%v", number, s.board.currency, s.inside(number, chance)))
	}
	if s.own == 0 {
		return fmt.Sprintf("No case had been picked; %s.", strings.Join(held, "; "))
	}
	return fmt.Sprintf("The player's case, %d, held %s%v; %s.", s.own, s.board.currency, s.inside(s.own, chance), strings.Join(held, "; "))
}
