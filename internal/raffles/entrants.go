package raffles

import (
	"context"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/projections"
)

// Source says where a raffle's labels are.
type Source string

// The sources.
const (
	FromPlayers Source = "players"
	FromList    Source = "list"
	Erased      Source = "erased"
)

// listOf gives the name under which a raffle's labels are kept, which a redraw shares with the first. It is empty where players entered.
func (r *Raffles) listOf(ctx context.Context, found projections.Raffle) (string, error) {
	first, err := r.state(ctx, found.First())
	if err != nil || first.Terms().List == nil {
		return "", err
	}
	return first.Terms().List.Hash, nil
}

// Entrants gives a raffle's entries so far, numbered as its winners are, with their labels unless those have been erased.
func (r *Raffles) Entrants(ctx context.Context, found projections.Raffle) ([]Labelled, Source, error) {
	state, err := r.state(ctx, found.ID)
	if err != nil {
		return nil, "", err
	}
	list, _ := state.Entries()
	return r.label(ctx, found, list)
}

// EntrantsAsShown is Entrants with the numbers that the pages give. Those differ only in a redraw under version 1
// of the rules, whose sealed list and winners count from 1 again, while its pages go by the first raffle's list.
func (r *Raffles) EntrantsAsShown(ctx context.Context, found projections.Raffle) ([]Labelled, error) {
	all, _, err := r.Entrants(ctx, found)
	if err != nil || found.Redraw == nil || found.Number != 0 {
		return all, err
	}
	first, err := r.Entries(ctx, found.First())
	numbers := lo.SliceToMap(first, func(e raffle.Entry) (string, int64) { return e.Who, e.Number })
	for i := range all {
		all[i].Number = numbers[all[i].Who]
	}
	return all, err
}

// Winner is a prize with whoever won it.
type Winner struct {
	raffle.Winner
	Text   string         `json:"text" doc:"The prize's."`
	Label  string         `json:"label,omitzero" doc:"As on the organiser's list, or a player's name. A list's label is left out for an auditor, and once erased."`
	Player games.PlayerID `json:"player,omitzero"`
	// RedrawnIn is empty again if that redraw is voided.
	RedrawnIn games.ID `json:"redrawn_in,omitzero" doc:"Set if this winner has lost the prize: the redraw that gives it out again."`
}

// Winners gives a raffle's winners by label.
func (r *Raffles) Winners(ctx context.Context, found projections.Raffle) ([]Winner, Source, error) {
	state, err := r.state(ctx, found.ID)
	if err != nil {
		return nil, "", err
	}
	family, err := r.family(found.First())
	if err != nil {
		return nil, "", err
	}
	won := state.WinningEntries()[:len(found.Winners)]
	labelled, source, err := r.label(ctx, found, won)
	winners := make([]Winner, len(labelled))
	for i, entrant := range labelled {
		winners[i] = Winner{found.Winners[i], state.Terms().Prizes[i], entrant.Label, entrant.Player(), family.RedrawnIn(found.ID, i+1)}
	}
	return winners, source, err
}

func (r *Raffles) label(ctx context.Context, found projections.Raffle, list raffle.List) ([]Labelled, Source, error) {
	name, err := r.listOf(ctx, found)
	if err != nil {
		return nil, "", err
	}
	labelled, places := make([]Labelled, len(list)), make(map[string][]int, len(list))
	for i, entry := range list {
		labelled[i].Entry, places[entry.Who] = entry, append(places[entry.Who], i)
		if name == "" {
			labelled[i].Label = r.accounts.Name(entry.Player())
		}
	}
	switch {
	case name == "":
		return labelled, FromPlayers, nil
	case !r.accounts.HasList(name):
		return labelled, Erased, nil
	case len(list) == 0:
		return labelled, FromList, nil
	}
	err = labels(r.accounts.List(name)).each(ctx, func(entrant Labelled) {
		for _, at := range places[entrant.Who] {
			labelled[at].Label, labelled[at].Salt = entrant.Label, entrant.Salt
		}
		delete(places, entrant.Who)
	})
	return labelled, FromList, err
}

// Erase takes the labels and salts of a raffle and its redraws off the disk. It calls record first, if there are any to erase.
func (r *Raffles) Erase(ctx context.Context, id games.ID, record func() error) error {
	return r.change(ctx, func(ctx context.Context) error {
		found, err := r.Find(id)
		if err != nil {
			return err
		}
		family, err := r.family(found.First())
		if err != nil {
			return err
		}
		name, err := r.listOf(ctx, found)
		switch {
		case err != nil:
			return err
		case name == "":
			return games.Refuse("no_labels", "Players entered this raffle themselves, so it keeps no labels.")
		case family.Live:
			return games.Refuse("raffle_live", "Without the labels nobody could tell who wins. Wait for the draw, or void the raffle first.")
		case r.accounts.HasList(name):
			if err := record(); err != nil {
				return err
			}
		}
		return r.accounts.EraseList(ctx, name)
	})
}
