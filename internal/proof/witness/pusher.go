// Package witness has outside witnesses cosign the log's checkpoints. It reads the views and runs beside
// the writer, so play never waits for a witness.
//
// The cosignatures of a draw's seal are logged, and so last as the log does. The latest are only kept
// in a bucket: logging those would make the log grow, and call for more.
package witness

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
	"github.com/baize/baize/projections"
)

const (
	// Every is the usual time between pushes.
	Every = 5 * time.Second
	// lookEvery is how soon a seal is noticed.
	lookEvery = 100 * time.Millisecond
	// answerWait is also the longest that a witness which hangs can hold up the push of a seal.
	answerWait = 4 * time.Second
)

// Config is what a Pusher works with.
type Config struct {
	// Policy is nil in a house without witnesses, which still serves the cosignatures that it got earlier.
	Policy *policy.Policy
	Views  *projections.Views
	Key    note.Verifier
	// Record logs a seal's cosignatures.
	Record func(context.Context, *event.Event) error
	Every  time.Duration
	Now    func() time.Time
	Logger *slog.Logger
}

// Pusher sends a house's checkpoints to its witnesses.
type Pusher struct {
	Config
	broker *events.Broker

	// pushing is held for a whole push, so that no witness is asked twice at once.
	pushing sync.Mutex
	bucket  jetstream.KeyValue
	stored  string

	mu       sync.Mutex
	latest   event.Checkpoint
	standing []standing
}

// CheckURLs refuses a policy that lacks its witnesses' URLs, and so is good only for verifying.
func CheckURLs(p *policy.Policy) error {
	for _, w := range p.Witnesses() {
		if w.URL == nil || w.URL.Host == "" || w.URL.Scheme != "http" && w.URL.Scheme != "https" {
			return fmt.Errorf("the witness %.80q needs an http or https URL after its key, to which checkpoints are sent", w.Name)
		}
	}
	return nil
}

// Open reads the latest cosigned checkpoint.
func Open(ctx context.Context, broker *events.Broker, config Config) (*Pusher, error) {
	p := &Pusher{Config: config, broker: broker}
	if p.Policy != nil {
		p.standing = make([]standing, len(p.Policy.Witnesses()))
	}
	return p, p.load(ctx)
}

// Latest gives the latest checkpoint that meets the policy, with its cosignatures. Its Size is 0 if there is none.
func (p *Pusher) Latest() event.Checkpoint {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latest
}

// Run pushes until ctx ends. It is for the active server, once its views have the whole log.
// It calls afterPush after each round of asking, and once in a house without witnesses.
func (p *Pusher) Run(ctx context.Context, afterPush func()) {
	if p.Policy == nil {
		afterPush()
		return
	}
	var pushedAt time.Time
	var pushed int64
	for loaded, said := false, ""; events.Pause(ctx, lookEvery); {
		if !loaded { // another server may have been active since Open
			loaded = p.load(ctx) == nil
		}
		// A seal is urgent until its round, and a minute's grace allows for a clock that is ahead of the witnesses'.
		seals, _ := p.Views.OpenSeals(p.Now().Add(-time.Minute)) // Push meets the same error
		if time.Since(pushedAt) < p.Every && !slices.ContainsFunc(seals, func(s projections.Seal) bool { return s.Seq > pushed }) {
			continue
		}
		pushedAt, pushed = time.Now(), p.Views.Head().Size()
		if err := p.Push(ctx); err == nil {
			said = ""
		} else if ctx.Err() == nil && err.Error() != said {
			said = err.Error()
			p.Logger.Warn("the witnesses' cosignatures could not be kept, and will be tried again", "cause", err)
		}
		afterPush()
	}
}

// Push sends the latest checkpoint to each witness that lacks it, and keeps what they answer. A witness's
// failure shows in Statuses, and is not returned as an error.
func (p *Pusher) Push(ctx context.Context) error {
	p.pushing.Lock()
	defer p.pushing.Unlock()
	// Cosignatures that a crash or a failed write left unlogged are logged first, since newer ones may be too late for a seal.
	unkept := p.keep(ctx)
	checkpoint := p.Views.Head().Checkpoint
	asking, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	var all sync.WaitGroup
	for i, w := range p.Policy.Witnesses() {
		if had, wanted := p.begin(i, checkpoint); wanted {
			all.Go(func() {
				signature, err := ask(asking, w, had, checkpoint, p.Views.Hashes())
				if ctx.Err() == nil {
					p.answered(i, checkpoint, signature, err)
				}
			})
		}
	}
	all.Wait()
	if unkept != nil {
		return errors.Join(unkept, p.store(ctx))
	}
	return p.keep(ctx)
}

// keep stores the latest cosigned checkpoint, and logs it for each seal that it covers in time.
func (p *Pusher) keep(ctx context.Context) error {
	latest := p.Latest()
	if latest.Size == 0 {
		return nil
	}
	quorum, err := p.Policy.Check(latest)
	if err != nil {
		return err
	}
	// The views must have any cosigned event that was logged before, or a seal would get a second.
	if err := errors.Join(p.store(ctx), p.Views.Sync(ctx)); err != nil {
		return err
	}
	seals, err := p.Views.OpenSeals(quorum.At)
	for i := 0; i < len(seals) && err == nil; i++ {
		if seals[i].Seq > latest.Size {
			continue
		}
		seal := event.Seal{Game: seals[i].Game, Checkpoint: latest.Note}
		seal.Proof, err = tlog.ProveTree(latest.Size, seals[i].Seq, p.Views.Hashes())
		if err == nil {
			err = p.Record(ctx, &event.Event{Type: event.Cosigned, Seal: &seal})
		}
	}
	return err
}
