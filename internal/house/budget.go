package house

import (
	"context"
	"time"
)

// Budget limits what a caller's requests add to the disk. Its methods run on the writer's goroutine, so that
// requests which queue together cannot overspend, and one whose caller has hung up is still counted.
type Budget interface {
	Check(now time.Time) error
	Spend(bytes int, now time.Time)
}

type budgetKey struct{}

// WithBudget returns a context in which requests to the house are held to a budget.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// An event takes at most lineCopies times its line on disk, in the log and the views, and eventOverhead
// for its commit's checkpoint, its other rows and their indexes.
const (
	lineCopies    = 2.25
	eventOverhead = 700
	// endingBytes is counted when a game starts, for the event with which the house ends it if its player does not.
	endingBytes = 2500
	// dealBytes is counted for each sealed deck that the house has dealt by itself since the last move that was counted at its
	// table, up to mostDealsOwed. So a newcomer pays for few of the hands that members have played there.
	dealBytes     = 15_000
	mostDealsOwed = 25
)

// decideWithin decides a request, and counts its events against the budget of its context, if that has one.
func (t *Term) decideWithin(ctx context.Context, r request) error {
	budget, limited := ctx.Value(budgetKey{}).(Budget)
	if !limited {
		return t.withRules(r.by, r.decide)
	}
	if err := budget.Check(t.now.Time()); err != nil {
		return err
	}
	eventsBefore, bytesBefore := t.writer.Gathered()
	changesBefore := len(t.changes)
	err := t.withRules(r.by, r.decide)
	events, bytes := t.writer.Gathered()
	cost := int(lineCopies*float64(bytes-bytesBefore)) + eventOverhead*(events-eventsBefore)
	for _, game := range t.changes[changesBefore:] {
		if game.Version() == 1 {
			cost += endingBytes
		}
		if begun := game.Secrets.Current.Number; begun > 0 {
			live, _ := t.games.get(game.ID())
			cost += dealBytes * min(begun-live.dealsCounted, mostDealsOwed)
			live.dealsCounted = begun
		}
	}
	budget.Spend(cost, t.now.Time())
	return err
}
