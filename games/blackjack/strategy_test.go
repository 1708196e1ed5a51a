package blackjack_test

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"testing"

	bj "github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

func TestTheBotPlaysTheChartsOfAnExactAnalyser(t *testing.T) {
	letters := map[byte]bj.Move{'H': hit, 'S': stand, 'P': split, 'D': double, 'R': surrender, 'h': hit, 's': stand, 'p': split}
	number := func(text string) int {
		if text == "A" {
			return 11
		}
		n, _ := strconv.Atoi(text)
		return n
	}
	for _, table := range []string{"classic", "vegas", "vegas_h17"} {
		rows, err := csv.NewReader(bytes.NewReader(gametest.ReadReference(t, "blackjack/strategy-"+table+".csv"))).ReadAll()
		if err != nil || len(rows) < 280 {
			t.Fatalf("%d rows: %v", len(rows), err)
		}
		for _, row := range rows[1:] {
			parts := regexp.MustCompile(`^([a-z]+)(\w+)$`).FindStringSubmatch(row[0])
			hand := bj.HandView{Total: number(parts[2]), Soft: parts[1] == "soft"}
			legal := []bj.Move{hit, stand}
			if parts[1] == "pair" {
				rank := (hand.Total-1)%10 + 1
				hand = bj.HandView{Cards: []cards.Card{cards.Of(cards.Rank(rank), 0)}, Total: max(2*rank, 12*(1/rank)), Soft: rank == 1}
				legal = append(legal, split)
			}
			view := bj.View{Table: table, Phase: bj.Playing, Dealer: bj.DealerView{Total: number(row[1])}, Hands: []bj.HandView{hand}}
			if got, want := (bj.Rules{}).Bot(view, legal), letters[row[2][len(row[2])-1]]; got != want {
				t.Errorf("%s, %v, without doubling or surrender: %s", table, row, got.Type)
			}
			if table != "classic" {
				legal = append(legal, double, surrender)
			} else if hand.Total <= 11 && hand.Total >= 9 {
				legal = append(legal, double)
			}
			if got, want := (bj.Rules{}).Bot(view, legal), letters[row[2][0]]; got != want {
				t.Errorf("%s, %v: %s", table, row, got.Type)
			}
		}
	}
}
