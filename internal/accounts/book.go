// Package accounts keeps all that is personal, and all that says who may sign in: names, outside ids,
// sign-ins, codes and revocations. None of it enters the log, so it can be erased without touching a proof.
//
// It is read from memory, so a move makes no request for it. Only the active server writes it.
package accounts

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// The beginnings of keys. A key with none of them is a player's id, and its value is their name.
const (
	identityKey = "identity."  // and a player's id
	clubNameKey = "club-name." // and a player's id
	accessKey   = "access."    // and a player's id
	revokedKey  = "revoked.x"  // and the name of a member of staff, in hex
	spentKey    = "spent."     // and the hash of a staff token
	actKey      = "act."       // and its number
	listKey     = "list."      // and its name, a dot and the number of a part
	staffKey    = "staff."     // and "ids": the names of staff, with the ids that the log has for them
	holdKey     = "hold."      // and the keyed hash of a deleted player's outside id
)

func isPersonal(key string) bool {
	return !strings.Contains(key, ".") || strings.HasPrefix(key, identityKey) || strings.HasPrefix(key, clubNameKey) || strings.HasPrefix(key, listKey) ||
		strings.HasPrefix(key, staffKey) || strings.HasPrefix(key, holdKey)
}

// Book is a house's accounts.
type Book struct {
	broker    *events.Broker
	now       func() time.Time
	active    atomic.Bool
	deletions atomic.Int64
	// writing is held to use the store. Its holder may read the rest without mu.
	writing *semaphore.Weighted
	store   *store

	mu         sync.RWMutex
	values     map[string]string
	access     map[games.PlayerID]access
	byIdentity map[Identity]games.PlayerID
	byCode     map[codeHash]games.PlayerID
	names      nameIndex
	acts       []Act
	lists      map[string]listSize
}

// Open reads the accounts. They cannot be changed until Activate.
func Open(ctx context.Context, broker *events.Broker, now func() time.Time) (b *Book, err error) {
	b = &Book{
		broker: broker, now: now, writing: semaphore.NewWeighted(1), values: map[string]string{}, access: map[games.PlayerID]access{},
		byIdentity: map[Identity]games.PlayerID{}, byCode: map[codeHash]games.PlayerID{}, names: newNameIndex(), lists: map[string]listSize{},
	}
	if b.store, err = openStore(ctx, broker, b.apply); err != nil {
		return nil, err
	}
	return b, b.store.catchUp(ctx)
}

// Activate is for a server that has become the active one, before it takes a move. It reads what
// others have written, and finishes whatever they were cut off in.
func (b *Book) Activate(ctx context.Context) error {
	if err := b.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.writing.Release(1)
	b.store.current = false
	if err := b.store.catchUp(ctx); err != nil {
		return err
	}
	if err := b.takeOverBucket(ctx); err != nil {
		return err
	}
	var unfinished []Entry
	for player, a := range b.access {
		if a.Deleted {
			unfinished = append(unfinished, erasure(player)...)
		}
	}
	for key, value := range b.values {
		if strings.HasPrefix(key, spentKey) && milliseconds(value) < b.now().Add(-24*time.Hour).UnixMilli() {
			b.store.expire(key)
		}
	}
	err := b.write(ctx, unfinished)
	b.active.Store(err == nil)
	return err
}

// Deactivate is for a server that is no longer the active one.
func (b *Book) Deactivate() { b.active.Store(false) }

// change stores the entries that decide gives, in order. Nothing else changes in between.
func (b *Book) change(ctx context.Context, decide func() ([]Entry, error)) error {
	waiting, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	if !b.active.Load() || b.writing.Acquire(waiting, 1) != nil {
		return games.ErrUnavailable
	}
	defer b.writing.Release(1)
	ctx = context.WithoutCancel(ctx) // half a change is worse than one that nobody waits for
	if err := b.store.catchUp(ctx); err != nil {
		return unavailable(err)
	}
	entries, err := decide()
	if err != nil {
		return err
	}
	return unavailable(b.write(ctx, entries))
}

func (b *Book) write(ctx context.Context, entries []Entry) error {
	for _, entry := range entries {
		if entry.Value == b.values[entry.Key] {
			continue
		}
		if err := b.store.put(ctx, entry); err != nil {
			return err
		}
	}
	return b.store.sweep(ctx)
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the accounts: %w: %w", err, games.ErrUnavailable)
}

// apply brings memory up to a stored entry.
func (b *Book) apply(entry Entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.values[entry.Key]
	b.values[entry.Key] = entry.Value
	if entry.Value == "" {
		delete(b.values, entry.Key)
	}
	kind, player, hasKind := strings.Cut(entry.Key, ".")
	switch kind + "." {
	case identityKey:
		b.applyIdentities(games.PlayerID(player), decode[identities](before), decode[identities](entry.Value))
	case accessKey:
		b.applyAccess(games.PlayerID(player), decode[access](entry.Value))
	case actKey:
		b.applyAct(decode[Act](entry.Value))
	case listKey:
		b.applyList(strings.TrimPrefix(entry.Key, listKey), len(entry.Value)-len(before))
	}
	if !hasKind {
		b.names.set(games.PlayerID(entry.Key), entry.Value)
	}
}

func (b *Book) value(key string) string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.values[key]
}

// decode gives the zero value for no text.
func decode[T identities | access | Act | staffIDs | hold](text string) (value T) {
	_ = json.Unmarshal([]byte(text), &value)
	return value
}

func encode[T identities | access | Act | staffIDs | hold](key string, value T) Entry {
	text, _ := json.Marshal(value) // strings, numbers and lists of them
	return Entry{key, string(text)}
}

func milliseconds(text string) int64 {
	ms, _ := strconv.ParseInt(text, 10, 64) // no text is 1970
	return ms
}
