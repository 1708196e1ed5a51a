package holdem

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Hand is a finished hand.
type Hand struct {
	Hand     int          `json:"hand"`
	Button   int          `json:"button"`
	BigBlind games.Cents  `json:"big_blind"`
	Board    []cards.Card `json:"board"`
	Seats    []HandSeat   `json:"seats" doc:"From the button's left."`
	Pots     []Pot        `json:"pots" doc:"The main pot, and then the side pots."`
	Steps    []Step       `json:"steps,omitzero" doc:"What happened after the blinds, in order."`
}

// HandSeat is one player's part in a finished hand.
type HandSeat struct {
	Seat   int            `json:"seat"`
	Player games.PlayerID `json:"player"`
	Stack  games.Cents    `json:"stack" doc:"As the hand began."`
	Paid   games.Cents    `json:"paid"`
	Won    games.Cents    `json:"won" doc:"This includes a bet that nobody called."`
	Folded bool           `json:"folded"`
	Cards  []cards.Card   `json:"cards,omitzero" doc:"The viewer's own, or those that were shown."`
	Best   []cards.Card   `json:"best,omitzero" doc:"At a showdown, the five cards that count."`
	Holds  string         `json:"holds,omitzero" doc:"What those five make, such as a full house."`
}

// Step is a player's move in a hand, or the dealing of cards to the board.
type Step struct {
	Type  FactType     `json:"type" enum:"folded,checked,called,raised,board_dealt"`
	Seat  int          `json:"seat,omitzero"`
	To    games.Cents  `json:"to,omitzero"`
	Cards []cards.Card `json:"cards,omitzero"`
}

// LastHand gives the hand that has just been finished, as everyone saw it. It reports false while a hand is in play.
func (s *State) LastHand() (Hand, bool) {
	h := &s.hand
	if h.inPlay || h.button == 0 {
		return Hand{}, false
	}
	done := Hand{Hand: h.number, Button: h.button, BigBlind: h.bigBlind, Board: h.board, Pots: h.finalPots(), Steps: h.steps}
	for seat, p := range h.fromButton() {
		part := HandSeat{Seat: seat, Player: p.id, Stack: p.stack, Paid: p.paid, Won: p.won, Folded: p.folded, Cards: p.shown}
		if !p.folded && h.stillIn() > 1 {
			rank, five := Best(slices.Concat(p.shown, h.board))
			part.Best, part.Holds = five[:], rank.Category().String()
		}
		done.Seats = append(done.Seats, part)
	}
	return done, true
}

// WritePHH writes the hand as one section of a Poker Hand History file, with amounts in cents. That format is TOML,
// in which the JSON of these numbers, texts and lists means the same.
func (h Hand) WritePHH(w io.Writer, nameOf func(games.PlayerID) string) {
	var seats []int
	var names, actions, shown []string
	var starting, finishing []games.Cents
	for i, part := range h.Seats {
		seats, names = append(seats, part.Seat), append(names, nameOf(part.Player))
		starting, finishing = append(starting, part.Stack), append(finishing, part.Stack-part.Paid+part.Won)
		hole := part.Cards
		if hole == nil {
			hole = []cards.Card{cards.Hidden, cards.Hidden}
		}
		actions = append(actions, fmt.Sprintf("d dh p%d %s", i+1, phhCards(hole)))
		if part.Best != nil {
			shown = append(shown, fmt.Sprintf("p%d sm %s", i+1, phhCards(hole)))
		}
	}
	// The format has the hands shown as soon as the betting is over, before any more of the board is dealt.
	bettingEnds := len(actions)
	for _, step := range h.Steps {
		actions = append(actions, step.phh(slices.Index(seats, step.Seat)+1))
		if step.Type != BoardDealt {
			bettingEnds = len(actions)
		}
	}
	blinds := make([]games.Cents, len(seats))
	blinds[0], blinds[1] = h.BigBlind/2, h.BigBlind // with two players, the format itself swaps these
	fmt.Fprintf(w, "[%d]\nvariant = \"NT\"\nhand = %d\nmin_bet = %d\n", h.Hand, h.Hand, h.BigBlind)
	writeList(w, "antes", make([]games.Cents, len(seats)))
	writeList(w, "blinds_or_straddles", blinds)
	writeList(w, "starting_stacks", starting)
	writeList(w, "actions", slices.Insert(actions, bettingEnds, shown...))
	writeList(w, "seats", seats)
	writeList(w, "players", names)
	writeList(w, "finishing_stacks", finishing)
	fmt.Fprintln(w)
}

func (s Step) phh(player int) string {
	switch s.Type {
	case BoardDealt:
		return "d db " + phhCards(s.Cards)
	case Folded:
		return fmt.Sprintf("p%d f", player)
	case Raised:
		return fmt.Sprintf("p%d cbr %d", player, s.To)
	}
	return fmt.Sprintf("p%d cc", player)
}

// phhCards writes cards together, with their suits in small letters: AsTd.
func phhCards(some []cards.Card) (text string) {
	for _, card := range some {
		text += card.String()[:1] + strings.ToLower(card.String()[1:])
	}
	return text
}

func writeList[T ~string | ~int | ~int64](w io.Writer, name string, values []T) {
	text, _ := json.Marshal(values) // they are texts or numbers
	fmt.Fprintf(w, "%s = %s\n", name, text)
}
