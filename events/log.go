// Package events keeps the log in a JetStream stream: it commits behind a fence, and checks all that
// it reads. Package event defines what the log holds.
package events

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
)

// Where the log lives in JetStream. One message is one commit: whole lines, with their checkpoint
// in a header, in base64 because it has line breaks.
const (
	StreamName       = "BAIZE"
	Subject          = "baize.log"
	CheckpointHeader = "Baize-Checkpoint"
)

// MaxCommitBytes is the most that one commit holds. It fits into NATS's default message of 1 MB.
const MaxCommitBytes = 768 << 10

// Log is the JetStream stream of commits.
type Log struct {
	js       jetstream.JetStream
	replicas int
	written  justWritten
}

// DamageError says that the log is not what the house wrote. Nothing may be served from it.
type DamageError struct {
	What string
}

func (e *DamageError) Error() string {
	return "the log is damaged: " + e.What + "; restore the latest backup into a new data folder with \"baize restore\""
}

func damaged(format string, args ...any) error { return &DamageError{fmt.Sprintf(format, args...)} }

// Open finds the stream, or makes it. An existing stream with an unsafe setting is refused and not
// put right, since the setting may already have erased events.
func Open(ctx context.Context, js jetstream.JetStream, replicas int, mayBeNew bool) (*Log, error) {
	stream, err := js.Stream(ctx, StreamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		if !mayBeNew {
			return nil, damaged("NATS has no stream %s, and this data folder has had a log (is --nats as it was?)", StreamName)
		}
		stream, err = js.CreateStream(ctx, jetstream.StreamConfig{
			Name: StreamName, Description: "Baize's event log", Subjects: []string{Subject},
			Storage: jetstream.FileStorage, Replicas: replicas, DenyDelete: true, DenyPurge: true,
			// Commits have no message ids, and at each start NATS reads everything within this window.
			Duplicates: time.Second,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("opening the JetStream stream %s: %w", StreamName, explainReplicas(err, replicas))
	}
	if err := checkFormat(stream.CachedInfo().Config); err != nil {
		return nil, err
	}
	if most := js.Conn().MaxPayload(); most < MaxCommitBytes+4096 {
		return nil, fmt.Errorf("NATS takes messages of %d bytes and a commit may have %d; set max_payload to 1MB", most, MaxCommitBytes)
	}
	if setting := unsafeSetting(stream.CachedInfo().Config); setting != "" {
		return nil, fmt.Errorf("the stream %s has %s, which can lose events; remove that setting and start again", StreamName, setting)
	}
	return &Log{js: js, replicas: stream.CachedInfo().Config.Replicas}, nil
}

// Replicas is how many copies of the log NATS keeps.
func (l *Log) Replicas() int { return l.replicas }

func unsafeSetting(c jetstream.StreamConfig) string {
	switch {
	case c.Retention != jetstream.LimitsPolicy:
		return "the retention policy " + c.Retention.String()
	case c.MaxAge > 0:
		return "the retention limit max_age"
	case c.MaxMsgs > 0:
		return "the retention limit max_msgs"
	case c.MaxMsgsPerSubject > 0:
		return "the retention limit max_msgs_per_subject"
	case c.MaxBytes > 0:
		return "the retention limit max_bytes"
	case c.Storage != jetstream.FileStorage:
		return "memory storage"
	case c.PersistMode == jetstream.AsyncPersistMode:
		return "the asynchronous persist_mode"
	case c.AllowRollup, c.AllowMsgTTL && c.Metadata[storeFormatField] == "": // see SetFormat
		return "allow_rollup_hdrs or allow_msg_ttl"
	}
	return ""
}

// End is the sequence number of the last commit, or 0 in an empty log.
func (l *Log) End(ctx context.Context) (uint64, error) {
	stream, err := l.js.Stream(ctx, StreamName)
	if err != nil {
		return 0, fmt.Errorf("asking NATS for the log's end: %w", err)
	}
	state := stream.CachedInfo().State
	if state.Msgs != state.LastSeq {
		return 0, damaged("%d of its %d commits are missing", state.LastSeq-state.Msgs, state.LastSeq)
	}
	return state.LastSeq, nil
}

// Bytes is the size of the stored commits.
func (l *Log) Bytes(ctx context.Context) (uint64, error) {
	stream, err := l.js.Stream(ctx, StreamName)
	if err != nil {
		return 0, fmt.Errorf("asking NATS for the log's size: %w", err)
	}
	return stream.CachedInfo().State.Bytes, nil
}

// CheckpointAt gives the checkpoint stored with a commit.
func (l *Log) CheckpointAt(ctx context.Context, commit uint64) (event.Checkpoint, error) {
	message, err := l.message(ctx, commit)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return event.Checkpoint{}, damaged("commit %d cannot be read", commit)
	}
	if err != nil {
		return event.Checkpoint{}, err
	}
	return checkpointOf(commit, message.Header)
}

// Opening gives the first event of a log that is not empty, with the key that it names.
func (l *Log) Opening(ctx context.Context) (*event.Event, note.Verifier, error) {
	message, err := l.message(ctx, 1)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, nil, damaged("its first commit cannot be read")
	}
	if err != nil {
		return nil, nil, err
	}
	commit, err := readCommit(event.Head{}, 1, message.Header, message.Data)
	if err != nil {
		return nil, nil, err
	}
	opening, err := event.Parse(commit.Lines[0])
	if err != nil {
		return nil, nil, fmt.Errorf("event 1: %w", err)
	}
	key, err := note.NewVerifier(opening.Key)
	if err != nil {
		return nil, nil, damaged("event 1 has no usable key")
	}
	return opening, key, nil
}

func (l *Log) message(ctx context.Context, commit uint64) (*jetstream.RawStreamMsg, error) {
	stream, err := l.js.Stream(ctx, StreamName)
	if err != nil {
		return nil, err
	}
	return stream.GetMsg(ctx, commit)
}

func checkpointOf(commit uint64, header nats.Header) (event.Checkpoint, error) {
	signed, decodeErr := base64.StdEncoding.DecodeString(header.Get(CheckpointHeader))
	checkpoint, err := event.ParseCheckpoint(string(signed))
	if decodeErr != nil || err != nil {
		return event.Checkpoint{}, damaged("commit %d has no readable checkpoint", commit)
	}
	return checkpoint, nil
}
