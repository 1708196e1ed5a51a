package api

import (
	"encoding/json"
	"reflect"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// AccountEvent is the account as it stands. It opens a player's stream, and comes again after any change that has no smaller event.
type AccountEvent struct {
	Type   string                       `json:"type" enum:"account"`
	Player Player                       `json:"player"`
	Games  []LiveGame                   `json:"games" doc:"The player's own games that are not over, and the tables where they have a seat or a stake, the newest first."`
	Unread web.List[projections.Notice] `json:"unread" doc:"The first 10 of GET /me/notices?unread=true."`
}

// LiveGame is a game in which a player still has something to do.
type LiveGame struct {
	projections.GameSummary
	Players []replay.Sitter `json:"players,omitzero" doc:"In a seated game, everyone who has sat."`
}

// BalanceEvent gives the wallet after a change. Changes that come within 200 ms may share one event.
type BalanceEvent struct {
	Type    string      `json:"type" enum:"balance"`
	Balance games.Cents `json:"balance"`
}

// MovedEvent says that one of the player's live games has reached a version.
type MovedEvent struct {
	Type    string   `json:"type" enum:"moved"`
	Game    games.ID `json:"game"`
	Version int      `json:"version"`
}

// TurnEvent says that a table waits for the player.
type TurnEvent struct {
	Type     string            `json:"type" enum:"turn"`
	Game     games.ID          `json:"game"`
	Kind     string            `json:"kind"`
	Version  int               `json:"version" doc:"For If-Match. If someone else moves and the table still waits for you, the event comes again."`
	Moves    []json.RawMessage `json:"moves" doc:"Each can be posted as it is."`
	Deadline event.Time        `json:"deadline,omitzero" format:"date-time" doc:"When the house moves for you, if a clock is running."`
}

// NoticeEvent brings a new notice.
type NoticeEvent struct {
	Type   string             `json:"type" enum:"notice"`
	Notice projections.Notice `json:"notice"`
}

// ChangedListsEvent names the lists that are worth reading again.
type ChangedListsEvent struct {
	Type  string   `json:"type" enum:"lists"`
	Lists []string `json:"lists" doc:"Each is tables, contests, names, or the kind of a public game."`
}

// StrangerEvent opens the stream of a caller who is no player.
type StrangerEvent struct {
	Type string `json:"type" enum:"stranger"`
}

func (s server) describePlayerEvents() {
	registry, union := s.API.OpenAPI().Components.Schemas, taggedUnion("type")
	for _, member := range []reflect.Type{
		reflect.TypeFor[AccountEvent](), reflect.TypeFor[BalanceEvent](), reflect.TypeFor[MovedEvent](), reflect.TypeFor[TurnEvent](),
		reflect.TypeFor[NoticeEvent](), reflect.TypeFor[ChangedListsEvent](), reflect.TypeFor[StrangerEvent](),
	} {
		schema := registry.SchemaFromRef(registry.Schema(member, true, "").Ref)
		addMember(union, member.Field(0).Tag.Get("enum"), member.Name(), schema)
	}
	registry.Map()["TurnEvent"].Properties["moves"].Items = web.SchemaRef("Move")
	registry.Map()["PlayerEvent"] = union
	s.DescribeEvents("follow-me", "The place in the log up to which every notice has been sent.", web.SchemaRef("PlayerEvent"))
}
