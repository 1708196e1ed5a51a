package deal

import "github.com/baize/baize/games"

// Banker is a way of making offers.
type Banker string

// The bankers. Both know only which amounts are in play, the one in the player's case included.
const (
	MeanBanker Banker = "mean"
	ShowBanker Banker = "show"
)

const (
	// fullRatio is the whole mean, in the thousandths of a round's ratio.
	fullRatio = 1000
	// unit is a dollar or a pound.
	unit = 1_00
)

// offer is what the banker bids when only these amounts remain: rounded half up to a whole unit, or
// to the cent below one unit. It stays an exact fraction until then, since rounding the mean first
// could carry an offer over a half.
func (b Banker) offer(on *board, remaining amounts) games.Cents {
	ratio := int64(fullRatio)
	if b == ShowBanker {
		number, _ := on.progress(remaining)
		ratio = on.rounds[number-1].ratio
	}
	numerator, denominator := remaining.sum()*ratio, int64(len(remaining))*fullRatio
	if numerator < unit*denominator {
		return games.Cents(halfUp(numerator, denominator))
	}
	return games.Cents(halfUp(numerator, denominator*unit) * unit)
}

// mean is rounded half up to the cent. It is for showing: no offer is worked out from it.
func (a amounts) mean() games.Cents { return games.Cents(halfUp(a.sum(), int64(len(a)))) }

func (a amounts) sum() int64 {
	var sum int64
	for _, amount := range a {
		sum += int64(amount)
	}
	return sum
}

// halfUp divides positive numbers to the nearest whole one, a half going up.
func halfUp(numerator, denominator int64) int64 {
	return (2*numerator + denominator) / (2 * denominator)
}
