package lottery

import (
	"context"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// RightResult says which result counts for a date or, with no balls, that the date had no draw.
type RightResult struct {
	Lottery  string       `json:"lottery"`
	Date     results.Date `json:"date" format:"date"`
	White    []int        `json:"white,omitzero" doc:"Leave out both lists of balls to say that there was no draw."`
	Specials []int        `json:"specials,omitzero"`
	Nth      int          `json:"draw,omitzero" doc:"Which of a date's several draws, from 1. Needed only for balls that are not recorded yet, or to withdraw one draw of several."`
}

// Correct logs a correction, and gives the draw as it then stands. One that changes nothing is not logged again.
func (h *History) Correct(ctx context.Context, right RightResult, act house.Act) (none projections.Draw, err error) {
	lottery, err := h.Real(right.Lottery, "invalid_value")
	if err != nil {
		return none, err
	}
	result := results.Draw{Date: right.Date, White: slices.Sorted(slices.Values(right.White)), Specials: slices.Sorted(slices.Values(right.Specials))}
	if err := h.checkCorrection(lottery, result); err != nil {
		return none, err
	}
	unlock, err := h.lockHistory(ctx)
	if err != nil {
		return none, err
	}
	defer unlock()
	views, date := h.house.Views, right.Date.Time()
	var recorded []projections.Draw
	err = views.EachDraw(projections.DrawFilter{Lottery: lottery.Name, From: date, Until: date.AddDate(0, 0, 1)}, func(draw projections.Draw) error {
		recorded = append(recorded, draw)
		return nil
	})
	if err != nil {
		return none, err
	}
	slot, err := slotToCorrect(lottery.Calendar, recorded, result, right.Nth)
	if err != nil {
		return none, err
	}
	if !isSettled(recorded, result, slot) {
		correction := event.Correction{Lottery: lottery.Name, Result: event.ResultOf(string(result.Date), result.White, result.Specials)}
		correction.Draw = slot
		// Like an import, a correction is logged even if its caller goes away.
		corrected := &event.Event{Type: event.Corrected, By: act.By, Correction: &correction, Reason: act.Reason, Request: act.Key}
		if err := h.house.Record(context.WithoutCancel(ctx), corrected); err != nil {
			return none, err
		}
		if err := views.Sync(ctx); err != nil {
			return none, err
		}
	}
	return views.CountedResult(lottery.Name, date, slot)
}

func (h *History) checkCorrection(lottery results.Lottery, result results.Draw) error {
	if !result.Date.Valid() {
		return games.Invalid("invalid_value", "\"date\" must be a date such as 2026-01-31.")
	}
	era, inEra := lottery.EraOf(result)
	if !inEra {
		return games.Invalid("invalid_value", "The history of %s begins on %s.", lottery.Title, lottery.Eras[0].From)
	}
	if len(result.White)+len(result.Specials) > 2*results.MaxDrawn {
		return games.Invalid("invalid_value", "That is more balls than any draw has.")
	}
	if len(result.White) > 0 && len(result.Specials) == 0 && lottery.Eras[era].Special.Drawn > 0 {
		return games.Invalid("invalid_value", "This cannot be right: that is 0 %s balls where a draw has %d.", lottery.Words.OrUsual().Special, lottery.Eras[era].Special.Drawn)
	}
	if fault := h.impossible(lottery, result); fault != "" {
		return games.Invalid("invalid_value", "This cannot be right: %s.", fault)
	}
	return nil
}

// slotToCorrect works out which of a date's draws is meant. It is 0 for all of them.
func slotToCorrect(calendar results.Calendar, recorded []projections.Draw, result results.Draw, given int) (int, error) {
	day, slots := newDay(), max(calendar.DrawsOn(result.Date), 1)
	for _, draw := range recorded {
		day.add(resultOf(draw), draw.Slot(), draw.Standing)
		slots = max(slots, draw.Slot())
	}
	most := slots
	if !calendar.Covers(result.Date) && len(recorded) > 0 {
		most = min(slots+1, results.MaxDrawsADate)
	}
	same, isRecorded := day.entries[result.Numbers()]
	switch {
	case given > most && most == 1:
		return 0, games.Invalid("invalid_value", "%s had one draw, so leave out \"draw\".", result.Date)
	case given < 0 || given > most:
		return 0, games.Invalid("invalid_value", "\"draw\" must be from 1 to %d on %s.", most, result.Date)
	case len(result.White) == 0 && len(recorded) == 0 && calendar.Covers(result.Date) && calendar.DrawsOn(result.Date) == 0:
		return 0, games.Refuse("nothing_to_correct", "Neither the history nor the calendar has a draw on %s, a %s.", result.Date, result.Date.Time().Weekday())
	case len(result.White) == 0 && slots == 1:
		return 0, nil
	case len(result.White) == 0:
		return given, nil
	case given != 0 && isRecorded && same.standing == projections.Counts && same.slot != given:
		return 0, games.Refuse("already_counts", "%s already counts as draw %d of %s.", result.Numbers(), same.slot, result.Date)
	case given != 0:
		return given, nil
	case isRecorded:
		return same.slot, nil
	case slots == 1 || len(day.counts) == 0:
		return 1, nil
	}
	return 0, games.Invalid("invalid_value", "%s had %d draws. Say with \"draw\" which of them this is.", result.Date, slots)
}

// isSettled reports whether the same correction is already recorded, and no result disputes it.
func isSettled(recorded []projections.Draw, result results.Draw, slot int) (settled bool) {
	for _, draw := range recorded {
		if draw.Standing == projections.Replaced || slot != 0 && draw.Slot() != 0 && draw.Slot() != slot {
			continue
		}
		if draw.Correction == nil || resultOf(draw).Numbers() != result.Numbers() || slot == 0 && draw.Slot() != 0 {
			return false
		}
		settled = true
	}
	return settled
}
