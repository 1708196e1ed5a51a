package games_test

import (
	"regexp"
	"testing"

	"github.com/baize/baize/games"
)

// Rolls that are read are all the digits that were typed, in their order.
func FuzzDice(f *testing.F) {
	for _, typed := range []string{"3 1 6 6 2 5 4 1 2 6", "3,1;6.6-2/5\n4126", "3166254120", "３１６６２５４１２６", "12345"} {
		f.Add(typed)
	}
	rolls, noNumber := regexp.MustCompile(`^[1-6]{10,200}$`), regexp.MustCompile(`\PN`)
	f.Fuzz(func(t *testing.T, typed string) {
		if dice, err := games.ReadDice(typed); err == nil && (!rolls.MatchString(dice) || dice != noNumber.ReplaceAllString(typed, "")) {
			t.Errorf("%q is read as %q", typed, dice)
		}
	})
}
