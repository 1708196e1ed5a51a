package event

import (
	"errors"
	"fmt"
	"math/bits"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/baize/baize/games"
)

// MaxEventBytes is the longest that an event's line may be.
const MaxEventBytes = 256 << 10

// ErrUnknown marks an event from a newer Baize. Such a log cannot be judged, either way.
var ErrUnknown = errors.New("this program does not know it; use a newer Baize")

// Parse reads one line of the log. It refuses repeated, unknown and case-variant names, by which
// one signed line could be read in two ways.
func Parse(line []byte) (*Event, error) {
	if len(line) > MaxEventBytes {
		return nil, fmt.Errorf("the line is over %d bytes long", MaxEventBytes)
	}
	e := new(Event)
	if err := games.DecodeLogged(line, e); err != nil {
		// A newer event has fields of its own, and is to be called unknown and not malformed.
		var heading struct {
			Type   Type `json:"type"`
			Format int  `json:"format"`
		}
		if jsonv2.Unmarshal(line, &heading) == nil {
			if unknown := checkKnown(heading.Type, heading.Format); errors.Is(unknown, ErrUnknown) {
				return nil, unknown
			}
		}
		return nil, fmt.Errorf("the line is not a well-formed event: %w", err)
	}
	if err := e.checkShape(); err != nil {
		return nil, err
	}
	return e, nil
}

// Encode writes an event's line, without the newline.
func (e *Event) Encode() ([]byte, error) {
	if err := e.checkShape(); err != nil {
		return nil, err
	}
	line, err := jsonv2.Marshal(e, games.OwnJSON)
	if len(line) > MaxEventBytes {
		return nil, fmt.Errorf("a %s event of %d bytes is over the limit of %d", e.Type, len(line), MaxEventBytes)
	}
	return line, err
}

// fields is a set of an event's fields, one bit each in the order of fieldNames.
type fields uint64

const (
	hasSeq fields = 1 << iota
	hasAt
	hasGame
	hasVersion
	hasBy
	hasPlayer
	hasFormat
	hasKey
	hasSeedKeyCheck
	hasKind
	hasRulesVersion
	hasOptions
	hasCommitment
	hasNonce
	hasClientSeed
	hasHouseSeeded
	hasIdle
	hasPractice
	hasMove
	hasFacts
	hasChips
	hasBalance
	hasServerSeed
	hasReason
	hasRequest
	hasBeacon
	hasDice
	hasImport
	hasCorrection
	hasFollows
	hasContest
	hasClosesAt
	hasTerms
	hasOver
	hasGrants
	hasSeal
	hasLate
	hasSeason
	hasSealed
	hasTable

	inGame  = hasGame | hasVersion | hasBy
	outcome = hasFacts | hasChips | hasBalance | hasServerSeed | hasOver | hasSealed | hasRequest
)

var fieldNames = [...]string{
	"seq", "at", "game", "version", "by", "player", "format", "key", "seed_key_check", "kind", "rules_version",
	"options", "commitment", "nonce", "client_seed", "house_seeded", "idle_ms", "practice", "move", "facts",
	"chips", "balance", "server_seed", "reason", "request", "beacon", "dice", "import", "correction", "follows",
	"contest", "closes_at", "terms", "over", "grants", "seal", "late", "season", "sealed", "table",
}

func (e *Event) fields() fields {
	var set fields
	for i, present := range [len(fieldNames)]bool{
		e.Seq > 0, e.At != 0, e.Game != "", e.Version != 0, e.By != "", e.Player != "", e.Format != 0, e.Key != "",
		e.SeedKeyCheck != "", e.Kind != "", e.RulesVersion != 0, e.Options != nil, e.Commitment != "", e.Nonce != "",
		e.ClientSeed != "", e.HouseSeeded, e.IdleMS != 0, e.Practice != nil, e.Move != nil, e.Facts != nil,
		e.Chips != nil, e.Balance != nil, e.ServerSeed != "", e.Reason != "", e.Request != nil, e.Beacon != nil, e.Dice != "", e.Import != nil,
		e.Correction != nil, e.Follows != "", e.Contest != "", e.ClosesAt != 0, e.Terms != nil, e.Over, e.Grants != nil, e.Seal != nil, e.Late,
		e.Season != "", e.Sealed != nil, e.Table != "",
	} {
		if present {
			set |= 1 << i
		}
	}
	return set
}

// shapes gives the fields that each type must and may have, besides seq, at and type.
var shapes = map[Type]struct{ must, may fields }{
	LogOpened:   {must: hasFormat | hasKey | hasSeedKeyCheck},
	Joined:      {must: hasPlayer | hasChips},
	Committed:   {must: hasPlayer | hasCommitment | hasNonce},
	Recommitted: {must: hasPlayer | hasCommitment | hasNonce, may: hasLate},
	Started: {
		must: inGame | hasKind | hasRulesVersion | hasOptions | hasCommitment | hasClientSeed,
		may:  outcome | hasNonce | hasHouseSeeded | hasIdle | hasPractice | hasReason | hasFollows | hasContest | hasClosesAt,
	},
	Moved:       {must: inGame | hasMove, may: outcome | hasBeacon | hasDice | hasReason},
	Voided:      {must: inGame | hasReason, may: outcome | hasBeacon},
	Refilled:    {must: hasPlayer | hasChips, may: hasRequest},
	Credited:    {must: hasBy | hasPlayer | hasChips | hasReason, may: hasRequest},
	Banned:      {must: hasBy | hasPlayer | hasReason, may: hasRequest},
	Debited:     {must: hasBy | hasPlayer | hasChips | hasReason, may: hasRequest},
	Unbanned:    {must: hasBy | hasPlayer | hasReason, may: hasRequest},
	Imported:    {must: hasBy | hasImport | hasReason},
	Corrected:   {must: hasBy | hasCorrection | hasReason, may: hasRequest},
	LogRestored: {must: hasBy | hasReason, may: hasKey},
	Cosigned:    {must: hasSeal},

	GrantsSet:     {must: hasBy | hasGrants, may: hasReason},
	AllowancePaid: {must: hasPlayer | hasChips},

	ContestOpened: {
		must: hasBy | hasContest | hasKind | hasRulesVersion | hasOptions | hasCommitment | hasNonce | hasClientSeed | hasClosesAt | hasTerms,
		may:  hasFollows | hasSeason | hasRequest,
	},
	ContestStopped: {must: hasBy | hasContest | hasReason, may: hasRequest},
	ContestVoided:  {must: hasBy | hasContest | hasReason, may: hasRequest},
	ContestClosed:  {must: hasBy | hasContest | hasServerSeed, may: hasReason},
	Disqualified:   {must: hasBy | hasContest | hasPlayer | hasReason, may: hasRequest},
	Reinstated:     {must: hasBy | hasContest | hasPlayer | hasReason, may: hasRequest},
	PrizesPaid:     {must: hasBy | hasContest | hasChips},
	SeasonOpened:   {must: hasBy | hasSeason | hasTerms, may: hasRequest},
	TableCounted:   {must: hasBy | hasTable, may: hasSeason | hasRequest},
}

// IsKnown reports whether this program knows the type.
func (t Type) IsKnown() bool {
	_, known := shapes[t]
	return known
}

func checkKnown(t Type, format int) error {
	switch {
	case t == "":
		return errors.New(`the event has no "type"`)
	case !t.IsKnown():
		return fmt.Errorf("event type %.40q: %w", t, ErrUnknown)
	case t == LogOpened && format != Format:
		return fmt.Errorf("log format %d: %w", format, ErrUnknown)
	}
	return nil
}

func (e *Event) checkShape() error {
	if err := checkKnown(e.Type, e.Format); err != nil {
		return err
	}
	shape, has := shapes[e.Type], e.fields()
	must := shape.must | hasSeq | hasAt
	if missing := must &^ has; missing != 0 {
		return fmt.Errorf("a %s event needs %q", e.Type, fieldNames[bits.TrailingZeros64(uint64(missing))])
	}
	if extra := has &^ (must | shape.may); extra != 0 {
		return fmt.Errorf("a %s event cannot have %q", e.Type, fieldNames[bits.TrailingZeros64(uint64(extra))])
	}
	if e.Type == Started && has&(hasContest|hasClosesAt) != 0 {
		if e.Contest == "" || e.ClosesAt == 0 || e.By.Player() == "" || has&(hasIdle|hasPractice) != 0 {
			return errors.New("an entry is a player's, names its contest and the close, has no idle limit and is not for practice")
		}
	} else if e.Type == Started && (e.By.Player() != "") != (e.IdleMS > 0) || e.Practice != nil && e.By.Player() == "" {
		return errors.New("a player's game needs an idle limit, and a public game has none and is never for practice")
	}
	if e.Type == Moved && e.By.IsStaff() != (e.Reason != "") {
		return errors.New("a move by staff needs a reason, and no other move has one")
	}
	if (e.Seq == 1) != (e.Type == LogOpened) {
		return errors.New("the first event, and no other, must be log_opened")
	}
	return nil
}
