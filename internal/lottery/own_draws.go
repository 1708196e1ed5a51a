package lottery

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// finished is some of the house's finished draws. Each list is in the order of their closes.
type finished struct {
	drawn []results.HouseDraw
	// troubles are the findings of those that were void or late.
	troubles []results.Finding
}

// ownDraws keeps all of the house's finished draws, so that a reader reads from the views only those that have ended since the last.
type ownDraws struct {
	mu sync.Mutex
	// generation is that of the views, and through the seq up to which they have been read.
	generation, through int64
	// byRules has every draw under "" too.
	byRules map[string]finished
}

func drawClose(d results.HouseDraw) int64  { return d.ClosesAt }
func findingClose(f results.Finding) int64 { return f.ClosesAt.UnixMilli() }

// ownDrawsIn gives the finished draws of a stretch. The caller only reads them.
func (h *History) ownDrawsIn(ctx context.Context, f projections.DrawFilter) (finished, error) {
	for {
		all, added, err := h.readOwnDraws(f.Rules)
		if err != nil || added == 0 {
			return finished{within(all.drawn, f, drawClose), within(all.troubles, f, findingClose)}, err
		}
		if err := games.YieldAfter(ctx, added*drawCost); err != nil {
			return finished{}, err
		}
	}
}

// readOwnDraws adds the next few draws that have ended, and gives all that are known under some rules.
func (h *History) readOwnDraws(rules string) (all finished, added int, err error) {
	own := &h.own
	own.mu.Lock()
	defer own.mu.Unlock()
	if generation := h.house.Views.Generation(); own.byRules == nil || own.generation != generation {
		own.generation, own.through, own.byRules = generation, 0, map[string]finished{}
	}
	ended, err := h.house.Views.DrawsEndedAfter(own.through)
	more := map[string]finished{}
	for _, draw := range ended {
		own.through = draw.EndedSeq
		for _, rules := range []string{"", draw.Rules} {
			more[rules] = more[rules].with(draw)
		}
	}
	for rules, some := range more {
		known := own.byRules[rules]
		own.byRules[rules] = finished{merge(known.drawn, some.drawn, drawClose), merge(known.troubles, some.troubles, findingClose)}
	}
	return own.byRules[rules], len(ended), err
}

func (f finished) with(draw projections.Draw) finished {
	if finding, troubled := trouble(draw, draw.At.Time()); troubled {
		f.troubles = append(f.troubles, finding)
	}
	if draw.State == projections.DrawDrawn {
		small := results.HouseDraw{ID: string(draw.ID), Era: draw.Rules, ClosesAt: int64(draw.ClosesAt), Mega: uint8(draw.Mega)}
		for i, ball := range slices.Sorted(slices.Values(draw.White)) {
			small.White[i] = uint8(ball)
		}
		f.drawn = append(f.drawn, small)
	}
	return f
}

// merge adds to a sorted list without changing what earlier readers have of it. A draw mostly ends in the order of its close.
func merge[T any](known, more []T, closeOf func(T) int64) []T {
	byClose := func(a, b T) int { return cmp.Compare(closeOf(a), closeOf(b)) }
	slices.SortStableFunc(more, byClose)
	if len(known) == 0 || len(more) == 0 || byClose(known[len(known)-1], more[0]) <= 0 {
		return append(known, more...)
	}
	unchanged, _ := slices.BinarySearchFunc(known, more[0], byClose)
	all := slices.Concat(known, more)
	slices.SortStableFunc(all[unchanged:], byClose)
	return all
}

func within[T any](all []T, f projections.DrawFilter, closeOf func(T) int64) []T {
	firstAt := func(place int64) int {
		at, _ := slices.BinarySearchFunc(all, place, func(item T, place int64) int { return cmp.Compare(closeOf(item), place) })
		return at
	}
	low, high := f.Places()
	return all[firstAt(low):firstAt(max(low, high))]
}

// auditOwn audits the house's draws, and lists those that were void or late.
func (h *History) auditOwn(ctx context.Context, history results.File, f projections.DrawFilter) (results.Report, error) {
	own, err := h.ownDrawsIn(ctx, f)
	if err := cmp.Or(err, games.YieldAfter(ctx, len(own.drawn)*findingCost)); err != nil {
		return results.Report{}, err
	}
	history.Draws = make([]results.Draw, len(own.drawn))
	for i, draw := range own.drawn {
		history.Draws[i] = draw.Draw()
	}
	report := results.Audit(history.Lottery, []results.File{history})
	report.Findings = append(report.Findings, own.troubles...)
	return report, nil
}
