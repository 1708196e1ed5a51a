package deal

import (
	"testing"

	"github.com/baize/baize/games"
)

func TestOffersAreRoundedOnceAndHalfUp(t *testing.T) {
	for _, c := range []struct {
		name      string
		banker    Banker
		board     *board
		remaining amounts
		want      games.Cents
	}{
		{"half a unit goes up", MeanBanker, us, amounts{5_00, 10_00}, 8_00},
		{"half a unit goes up from an even unit too", MeanBanker, us, amounts{50_00, 75_00}, 63_00},
		{"less than half goes down", MeanBanker, us, amounts{1_00, 5_00, 10_00}, 5_00},
		{"below 1.00 half a cent goes up", MeanBanker, us, amounts{1, 1_00}, 51},
		{"below 1.00 the cents are kept", MeanBanker, uk, amounts{50, 1_00}, 75},
		{"just above 1.00 they are not", MeanBanker, uk, amounts{1, 10, 50, 1_00, 5_00}, 1_00},
		{"1.495 is not first made 1.50", MeanBanker, us, amounts{1_49, 1_50}, 1_00},
		{"the ratio multiplies the exact mean", ShowBanker, uk, amounts{1_00, 10_00}, 4_00},
		{"the ratio can bring an offer below 1.00", ShowBanker, uk, amounts{1_00, 1_50}, 85},
		{"the least offer is above nothing", ShowBanker, uk, amounts{1, 10}, 4},
		{"the last US offer is above the mean", ShowBanker, us, amounts{750_000_00, 1_000_000_00}, 889_875_00},
		{"the ratio lands on an exact half", ShowBanker, us, amounts{250_00, 750_00}, 509_00},
	} {
		if got := c.banker.offer(c.board, c.remaining); got != c.want {
			t.Errorf("%s: the offer on %v is %v, want %v", c.name, c.remaining, got, c.want)
		}
	}
}
