// Package event is what the log holds: its events, the games that they tell, and the Merkle tree and
// signed checkpoints that make it tamper-evident. It knows nothing of NATS, so that an audit need not.
// docs/log-format.md defines every field.
//
// An event's bytes are written once. They are what is hashed, stored and exported, and nothing
// encodes them again.
package event

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Format is the version of the log's format that this program writes and reads.
const Format = 1

// Type says what an event records.
type Type string

// The types of event.
const (
	LogOpened   Type = "log_opened"
	Joined      Type = "joined"
	Committed   Type = "committed"
	Recommitted Type = "recommitted"
	Started     Type = "started"
	Moved       Type = "moved"
	Voided      Type = "voided"
	Refilled    Type = "refilled"
	Credited    Type = "credited"
	Debited     Type = "debited"
	Banned      Type = "banned"
	Unbanned    Type = "unbanned"
	Imported    Type = "imported"
	Corrected   Type = "corrected"
	LogRestored Type = "log_restored"
	Cosigned    Type = "cosigned"

	ContestOpened  Type = "contest_opened"
	ContestStopped Type = "contest_stopped"
	ContestVoided  Type = "contest_voided"
	ContestClosed  Type = "contest_closed"
	Disqualified   Type = "disqualified"
	Reinstated     Type = "reinstated"
	PrizesPaid     Type = "prizes_paid"
	SeasonOpened   Type = "season_opened"
	TableCounted   Type = "table_counted"
)

// Event is one line of the log. Which fields each type has is in shape.go.
type Event struct {
	Seq  int64 `json:"seq"`
	At   Time  `json:"at"`
	Type Type  `json:"type"`

	Game    games.ID       `json:"game,omitzero"`
	Version int            `json:"version,omitzero"`
	By      Actor          `json:"by,omitzero"`
	Player  games.PlayerID `json:"player,omitzero"`

	Format       int    `json:"format,omitzero"`
	Key          string `json:"key,omitzero"`
	SeedKeyCheck string `json:"seed_key_check,omitzero"`

	Kind         string          `json:"kind,omitzero"`
	RulesVersion int             `json:"rules_version,omitzero"`
	Options      json.RawMessage `json:"options,omitzero"`
	Commitment   string          `json:"commitment,omitzero"`
	Nonce        string          `json:"nonce,omitzero"`
	Late         bool            `json:"late,omitzero"` // a recommitted event came after its game's client seed
	ClientSeed   string          `json:"client_seed,omitzero"`
	HouseSeeded  bool            `json:"house_seeded,omitzero"`
	IdleMS       int64           `json:"idle_ms,omitzero"`
	Practice     *Practice       `json:"practice,omitzero"`
	Follows      games.ID        `json:"follows,omitzero"`

	Contest  games.ID `json:"contest,omitzero"`
	Season   games.ID `json:"season,omitzero"`
	Table    games.ID `json:"table,omitzero"` // the game that a table_counted event is about
	ClosesAt Time     `json:"closes_at,omitzero"`
	Terms    *Terms   `json:"terms,omitzero"`

	Move       json.RawMessage `json:"move,omitzero"`
	Beacon     *Beacon         `json:"beacon,omitzero"`
	Dice       string          `json:"dice,omitzero"` // the rolls that decided a draw, a digit each
	Facts      json.RawMessage `json:"facts,omitzero"`
	Chips      []Chips         `json:"chips,omitzero"`
	Balance    *games.Cents    `json:"balance,omitzero"`
	ServerSeed string          `json:"server_seed,omitzero"`
	// Over ends a game without revealing its seed: a contest's entry, or a game with sealed decks.
	Over   bool    `json:"over,omitzero"`
	Sealed *Sealed `json:"sealed,omitzero"`

	Import     *Import     `json:"import,omitzero"`
	Correction *Correction `json:"correction,omitzero"`
	Seal       *Seal       `json:"seal,omitzero"`
	Grants     *Grants     `json:"grants,omitzero"`
	Reason     string      `json:"reason,omitzero"`
	Request    *Request    `json:"request,omitzero"`

	// After is the writer's snapshot of the game after this event. It is set only on the copy that
	// the writer hands to the projector, which then need not apply the facts a second time.
	After *Game `json:"-"`
}

// Chips is a change to one wallet, and the balance after it.
type Chips struct {
	Player  games.PlayerID `json:"player"`
	Change  games.Cents    `json:"change"`
	Balance games.Cents    `json:"balance"`
}

// Practice makes a game one with a known deal and a purse of its own.
type Practice struct {
	Deck       []cards.Card `json:"deck,omitzero"`
	ServerSeed string       `json:"server_seed,omitzero"`
	// Winnable says that the house tried seeds until its solver won. No audit relies on that.
	Winnable bool `json:"winnable,omitzero"`
}

// Terms are what a contest has besides its game, seeds and close. A season has only Title and Best.
type Terms struct {
	Title string `json:"title"`
	// RepeatMS, if set, is the time from this contest's close to that of the next.
	RepeatMS int64 `json:"repeat_ms,omitzero"`
	// Winnable is as in Practice.
	Winnable bool `json:"winnable,omitzero"`
	// MembersOnly keeps guests out. The log does not say who is a member, so no audit checks that.
	MembersOnly bool `json:"members_only,omitzero"`
	// Bots lets declared bots enter. The log does not say who is one either.
	Bots bool `json:"bots,omitzero"`
	// OpensAt, if set, is the time of the first entry that is allowed.
	OpensAt Time `json:"opens_at,omitzero"`
	// FirstClose is the close of the first contest of the series, whose time of day the later ones keep.
	FirstClose Time `json:"first_close,omitzero"`
	// Prizes are by place, from the first.
	Prizes []games.Cents `json:"prizes,omitzero"`
	// Best, if set, is how many of each player's results a season counts.
	Best int `json:"best,omitzero"`
}

// Commits reports whether the event makes the commitment for a player's next game.
func (e *Event) Commits() bool { return e.Type == Committed || e.Type == Recommitted }

// Ends reports whether the event is its game's last.
func (e *Event) Ends() bool { return e.Game != "" && (e.ServerSeed != "" || e.Over) }

// IsHouseMove reports whether the house played a move of this type.
func (e *Event) IsHouseMove(moveType string) bool {
	return e.By == House && string(e.Move) == `{"type":"`+moveType+`"}`
}

// HasGlobalKey reports whether the event came of a keyed request that named no game. Such keys are
// looked up across the log, and any other among its game's events.
func (e *Event) HasGlobalKey() bool { return e.Request != nil && (e.Game == "" || e.Type == Started) }

// IdleLimit gives a started event's IdleMS as a Duration. It is capped, since an overflow would give a limit that has already passed.
func (e *Event) IdleLimit() time.Duration {
	return time.Duration(min(e.IdleMS, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
}

// Beacon is a round of the drand beacon, whose randomness took the server seed's place in an event.
type Beacon struct {
	Round     uint64 `json:"round"`
	Signature string `json:"signature"`
}

// Seal is the witnesses' word on when a draw's entries were fixed.
type Seal struct {
	Game games.ID `json:"game"`
	// Checkpoint has their cosignatures.
	Checkpoint string `json:"checkpoint"`
	// Proof shows that it extends the log that ends with the game's seal.
	Proof tlog.TreeProof `json:"proof"`
}

// Request identifies the keyed request that made an event, by hashes.
type Request struct {
	Key  string `json:"key"`
	Body string `json:"body"`
}

// RequestOf hashes a key, which includes its scope, and a body.
func RequestOf(key string, body []byte) *Request {
	keySum, bodySum := sha256.Sum256([]byte(key)), sha256.Sum256(body)
	return &Request{Key: hex.EncodeToString(keySum[:16]), Body: hex.EncodeToString(bodySum[:16])}
}

// Actor is who made an event: a player's id, "house", or "staff:" and an id. Earlier releases logged a name in place of that id.
type Actor string

// House is the actor of timed moves.
const House Actor = "house"

const staffPrefix = "staff:"

// Staff is the actor for a member of staff.
func Staff(id string) Actor { return Actor(staffPrefix + id) }

// IsStaff reports whether a member of staff acted.
func (a Actor) IsStaff() bool { return strings.HasPrefix(string(a), staffPrefix) }

// Player gives the player who acted, or nothing for the house and its staff.
func (a Actor) Player() games.PlayerID {
	if a == House || a.IsStaff() {
		return ""
	}
	return games.PlayerID(a)
}
