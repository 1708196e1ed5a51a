package games

import (
	"fmt"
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
