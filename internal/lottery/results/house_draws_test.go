package results

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRankingAHousesDrawsAgreesWithCheckingEach(t *testing.T) {
	lottery := Lottery{Unscheduled: true, Eras: []Era{{Name: "small", White: Pool{Balls: 12, Drawn: 5}, Special: Pool{Balls: 3, Drawn: 1}}}}
	random := rand.New(rand.NewPCG(3, 4))
	draws := make([]HouseDraw, 2000)
	for i := range draws {
		draws[i] = HouseDraw{ID: fmt.Sprint(i), Era: "small", ClosesAt: int64(i) * 86_400_000, Mega: uint8(1 + random.IntN(3))}
		for place, ball := range slices.Sorted(slices.Values(random.Perm(12)[:5])) {
			draws[i].White[place] = uint8(ball + 1)
		}
	}
	for _, specials := range []string{"2", ""} {
		for _, most := range []int{1, 40, 5000} {
			checker, err := NewChecker(lottery, "1,3,5,7,12", specials)
			if err != nil {
				t.Fatal(err)
			}
			got := checker.Rank(draws, most)
			for _, draw := range draws {
				checker.Add(draw.Draw())
			}
			want := checker.Finish()
			want.Items = want.Items[:min(most, len(want.Items))]
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("the best %d with the mega ball %q: %s", most, specials, diff)
			}
		}
	}
}
