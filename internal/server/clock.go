package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/disk"
)

const (
	// clockFile holds the clock's record in the data folder. Servers that share a log also keep it beside their lease, under this key.
	clockFile = "clock"
	// saveClockEvery is the most running time that a crash turns into an outage.
	saveClockEvery = time.Minute
)

// newClock makes the clock, and has all else take its time from it.
func (b *Backend) newClock() {
	machine, uptime := b.Now, b.Uptime
	if machine == nil {
		machine, uptime = time.Now, clock.Uptime
	} else if uptime == nil {
		first := machine()
		uptime = func() time.Duration { return machine().Sub(first) }
	}
	b.Clock = clock.New(machine, uptime)
	b.Now = b.Clock.Now
}

func readClockFile(dataDir string) (record clock.Record, err error) {
	text, err := os.ReadFile(filepath.Join(dataDir, clockFile))
	if err == nil {
		err = json.Unmarshal(text, &record)
	}
	return record, err
}

// NotedTime is the time that a data folder's running server believes, by which a command must date its tokens.
func NotedTime(dataDir string) time.Time {
	_, notRunning := NotedAddress(dataDir)
	record, err := readClockFile(dataDir)
	if notRunning != nil || err != nil {
		return time.Now()
	}
	return time.Now().Add(-record.Leap())
}

// resumeClock goes on from the record of the last server that was active, if there is one.
func (b *Backend) resumeClock(ctx context.Context) error {
	if b.lease != nil {
		return b.resumeSharedClock(ctx)
	}
	record, err := readClockFile(b.DataDir)
	if err == nil {
		b.Clock.Resume(record, b.Clock.Read().Machine.Sub(record.Machine))
	} else if !errors.Is(err, fs.ErrNotExist) {
		b.Logger.Warn("the clock's record is unreadable, so the house counts as down only since its last event", "file", clockFile, "cause", err)
	}
	return nil
}

// resumeSharedClock takes the record's age from NATS, since another machine may have written it.
func (b *Backend) resumeSharedClock(ctx context.Context) error {
	entry, err := b.lease.bucket.Get(ctx, clockFile)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the clock's record: %w", err)
	}
	status, err := b.lease.bucket.Status(ctx)
	if err != nil {
		return fmt.Errorf("asking NATS for the time: %w", err)
	}
	var record clock.Record
	if err := json.Unmarshal(entry.Value(), &record); err != nil {
		b.Logger.Warn("the clock's record is unreadable, so the house counts as down only since its last event", "key", clockFile, "cause", err)
		return nil
	}
	b.Clock.Resume(record, status.(*jetstream.KeyValueBucketStatus).StreamInfo().TimeStamp.Sub(entry.Created()))
	return nil
}

// keepClock tells the operator of trouble with the clock, and stores its record, until ctx ends.
func (b *Backend) keepClock(ctx context.Context) {
	var reported clock.Reading
	var saved clock.Record
	var savedBackAt time.Time
	var failure error
	for active := true; active; {
		active = events.Pause(ctx, 100*time.Millisecond)
		backAt := b.Clock.BackAt()
		record := b.Clock.Record()
		changed := !backAt.Equal(savedBackAt) || (record.Leap()-saved.Leap()).Abs() > time.Second
		if changed || !active || record.Now.Sub(saved.Now).Abs() > saveClockEvery {
			err := b.saveClock(ctx, record)
			if err == nil {
				saved, savedBackAt = record, backAt
			} else if failure == nil && active {
				b.Logger.Warn("the clock's record cannot be stored, and will be tried again", "cause", err)
			}
			failure = err
		}
		b.reportClock(reported, record.Reading)
		reported = record.Reading
	}
	if b.lease != nil {
		_ = os.Remove(filepath.Join(b.DataDir, clockFile)) // only commands read it, and a standby's would be out of date
	}
}

func (b *Backend) saveClock(ctx context.Context, record clock.Record) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if b.lease != nil {
		saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_, err = b.lease.bucket.Put(saving, clockFile, text)
	}
	return errors.Join(err, disk.WriteFile(filepath.Join(b.DataDir, clockFile), text))
}

func (b *Backend) reportClock(before, now clock.Reading) {
	switch {
	case now.Leap() != 0 && before.Leap() == 0:
		b.Logger.Error("this machine's clock has leapt, and the house keeps its own time; put the clock right, or confirm it in the admin",
			"leap", now.Leap().Round(time.Second), "house_time", now.Now.UTC(), "clock", now.Machine.UTC())
	case now.Leap() == 0 && before.Leap() != 0:
		b.Logger.Warn("the house goes by this machine's clock again")
	}
	switch isAhead, wasAhead := now.Ahead() > clock.Tolerance, before.Ahead() > clock.Tolerance; {
	case isAhead && !wasAhead:
		b.Logger.Error("the log's time is ahead of this machine's clock, so one of them is or was wrong; "+
			"play goes on by the log's time, and no draw that needs the beacon can open",
			"ahead", now.Ahead().Round(time.Second), "log_time", now.Time.UTC(), "clock", now.Machine.UTC())
	case wasAhead && !isAhead:
		b.Logger.Warn("the log's time agrees with this machine's clock again")
	}
}
