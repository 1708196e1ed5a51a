package deal_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
)

// The offers are those of 82 US games, from the record kept by Nathan Cooper Jones.
func TestRealOffersAreNearerTheRatiosThanTheMean(t *testing.T) {
	rows, err := csv.NewReader(bytes.NewReader(gametest.ReadReference(t, "deal/us-offers.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var (
		g                       *tracker
		current                 string
		meanErrors, ratioErrors []float64
	)
	for _, row := range rows[1:] {
		field := func(name string) string { return row[slices.Index(rows[0], name)] }
		if field("game") != current {
			g, current = track(t, "us"), field("game")
		}
		// A game in the record can lack a round, so the board is matched to "remaining" and not "opened".
		remaining, before := parseAmounts(t, field("remaining")), g.View()
		for _, amount := range before.Amounts {
			if slices.Contains(before.Remaining, amount) != slices.Contains(remaining, amount) {
				g.Play(toggle(amount))
			}
		}
		g.Play(record(parseAmounts(t, field("offer"))[0]))

		view := g.View()
		offer := view.Offers[len(view.Offers)-1]
		if strconv.Itoa(offer.Round) != field("round") || !slices.Equal(view.Remaining, remaining) {
			t.Fatalf("%v is tracked as round %d with %v", row, offer.Round, view.Remaining)
		}
		if offer.Round >= 2 {
			meanErrors = append(meanErrors, percentError(offer.Mean, offer.Cents))
			ratioErrors = append(ratioErrors, percentError(offer.Prediction, offer.Cents))
		}
	}
	mean, ratios := median(meanErrors), median(ratioErrors)
	t.Logf("over %d offers the median error is %.2f%% for the mean and %.2f%% for the ratios", len(meanErrors), mean, ratios)
	if math.Round(mean) != 52 || math.Round(ratios) != 15 {
		t.Error("want 52% and 15%")
	}
}

func parseAmounts(t *testing.T, text string) []games.Cents {
	t.Helper()
	var amounts []games.Cents
	for word := range strings.FieldsSeq(text) {
		dollars, err := strconv.ParseFloat(word, 64)
		if err != nil {
			t.Fatal(err)
		}
		amounts = append(amounts, games.Cents(math.Round(dollars*100)))
	}
	return amounts
}

func percentError(guess, actual games.Cents) float64 {
	return 100 * math.Abs(float64(guess-actual)) / float64(actual)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
