package audit

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
)

const seedKeptBack = "the rules end the game here, and the log does not reveal its seed"

// compareEvents says how a logged event differs from the one dealt again, or nothing if it does not.
func compareEvents(logged, dealt *event.Event) string {
	if d, differs := firstDifference("facts", logged.Facts, dealt.Facts, false); differs {
		source := "the seed gives"
		if strings.HasSuffix(d.path, ".cents") {
			source = "the rules give"
		}
		return fmt.Sprintf("the log says %s, %s %s (at %s)", d.left, source, d.right, d.path)
	}
	if difference := compareChips(logged.Chips, dealt.Chips); difference != "" {
		return difference
	}
	switch {
	case (logged.Balance == nil) != (dealt.Balance == nil):
		return "it must give a balance exactly when it is a player's"
	case logged.Balance != nil && *logged.Balance != *dealt.Balance:
		return fmt.Sprintf("the log says the balance is %v, the rules give %v", *logged.Balance, *dealt.Balance)
	case logged.ServerSeed != "" && dealt.Over:
		return revealedEarly
	case logged.Over != dealt.Over:
		return "the log and the rules disagree on whether the game ends here"
	case logged.ServerSeed != dealt.ServerSeed && dealt.ServerSeed == "":
		return "the log ends the game here, and the rules do not"
	case logged.ServerSeed != dealt.ServerSeed:
		return seedKeptBack
	}
	return ""
}

// compareShown says how a Game that a player saved differs from the log at the same version.
func compareShown(saved replay.Game, game *event.Game) string {
	logged, err := replay.Show(context.Background(), game, games.Seat{Player: saved.Viewer})
	if err != nil {
		return err.Error()
	}
	if seed, err := fair.ParseSeed(saved.Fairness.ServerSeed); game.Mode == event.ModeEntry && err == nil && seed.Commitment() == game.Start.Commitment {
		saved.Fairness.ServerSeed = "" // it was saved after its shared deal was revealed
	}
	// The balance is left out: a Game that was read, and not played, has the wallet as it was then.
	heading := func(g replay.Game) []byte {
		text, _ := jsonv2.Marshal(replay.Game{ // a saved Game was read from JSON
			Kind: g.Kind, Player: g.Player, At: g.At, Over: g.Over, Practice: g.Practice, Options: g.Options, Result: g.Result, Fairness: g.Fairness, Facts: g.Facts,
		})
		return text
	}
	d, differs := firstDifference("game", heading(saved), heading(logged), false)
	// A private hand is compared apart, with the seed or the sealed deck.
	if !differs && !replay.HasHand(game, saved.Viewer) {
		// A later Baize may show more than the one that answered.
		d, differs = firstDifference("game.view", saved.View, logged.View, true)
	}
	if differs {
		return fmt.Sprintf("the saved Game says %s, the log says %s (at %s)", d.left, d.right, d.path)
	}
	return ""
}

func compareChips(logged, dealt []event.Chips) string {
	describe := func(list []event.Chips, at int) string {
		if at >= len(list) {
			return "no chips"
		}
		return fmt.Sprintf("%v for %.40s", list[at].Change, list[at].Player)
	}
	for at := range max(len(logged), len(dealt)) {
		if at >= len(logged) || at >= len(dealt) || logged[at] != dealt[at] {
			return fmt.Sprintf("the log moves %s, the rules move %s", describe(logged, at), describe(dealt, at))
		}
	}
	return ""
}

// difference is a place where two JSON values disagree, with what each has there.
type difference struct{ path, left, right string }

// firstDifference compares two JSON values by meaning, whatever their spacing and order of names.
// With mayGrow, an object on the right may have names that the left lacks.
func firstDifference(path string, left, right []byte, mayGrow bool) (difference, bool) {
	if bytes.Equal(left, right) {
		return difference{}, false
	}
	var leftList, rightList []jsontext.Value
	var leftObject, rightObject map[string]jsontext.Value
	switch {
	case bothAre('[', left, right, &leftList, &rightList):
		size := max(len(leftList), len(rightList))
		leftList, rightList = slices.Grow(leftList, size)[:size], slices.Grow(rightList, size)[:size]
		for i := range size {
			if d, differs := firstDifference(fmt.Sprintf("%s[%d]", path, i), leftList[i], rightList[i], mayGrow); differs {
				return d, true
			}
		}
	case bothAre('{', left, right, &leftObject, &rightObject):
		// A different type says more than the different fields that come with it.
		for _, name := range slices.Concat([]string{"type"}, slices.Sorted(maps.Keys(rightObject)), slices.Sorted(maps.Keys(leftObject))) {
			if d, differs := firstDifference(fmt.Sprintf("%s.%.40s", path, name), leftObject[name], rightObject[name], mayGrow); differs && (!mayGrow || leftObject[name] != nil) {
				return d, true
			}
		}
	default:
		// Strings can be escaped in more than one way.
		var leftText, rightText string
		if !bothAre('"', left, right, &leftText, &rightText) || leftText != rightText {
			return difference{path, excerpt(left), excerpt(right)}, true
		}
	}
	return difference{}, false
}

func bothAre[T any](kind jsontext.Kind, left, right jsontext.Value, intoLeft, intoRight *T) bool {
	return left.Kind() == kind && right.Kind() == kind &&
		jsonv2.Unmarshal(left, intoLeft) == nil && jsonv2.Unmarshal(right, intoRight) == nil
}

func excerpt(value []byte) string {
	if len(value) == 0 {
		return "nothing"
	}
	return fmt.Sprintf("%.200s", bytes.Trim(value, `"`))
}
