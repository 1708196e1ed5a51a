package games

import (
	"fmt"
	"math"
	"strconv"
)

// Cents is an amount of play money.
type Cents int64

// What a player starts with, and the balance under which they may start again.
const (
	StartingBalance Cents = 200_00
	RefillBelow     Cents = 10_00
)

// String writes the amount for people: 1,234.50.
func (c Cents) String() string {
	sign, size := "", uint64(c)
	if c < 0 {
		sign, size = "-", -size
	}
	whole := strconv.FormatUint(size/100, 10)
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	return fmt.Sprintf("%s%s.%02d", sign, whole, size%100)
}

// MaxCents is the most that Cents can count.
const MaxCents Cents = math.MaxInt64

// PlusCapped adds, and stops at MaxCents. No wallet comes near that, but a sum over all of them can.
func (c Cents) PlusCapped(more Cents) Cents {
	if more > 0 && c > MaxCents-more {
		return MaxCents
	}
	return c + more
}
