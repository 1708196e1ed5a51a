package games

import (
	"fmt"
	"slices"

	"github.com/samber/lo"
)

// Catalog is every version of every game that a house can run or replay.
type Catalog []Kind

// Current lists the newest version of each game, which is the one that new games use.
func (c Catalog) Current() []Kind {
	return lo.Filter(c, func(k Kind, _ int) bool {
		newest, _ := c.Newest(k.About().Kind)
		return newest == k
	})
}

// Startable lists those of Current that a player can start.
func (c Catalog) Startable() []Kind {
	return slices.DeleteFunc(c.Current(), func(k Kind) bool { return k.About().HouseOnly })
}

// Newest finds the rules under which a new game of this kind starts.
func (c Catalog) Newest(name string) (Kind, error) {
	var newest Kind
	for _, k := range c {
		about := k.About()
		if about.Kind == name && (newest == nil || about.Version > newest.About().Version) {
			newest = k
		}
	}
	if newest == nil {
		names := lo.UniqMap(c, func(k Kind, _ int) string { return k.About().Kind })
		return nil, Invalid("unknown_kind", "There is no game %.60q. The kinds are %q.", name, names)
	}
	return newest, nil
}

// Find finds the rules under which a stored game was played.
func (c Catalog) Find(name string, version int) (Kind, error) {
	for _, k := range c {
		if about := k.About(); about.Kind == name && about.Version == version {
			return k, nil
		}
	}
	return nil, &UnknownRulesError{Kind: name, Version: version}
}

// UnknownRulesError says that a game was played under rules that this program does not have.
type UnknownRulesError struct {
	Kind    string
	Version int
}

func (e *UnknownRulesError) Error() string {
	return fmt.Sprintf("this program does not know version %d of the rules of %q; use a newer Baize, or one with them in its catalog", e.Version, e.Kind)
}
