package browsertest_test

import (
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/server/housetest"
)

func TestTheOverviewShowsAWitnessThatLags(t *testing.T) {
	const east, west = "#witnesses tbody tr:first-child", "#witnesses tbody tr:last-child"
	witnesses := housetest.StartWitnesses(t)
	d := desk{browsertest.Start(t, witnesses.Use), t}
	witnesses.Follow(d.House.Keys.Public)
	d.House.Join()
	d.House.Push()

	witnesses.West.Be(housetest.Down)
	d.House.Join()
	d.House.Advance(10 * time.Minute)
	d.House.Push()
	d.SignIn()
	d.wantIn("#witnesses", "Enough witnesses have cosigned")
	d.wantIn(east, "east", "Cosigning", "None")
	d.wantIn(west, "west", "Down", "2 events, 10 min")
	if d.Has("#fork") {
		t.Error("a witness that is down raises the alarm for a fork")
	}
	d.Look("admin-witnesses")

	witnesses.West.Be(housetest.Honest)
	d.House.Push()
	d.Visit("/admin")
	d.wantIn(west, "Cosigning", "None")
}
