package audit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/events"
)

// compareEvents says how a logged event differs from the one dealt again, or nothing if it does not.
func compareEvents(logged, dealt *events.Event) string {
	if d, differs := firstDifference("facts", logged.Facts, dealt.Facts); differs {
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
	case logged.ServerSeed != dealt.ServerSeed && dealt.ServerSeed == "":
		return "the log ends the game here, and the rules do not"
	case logged.ServerSeed != dealt.ServerSeed:
		return "the rules end the game here, and the log does not reveal its seed"
	}
	return ""
}

func compareChips(logged, dealt []events.Chips) string {
	describe := func(list []events.Chips, at int) string {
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
func firstDifference(path string, left, right []byte) (difference, bool) {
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
			if d, differs := firstDifference(fmt.Sprintf("%s[%d]", path, i), leftList[i], rightList[i]); differs {
				return d, true
			}
		}
	case bothAre('{', left, right, &leftObject, &rightObject):
		// A different type says more than the different fields that come with it.
		for _, name := range slices.Concat([]string{"type"}, slices.Sorted(maps.Keys(rightObject)), slices.Sorted(maps.Keys(leftObject))) {
			if d, differs := firstDifference(fmt.Sprintf("%s.%.40s", path, name), leftObject[name], rightObject[name]); differs {
				return d, true
			}
		}
	default:
		return difference{path, excerpt(left), excerpt(right)}, true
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
