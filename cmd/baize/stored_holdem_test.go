package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/fair"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// holdemWords are the moves, facts and fields that the frozen house of Hold'em has.
const holdemWords = `sit leave fold check call raise top_up sit_out show start deal time_out
	sat bought_in stack_given sat_out came_back cashed_out left tournament_started placed clock_set timed_out hand_begun cards_dealt
	blind_posted folded checked called raised board_dealt cards_shown bet_returned pot_won hand_ended hand_called_off table_closed
	table_counted sealed slots salt kept_seed`

func TestAHouseWithHoldemOpensPlaysOnAndVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../holdem/"
	s := openStored(t, dir, "c4f40bd812818ec64e13c9e5a5551de603992996d45ee9a2ffca19f1cb348000")
	if changes := s.changedAnswers(); changes != nil {
		t.Errorf("these answers have changed: %q", changes)
	}
	export := string(s.Export())
	for word := range strings.FieldsSeq(holdemWords) {
		wantText(t, export, `"`+word+`"`)
	}
	log := s.Events()
	s.wantOnlyOwnFoldedCards(log[slices.IndexFunc(log, func(e *event.Event) bool { return e.Kind == holdem.Kind })])
	s.wantWhole(dir, "holdem")
}

// wantOnlyOwnFoldedCards goes through the hands of a finished table whose seed epoch has been erased, as each visitor.
func (s storedHouse) wantOnlyOwnFoldedCards(start *event.Event) {
	secrets, err := s.Accounts.EditEpochSecrets(s.t.Context(), func(fair.EpochSecrets) {})
	if s.Check(err); secrets[fair.EpochOf(start.Nonce)] != "" {
		s.t.Fatal("the table's epoch has not been erased")
	}
	playerOf, seen := map[string]string{}, 0
	for _, v := range s.visits {
		if v.Path == "/me" {
			var me identified
			s.Check(json.Unmarshal(v.Answer, &me))
			playerOf[v.Token] = me.ID
		}
		if v.Path != "/games/"+string(start.Game)+"/hands" {
			continue
		}
		for _, hand := range ht.As[web.List[holdem.Hand]](s.send(v, "GET", v.Path, "")).Items {
			for _, seat := range hand.Seats {
				isOwn := string(seat.Player) == playerOf[v.Token]
				if seat.Folded && isOwn != (len(seat.Cards) == 2) {
					s.t.Errorf("in hand %d, %q is given %v as the folded cards of %s", hand.Hand, playerOf[v.Token], seat.Cards, seat.Player)
				}
				if seat.Folded && isOwn {
					seen++
				}
			}
		}
	}
	if seen == 0 {
		s.t.Error("nobody has folded")
	}
}
