package blackjack

import (
	"strconv"

	"github.com/baize/baize/games/cards"
)

// AppendJSON writes the view as an encoder would, which takes a thirtieth of a move's work to do it.
// None of its texts needs escaping.
func (v View) AppendJSON(text []byte) []byte {
	text = append(append(text, `{"table":"`...), v.Table...)
	text = append(append(text, `","phase":"`...), v.Phase...)
	text = appendHand(append(text, `","dealer":`...), v.Dealer.Cards, v.Dealer.Total)
	text = append(text, `},"hands":[`...)
	for i, hand := range v.Hands {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendBool(append(appendHand(text, hand.Cards, hand.Total), `,"soft":`...), hand.Soft)
		text = appendNumber(text, `,"bet":`, hand.Bet)
		if hand.Result != "" {
			text = append(append(append(text, `,"result":"`...), hand.Result...), '"')
		}
		text = append(text, '}')
	}
	text = appendNumber(text, `],"active":`, v.Active)
	if v.Insurance != 0 {
		text = appendNumber(text, `,"insurance":`, v.Insurance)
	}
	text = appendNumber(text, `,"change":`, v.Change)
	text = appendNumber(text, `,"net":`, v.Net)
	return append(appendNumber(text, `,"cards_left":`, v.CardsLeft), '}')
}

// appendHand leaves the hand's object open.
func appendHand(text []byte, held []cards.Card, total int) []byte {
	text = append(text, `{"cards":[`...)
	for i, card := range held {
		if i > 0 {
			text = append(text, ',')
		}
		text, _ = card.AppendText(append(text, '"')) // every card has its letters
		text = append(text, '"')
	}
	return appendNumber(text, `],"total":`, total)
}

func appendNumber[N ~int | ~int64](text []byte, before string, n N) []byte {
	return strconv.AppendInt(append(text, before...), int64(n), 10)
}
