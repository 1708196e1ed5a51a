package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// syncWait is how long a read waits for views that are behind before it answers 503.
const syncWait = 10 * time.Second

// playerHeader names the player whom a page shows. Another tab may have replaced the browser's cookie since the page was drawn.
const playerHeader = "Baize-Player"

var errOtherPlayer = games.Refuse("other_player", "The request is signed in as another player than its Baize-Player header names.")

// Admit identifies a caller, and applies their rate limit. Before a read, it waits for the views to have every answered move.
func (s *Site) Admit(c echo.Context, access Access) (Identity, error) {
	who, err := s.Identify(c.Request(), access)
	if limited := s.limitRequests(c, who); limited != nil {
		return who, limited
	}
	if err == nil {
		err = s.checkStamp(c)
	}
	if err == nil && who.Player != "" && s.House.Ready() {
		// An allowance that cannot be logged just now is no reason to refuse the request. The next one tries again.
		_ = s.Arrive(c.Request().Context(), who.Player)
	}
	switch r := c.Request(); {
	case err != nil:
	case r.Method == http.MethodGet:
		err = s.Sync(r.Context())
	case access == Players && !slices.Contains([]string{"", string(who.Player)}, r.Header.Get(playerHeader)):
		err = errOtherPlayer
	case access > Staff:
		who.By, err = s.Accounts.StaffActor(r.Context(), who.Name)
	}
	return who, err
}

// Sync waits for the views to have every answered move.
func (s *Site) Sync(ctx context.Context) error {
	// Only a house that is writing knows where the log ends.
	if !s.House.Ready() {
		return games.ErrUnavailable
	}
	if s.Views.Lag() == 0 {
		return nil
	}
	if s.Views.Stalled() {
		return fmt.Errorf("the views cannot be written: %w", games.ErrUnavailable)
	}
	ctx, cancel := context.WithTimeout(ctx, syncWait)
	defer cancel()
	return s.Views.Sync(ctx)
}
