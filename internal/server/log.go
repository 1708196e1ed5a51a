package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
)

// openLog opens the log, beginning it if it is new, and checks it against the keys and the mark.
func (b *Backend) openLog(ctx context.Context) (err error) {
	if b.mark == nil {
		if b.mark, err = events.OpenMark(filepath.Join(b.DataDir, markFile)); err != nil {
			return err
		}
		b.closers = append(b.closers, b.mark.Close)
	}
	if err := b.openStream(ctx, b.mark.Found.Size == 0); err != nil {
		return err
	}
	end, err := b.Log.End(ctx)
	if err == nil && end == 0 {
		end, err = 1, b.beginLog(ctx)
	}
	if err != nil {
		return err
	}
	last, err := b.Log.CheckpointAt(ctx, end)
	if err != nil {
		return err
	}
	if err := b.loadKeys(ctx, last.Origin); err != nil {
		return err
	}
	return b.mark.Check(last, b.Keys.Verifier)
}

// openStream finds or makes the log's stream. Buckets that are made later get as many replicas as it has.
func (b *Backend) openStream(ctx context.Context, mayBeNew bool) (err error) {
	js := b.Broker.JetStream
	if b.Wire != nil {
		js = b.Wire(js)
	}
	b.Log, err = events.Open(ctx, js, cmp.Or(b.Replicas, b.Broker.Replicas), mayBeNew)
	if b.Replicas == 0 && events.NotClustered(err) {
		b.Log, err = events.Open(ctx, js, 1, mayBeNew)
	}
	if err != nil {
		return err
	}
	b.Broker.Replicas = b.Log.Replicas()
	if b.Replicas != 0 && b.Replicas != b.Log.Replicas() {
		b.Logger.Warn("--replicas is only for a new log; change this one's with NATS's own tools", "stream", events.StreamName, "replicas", b.Log.Replicas())
	}
	return nil
}

func (b *Backend) beginLog(ctx context.Context) error {
	if err := b.mark.Check(event.Checkpoint{}, nil); err != nil {
		return err
	}
	// Two servers that share the keys may be starting together.
	if err := disk.MakeFolder(b.KeysDir); err != nil {
		return fmt.Errorf("making the keys folder: %w", err)
	}
	lock := flock.New(b.KeysDir, flock.SetFlag(os.O_RDONLY))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the keys folder: %w", err)
	}
	secrets, err := keys.Create(b.KeysDir)
	if err = errors.Join(err, lock.Unlock()); err != nil {
		return fmt.Errorf("making the keys: %w", err)
	}
	if err := house.OpenLog(ctx, b.Log, secrets, b.Now()); !errors.Is(err, events.ErrFenced) {
		return err
	}
	return nil
}

func (b *Backend) loadKeys(ctx context.Context, origin string) error {
	opening, first, err := b.Log.Opening(ctx)
	if err != nil {
		return err
	}
	b.firstKeyHash, b.began = first.KeyHash(), opening.At.Time()
	const advice = "put the log's own keys back, from a backup, or name their folder with --keys"
	b.Keys, err = keys.Load(b.KeysDir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the log exists but its keys are missing (%w); %s", err, advice)
	case err != nil:
		return err
	case !event.SameKey(b.Keys.Public, opening.Key) || b.Keys.Verifier.Name() != origin:
		return fmt.Errorf("the checkpoint key in %s is not the one that signed this log; %s", b.KeysDir, advice)
	case b.Policy != nil && b.Policy.Logs() != nil && !slices.ContainsFunc(b.Policy.Logs(), func(key string) bool { return key == b.Keys.Public || key == opening.Key }):
		return fmt.Errorf("the policy of --witnesses is for another log: no \"log\" line in it has this house's key, %s", b.Keys.Public)
	case b.Keys.Seeds.Check() != opening.SeedKeyCheck:
		return fmt.Errorf("the seed key in %s is not the one that this log's games were dealt from; %s", b.KeysDir, advice)
	}
	return nil
}

// checkViewsAgainstLog refuses a log that lacks what the views once read from it, and a catalog that lacks their games.
func (b *Backend) checkViewsAgainstLog(ctx context.Context) error {
	head := b.Views.Head()
	if head.Commit == 0 {
		return nil
	}
	if err := b.Views.CheckRules(); err != nil {
		return err
	}
	stored, err := b.Log.CheckpointAt(ctx, head.Commit)
	if _, gone := errors.AsType[*events.DamageError](err); gone || err == nil && stored.Root != head.Checkpoint.Root {
		return &events.DamageError{What: fmt.Sprintf("it no longer has the %d events that the views were built from", head.Size())}
	}
	return err
}
