package house

import (
	"context"
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/projections"
)

// memory is what the writer decides against. Whatever is not in it is up to date in the views.
type memory struct {
	// generation is that of the views which all this was read from.
	generation int64

	games    cache[games.ID, *LiveGame]
	wallets  cache[games.PlayerID, *projections.Wallet]
	requests cache[string, int64] // a hashed idempotency key to its event, for requests that name no game
	// public lists every live public game.
	public []games.ID
	// finished lists games that ended in this term, in order. They leave first, being seldom wanted again.
	finished []games.ID
}

// LiveGame is a game with its seed and all its idempotency keys, so that a move needs no query.
type LiveGame struct {
	*dealer.Dealer
	requests map[string]int64
	// snapshot is a copy as of the last event, which nobody changes. The mover's answer and the watchers'
	// frames are rendered from it, off the writer. It is nil until the first event since the game was loaded.
	snapshot *event.Game
	// dealsCounted is how many of its sealed decks a Budget has paid for.
	dealsCounted int
	// spoiled is set when the rules have failed, and the game's state may not be as its events tell it.
	spoiled bool
}

// weight is how many places in memory a game takes. No game takes so many as to push out the rest.
func (g *LiveGame) weight() int { return 1 + min(g.Version()/50, 200) }

// noteRequest keeps the idempotency key of a game's last event.
func (g *LiveGame) noteRequest(after *event.Game) {
	if e := after.Last; e.Request != nil && !e.HasGlobalKey() {
		g.requests[e.Request.Key] = e.Seq
	}
}

// resetMemory forgets everything. The views must have every event that has been recorded.
func (t *Term) resetMemory() error {
	views, size, projected := t.house.Views, t.house.Cached, t.writer.Head().Size()
	t.memory = memory{
		generation: views.Generation(),
		games:      newCache[games.ID](size, projected, (*LiveGame).weight),
		wallets:    newCache[games.PlayerID, *projections.Wallet](size, projected, nil),
		requests:   newCache[string, int64](size, projected, nil),
	}
	var err error
	if t.public, err = views.LivePublicGames(); err != nil {
		return err
	}
	for _, book := range t.house.books {
		if err := book.Load(views); err != nil {
			return err
		}
	}
	return nil
}

// followRebuild empties memory if the views have been rebuilt, so that nothing is dealt from the old ones. It is called between commits.
func (t *Term) followRebuild(ctx context.Context) error {
	if t.generation == t.house.Views.Generation() {
		return nil
	}
	if err := t.house.Views.Await(ctx, t.writer.Head().Size()); err != nil {
		return err
	}
	return t.resetMemory()
}

// loaded is what a request read from the views, outside the writer, because memory lacked it.
type loaded struct {
	games   []read[*LiveGame]
	wallets []read[*projections.Wallet]
}

// read is a value from the views, with their generation and a number of events that they had before it was read.
type read[V any] struct {
	value            V
	asOf, generation int64
}

func (m *memory) admit(l loaded) {
	for _, game := range l.games {
		if game.generation == m.generation && !game.value.spoiled { // another request that shared the read may have used it
			m.games.admit(game.value.ID(), game)
		}
	}
	for _, wallet := range l.wallets {
		if wallet.generation == m.generation {
			m.wallets.admit(wallet.value.Player, wallet)
		}
	}
}

func (m *memory) trim(projected int64) {
	for len(m.finished) > 0 && m.games.drop(m.finished[0], projected) {
		m.finished = m.finished[1:]
	}
	m.games.trim(projected)
	m.wallets.trim(projected)
	m.requests.trim(projected)
}

// cache keeps a value at least until the views have its last event.
type cache[K comparable, V any] struct {
	values *simplelru.LRU[K, *cached[V]]
	// Each value takes one place of size, or as many as weigh says.
	size, taken int
	weigh       func(V) int
	// forgotten is the latest event of any value that has been dropped. A read of the views from before
	// then may have missed that event.
	forgotten int64
}

type cached[V any] struct {
	value   V
	changed int64 // the seq of its last event in this term
	weight  int
}

func newCache[K comparable, V any](size int, forgotten int64, weigh func(V) int) cache[K, V] {
	values, _ := simplelru.NewLRU[K, *cached[V]](math.MaxInt, nil) // trim does the evicting
	return cache[K, V]{values: values, size: size, forgotten: forgotten, weigh: weigh}
}

func (c *cache[K, V]) get(key K) (value V, found bool) {
	if e, ok := c.values.Get(key); ok {
		return e.value, true
	}
	return value, false
}

func (c *cache[K, V]) put(key K, value V, seq int64) {
	e, known := c.values.Get(key)
	if !known {
		e = new(cached[V])
		c.values.Add(key, e)
	}
	c.taken -= e.weight
	*e = cached[V]{value: value, changed: seq, weight: 1}
	if c.weigh != nil {
		e.weight = c.weigh(value)
	}
	c.taken += e.weight
}

// change gives a value that is known to be present, and notes the event that changes it.
func (c *cache[K, V]) change(key K, seq int64) V {
	e, _ := c.values.Get(key)
	e.changed = seq
	return e.value
}

// covers reports whether this cache, with the views as they were at asOf, misses no event.
func (c *cache[K, V]) covers(asOf int64) bool { return asOf >= c.forgotten }

func (c *cache[K, V]) admit(key K, r read[V]) {
	if !c.values.Contains(key) && c.covers(r.asOf) {
		c.put(key, r.value, 0)
	}
}

func (c *cache[K, V]) trim(projected int64) {
	for c.taken > c.size {
		if oldest, _, _ := c.values.GetOldest(); !c.drop(oldest, projected) {
			return
		}
	}
}

// drop removes a value, unless the views lack its last event.
func (c *cache[K, V]) drop(key K, projected int64) bool {
	if e, ok := c.values.Peek(key); ok {
		if e.changed > projected {
			return false
		}
		c.forgotten = max(c.forgotten, e.changed)
		c.taken -= e.weight
		c.values.Remove(key)
	}
	return true
}
