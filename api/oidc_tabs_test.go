package api_test

import (
	"testing"

	"github.com/baize/baize/internal/web"
)

func TestOIDCWorksInBothOfTwoTabs(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{})
	d := newDevice()
	first, second := d.begin(), d.begin()
	d.wantLanding(d.logIn(first, "maple"), "/")
	player := d.me()
	d.wantLanding(d.logIn(second, "maple"), "/account")
	if player.ID == "" || d.me().ID != player.ID {
		t.Errorf("the tabs signed in %q and %q", player.ID, d.me().ID)
	}
}
