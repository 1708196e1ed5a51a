package gametest_test

import (
	"testing"

	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/games/gametest"
)

func TestEveryGame(t *testing.T) {
	for _, kind := range catalog.All() {
		t.Run(kind.About().Kind, func(t *testing.T) { gametest.Suite(t, kind) })
	}
}
