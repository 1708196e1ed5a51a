package main

import (
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/projections"
)

func TestAStoredRaffleIsRedrawnUnderItsOwnRules(t *testing.T) {
	t.Parallel()
	s := openStored(t, "../every-record/", "f2387c7b7676218ae3f0f039dfe432959737e31c90adfa020b18ff2375d5b46f")
	act := house.Act{By: event.Staff("club"), Reason: "no answer"}
	stored, err := s.Views.Raffles(projections.RaffleFilter{Limit: -1})
	must(t, err)
	_, err = s.Raffles.Open(t.Context(), raffles.Plan{Title: "Next", Prizes: []string{"A mug"}, ClosesIn: time.Second}, act)
	must(t, err)
	s.Wait(time.Minute)
	redrawn := 0
	for _, old := range stored {
		// Some have no winner, or have been redrawn already.
		game, err := s.Raffles.Redraw(t.Context(), old.ID, 1, time.Second, games.FromHouse, act)
		if err != nil {
			t.Log(old.Title, err)
			continue
		}
		s.Wait(time.Minute)
		s.Sync()
		summary, err := s.Views.Game(game.ID)
		must(t, err)
		verdict, err := s.Evidence.AuditGame(t.Context(), summary)
		must(t, err)
		redraw, _ := s.Views.Raffle(game.ID)
		if !verdict.OK || redraw.Number != 0 || len(redraw.Winners) != 1 {
			t.Errorf("the redraw is %+v, and its verdict %+v", redraw, verdict)
		}
		// A program finds a winner in entrants.csv by their entry's number.
		entrants, _, err := s.Raffles.Entrants(t.Context(), redraw)
		must(t, err)
		for i, entrant := range entrants {
			if entrant.Number != int64(i+1) {
				t.Errorf("entry %d of the redraw's sealed list has the number %d", i+1, entrant.Number)
			}
		}
		redrawn++
	}
	if redrawn == 0 {
		t.Error("no stored raffle could be redrawn")
	}
	baize(t, exitFine, "verify", writeFile(t, "log", string(s.Export())))
}
