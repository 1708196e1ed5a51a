package reader

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

var poolPattern = regexp.MustCompile(`^(\d{1,3})(?:/(0-)?(\d{1,3}))?$`)

// ParsePool makes a lottery with one era and no calendar from a text: 6/49, 6/49+1 with a bonus from
// the same drum, 5/50+2/12 with a second drum, or 6/49+1/0-9 with a drum numbered from zero.
func ParsePool(text string) (results.Lottery, error) {
	var pools [2]results.Pool
	var names []string
	for i, part := range strings.SplitN(strings.ReplaceAll(text, " ", ""), "+", len(pools)) {
		match := poolPattern.FindStringSubmatch(part)
		if match == nil || i == 0 && match[3] == "" {
			return results.Lottery{}, fmt.Errorf("%s is not a pool: write it as 6/49, as 6/49+1 with a bonus from the same drum, "+
				"or as 5/50+2/12 or 6/49+1/0-9 with a second drum", sheet.Quote(text))
		}
		pool := results.Pool{Drawn: number(match[1]), Balls: number(match[3]), FromZero: match[2] != ""}
		name, left := fmt.Sprintf("%d/%s%d", pool.Drawn, match[2], pool.Balls), pool.Balls
		switch white := pools[0]; {
		case match[3] == "":
			pool.Balls, pool.FromZero, pool.SameDrum = white.Balls, white.FromZero, true
			name, left = fmt.Sprint(pool.Drawn), white.Balls-white.Drawn
		case pool.FromZero:
			pool.Balls++
			left++
		}
		if pool.Drawn < 1 || pool.Drawn > results.MaxDrawn || pool.Drawn >= left {
			return results.Lottery{}, fmt.Errorf("%s is not a pool: from 1 to %d balls are drawn, out of a larger number, as in 6/49", sheet.Quote(text), results.MaxDrawn)
		}
		pools[i], names = pool, append(names, name)
	}
	name := strings.Join(names, "+")
	era := results.Era{White: pools[0], Special: pools[1]}
	return results.Lottery{Name: name, Title: name, Words: wordsFor(era), Eras: []results.Era{era}}, nil
}

// wordsFor leaves plain drums as white and mega, the words that scripts look for in their reports.
func wordsFor(era results.Era) results.Words {
	switch {
	case era.Special.SameDrum:
		return results.Words{White: "main", Special: "bonus"}
	case era.White.FromZero, era.Special.FromZero:
		return results.Words{White: "main", Special: "special"}
	}
	return results.Words{}
}
