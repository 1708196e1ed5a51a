package admin_test

import (
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestACheckupFollowsTheBeaconTheClockTheWitnessesAndTheBackups(t *testing.T) {
	t.Parallel()
	const checkup = "/api/v1/admin/checkup"
	beacon, witnesses := ht.StartBeacon(t), ht.StartWitnesses(t)
	h, as := serve(t, beacon.Use, witnesses.Use)
	boss := as(keys.Admin)
	as(keys.Auditor).Get(checkup).Want(403)
	h.Push()
	wantIn(t, boss.Get(checkup), "They are off", "agrees with the beacon", `"beacon","state":"ok"`, "east is wrong")

	h.Keeper.Dir = t.TempDir()
	boss.Post("/api/v1/admin/backups", "").Want(201)
	witnesses.Follow(h.Keys.Public)
	witnesses.West.Be(ht.Down)
	h.Push()
	wantIn(t, boss.Get(checkup), "may be nowhere else", "east cosigns", "west is down")

	boss.Post("/api/v1/admin/first-steps", `{"step":"backups"}`).Want(200)
	beacon.Be(ht.Down)
	h.Leap(time.Hour)
	wantIn(t, boss.Get(checkup), `"backups","state":"ok"`, "leapt by 3600 s", `"beacon","state":"fault"`)
}
