package api

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// HandList is a page of a Hold'em table's finished hands.
type HandList struct {
	web.List[projections.FinishedHand]
	nameOf func(games.PlayerID) string
}

// FileFormat implements web.FileList.
func (HandList) FileFormat() web.FileFormat {
	return web.FileFormat{Name: "phh", Extension: "phhs", MediaType: "text/plain", Description: "With phh, it comes in the Poker Hand History format, with amounts in cents."}
}

// WritePage implements web.FileList.
func (l HandList) WritePage(w io.Writer) {
	for _, hand := range l.Items {
		hand.WritePHH(w, l.nameOf)
	}
}

type handParams struct {
	web.GamePath
	web.Page
	From int64 `query:"from" minimum:"0" maximum:"1000000000" doc:"The number of the first hand wanted."`
}

func (s server) mountHands() {
	web.Handle(s.Site, replayTag.Get(web.Anyone, "/games/{id}/hands", "list-hands",
		"A Hold'em table's finished hands, the first one first, with the cards that were shown and your own"), s.hands)
}

func (s server) hands(c *web.Call, p *handParams) (list HandList, err error) {
	game, err := s.Reader.Find(p.ID, c.Viewer())
	if err != nil {
		return list, err
	}
	if game.Kind != holdem.Kind {
		return list, games.Invalid("not_holdem", "Only a Hold'em table has a list of hands. This game has a replay.")
	}
	found, err := s.Views.HoldemHands(game, max(p.From, p.Position()+1), p.Limit+1)
	list = HandList{web.PageOf(p.Page, found, func(h projections.FinishedHand) int64 { return int64(h.Hand.Hand) }), s.Accounts.Name}
	for i := 0; i < len(list.Items) && err == nil; i++ {
		err = s.addOwnCards(c, game.ID, list.Items[i])
	}
	return list, err
}

func (s server) addOwnCards(c *web.Call, id games.ID, hand projections.FinishedHand) error {
	own := slices.IndexFunc(hand.Seats, func(seat holdem.HandSeat) bool { return seat.Player == c.Player && seat.Cards == nil })
	if own < 0 {
		return nil
	}
	text, err := s.Reader.ViewAt(c, id, hand.LastVersion, c.Viewer())
	if err != nil {
		return err
	}
	var view holdem.View
	err = json.Unmarshal(text, &view)
	hand.Seats[own].Cards = view.YourCards
	return err
}
