package event

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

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

// named gives the fields with these names, which spaces separate. A name that no field has panics as the program starts.
func named(names string) (set fields) {
	for name := range strings.FieldsSeq(names) {
		set |= 1 << slices.Index(fieldNames[:], name)
	}
	return set
}

var (
	always  = named("seq at")
	inGame  = named("game version by")
	outcome = named("facts chips balance server_seed over sealed request")
)

// shapes gives the fields that each type must and may have, besides seq, at and type.
var shapes = map[Type]struct{ must, may fields }{
	LogOpened:   {must: named("format key seed_key_check")},
	Joined:      {must: named("player chips")},
	Committed:   {must: named("player commitment nonce")},
	Recommitted: {must: named("player commitment nonce"), may: named("late")},
	Started: {
		must: inGame | named("kind rules_version options commitment client_seed"),
		may:  outcome | named("nonce house_seeded idle_ms practice reason follows contest closes_at"),
	},
	Moved:       {must: inGame | named("move"), may: outcome | named("beacon dice reason")},
	Voided:      {must: inGame | named("reason"), may: outcome | named("beacon")},
	Refilled:    {must: named("player chips"), may: named("request")},
	Credited:    {must: named("by player chips reason"), may: named("request")},
	Banned:      {must: named("by player reason"), may: named("request")},
	Debited:     {must: named("by player chips reason"), may: named("request")},
	Unbanned:    {must: named("by player reason"), may: named("request")},
	Imported:    {must: named("by import reason")},
	Corrected:   {must: named("by correction reason"), may: named("request")},
	LogRestored: {must: named("by reason"), may: named("key")},
	Cosigned:    {must: named("seal")},

	GrantsSet:     {must: named("by grants"), may: named("reason")},
	AllowancePaid: {must: named("player chips")},

	ContestOpened: {
		must: named("by contest kind rules_version options commitment nonce client_seed closes_at terms"),
		may:  named("follows season request"),
	},
	ContestStopped: {must: named("by contest reason"), may: named("request")},
	ContestVoided:  {must: named("by contest reason"), may: named("request")},
	ContestClosed:  {must: named("by contest server_seed"), may: named("reason")},
	Disqualified:   {must: named("by contest player reason"), may: named("request")},
	Reinstated:     {must: named("by contest player reason"), may: named("request")},
	PrizesPaid:     {must: named("by contest chips")},
	SeasonOpened:   {must: named("by season terms"), may: named("request")},
	TableCounted:   {must: named("by table"), may: named("season request")},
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
	must := shape.must | always
	if missing := must &^ has; missing != 0 {
		return fmt.Errorf("a %s event needs %q", e.Type, fieldNames[bits.TrailingZeros64(uint64(missing))])
	}
	if extra := has &^ (must | shape.may); extra != 0 {
		return fmt.Errorf("a %s event cannot have %q", e.Type, fieldNames[bits.TrailingZeros64(uint64(extra))])
	}
	if e.Type == Started && (e.Contest != "" || e.ClosesAt != 0) {
		if e.Contest == "" || e.ClosesAt == 0 || e.By.Player() == "" || e.IdleMS != 0 || e.Practice != nil {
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
