package blackjack_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/baize/baize/games"
	bj "github.com/baize/baize/games/blackjack"
)

func TestAReviewNotesEachDeparture(t *testing.T) {
	bad := func(version int, text string, better bj.Move) games.Note {
		return games.Note{Version: version, Tone: games.Bad, Text: text, Better: games.Line(better)}
	}
	for _, c := range []struct {
		name, deck  string
		balance     games.Cents
		moves       []bj.Move
		houseLeaves bool
		summary     string
		notes       []games.Note
	}{
		{
			name: "insurance and a timid stand", deck: "TS AH 3D 6C  TD 6H 9D TC 5C", balance: 200_00,
			moves: []bj.Move{bet10, insure, stand, bet10, stand, leave}, summary: "2 of 3 decisions departed from basic strategy.",
			notes: []games.Note{
				bad(2, "The player insured. Basic strategy never insures: it pays 2:1, and the dealer has a natural less than one time in three.", decline),
				bad(3, "The player stood. With hard 13 against an ace, basic strategy hits.", hit),
			},
		},
		{
			name: "a double that was missed", deck: "5S 6H 6D TC 9C 5C", balance: 20_00,
			moves: []bj.Move{bet10, hit, stand, leave}, summary: "1 of 2 decisions departed from basic strategy.",
			notes: []games.Note{bad(2, "The player hit. With hard 11 against a 6, basic strategy doubles.", double)},
		},
		{
			name: "a double that was too long", deck: "5S 6H 6D TC 9C 5C", balance: 19_00,
			moves: []bj.Move{bet10, hit, stand, leave}, summary: "All 2 decisions followed basic strategy.",
		},
		{
			name: "leaving a poor hand", deck: "2S 9H 3D TC", balance: 200_00,
			moves: []bj.Move{bet10, leave}, summary: "The player's one decision departed from basic strategy.",
			notes: []games.Note{bad(2, "The player left, which stands. With hard 5 against a 9, basic strategy hits.", hit)},
		},
		{
			name: "leaving a good hand", deck: "TS 9H TD TC", balance: 200_00,
			moves: []bj.Move{bet10, leave}, summary: "The player's one decision followed basic strategy.",
		},
		{
			name: "the house ends the shoe", deck: "2S 9H 3D TC", balance: 200_00,
			moves: []bj.Move{bet10, leave}, houseLeaves: true, summary: "The player made no decision on a hand.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := sit(t, "vegas", c.deck)
			g.Turn.Balance = c.balance
			var history []games.Played
			for i, move := range games.Line(c.moves...) {
				g.Turn.ByHouse = c.houseLeaves && c.moves[i] == leave
				step := games.Step[json.RawMessage]{Version: i + 1, Move: move, Seat: g.Turn.Seat, ByHouse: g.Turn.ByHouse}
				outcome, err := g.Decide(move, g.Turn)
				g.Accept(outcome, err)
				history = append(history, games.Played{Step: step, Facts: outcome.Facts})
			}
			got, err := sit(t, "vegas", "").Review(t.Context(), history, g.Turn.Chance)
			want := games.Review{Summary: c.summary, Notes: append([]games.Note{}, c.notes...)}
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v (%v), want %+v", got, err, want)
			}
		})
	}
}
