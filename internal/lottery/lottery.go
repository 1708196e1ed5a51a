// Package lottery imports and corrects the results of real lotteries, and audits a history of results.
package lottery

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/lottery/results"
)

// History is the results that a house has recorded, of real lotteries and of its own draws.
type History struct {
	// Lotteries are the real ones whose results the house takes.
	Lotteries results.Lotteries

	house house.Writer
	// importing makes each import or correction see the whole of the one before.
	importing sync.Mutex
	reports   *lru.Cache[historyAt, results.Report]
	counted   *lru.Cache[historyAt, results.Counted]
	own       ownDraws
}

// New makes the History of a house. Without lotteries, it has the built-in ones.
func New(w house.Writer, lotteries results.Lotteries) *History {
	if lotteries == nil {
		lotteries = results.BuiltIn()
	}
	// These fail only for a size below 1.
	reports, _ := lru.New[historyAt, results.Report](16)
	counted, _ := lru.New[historyAt, results.Counted](4)
	return &History{Lotteries: lotteries, house: w, reports: reports, counted: counted}
}
