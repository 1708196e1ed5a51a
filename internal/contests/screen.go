package contests

import (
	"cmp"
	"context"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
)

// mostListed is the length of a Screening's list.
const mostListed = 20

// Screening lists the entries whose choices were most unlikely without knowing the deal.
type Screening struct {
	Items   []UnlikelyEntry `json:"items" doc:"Up to 20 with a chance of 1 in 10 or less, the most unlikely first."`
	Entries int             `json:"entries" doc:"How many were looked at. Times an entry's chance, it bounds how many honest ones would look as unlikely."`
}

// UnlikelyEntry is one entry with its evidence.
type UnlikelyEntry struct {
	Player  games.PlayerID `json:"player"`
	Name    string         `json:"name"`
	Game    games.ID       `json:"game"`
	Flagged bool           `json:"flagged" doc:"Its chance is 1 in 1,000 or less."`
	games.Evidence
	contest.Ruling
}

type screenKey struct {
	id         games.ID
	generation int64
}

var errStillSecret = games.Refuse("contest_open", "The evidence would give the deal away, so it waits until the contest closes.")

// Screen weighs the entries of a closed contest. The caller may change the answer, and fills in its names.
func (c *Contests) Screen(ctx context.Context, id games.ID) (Screening, error) {
	key := screenKey{id, c.house.Views.Generation()}
	screening, known := c.screened.Get(key)
	if !known {
		var err error
		if screening, err = c.screen(ctx, id); err != nil {
			return Screening{}, err
		}
		c.screened.Add(key, screening)
	}
	screening.Items = slices.Clone(screening.Items)
	for i, item := range screening.Items {
		entry, err := c.house.Views.EntryOf(id, item.Player)
		if err != nil || entry == nil {
			return Screening{}, cmp.Or[error](err, errNoContest)
		}
		screening.Items[i].Ruling = entry.Ruling
	}
	return screening, nil
}

func (c *Contests) screen(ctx context.Context, id games.ID) (screening Screening, err error) {
	found, err := c.Find(id)
	if err != nil {
		return screening, err
	}
	if !found.Over {
		return screening, errStillSecret
	}
	entries, err := c.house.Views.Entries(id)
	for _, entry := range entries {
		evidence, err := c.coach.Screen(ctx, entry.Game)
		if err != nil {
			return screening, err
		}
		if evidence.Chance <= games.ListedAt {
			screening.Items = append(screening.Items, UnlikelyEntry{Player: entry.Player, Game: entry.Game, Flagged: evidence.Chance <= games.FlaggedAt, Evidence: evidence})
		}
	}
	slices.SortStableFunc(screening.Items, func(a, b UnlikelyEntry) int { return cmp.Compare(a.Chance, b.Chance) })
	return Screening{Items: screening.Items[:min(len(screening.Items), mostListed)], Entries: len(entries)}, err
}
