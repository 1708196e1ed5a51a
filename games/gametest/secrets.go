package gametest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/games"
)

// place is one card or die, whatever its value.
type place struct {
	// clientSeed is empty in the shuffles of the game's opener alone.
	clientSeed, label string
	at                int
}

func (p place) String() string { return fmt.Sprintf("place %d of the shuffle %q", p.at, p.label) }

// watched notes the places at which the rules look.
type watched struct {
	chance     games.Chance
	clientSeed string
	read       *[]place
}

func watch(chance games.Chance) watched { return watched{chance: chance, read: new([]place)} }

func (w watched) At(label string, n, at int) int {
	*w.read = append(*w.read, place{w.clientSeed, label, at})
	return w.chance.At(label, n, at)
}

func (w watched) For(clientSeed string) games.Chance {
	return watched{w.chance.For(clientSeed), clientSeed, w.read}
}

// checkSecrets shows that nothing given to anyone so far depends on a hand that is not theirs.
//
// A hand is the places that its player's OwnView reads. Rules meet chance nowhere else but in judging a move,
// and views, listed moves, frames and advice are made from the facts alone. So it is enough that no move has read a
// place that is now in a hand, that no two hands share one, and that no refusal follows a read, which judge checks.
// That holds for every value that the places could have, and not only for some that were tried.
func (g *seatedGame) checkSecrets(t testing.TB) {
	holders := map[place]games.PlayerID{}
	for _, player := range players {
		chance := watch(g.Chance)
		g.Table.OwnView(player, chance)
		g.checkSeeds(t, *chance.read)
		_, hasSat := g.Table.Roster().Find(player)
		for _, held := range *chance.read {
			switch holder := holders[held]; {
			case !hasSat:
				t.Fatalf("the own view of %s, who has not sat, reads %v", player, held)
			case holder != "" && holder != player:
				t.Fatalf("the own views of both %s and %s read %v", holder, player, held)
			case g.dealt[held] != 0:
				t.Fatalf("event %d looked at %v, which is hidden in the hand of %s; once a card is shown, OwnView takes it from the state", g.dealt[held], held, player)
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

// checkSeeds requires the shuffle that was read to be the one made of every seed given before the first look.
func (g *seatedGame) checkSeeds(t testing.TB, read []place) {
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
