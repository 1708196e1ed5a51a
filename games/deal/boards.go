package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

// board is one country's version of the show.
type board struct {
	name     string
	currency string
	amounts  amounts
	// rounds open all but two of the cases.
	rounds []round
}

// round is a run of opened cases that ends with an offer.
type round struct {
	opens int
	// ratio is the share of the mean that the real show offers, in thousandths.
	ratio int64
}

var (
	us = &board{
		name: "us", currency: "$",
		amounts: amounts{
			1, 1_00, 5_00, 10_00, 25_00, 50_00, 75_00, 100_00, 200_00, 300_00, 400_00, 500_00, 750_00,
			1_000_00, 5_000_00, 10_000_00, 25_000_00, 50_000_00, 75_000_00, 100_000_00,
			200_000_00, 300_000_00, 400_000_00, 500_000_00, 750_000_00, 1_000_000_00,
		},
		rounds: []round{{6, 117}, {5, 236}, {4, 379}, {3, 539}, {2, 667}, {1, 763}, {1, 896}, {1, 956}, {1, 1017}},
	}
	uk = &board{
		name: "uk", currency: "£",
		amounts: amounts{
			1, 10, 50, 1_00, 5_00, 10_00, 50_00, 100_00, 250_00, 500_00, 750_00,
			1_000_00, 3_000_00, 5_000_00, 10_000_00, 15_000_00, 20_000_00, 35_000_00,
			50_000_00, 75_000_00, 100_000_00, 250_000_00,
		},
		rounds: []round{{5, 233}, {3, 337}, {3, 412}, {3, 454}, {3, 533}, {3, 680}},
	}
)

func boardNamed(name string) (*board, error) {
	for _, b := range [...]*board{us, uk} {
		if b.name == name {
			return b, nil
		}
	}
	return nil, games.Invalid("invalid_option", "There is no board %.40q. Choose us or uk.", name)
}

// progress gives the round, from 1, in which only these amounts remain, and how many more cases it
// opens. A round lasts until a case of the next is opened, so that its offer belongs to it.
func (b *board) progress(remaining amounts) (number, toOpen int) {
	toOpen = len(remaining) - len(b.amounts)
	for i, r := range b.rounds {
		toOpen += r.opens
		if toOpen >= 0 {
			return i + 1, toOpen
		}
	}
	return len(b.rounds), 0
}

// roundEnds gives how many cases are open at the end of each round.
func (b *board) roundEnds() (ends []int) {
	open := 0
	for _, r := range b.rounds {
		open += r.opens
		ends = append(ends, open)
	}
	return ends
}

// amounts are ascending and never empty. They are never changed in place, so every game can start
// from its board's own.
type amounts []games.Cents

func (a amounts) has(amount games.Cents) bool { return slices.Contains(a, amount) }

func (a amounts) with(amount games.Cents) amounts {
	at, _ := slices.BinarySearch(a, amount)
	return slices.Insert(slices.Clone(a), at, amount)
}

func (a amounts) without(amount games.Cents) amounts {
	at := slices.Index(a, amount)
	if at < 0 || len(a) == 1 {
		// Only a forged fact asks for this. Failing now, while it is applied, is an error to the
		// log's reader; dividing by no amounts later, in a view, would be a crash.
		panic("the amount " + amount.String() + " cannot leave play")
	}
	return slices.Concat(a[:at], a[at+1:])
}
