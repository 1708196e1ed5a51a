package replay

import (
	"maps"
	"reflect"
	"testing"

	"github.com/baize/baize/games"
)

type round struct {
	Stake games.Cents `json:"stake"`
	Bets  []bet       `json:"bets"`
}

type bet struct {
	Paid   games.Cents `json:"paid"`
	Replay *round      `json:"replay"`
}

func TestAmountsAreFoundInTypesThatHoldEachOther(t *testing.T) {
	if got := amountsIn(reflect.TypeFor[round]()); !maps.Equal(got, amounts{"stake": true, "paid": true}) {
		t.Errorf("the amounts are %v", got)
	}
}
