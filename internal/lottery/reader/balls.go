package reader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

var (
	// extras are a multiplier among the balls, as in "47 M-02 MB-08", or whatever follows them under another label.
	extras = regexp.MustCompile(`(?i)\bM-\d+|\b(x|pp|megaplier|multiplier|power ?play|double ?play|(estimated )?jackpot)\W*x?\d.*|\s\d+x$|\.0+\b`)
	label  = regexp.MustCompile(`\pL[\pL ]*[:-]?`)
	// Labels are matched with their words run together.
	whiteLabel   = regexp.MustCompile(`^(and|(winning|main|white)?(numbers?|balls?)?)$`)
	specialLabel = regexp.MustCompile(`^(and)?` + specialName + `$`)
	// notBalls finds a stray character, a long number, a negative one or a fraction. Several dots stand between balls.
	notBalls = regexp.MustCompile(`[^\d ,;:+|/.()\[\]*&'"•·-]|\d{7}|(^|\D)-\d.*[^-]$|(^|\D)-\d$|^[^.]*\d\.\d[^.]*(\.[^.]*)?$`)
)

// parseBalls gives the numbers of one cell, in the order in which they are written.
// Those behind a plus sign or a label such as "Mega Ball:" are special, and so is one that such a label follows.
func parseBalls(cell string) (draw results.Draw, err error) {
	text := cell
	if !isNumber(cell) || len(cell) > 6 {
		text = label.ReplaceAllStringFunc(extras.ReplaceAllString(cell[:min(len(cell), maxCellBytes)], ""), func(words string) string {
			if specialLabel.MatchString(fold(words)) {
				return "+"
			} else if whiteLabel.MatchString(fold(words)) {
				return " "
			}
			return "?"
		})
		if len(cell) > maxCellBytes || notBalls.MatchString(text) {
			return draw, fmt.Errorf("%s is not a ball or a list of balls", sheet.Quote(cell))
		}
	}
	white, special, labelled := strings.Cut(text, "+")
	draw.White, draw.Specials = numbersIn(white), numbersIn(special)
	if last := len(draw.White) - 1; labelled && draw.Specials == nil && last >= 0 && !strings.Contains(cell, "+") {
		draw.White, draw.Specials = draw.White[:last], draw.White[last:]
	}
	return draw, nil
}

func numbersIn(text string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isDigit(c) }) {
		numbers = append(numbers, number(digits))
	}
	return numbers
}

// countBalls counts the different small numbers in some cells.
func countBalls(cells sheet.Cells) int {
	var found []int
	for _, cell := range cells {
		if draw, err := parseBalls(cell); err == nil && !isDate(cell) && !otherNumbers.MatchString(cell) {
			found = slices.Concat(found, draw.White, draw.Specials)
		}
	}
	return count(slices.Compact(slices.Sorted(slices.Values(found))), func(ball int) bool { return ball <= largestBall })
}
