package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// The standby is the real program, on the machine's true clock. To a house whose time is a year off, that clock is wrong.
func TestAStandbyKeepsTheHousesTimeAndItsViewsAreGuarded(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	const year = 365 * 24 * time.Hour
	for _, leap := range []time.Duration{year, -year} {
		t.Run(fmt.Sprint(leap), func(t *testing.T) {
			url, data := startNATS(t, nil).ClientURL(), t.TempDir()
			active := ht.Start(t, ht.StartingAt(time.Now().Add(-leap)), func(c *server.Config) { c.NATS = url })
			idler := active.Join()
			idle := active.Begin(idler, "klondike", "").ID
			draw, err := active.Draws.Open(t.Context(), "2005", time.Hour, house.Act{By: event.Staff("support"), Reason: "a test"})
			must(t, err)
			folders := []string{"--data", data, "--keys", active.KeysDir}
			standby := startServer(t, data, "--beacon", "off", "--nats", url, "--keys", active.KeysDir)
			ht.Await(t, "the standby has the views", func() bool {
				return strings.Contains(standby.site.Get("/metrics").Body, fmt.Sprintln("baize_projected_events", len(active.Events())))
			})
			editBalances(t, data)
			active.Stop()
			standby.said.Await(t, "clock has leapt")
			standby.said.Await(t, "something else has changed the views' file")
			standby.awaitReadyz(t, 200)

			boss := standby.api
			boss.Token = staffToken(t, "admin", folders...)
			seen := ht.As[admin.Clock](boss.Get("/admin/clock").Want(200))
			if seen.Time.Time().Sub(active.Now()).Abs() > time.Hour || (seen.LeapSeconds > 0) != (leap > 0) {
				t.Errorf("the standby's clock is %+v", seen)
			}
			boss.Post("/admin/players/"+string(idler)+"/credit", `{"cents":100,"reason":"a test"}`).Want(200)
			isOver := func(id games.ID) bool { return ht.As[replay.Game](boss.Get("/games/" + string(id)).Want(200)).Over }
			if isOver(draw.ID) {
				t.Error("the draw was made early")
			}

			boss.Post("/admin/clock/confirm", `{}`).Want(200)
			if leap > 0 {
				ht.Await(t, "the draw is made", func() bool { return isOver(draw.ID) })
			}
			must(t, standby.signal(syscall.SIGTERM))
			standby = startServer(t, data, "--beacon", "off", "--nats", url, "--keys", active.KeysDir)
			boss = standby.api
			boss.Token = staffToken(t, "admin", folders...)
			if ht.As[admin.Clock](boss.Get("/admin/clock").Want(200)).LeapSeconds != 0 || isOver(idle) {
				t.Error("the confirmation is forgotten, or the idle game has ended")
			}
			export, _ := baize(t, exitFine, append([]string{"export", "--server", standby.url}, folders...)...)
			baize(t, exitFine, "verify", writeFile(t, "log", export))
		})
	}
}

func TestAnUnreadableClockRecordDoesNotStopAStart(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	must(t, startServer(t, data, "--beacon", "off").signal(syscall.SIGTERM))
	must(t, os.WriteFile(filepath.Join(data, "clock"), []byte("{"), 0o600))
	served := startServer(t, data, "--beacon", "off")
	served.said.Await(t, "the clock's record is unreadable")
	served.api.Join().Get("/me").Want(200)
}
