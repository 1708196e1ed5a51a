package replay

import (
	"encoding/json"
	"strconv"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Game and a Frame are mostly JSON that this program has already written or checked. An encoder
// would parse all of that again to embed it, which costs more than making it did. A test holds these
// methods to what the encoder writes.

// AppendJSON writes the game.
func (g Game) AppendJSON(text []byte) []byte {
	o := object(append(text, '{'))
	o.text("id", string(g.ID))
	o.text("kind", g.Kind)
	o.number("version", int64(g.Version))
	o.flag("over", g.Over)
	o.flag("practice", g.Practice)
	o.optional("player", string(g.Player))
	o.optional("viewer", string(g.Viewer))
	o.players(g.Players)
	o.optionalFlag("seat_free", g.SeatFree)
	o.optional("follows", string(g.Follows))
	o.optional("followed_by", string(g.FollowedBy))
	o.optional("contest", string(g.Contest))
	o.raw("options", g.Options)
	o.optional("result", string(g.Result))
	o.text("at", g.At.String())
	o.raw("view", g.View)
	o.moves(g.Moves)
	o.raw("facts", g.Facts)
	o.number("balance", int64(g.Balance))
	o.raw("fairness", []byte("{"))
	o.text("commitment", g.Fairness.Commitment)
	o.text("client_seed", g.Fairness.ClientSeed)
	o.optional("server_seed", g.Fairness.ServerSeed)
	o = append(o, '}')
	o.raw("receipt", []byte("{"))
	o.number("seq", g.Receipt.Seq)
	o.text("checkpoint", g.Receipt.Checkpoint)
	return append(o, "}}"...)
}

// AppendJSON writes the frame.
func (f Frame) AppendJSON(text []byte) []byte {
	o := object(append(text, '{'))
	o.number("version", int64(f.Version))
	o.number("seq", f.Seq)
	o.text("at", f.At.String())
	o.text("type", string(f.Type))
	o.text("by", string(f.By))
	if f.Move != nil {
		o.raw("move", f.Move)
	}
	o.optional("reason", f.Reason)
	o.raw("facts", f.Facts)
	o.raw("view", f.View)
	o.number("balance", int64(f.Balance))
	o.number("change", int64(f.Change))
	o.flag("over", f.Over)
	o.optional("line", f.Line)
	o.players(f.Players)
	o.optionalFlag("seat_free", f.SeatFree)
	if f.Yours != nil {
		o.raw("yours", []byte("{"))
		o.moves(f.Yours.Moves)
		o.number("balance", int64(f.Yours.Balance))
		o = append(o, '}')
	}
	return append(o, '}')
}

// FrameList is a page of a game's frames.
type FrameList struct {
	Items   []Frame  `json:"items"`
	Next    string   `json:"next,omitzero" doc:"The cursor of the next page. The last page has none."`
	Players []Sitter `json:"players,omitzero" doc:"In a seated game, everyone who has sat so far."`
}

// AppendJSON writes the page.
func (l FrameList) AppendJSON(text []byte) []byte {
	o := object(append(text, `{"items":[`...))
	for i := range l.Items {
		if i > 0 {
			o = append(o, ',')
		}
		o = l.Items[i].AppendJSON(o)
	}
	o = append(o, ']')
	o.optional("next", l.Next)
	o.players(l.Players)
	return append(o, '}')
}

// object is a JSON object that is being written.
type object []byte

func (o *object) raw(name string, value json.RawMessage) {
	if (*o)[len(*o)-1] != '{' {
		*o = append(*o, ',')
	}
	*o = append(append(append(append(*o, '"'), name...), `":`...), value...)
}

func (o *object) text(name, value string) {
	o.raw(name, nil)
	*o, _ = jsontext.AppendQuote(*o, value) // bytes that are not UTF-8 are replaced
}

func (o *object) optional(name, value string) {
	if value != "" {
		o.text(name, value)
	}
}

func (o *object) number(name string, value int64) {
	o.raw(name, nil)
	*o = strconv.AppendInt(*o, value, 10)
}

func (o *object) flag(name string, value bool) {
	o.raw(name, nil)
	*o = strconv.AppendBool(*o, value)
}

func (o *object) optionalFlag(name string, value bool) {
	if value {
		o.flag(name, value)
	}
}

func (o *object) moves(moves []json.RawMessage) {
	o.raw("moves", []byte("["))
	for i, move := range moves {
		if i > 0 {
			*o = append(*o, ',')
		}
		*o = append(*o, move...)
	}
	*o = append(*o, ']')
}

func (o *object) players(players []Sitter) {
	if players != nil {
		text, _ := jsonv2.Marshal(players, jsontext.AllowInvalidUTF8(true)) // it holds only texts and numbers
		o.raw("players", text)
	}
}
