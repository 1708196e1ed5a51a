package event

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// appendMove writes the commonest event. Its move and facts are JSON that a table has just written,
// which the encoder would parse again. A test holds this to what the encoder writes.
func (e *Event) appendMove(line []byte) []byte {
	number := func(before string, value int64) { line = strconv.AppendInt(append(line, before...), value, 10) }
	text := func(before, value string) { line, _ = jsontext.AppendQuote(append(line, before...), value) }
	number(`{"seq":`, e.Seq)
	line, _ = e.At.AppendText(append(line, `,"at":"`...))
	text(`","type":"moved","game":`, string(e.Game))
	number(`,"version":`, int64(e.Version))
	text(`,"by":`, string(e.By))
	line = append(append(line, `,"move":`...), e.Move...)
	if e.Facts != nil {
		line = append(append(line, `,"facts":`...), e.Facts...)
	}
	before := `,"chips":[{"player":`
	for _, chips := range e.Chips {
		text(before, string(chips.Player))
		number(`,"change":`, int64(chips.Change))
		number(`,"balance":`, int64(chips.Balance))
		before = `},{"player":`
	}
	if len(e.Chips) > 0 {
		line = append(line, "}]"...)
	}
	if e.Balance != nil {
		number(`,"balance":`, int64(*e.Balance))
	}
	if e.ServerSeed != "" {
		text(`,"server_seed":`, e.ServerSeed)
	}
	if e.Request != nil {
		text(`,"request":{"key":`, e.Request.Key)
		text(`,"body":`, e.Request.Body)
		line = append(line, '}')
	}
	return append(line, '}')
}
