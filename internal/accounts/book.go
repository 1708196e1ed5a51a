// Package accounts keeps all that is personal, and all that says who may sign in: names, outside ids,
// sign-ins, codes and revocations. None of it enters the log, so it can be erased without touching a proof.
//
// It is read from memory, so a move makes no request for it. Only the active server writes it.
package accounts

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/keys"
)

// These are the prefixes of keys. A key with none of them is a player's id, and its value is their name.
const (
	identityKey = "identity."  // and a player's id
	clubNameKey = "club-name." // and a player's id
	accessKey   = "access."    // and a player's id
	marksKey    = "marks."     // and a player's id
	revokedKey  = "revoked.x"  // and the name of a member of staff, in hex
	spentKey    = "spent."     // and the hash of a staff token
	actKey      = "act."       // and its number
	listKey     = "list."      // and its name, a dot and the number of a part
	staffKey    = "staff."     // and "ids", for the ids that the log has for staff, or "roster"
	holdKey     = "hold."      // and the keyed hash of a deleted player's outside id
	readKey     = "read."      // and a player's id
)

// isErasable reports whether a value must become unreadable once it is replaced. The others are neither personal nor secret.
func isErasable(key string) bool {
	return !slices.ContainsFunc([]string{accessKey, marksKey, revokedKey, spentKey, actKey, endedKey, readKey}, func(kind string) bool { return strings.HasPrefix(key, kind) })
}

// Config is what a book needs.
type Config struct {
	Broker *events.Broker
	Now    func() time.Time
	Logger *slog.Logger
	// Tokens is given the secret that signs staff tokens, and KeysDir gets a copy of it for commands.
	Tokens  keys.TokenKey
	KeysDir string
	// MarkFile is this server's note of how far the accounts go.
	MarkFile string
	// EndingsFile is this server's copy of what has been ended. It is empty where no backups are kept.
	EndingsFile string
	// OnChange, if set, is told when anything in a player's account changes. It must not wait, or call the book.
	OnChange func(player games.PlayerID, renamed bool)
}

// Book is a house's accounts.
type Book struct {
	broker    *events.Broker
	now       func() time.Time
	logger    *slog.Logger
	tokens    keys.TokenKey
	keysDir   string
	endings   endingsFile
	onChange  func(player games.PlayerID, renamed bool)
	active    atomic.Bool
	deletions atomic.Int64
	// writing is held to use the store. Its holder may read the other fields without mu.
	writing *semaphore.Weighted
	store   *store
	// compacting is held to make and delete keyrings, which needs no hold on the store.
	compacting *semaphore.Weighted
	// savedStaffSecret is the last that this server has put in its keys folder.
	savedStaffSecret string

	mu         sync.RWMutex
	values     map[string]string
	access     map[games.PlayerID]access
	marks      map[games.PlayerID]Marks
	markings   int64
	settings   Settings
	zone       *time.Location
	byIdentity map[Identity]games.PlayerID
	members    map[games.PlayerID]bool
	byCode     map[codeHash]games.PlayerID
	acts       []Act
	lists      map[string]listSize
	// unsavedEndings holds the endings that the file of endings may lack.
	unsavedEndings map[string]ending
}

// Open reads the accounts. They cannot be changed until Activate.
func Open(ctx context.Context, config Config) (b *Book, err error) {
	b = &Book{
		broker: config.Broker, now: config.Now, logger: config.Logger, tokens: config.Tokens, keysDir: config.KeysDir, onChange: config.OnChange,
		endings: endingsFile{path: config.EndingsFile}, unsavedEndings: map[string]ending{},
		writing: semaphore.NewWeighted(1), compacting: semaphore.NewWeighted(1),
		values: map[string]string{}, access: map[games.PlayerID]access{}, marks: map[games.PlayerID]Marks{}, zone: time.UTC,
		members:    map[games.PlayerID]bool{},
		byIdentity: map[Identity]games.PlayerID{}, byCode: map[codeHash]games.PlayerID{}, lists: map[string]listSize{},
	}
	b.store, err = openStore(ctx, b.broker, config.MarkFile, b.apply)
	if err != nil {
		return nil, err
	}
	return b, b.store.catchUp(ctx)
}

// Activate is for a server that has become the active one, before it takes a move. It reads what
// others have written, and finishes any change that they left half done.
func (b *Book) Activate(ctx context.Context) error {
	if err := b.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.writing.Release(1)
	b.store.current = false
	if err := b.store.catchUp(ctx); err != nil {
		return err
	}
	if err := b.upgrade(ctx); err != nil {
		return err
	}
	b.store.untidy = true
	unfinished := b.firstStaffSecret()
	for player, a := range b.access {
		if a.Deleted {
			unfinished = append(unfinished, erasure(player)...)
		}
	}
	for key, value := range b.withPrefix(spentKey) {
		if milliseconds(value) < b.now().Add(-24*time.Hour).UnixMilli() {
			unfinished = append(unfinished, Record{Key: spentKey + key})
		}
	}
	if err := b.putAll(ctx, unfinished); err != nil {
		return err
	}
	if err := b.applyOwnEndings(ctx); err != nil {
		return err
	}
	_ = b.saveStaffSecret() // Run tries again, and logs a failure
	b.active.Store(true)
	return nil
}

// Deactivate is for a server that is no longer the active one.
func (b *Book) Deactivate() { b.active.Store(false) }

// change stores the records that decide gives, in order. Nothing else changes in between.
// When it returns, the values that it has erased are unreadable, unless a fault holds that up.
func (b *Book) change(ctx context.Context, decide func() ([]Record, error)) error {
	made, err := b.commit(ctx, decide)
	// The change is stored even if one of these fails. Run then tries again, and logs why.
	if made.ended {
		_ = b.saveEndings()
	}
	if made.erased {
		_ = b.finishErasing(context.WithoutCancel(ctx))
	}
	return err
}

// committed says which steps must follow a change that has been stored.
type committed struct{ ended, erased bool }

func (b *Book) commit(ctx context.Context, decide func() ([]Record, error)) (made committed, err error) {
	waiting, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	if !b.active.Load() || b.writing.Acquire(waiting, 1) != nil {
		return made, games.ErrUnavailable
	}
	defer b.writing.Release(1)
	ctx = context.WithoutCancel(ctx) // half a change is worse than one that nobody waits for
	if err := b.store.catchUp(ctx); err != nil {
		return made, unavailable(err)
	}
	records, err := decide()
	if err != nil {
		return made, err
	}
	records = b.withEndings(records, b.now().UnixMilli())
	before := b.store.last
	if err := b.store.put(ctx, records); err != nil {
		return made, unavailable(err)
	}
	_ = b.saveStaffSecret() // Run tries again, and logs a failure
	made.ended = slices.ContainsFunc(records, func(e Record) bool { return strings.HasPrefix(e.Key, endedKey) })
	made.erased = b.store.lastErasure() > before
	return made, nil
}

func unavailable(err error) error {
	return fmt.Errorf("the accounts: %w: %w", err, games.ErrUnavailable)
}

// apply updates the book's memory with a stored record.
func (b *Book) apply(record Record) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.values[record.Key]
	if record.Value == before {
		return
	}
	b.values[record.Key] = record.Value
	if record.Value == "" {
		delete(b.values, record.Key)
	}
	kind, player, hasKind := strings.Cut(record.Key, ".")
	switch kind + "." {
	case identityKey:
		b.applyIdentities(games.PlayerID(player), decode[identities](before), decode[identities](record.Value))
	case accessKey:
		b.applyAccess(games.PlayerID(player), decode[access](record.Value))
	case marksKey:
		b.marks[games.PlayerID(player)] = decode[Marks](record.Value)
		b.markings++
	case settingsKind:
		b.applySettings()
	case actKey:
		b.applyAct(decode[Act](record.Value))
	case listKey:
		b.applyList(strings.TrimPrefix(record.Key, listKey), len(record.Value)-len(before))
	case endedKey:
		b.unsavedEndings[record.Key] = decode[ending](record.Value)
	case secretKind:
		b.tokens.SetStaffSecret(b.values[staffSecret])
	}
	if !hasKind {
		player = record.Key
	}
	if b.onChange != nil {
		b.onChange(games.PlayerID(player), !hasKind)
	}
}

func (b *Book) value(key string) string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.values[key]
}

// withPrefix returns a copy of the values whose keys have a prefix, by the rest of each key.
func (b *Book) withPrefix(prefix string) map[string]string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	found := map[string]string{}
	for key, value := range b.values {
		if rest, has := strings.CutPrefix(key, prefix); has {
			found[rest] = value
		}
	}
	return found
}

// storedAsJSON lists the types whose records hold JSON.
type storedAsJSON interface {
	identities | access | Act | staffIDs | hold | Marks | ReadNotices | Settings | []StaffMember | ending | fair.EpochSecrets
}

// decode parses a stored value. An empty text gives the zero value.
func decode[T storedAsJSON](text string) (value T) {
	_ = json.Unmarshal([]byte(text), &value)
	return value
}

func encode[T storedAsJSON](key string, value T) Record {
	text, _ := json.Marshal(value) // strings, numbers and lists of them
	return Record{key, string(text)}
}

func milliseconds(text string) int64 {
	ms, _ := strconv.ParseInt(text, 10, 64) // no text is 1970
	return ms
}
