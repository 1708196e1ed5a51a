package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server/housetest"
)

func (d desk) wantAssurance(within string, level audit.Assurance, text string) {
	d.t.Helper()
	d.wantIn(fmt.Sprintf(`%s .assurance[data-assurance=%q]`, within, level), text)
}

// buyIntoDraw opens a draw that closes in a minute, and stays on its page with one ticket.
func (d desk) buyIntoDraw() games.ID {
	d.t.Helper()
	draw := lottoOpen(d.Browser, "2025", time.Minute)
	d.Visit("/draws/" + string(draw))
	d.press("quick-1")
	d.WantText("1 ticket in play")
	return draw
}

// wantVerdicts reads a finished draw's verdict as a player and as staff.
func (d desk) wantVerdicts(draw games.ID, level audit.Assurance, text, verdict, tone string) {
	d.t.Helper()
	d.Visit("/games/" + string(draw))
	d.wantAssurance("#page", level, text)
	d.press("check")
	d.wantAssurance(".verdict", level, text)
	d.wantIn(".verdict h2."+tone, verdict)
	d.Look("assurance-game-" + string(level))

	d.SignIn()
	d.Visit("/admin/games/" + string(draw))
	d.wantIn(fmt.Sprintf(`#ruling[data-tone=%q]`, tone), verdict, text)
	d.wantAssurance(".verdict", level, text)
	d.Look("assurance-admin-" + string(level))
}

func TestADrawWithoutABeaconDoesNotLookLikeAFullPass(t *testing.T) {
	const trust, verdict = "could choose the outcome", "cannot rule out a chosen outcome."
	d := desk{browsertest.Start(t), t}
	draw := d.buyIntoDraw()
	d.wantAssurance(".lotto", audit.ByHouse, trust)
	d.Look("assurance-draw-house")
	d.House.Wait(time.Minute)
	d.wantVerdicts(draw, audit.ByHouse, trust, verdict, "amber")

	d.Visit("/admin")
	d.press("audit")
	d.wantIn(".verdict.qualified", verdict, "1 had no beacon")
}

func TestADrawsPageFollowsItFromBeaconToWitnessed(t *testing.T) {
	witnesses := housetest.StartWitnesses(t)
	d := desk{browsertest.Start(t, housetest.StartBeacon(t).Use, witnesses.Use), t}
	witnesses.Follow(d.House.Keys.Public)
	draw := d.buyIntoDraw()
	d.wantAssurance(".lotto", audit.ByBeacon, "the operator's own word")
	d.House.Wait(time.Minute)
	d.House.Push()
	d.House.Wait(40 * time.Second)
	d.wantAssurance(".lotto", audit.Witnessed, "as witnessed by")
	d.Look("assurance-draw-witnessed")
	d.wantVerdicts(draw, audit.Witnessed, "as witnessed by", "Every check passed.", "good")
}

func TestADrawThatNobodyWitnessedSaysWhoseWordItsSealIs(t *testing.T) {
	d := desk{browsertest.Start(t, housetest.StartBeacon(t).Use), t}
	draw := d.buyIntoDraw()
	d.House.Wait(time.Minute)
	d.House.Wait(40 * time.Second)
	d.wantVerdicts(draw, audit.ByBeacon, "the operator's own word", "Every check passed.", "good")
}
