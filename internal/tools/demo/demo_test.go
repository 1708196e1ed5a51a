package demo_test

import (
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/demo"
)

func TestAGameThatTheHouseLacksIsNoFault(t *testing.T) {
	h := ht.Start(t, func(c *server.Config) { c.Catalog = games.Catalog{games.KindOf(blackjack.Rules{})} })
	if err := demo.Open(t.Context(), h.Backend); err != nil {
		t.Error(err)
	}
}
