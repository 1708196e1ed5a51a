package witness

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
)

// State is the outcome of the latest request to a witness.
type State string

// The states.
const (
	Waiting State = "waiting"
	OK      State = "ok"
	Down    State = "down"
	// Wrong is a witness that does not know this house, or whose URL or key in the policy is not its own.
	Wrong State = "wrong"
	// Fork is a witness that has cosigned a history which this log does not extend.
	Fork State = "fork"
)

// WitnessStatus is what this server has learnt of one witness since it started.
type WitnessStatus struct { //nolint:revive // it names a schema of the API
	Name       string    `json:"name"`
	State      State     `json:"state" enum:"waiting,ok,down,wrong,fork" doc:"fork: it has cosigned a history that this log does not extend. wrong: it does not know this house, or signs with another key."`
	Size       int64     `json:"size" doc:"The events that it has cosigned."`
	Lag        int64     `json:"lag" doc:"The events that it has not."`
	LagSeconds float64   `json:"lag_seconds" doc:"The age of the first of those."`
	CosignedAt time.Time `json:"cosigned_at,omitzero"`
	Error      string    `json:"error,omitzero"`
}

type standing struct {
	state     State
	trouble   string
	size      int64
	signature note.Signature
	at        time.Time
}

// begin returns the log size that a witness has cosigned, and whether it needs to be asked.
func (p *Pusher) begin(witness int, checkpoint event.Checkpoint) (had int64, wanted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.standing[witness]
	return s.size, s.state != OK || s.size < checkpoint.Size
}

// answered notes an answer, and tells the operator of each change for the worse or the better.
func (p *Pusher) answered(witness int, checkpoint event.Checkpoint, signature note.Signature, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s, name := &p.standing[witness], p.Policy.Witnesses()[witness].Name
	before := s.state
	if err == nil {
		*s = standing{state: OK, size: checkpoint.Size, signature: signature, at: p.Now().UTC()}
		p.gather(checkpoint)
	} else if refused, ok := errors.AsType[*refusal](err); ok {
		s.state, s.trouble = refused.state, refused.why
	} else if before != Fork { // which is not mended by the witness going away
		s.state, s.trouble = Down, err.Error()
	}
	switch s.state {
	case before:
	case OK:
		p.Logger.Info("a witness cosigns the log", "witness", name)
	case Fork:
		p.Logger.Error("A WITNESS REFUSES THE LOG AS A FORK: history has been rewritten, or a restore has lost events; "+
			"after such a restore, restore again with --new-origin", "witness", name, "cause", err)
	case Wrong:
		p.Logger.Error("a witness does not cosign the log", "witness", name, "cause", err)
	default:
		p.Logger.Warn("a witness is away, and will be asked again", "witness", name, "cause", err)
	}
}

// gather puts together all the cosignatures that a checkpoint has so far.
func (p *Pusher) gather(checkpoint event.Checkpoint) {
	for _, s := range p.standing {
		if s.size == checkpoint.Size {
			checkpoint.Note += fmt.Sprintf("— %s %s\n", s.signature.Name, s.signature.Base64)
		}
	}
	p.offer(checkpoint)
}

func (p *Pusher) offer(cosigned event.Checkpoint) {
	if p.Policy != nil {
		if _, err := p.Policy.Check(cosigned); err != nil {
			return
		}
	}
	if cosigned.Size >= p.latest.Size {
		p.latest = cosigned
	}
}

// RefusedAsFork reports whether enough witnesses to meet the policy have cosigned events that this log lacks, and the
// others are too few to meet it. A witness's word on that is unsigned, so it is trusted only as far as the policy trusts it.
func (p *Pusher) RefusedAsFork() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	var refusing, others []string
	for i, s := range p.standing {
		if name := p.Policy.Witnesses()[i].Name; s.state == Fork {
			refusing = append(refusing, name)
		} else {
			others = append(others, name)
		}
	}
	return refusing != nil && p.Policy.MetBy(refusing) && !p.Policy.MetBy(others)
}

// Statuses returns every witness's status, in the policy's order.
func (p *Pusher) Statuses() (all []WitnessStatus) {
	for i := range p.standing {
		all = append(all, p.Status(i))
	}
	return all
}

// Status returns the status of one witness, by its index in the policy.
func (p *Pusher) Status(witness int) WitnessStatus {
	p.mu.Lock()
	s, latest, w := p.standing[witness], p.latest, p.Policy.Witnesses()[witness]
	p.mu.Unlock()
	status := WitnessStatus{Name: w.Name, State: cmp.Or(s.state, Waiting), Size: s.size, CosignedAt: s.at, Error: s.trouble}
	if s.size == 0 {
		if _, err := note.Open([]byte(latest.Note), note.VerifierList(w.Verifier)); err == nil {
			status.Size = latest.Size // from before a restart
		}
	}
	status.Lag = max(p.Views.Head().Size()-status.Size, 0)
	if first, err := p.Views.Event(status.Size + 1); err == nil && status.Lag > 0 {
		status.LagSeconds = max(p.Now().Sub(first.At.Time()).Seconds(), 0)
	}
	return status
}
