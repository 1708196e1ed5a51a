package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/limiter"
)

const (
	// firstWait lets a start finish, and the players who waited for it get going, before the first backup.
	firstWait = 30 * time.Second
	// retryWait is the time from a failure to the next try.
	retryWait = 5 * time.Minute
	// lookEvery is how soon a backup that has fallen due, or has been deleted, is noticed.
	lookEvery = 30 * time.Second
)

// Keeper makes a house's own backups in one folder, and keeps the newest few and the last of each recent period.
type Keeper struct {
	Maker
	// Dir is empty if backups are off.
	Dir string
	// House tells this house's files from any other's in the folder.
	House uint32
	// Began is the time of the house's first event.
	Began time.Time
	// Describe gives the house's name, and how many events its log has.
	Describe func() (name string, events int64)
	// IsChosen reports whether an admin has chosen this house over any earlier one in the folder.
	IsChosen func() bool
	// RestoreCommand gives the words of the command that puts a backup in this house's place.
	RestoreCommand func(file string) []string
	// Every is the time between backups. At 0 they are made only on request.
	Every time.Duration
	Kept  int
	Now   func() time.Time
	// RestoredAt gives the time of the log's latest restore. A backup from before it is of another history.
	RestoredAt func() event.Time
	Limiter    *limiter.Limiter
	Logger     *slog.Logger

	making   sync.Mutex
	running  atomic.Bool
	lastMade atomic.Pointer[Backup]
	failure  atomic.Pointer[Failure]
}

// Failure is why the latest try made no backup.
type Failure struct {
	At    event.Time `json:"at" format:"date-time"`
	Cause string     `json:"cause"`
}

// ErrOff refuses a request for a backup from a server that keeps none.
var ErrOff = games.Refuse("backups_off", "This server keeps no backups. The operator can start it with a folder for them, or run \"baize backup\".")

// Failure says why the latest try made no backup. It is nil if that try made one.
func (k *Keeper) Failure() *Failure { return k.failure.Load() }

// Running reports whether a backup is being made.
func (k *Keeper) Running() bool { return k.running.Load() }

// List gives this house's backups, the newest first.
func (k *Keeper) List() []Backup {
	return lo.Map(k.files(), func(file keptFile, _ int) Backup { return file.describe() })
}

// Newest gives this house's newest backup, or false if it has none.
func (k *Keeper) Newest() (Backup, bool) {
	if files := k.files(); len(files) > 0 {
		return files[0].describe(), true
	}
	return Backup{}, false
}

// LastAt gives the time of the newest backup, or the zero time.
func (k *Keeper) LastAt() time.Time { return lo.FirstOrEmpty(k.files()).at }

func (k *Keeper) files() []keptFile { return filesOf(k.Dir)[k.House] }

// Jobs makes backups as they fall due. Make logs its own failures.
func (k *Keeper) Jobs() []jobs.Job {
	if k.Dir == "" || k.Every == 0 {
		return nil
	}
	every := min(lookEvery, max(k.Every/10, time.Millisecond))
	return []jobs.Job{{Delay: min(firstWait, k.Every), Every: every, Retry: min(retryWait, k.Every), Run: k.MakeIfDue}}
}

// MakeIfDue makes a backup unless there is a fresh one. One that is dated in the future, by a wrong clock, is not fresh.
// Nor, after an hour of a daily period, is one that lacks most of the log, as a new house's first backup soon does.
func (k *Keeper) MakeIfDue(ctx context.Context) error {
	now := k.Now()
	_, events := k.Describe()
	for _, file := range k.files() {
		age := now.Sub(file.at)
		if age < 0 || age >= k.Every || event.TimeOf(file.at) < k.RestoredAt() {
			continue
		}
		if age < k.Every/24 || 2*file.describe().Events >= events {
			return nil
		}
	}
	_, err := k.Make(ctx)
	return err
}

// Make makes a backup now. A caller who has waited for another's backup gets that one.
func (k *Keeper) Make(ctx context.Context) (Backup, error) {
	if k.Dir == "" {
		return Backup{}, ErrOff
	}
	before := k.lastMade.Load()
	k.making.Lock()
	defer k.making.Unlock()
	if made := k.lastMade.Load(); made != before {
		return *made, nil
	}
	k.running.Store(true)
	defer k.running.Store(false)
	made, err := k.save(k.Limiter.Background(ctx))
	switch {
	case ctx.Err() != nil:
		return made, err
	case err != nil:
		k.failure.Store(&Failure{At: event.TimeOf(k.Now()), Cause: err.Error()})
		k.Logger.Error("NO BACKUP WAS MADE, and another try follows in a few minutes", "folder", k.Dir, "cause", err)
		return made, games.Refuse("backup_failed", "No backup was made: %v.", err)
	case made.Verdict.OK:
		k.Logger.Info("a backup was made", "file", filepath.Join(k.Dir, made.File), "events", made.Events)
	default:
		k.Logger.Error("a backup was made, and ITS LOG FAILS THE AUDIT", "file", filepath.Join(k.Dir, made.File), "cause", made.Verdict.Checks[0].Detail)
	}
	k.lastMade.Store(&made)
	k.failure.Store(nil)
	return made, nil
}

func (k *Keeper) save(ctx context.Context) (Backup, error) {
	if err := disk.MakeFolder(k.Dir); err != nil {
		return Backup{}, fmt.Errorf("its folder cannot be made: %w", err)
	}
	earlier := k.files()
	file := newFile(k.Dir, k.House, k.Now(), earlier)
	maker := k.Maker
	maker.Name, _ = k.Describe()
	maker.Meter = &roomGuard{dir: k.Dir, spare: earlier[min(1, len(earlier)):]}
	if _, err := maker.Save(ctx, file.path, file.at); err != nil {
		return Backup{}, err
	}
	for _, old := range k.surplus(append([]keptFile{file}, earlier...)) {
		if err := os.Remove(old.path); err != nil && !errors.Is(err, os.ErrNotExist) {
			k.Logger.Warn("an old backup could not be deleted", "cause", err)
		}
	}
	return file.describe(), nil
}

// surplus returns the files that are neither among the newest nor the last of one of the latest periods.
// So backups that are made on request do not push out the history of the timed ones.
func (k *Keeper) surplus(newestFirst []keptFile) (surplus []keptFile) {
	periods := map[time.Time]bool{}
	for i, file := range newestFirst {
		period := file.at.Truncate(cmp.Or(k.Every, 24*time.Hour))
		isLastOfPeriod := !periods[period]
		periods[period] = true
		if i >= max(k.Kept, 1) && (!isLastOfPeriod || len(periods) > k.Kept) {
			surplus = append(surplus, file)
		}
	}
	return surplus
}
