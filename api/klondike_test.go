package api_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestASolversLinesWinThroughREST(t *testing.T) {
	t.Parallel()
	lines := bytes.Split(bytes.TrimSpace(gametest.ReadReference(t, "klondike/deals.jsonl")), []byte("\n"))
	h, stranger := serve(t)
	player, won := stranger.Join(), 0
	type game struct {
		Over bool
		View klondike.View
	}
	for i := len(lines) - 1; i >= 0; i -= 60 {
		var deal struct {
			Draw        int
			Deck, Moves []string
		}
		if h.Check(json.Unmarshal(lines[i], &deal)); len(deal.Moves) == 0 {
			continue
		}
		body, _ := json.Marshal(map[string]any{"kind": "klondike", "options": map[string]any{"draw": deal.Draw}, "practice": map[string]any{"deck": deal.Deck}})
		path := begin(player, string(body))
		now := ht.As[game](player.Get(path))
		for _, step := range deal.Moves {
			move, err := klondike.ParseStep(step, now.View)
			h.Check(err)
			body, _ := json.Marshal(move)
			now = ht.As[game](player.Post(path+"/moves", string(body)))
		}
		if won++; !now.Over || !now.View.Won {
			t.Errorf("deal %d ends as %+v", i, now)
		}
	}
	if won < 3 {
		t.Errorf("only %d lines were played", won)
	}
}
