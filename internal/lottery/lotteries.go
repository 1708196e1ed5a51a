package lottery

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// Real finds a real lottery by its name. The refusal of an unknown name has the given code.
func (h *History) Real(name, code string) (results.Lottery, error) {
	if lottery, ok := h.Lotteries.Named(name); ok {
		return lottery, nil
	}
	if name != projections.HouseLottery && name != projections.PrivateLottery {
		if stored, _ := h.house.Views.HasResults(name); stored { // the name is refused either way, so an error changes only the wording
			return results.Lottery{}, games.Invalid(code, "The results of %q are kept, but this server was started without that lottery's --lottery-file.", name)
		}
	}
	return results.Lottery{}, games.Invalid(code, "\"lottery\" must be a real lottery that this server knows, not %.40q. It knows %s; serve --lottery-file adds another.",
		name, h.Lotteries.Names())
}

// named finds a real lottery or the house's own.
func (h *History) named(name string) (results.Lottery, error) {
	if name == projections.HouseLottery {
		return houseLottery(), nil
	}
	return h.Real(name, "invalid_parameter")
}

// houseLottery has an era for each set of rules.
func houseLottery() results.Lottery {
	lottery := results.Lottery{Name: projections.HouseLottery, Title: "The house's draws", Unscheduled: true}
	for _, plan := range lotto.Plans() {
		lottery.Eras = append(lottery.Eras, results.Era{
			Name: plan.Name, White: results.Pool{Balls: plan.WhitePool, Drawn: lotto.WhiteBalls}, Special: results.Pool{Balls: plan.MegaPool, Drawn: 1},
		})
	}
	return lottery
}

// WithResults lists the real lotteries for which anything is recorded.
func (h *History) WithResults() (some results.Lotteries, err error) {
	for _, lottery := range h.Lotteries {
		if has, err := h.house.Views.HasResults(lottery.Name); err != nil {
			return nil, err
		} else if has {
			some = append(some, lottery)
		}
	}
	return some, nil
}

// Stretch is some of a lottery's history.
type Stretch struct {
	Lottery results.Lottery
	Filter  projections.DrawFilter
}

// Stretch picks the draws of a period, within an era if one is named. Either bound may be zero.
func (h *History) Stretch(name, era string, from, until time.Time) (Stretch, error) {
	lottery, err := h.named(name)
	s := Stretch{lottery, projections.DrawFilter{Lottery: name, From: from, Until: until}}
	if err != nil || era == "" {
		return s, err
	}
	names := lo.Map(lottery.Eras, func(e results.Era, _ int) string { return cmp.Or(e.Name, string(e.From)) })
	i := slices.Index(names, era)
	switch {
	case i < 0:
		return s, games.Invalid("invalid_parameter", "\"era\" must be one of %s, not %.40q.", strings.Join(names, ", "), era)
	case lottery.Unscheduled:
		s.Filter.Rules = era
		return s, nil
	}
	if first := lottery.Eras[i].From.Time(); from.Before(first) {
		s.Filter.From = first
	}
	if i+1 < len(names) {
		if next := lottery.Eras[i+1].From.Time(); until.IsZero() || until.After(next) {
			s.Filter.Until = next
		}
	}
	return s, nil
}

// resultOf gives a real lottery's stored draw as an audit takes it.
func resultOf(draw projections.Draw) results.Draw {
	return results.Draw{Date: results.Date(draw.Date), White: slices.Sorted(slices.Values(draw.White)), Specials: draw.Specials, Source: draw.Source}
}

// claim says which balls a recorded result has, and which source gave them.
func claim(draw results.Draw) string {
	if len(draw.White) == 0 {
		return "staff said that there was no draw"
	}
	return draw.Place() + " has " + draw.Numbers()
}
