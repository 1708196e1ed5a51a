package reader

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
)

const maxDrawn = 30

var poolPattern = regexp.MustCompile(`^(\d{1,3})/(\d{1,3})(?:\+(\d{1,3})/(\d{1,3}))?$`)

// ParsePool makes a lottery with one era and no calendar from a text such as 6/49 or 5/50+2/12.
func ParsePool(text string) (results.Lottery, error) {
	match := poolPattern.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if match == nil {
		return results.Lottery{}, fmt.Errorf("%s is not a pool: write it as 6/49, or as 5/50+2/12 where there is a second drum", quote(text))
	}
	var pools [2]results.Pool
	var names []string
	for i := range pools {
		if match[1+2*i] == "" {
			break
		}
		drawn, _ := strconv.Atoi(match[1+2*i])
		balls, _ := strconv.Atoi(match[2+2*i])
		if drawn < 1 || drawn > maxDrawn || drawn >= balls {
			return results.Lottery{}, fmt.Errorf("%s is not a pool: from 1 to %d balls are drawn, out of a larger number, as in 6/49", quote(text), maxDrawn)
		}
		pools[i] = results.Pool{Balls: balls, Drawn: drawn}
		names = append(names, fmt.Sprintf("%d/%d", drawn, balls))
	}
	name := strings.Join(names, "+")
	return results.Lottery{Name: name, Title: name, Eras: []results.Era{{White: pools[0], Mega: pools[1]}}}, nil
}
