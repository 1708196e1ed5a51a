package cmd

import (
	"strings"
	"testing"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games/catalog"
)

func TestAMistakeInAGameStopsEveryCommand(t *testing.T) {
	twice := append(catalog.All(), catalog.All()[0])
	for _, args := range [][]string{{"--help"}, {"simulate", "deal", "--rounds=1"}} {
		var out, told strings.Builder
		code := Run(t.Context(), twice, args, &out, &told)
		if code != console.ExitUnable || out.Len() > 0 || !strings.Contains(told.String(), `the game "blackjack" is in the catalog twice`) {
			t.Errorf("%q gives %d: %s%s", args, code, &out, &told)
		}
	}
}
