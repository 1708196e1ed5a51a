package gametest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/dealer"
)

// place is one card, die or secret move, whatever its value.
type place struct {
	// clientSeed is empty in the shuffles of the game's opener alone.
	clientSeed, label string
	at                int
	// deal is set for a card of a sealed deck, and version for a secret move.
	deal, version int
}

func (p place) String() string {
	switch {
	case p.version != 0:
		return fmt.Sprintf("the secret move of event %d", p.version)
	case p.deal != 0:
		return fmt.Sprintf("place %d of deal %d", p.at, p.deal)
	}
	return fmt.Sprintf("place %d of the shuffle %q", p.at, p.label)
}

func (p place) isSealed() bool { return p.deal != 0 || p.version != 0 }

// placesIn lists the sealed cards and secret moves that were opened.
func placesIn(opened *event.Sealed) (places []place) {
	if opened == nil {
		return nil
	}
	for _, card := range opened.Cards {
		places = append(places, place{deal: card.Deal, at: card.Place})
	}
	for _, key := range opened.Keys {
		places = append(places, place{version: key.Version})
	}
	return places
}

// watched notes the places at which the rules look.
type watched struct {
	chance     games.Chance
	clientSeed string
	read       *[]place
}

func watch(chance games.Chance) watched { return watched{chance: chance, read: new([]place)} }

func (w watched) At(label string, n, at int) int {
	*w.read = append(*w.read, place{clientSeed: w.clientSeed, label: label, at: at})
	return w.chance.At(label, n, at)
}

func (w watched) For(clientSeed string) games.Chance {
	return watched{w.chance.For(clientSeed), clientSeed, w.read}
}

// watchedPeek also serves sealed decks and secret moves, of which the peek keeps its own record.
type watchedPeek struct {
	watched
	peek *dealer.Peek
}

func (w watchedPeek) Deal(number int) games.Chance { return w.peek.Deal(number) }

func (w watchedPeek) Secret(version int) ([]byte, error) { return w.peek.Secret(version) }

// look gives the places that ask reads. Only a Private game is given the peek, as in the house.
func (g *loggedGame) look(peek *dealer.Peek, ask func(games.Chance)) []place {
	if !g.Table.Kind().Abilities().Private {
		chance := watch(g.Chance)
		ask(chance)
		return *chance.read
	}
	chance := watchedPeek{watch(peek), peek}
	ask(chance)
	return append(*chance.read, placesIn(&peek.Opened)...)
}

// checkSecrets shows that nothing given to anyone so far depends on a hand that is not theirs.
//
// A hand is the places that its player's OwnView reads. Rules meet chance nowhere else but in judging a move,
// and views, listed moves, frames and advice are made from the facts alone. So it is enough that no move has read a
// place that is now in a hand, that no two hands share one, and that no refusal follows a read, which judge checks.
// That holds for every value that the places could have, and not only for some that were tried.
// Two hands may share a secret move, since cards that are passed face down are known to the giver and the receiver.
func (g *seatedGame) checkSecrets(t testing.TB) {
	holders := map[place]games.PlayerID{}
	for _, player := range players {
		hand := g.look(g.peek(), func(chance games.Chance) { g.Table.OwnView(player, chance) })
		g.checkSeeds(t, hand)
		_, hasSat := g.Table.Roster().Find(player)
		for _, held := range hand {
			switch holder := holders[held]; {
			case !hasSat:
				t.Fatalf("the own view of %s, who has not sat, reads %v", player, held)
			case g.secrets[held.version].isAwaitedFrom(player):
				t.Fatalf("the own view of %s reads %v, and they have yet to make theirs", player, held)
			case holder != "" && holder != player && held.version == 0:
				t.Fatalf("the own views of both %s and %s read %v", holder, player, held)
			case g.dealt[held] != 0:
				t.Fatalf("event %d looked at %v, which is hidden in the hand of %s; once it is shown, OwnView takes it from the state", g.dealt[held], held, player)
			}
			holders[held], g.hadHand = player, true
		}
	}
}

// checkCardsAreOpen catches rules that log a card and then keep it out of some views. Facts go to everyone.
func (g *seatedGame) checkCardsAreOpen(t testing.TB) {
	for _, card := range cardInJSON.FindAllString(string(g.Table.View("")), -1) {
		g.openCards[card] = true
	}
	for _, card := range cardInJSON.FindAllString(string(g.Last.Facts), -1) {
		if !g.openCards[card] {
			t.Fatalf("event %d names %s, which a watcher's view has not shown", g.Version(), card)
		}
	}
}

// checkOpenedCardsAreShown catches rules that look at a sealed card for their own ends, which opens it to everyone.
// The suite knows the names of the cards only in a deck of the usual 52.
func (g *seatedGame) checkOpenedCardsAreShown(t testing.TB) {
	if _, size := g.Table.Deals(); g.Last.Sealed == nil || size%cards.PerDeck != 0 {
		return
	}
	shown := cardInJSON.FindAllString(string(g.Table.View("")), -1)
	for _, opening := range g.Last.Sealed.Cards {
		if card := cards.FromValue(opening.Card); !slices.Contains(shown, `"`+card.String()+`"`) {
			t.Fatalf("event %d opens %v to everyone by reading it, and a watcher's view does not show it", g.Version(), card)
		}
	}
}

// checkSeeds requires the shuffle that was read to be the one made of every seed given before the first look.
func (g *seatedGame) checkSeeds(t testing.TB, read []place) {
	read = slices.DeleteFunc(slices.Clone(read), place.isSealed) // the platform itself shuffles a sealed deck
	if len(read) == 0 {
		return
	}
	if !g.Table.Roster().Sealed() {
		t.Fatalf("%v is read before the roster is sealed, so whoever sits next changes it", read[0])
	}
	if g.tableSeed == "" {
		g.tableSeed = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(g.seeds, "\n")+"\n")))
		g.sealedSeeds = len(g.seeds)
	}
	for _, p := range read {
		if p.clientSeed != g.tableSeed {
			t.Fatalf("%v is not shuffled by the seeds of all who sat before the deal; give each to Roster.Sit, and read from Roster.Chance", p)
		}
	}
}

// checkSeedsAreTold requires the facts from which a player's browser confirms that its seed is in the shuffle.
func (g *seatedGame) checkSeedsAreTold(t testing.TB) {
	told := 0
	for _, e := range g.log {
		var facts []struct {
			Player     games.PlayerID `json:"player"`
			ClientSeed string         `json:"client_seed"`
		}
		_ = json.Unmarshal(e.Facts, &facts) // facts of another form tell no seed
		for _, fact := range facts {
			if fact.ClientSeed != "" && fact.Player != "" {
				told++
			} else if fact.ClientSeed != "" && fact.ClientSeed == g.tableSeed && told == g.sealedSeeds {
				return
			}
		}
	}
	if g.tableSeed != "" {
		t.Fatalf(`each sitting needs a fact with "player" and "client_seed", and the seal one with only the roster's "client_seed"`)
	}
}
