package backup_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/backup"
	ht "github.com/baize/baize/internal/server/housetest"
)

func keeping(dir string, kept int) func(*server.Config) {
	return func(c *server.Config) { c.Backups, c.BackupEvery, c.BackupsKept = dir, 24*time.Hour, kept }
}

func TestABackupIsMadeWhenNoneIsFreshAndOnlyTheNewestAreKept(t *testing.T) {
	dir := t.TempDir()
	lost := ht.Start(t, keeping(dir, 2))
	lost.Check(lost.Keeper.MakeIfDue(t.Context()))
	lost.Stop()

	h := ht.Start(t, keeping(dir, 2))
	for _, step := range []struct {
		wait time.Duration
		ages []time.Duration
	}{
		{0, []time.Duration{0}}, {23 * time.Hour, []time.Duration{23 * time.Hour}},
		{time.Hour, []time.Duration{0, 24 * time.Hour}}, {30 * time.Hour, []time.Duration{0, 30 * time.Hour}},
	} {
		h.Advance(step.wait)
		h.Check(h.Keeper.MakeIfDue(t.Context()))
		kept := h.Keeper.List()
		if len(kept) != len(step.ages) {
			t.Fatalf("after %v more, the backups are %+v", step.wait, kept)
		}
		for i, made := range kept {
			if h.House.Time().Sub(made.At.Time()) != step.ages[i] || !made.Verdict.OK || made.Size == 0 || made.Events != 1 {
				t.Errorf("after %v more, backup %d is %+v", step.wait, i, made)
			}
		}
	}
	if _, err := backup.Choose(dir); len(lost.Keeper.List()) != 1 || err == nil || !strings.Contains(err.Error(), "2 houses") {
		t.Errorf("the lost house has %d backups, and choosing gives %v", len(lost.Keeper.List()), err)
	}
}

func TestABackupThatLacksMostOfTheLogIsFreshForOnlyAnHour(t *testing.T) {
	h := ht.Start(t, keeping(t.TempDir(), 7))
	h.Check(h.Keeper.MakeIfDue(t.Context()))
	for _, step := range []struct {
		joins int
		wait  time.Duration
		want  int
	}{{10, 59 * time.Minute, 1}, {0, time.Minute, 2}, {3, 5 * time.Hour, 2}} {
		for range step.joins {
			h.Join()
		}
		h.Advance(step.wait)
		h.Sync()
		h.Check(h.Keeper.MakeIfDue(t.Context()))
		if got := len(h.Keeper.List()); got != step.want {
			t.Fatalf("after %+v, there are %d backups", step, got)
		}
	}
}

func TestAFolderThatCannotBeWrittenStopsNoPlayAndIsReportedUntilItCan(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "backups")
	if err := os.WriteFile(blocked, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var said ht.Output
	h := ht.Start(t, keeping(blocked, 7), said.Use)
	h.Begin(h.Join(), "klondike", "")
	if _, err := h.Keeper.Make(t.Context()); err == nil || h.Keeper.Failure() == nil {
		t.Errorf("the backup gives %v", err)
	}
	said.Await(t, "NO BACKUP WAS MADE")
	h.Check(os.Remove(blocked))
	if _, err := h.Keeper.Make(t.Context()); err != nil || h.Keeper.Failure() != nil {
		t.Errorf("the next gives %v, and leaves %v", err, h.Keeper.Failure())
	}
}

func secretsIn(t *testing.T, file *backup.File) (secrets fair.EpochSecrets) {
	for entry, err := range file.Saved().Accounts {
		if err == nil && entry.Key == accounts.EpochSecretsPart(nil).Key {
			err = json.Unmarshal([]byte(entry.Value), &secrets)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return secrets
}

// Games start all the while, so that some share a commit with the backup's cut.
func TestABackupKnowsTheSeedsOfItsLiveGamesAndOfNoLaterOne(t *testing.T) {
	h := ht.Start(t, keeping(t.TempDir(), 7))
	var players sync.WaitGroup
	finished := make(chan struct{})
	for range 4 {
		player := h.Join()
		begin := func() {
			if _, err := h.House.Start(t.Context(), house.Start{Player: player, Kind: "lotto"}); err != nil {
				t.Error(err)
			}
		}
		begin()
		players.Go(func() {
			defer begin()
			for {
				select {
				case <-finished:
					return
				default:
					begin()
				}
			}
		})
	}
	made, err := h.Keeper.Make(t.Context())
	close(finished)
	players.Wait()
	h.Check(err)
	file, err := backup.Open(t.Context(), filepath.Join(h.Backups, made.File))
	h.Check(err)
	defer file.Close()
	secrets := secretsIn(t, file)
	for _, e := range h.Events() {
		if e.Type != event.Started {
			continue
		}
		seed, _ := secrets.Seed(h.Keys.Seeds, e.Nonce)
		knows := seed.Commitment() == e.Commitment || h.Keys.Seeds.Seed(e.Nonce).Commitment() == e.Commitment
		if knows != (e.Seq <= made.Events) {
			t.Errorf("a backup of %d events knows the game of event %d: %v", made.Events, e.Seq, knows)
		}
	}
}

func TestALogThatFailsItsAuditIsBackedUpAndRestored(t *testing.T) {
	h := ht.Start(t, keeping(t.TempDir(), 7))
	player := h.Join()
	// An earlier release signed balances like this one, after an edit of its views.
	h.Sync()
	writer := h.Log.Writer(h.Keys.Signer, h.Views.Head())
	h.Check(writer.Add(&event.Event{
		At: event.TimeOf(h.Now()), Type: event.Credited, By: event.Staff("oak"), Player: player, Reason: "a test",
		Chips: []event.Chips{{Player: player, Change: 1, Balance: 999_00}},
	}))
	h.Check(writer.Commit(t.Context()))
	h.Restart()
	made, err := h.Keeper.Make(t.Context())
	h.Stop()
	if err != nil || made.Verdict.OK || !strings.Contains(made.Verdict.Checks[0].Detail, "cannot make it 999.00") {
		t.Fatalf("the backup gives %+v, %v", made, err)
	}
	file, err := backup.Open(t.Context(), filepath.Join(h.Backups, made.File))
	h.Check(err)
	defer file.Close()
	_, err = file.Verify(t.Context(), audit.Auditor{Catalog: h.Catalog})
	h.Check(err)
	config := server.Config{DataDir: t.TempDir(), Catalog: h.Catalog, Idle: time.Hour, Logger: h.Logger}
	_, err = server.Restore(t.Context(), config, file.Saved(), server.Restoring{Act: house.Act{By: event.Staff("oak"), Reason: "a test"}})
	h.Check(err)
}

func TestBackupsOnRequestDoNotPushOutEarlierDays(t *testing.T) {
	h := ht.Start(t, keeping(t.TempDir(), 3))
	h.Advance(h.Now().Truncate(24 * time.Hour).Add(25 * time.Hour).Sub(h.Now()))
	for _, wait := range []time.Duration{0, 24 * time.Hour, 24 * time.Hour, 24 * time.Hour, time.Minute, time.Minute, time.Minute, time.Minute} {
		h.Advance(wait)
		_, err := h.Keeper.Make(t.Context())
		h.Check(err)
	}
	var ages []time.Duration
	for _, made := range h.Keeper.List() {
		ages = append(ages, h.House.Time().Sub(made.At.Time()))
	}
	if want := []time.Duration{0, time.Minute, 2 * time.Minute, 24*time.Hour + 4*time.Minute, 48*time.Hour + 4*time.Minute}; !slices.Equal(ages, want) {
		t.Errorf("the backups are %v old, want %v", ages, want)
	}
}
