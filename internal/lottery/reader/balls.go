package reader

import (
	"fmt"
	"regexp"
	"strings"
)

// balls are a draw's numbers.
type balls struct {
	white, special []int
	// leftOut is set where the row has a special ball and the lottery, at that date, has none.
	leftOut bool
}

// Labels are matched with their words run together.
var (
	whiteLabel   = regexp.MustCompile(`^(and|(winning|main|white)?(numbers?|balls?)?)$`)
	specialLabel = regexp.MustCompile(`^(and)?` + specialName + `$`)
	extraLabel   = regexp.MustCompile(`^(x|pp|megaplier|multiplier|powerplay|doubleplay|(estimated)?jackpot)x?$`)
)

func parseBalls(cell string) (balls, error) {
	var b balls
	err := b.read(cell, false)
	return b, err
}

// read adds the numbers of one cell. Those behind a plus sign or a label such as "Mega Ball:" are
// special, and a label such as "Megaplier" ends the balls.
func (b *balls) read(cell string, special bool) error {
	bad := func() error { return fmt.Errorf("%s is not a ball or a list of balls", quote(cell)) }
	if len(cell) > maxCellBytes {
		return bad()
	}
	// Several dots stand between balls; one is a decimal point.
	dotted := strings.Count(cell, ".") > 2
	// A list may have a dash at each end, as well as between its balls.
	rest := cell
	if strings.HasSuffix(cell, "-") && strings.Count(cell, "-") > 2 {
		rest = strings.Trim(cell, "-")
	}
	for label, numbers := "", 0; ; {
		var gap, token string
		gap, token, rest = nextToken(rest)
		if strings.Trim(gap, " \t\n,;:-+|/.()[]*&'\"•·") != "" {
			return bad()
		}
		special = special || numbers > 0 && strings.Contains(gap, "+")
		if token != "" && !isDigit(rune(token[0])) {
			label += fold(token)
			continue
		}
		switch {
		case label == "":
		case token == "" && numbers > 0 && len(b.white) > 0 && label != "x" && specialLabel.MatchString(label) && !special:
			// The label follows its ball, as in "16 MB".
			last := len(b.white) - 1
			b.white, b.special = b.white[:last], append(b.special, b.white[last])
		case specialLabel.MatchString(label):
			special = true
		case label == "m" && gap == "-" && token != "":
			// A multiplier may stand before the special ball, as in "47 M-02 MB-08".
			label = ""
			continue
		case extraLabel.MatchString(label) && token != "":
			return nil
		case !whiteLabel.MatchString(label):
			return bad()
		}
		afterNumber := numbers > 0 && label == ""
		label = ""
		switch {
		case token == "":
			return nil
		case afterNumber && strings.Trim(token, "0") == "" && gap == ".":
			// A list of numbers may have 16 as 16.0.
			continue
		case afterNumber && gap == "." && !dotted, len(token) > 6, isMinus(gap, numbers):
			return bad()
		case numbers > 0 && strings.EqualFold(rest, "x"):
			// A multiplier, as in "3x".
			return nil
		case special:
			b.special = append(b.special, number(token))
		default:
			b.white = append(b.white, number(token))
		}
		numbers++
	}
}

// isMinus tells a sign from a dash between balls.
func isMinus(gap string, numbersBefore int) bool {
	return strings.HasSuffix(gap, "-") && (len(gap) > 1 || numbersBefore == 0 && gap == "-")
}
