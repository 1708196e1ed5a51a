package reader

import (
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

const (
	// largestBall tells a ball from a year or a draw's number, unless the lottery has larger ones.
	largestBall       = 99
	largestMultiplier = 10
)

// shape is how many balls a draw has.
type shape struct {
	white, special int
	// highest is the largest number that may be a ball.
	highest int
	// assumed is set where neither the user nor the file has named the lottery.
	assumed bool
}

// usualShape is that of a file that shows no other.
var usualShape = shapes{{shape: shape{white: 5, special: 1, highest: largestBall}}}

func (s shape) String() string {
	if s.special == 0 {
		return fmt.Sprint(s.white)
	}
	return fmt.Sprintf("%d+%d", s.white, s.special)
}

func (s shape) mayBeBall(cell string) bool { return isNumber(cell) && number(cell) <= s.highest }

// mayBeMultiplier holds only for five balls and one, since the files of other lotteries have none.
func (s shape) mayBeMultiplier(cell string) bool {
	return s.white == 5 && s.special == 1 && isNumber(cell) && (number(cell) <= 5 || number(cell) == largestMultiplier)
}

func (s shape) tooManyColumns(columns []int, header []string) error {
	return fmt.Errorf("a draw has %s balls, and any of %s may be one; %s", s, listColumns(columns, header), nameColumns)
}

// shapes are a lottery's shapes, the oldest first. The first also serves for any date before it.
type shapes []datedShape

type datedShape struct {
	from time.Time
	shape
}

func shapesOf(lottery results.Lottery) shapes {
	highest := largestBall
	for _, era := range lottery.Eras {
		highest = max(highest, era.White.Highest(), era.Special.Highest())
	}
	var all shapes
	for _, era := range lottery.Eras {
		s := shape{white: era.White.Drawn, special: era.Special.Drawn, highest: highest}
		if all == nil {
			all = shapes{{shape: s}}
		} else if s != all[len(all)-1].shape {
			all = append(all, datedShape{era.From.Time(), s})
		}
	}
	if all == nil {
		return usualShape
	}
	return all
}

func (all shapes) on(date time.Time) shape {
	i := len(all) - 1
	for i > 0 && date.Before(all[i].from) {
		i--
	}
	return all[i].shape
}

// widest is the shape that a table needs columns for.
func (all shapes) widest() shape {
	return slices.MaxFunc(all, func(a, b datedShape) int { return a.white + a.special - b.white - b.special }).shape
}
