package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
)

func TestTheNextGameHasTheOptionsLastChosen(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"deal","options":{"board":"uk"}}`)
	d.House.Play(game.Player, game.ID, `{"type":"leave"}`)
	d.Visit("/play/deal")
	d.Find(`button.briefcase`)
	d.wantIn(".amounts.high", "£")

	d.House.Begin(game.Player, "blackjack_table", `{"seats":3}`)
	d.Visit("/play/blackjack_table")
	d.Until(`document.querySelector('[name="seats"]')?.value === "3"`)
}

func TestAnInvitedGuestIsAskedForAName(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	table := d.House.Begin(d.House.Join(), "blackjack_table", "").ID
	d.ExpectError("401")
	d.Visit("/tables/" + string(table))
	d.fillIn("guest-name", "Hazel")
	d.Look("table-guest-name")
	d.Press(kb.Enter)
	d.wantIn(".seat.own", "Hazel")
	d.Until(`!document.querySelector("#guest-name").checkVisibility()`)
}
