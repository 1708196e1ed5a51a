package results

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var poolPattern = regexp.MustCompile(`^(\d{1,3})(?:/(0-)?(\d{1,3}))?$`)

// ParsePool makes a lottery with one era and no calendar from a text: 6/49, 6/49+1 with a bonus from
// the same drum, 5/50+2/12 with a second drum, or 6/49+1/0-9 with a drum numbered from zero.
func ParsePool(text string) (Lottery, error) {
	var pools [2]Pool
	var names []string
	for i, part := range strings.SplitN(strings.ReplaceAll(text, " ", ""), "+", len(pools)) {
		match := poolPattern.FindStringSubmatch(part)
		if match == nil || i == 0 && match[3] == "" {
			return Lottery{}, fmt.Errorf("%.60q is not a pool: write it as 6/49, as 6/49+1 with a bonus from the same drum, "+
				"or as 5/50+2/12 or 6/49+1/0-9 with a second drum", text)
		}
		drawn, _ := strconv.Atoi(match[1])
		balls, _ := strconv.Atoi(match[3]) // it is 0 for a bonus from the same drum
		pool := Pool{Drawn: drawn, Balls: balls, FromZero: match[2] != ""}
		name, left := fmt.Sprintf("%d/%s%d", pool.Drawn, match[2], pool.Balls), pool.Balls
		switch white := pools[0]; {
		case match[3] == "":
			pool.Balls, pool.FromZero, pool.SameDrum = white.Balls, white.FromZero, true
			name, left = fmt.Sprint(pool.Drawn), white.Balls-white.Drawn
		case pool.FromZero:
			pool.Balls++
			left++
		}
		if pool.Drawn < 1 || pool.Drawn > MaxDrawn || pool.Drawn >= left {
			return Lottery{}, fmt.Errorf("%.60q is not a pool: from 1 to %d balls are drawn, out of a larger number, as in 6/49", text, MaxDrawn)
		}
		pools[i], names = pool, append(names, name)
	}
	name := strings.Join(names, "+")
	era := Era{White: pools[0], Special: pools[1]}
	return Lottery{Name: name, Title: name, Words: wordsFor(era), Eras: []Era{era}}, nil
}

// wordsFor leaves plain drums as white and mega, the words that scripts look for in their reports.
func wordsFor(era Era) Words {
	switch {
	case era.Special.SameDrum:
		return Words{White: "main", Special: "bonus"}
	case era.White.FromZero, era.Special.FromZero:
		return Words{White: "main", Special: "special"}
	}
	return Words{}
}
