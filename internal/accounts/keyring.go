package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/nats-io/nats.go/jetstream"
)

// NATS cannot be relied on to remove a message's bytes: they stay in Raft logs, on a replica that was away,
// and after a crash. It does remove a whole stream from every server. So the keys of the records are the one
// message of a stream of their own, and a value is erased in three steps, each of which may be repeated:
//
//  1. Its shard is written again, without it.
//  2. A new keyring is stored, which opens that shard only from there on.
//  3. The older keyrings' streams are deleted, and then the messages that nothing opens any longer.
const (
	keyringStream  = "BAIZE_ACCOUNTS_KEYS_" // and the keyring's number, and the store's attempt
	keyringSubject = "baize.accounts.keys." // and the same
)

// keyring opens the messages that are still needed, and says how many there must be.
type keyring struct {
	// ID is random, and the same in all keyrings of one stream of records.
	ID string `json:"id"`
	// Through is the last message at the time of the keyring. None after it has been deleted.
	Through uint64 `json:"through"`
	// Messages counts the messages up to Through that the keyring opens.
	Messages int                  `json:"messages"`
	Starts   [shardCount]position `json:"starts"`
}

func newKeyring() keyring {
	ring := keyring{ID: rand.Text()}
	for i := range ring.Starts {
		ring.Starts[i] = position{Seq: 1, Key: make(messageKey, sha256.Size)}
		rand.Read(ring.Starts[i].Key)
	}
	return ring
}

// number has a fixed length, so that streams sort by age.
func (r *keyring) number() string { return fmt.Sprintf("%020d", r.Through) }

// newAttempt returns a suffix that no stream's name has had. A NATS server that is killed while it makes a stream leaves
// a folder without a checksum. It would make the stream again in that folder, and then lose it at its next start.
func newAttempt() string { return "_" + rand.Text()[:8] }

func (r *keyring) isWhole() bool {
	return !slices.ContainsFunc(r.Starts[:], func(start position) bool { return len(start.Key) != sha256.Size })
}

// saveKeyring leaves a keyring that is there already: that of an earlier try, or of a server that started first.
func (s *store) saveKeyring(ctx context.Context, ring keyring, attempt string) error {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	name := ring.number() + attempt
	if _, err := s.createStream(ctx, keyringStream+name, keyringSubject+name, "The keys of "+StreamName); err != nil {
		s.attempt = newAttempt()
		return err
	}
	text, _ := json.Marshal(ring) // numbers, strings and bytes
	_, err := s.broker.Publish(ctx, keyringSubject+name, text, jetstream.WithExpectLastSequence(0))
	if refused, is := errors.AsType[*jetstream.APIError](err); is && refused.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence {
		return nil
	}
	return err
}

// loadKeyring returns the newest keyring. A crash can leave a newer stream that is empty.
func (s *store) loadKeyring(ctx context.Context) (ring keyring, err error) {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	names, err := s.broker.StreamsNamed(ctx, keyringStream)
	if err != nil {
		return ring, err
	}
	for _, name := range slices.Backward(names) {
		stream, err := s.broker.Stream(ctx, name)
		if err != nil {
			return ring, err
		}
		stored, err := stream.GetMsg(ctx, 1)
		if err != nil && !errors.Is(err, jetstream.ErrMsgNotFound) {
			return ring, err
		}
		if err == nil && json.Unmarshal(stored.Data, &ring) == nil && ring.isWhole() {
			return ring, nil
		}
	}
	return ring, damaged("their keys cannot be read from any stream %s* (NATS has %q)", keyringStream, names)
}

// adopt makes a stored keyring the current one, unless a newer one is known.
func (s *store) adopt(ring keyring) {
	if ring.Through < s.ring.Through {
		return
	}
	s.ring = ring
	for i, start := range ring.Starts {
		known := &s.shards[i]
		if start.Seq > known.start.Seq && start.Seq > s.last {
			// The messages that lead up to start may be gone, so the shard is read afresh.
			for key := range known.values {
				s.unconfirmed[key] = true
			}
			*known = shard{next: start.Key, values: map[string]string{}}
		}
		if start.Seq > known.start.Seq {
			known.start = start
		}
		kept := known.seqsFrom(start.Seq)
		known.hasWaste = known.hasWaste || len(kept) < len(known.seqs)
		known.seqs = kept
	}
}

// lastErasure returns the latest message that replaced a value which must not be left behind.
func (s *store) lastErasure() (seq uint64) {
	for i := range s.shards {
		seq = max(seq, s.shards[i].erasedAt)
	}
	return seq
}

// rewriteDue writes again the shards that hold erased values or too many messages. It returns the
// keyring that must then be stored, or nil if the stored one is up to date.
func (s *store) rewriteDue(ctx context.Context) (*keyring, error) {
	if err := s.catchUp(ctx); err != nil {
		return nil, err
	}
	ring, moved := keyring{ID: s.ring.ID}, false
	for i := range s.shards {
		shard := &s.shards[i]
		if shard.needsRewrite() {
			if err := s.rewrite(ctx, i); err != nil {
				return nil, err
			}
		}
		ring.Starts[i] = shard.start
		ring.Messages += len(shard.seqsFrom(shard.start.Seq))
		moved = moved || shard.start.Seq != s.ring.Starts[i].Seq
	}
	if !moved {
		return nil, nil
	}
	ring.Through = s.last
	return &ring, nil
}

func (s *store) rewrite(ctx context.Context, number int) error {
	shard := &s.shards[number]
	start := position{Seq: s.last + 1, Key: shard.next}
	for batch := range batches(recordsOf(shard.values)) {
		if err := s.publish(ctx, number, batch); err != nil {
			return err
		}
	}
	if len(shard.values) == 0 {
		// The stream's last message must be one that is never deleted.
		if err := s.publish(ctx, number, nil); err != nil {
			return err
		}
	}
	shard.start, s.untidy = start, true
	return nil
}

// waste is what a stored keyring has made needless: the older keyrings, and some shards' earlier messages.
type waste struct {
	ring   keyring
	shards []int
}

// findWaste returns nil if there is none.
func (s *store) findWaste() *waste {
	if !s.untidy {
		return nil
	}
	found := &waste{ring: s.ring}
	for i := range s.shards {
		if s.shards[i].hasWaste {
			found.shards = append(found.shards, i)
		}
	}
	return found
}

// deleteWaste leaves newer keyrings alone, since this server may have been deposed without knowing it.
func (s *store) deleteWaste(ctx context.Context, w *waste) error {
	isOlder := func(name string) bool { return name < keyringStream+w.ring.number() }
	asking, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	if err := s.broker.EraseStreams(asking, keyringStream, isOlder); err != nil {
		return err
	}
	for _, i := range w.shards {
		asking, cancel := context.WithTimeout(ctx, askWait)
		err := s.stream.Purge(asking, jetstream.WithPurgeSubject(shardSubject+strconv.Itoa(i)), jetstream.WithPurgeSequence(w.ring.Starts[i].Seq))
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *store) forgetWaste(w *waste) {
	s.untidy = false
	for _, i := range w.shards {
		s.shards[i].hasWaste = false
	}
}
